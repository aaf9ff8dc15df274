"""The `import` command: the dialog's steps, with its answers given as options."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from manager_desk.controllers.importing.options import option_of
from manager_desk.controllers.importing.summary import outcome, summaries, why_left_out
from manager_desk.engine.names import name_key
from manager_desk.errors import DeskError
from manager_desk.formats import Formats, counted, listed
from manager_desk.importing.comparison import Comparison
from manager_desk.importing.naming import WHO
from manager_desk.importing.plan import Choices, ImportPlan, plan_import
from manager_desk.importing.roles import with_roles
from manager_desk.importing.sources import Source, note_files, open_files, with_unknown_left_out
from manager_desk.importing.spellings import Lookalike, describe
from manager_desk.importing.storing import to_edit
from manager_desk.importing.totals import tally
from manager_desk.records.bank import LineRules, with_rules
from manager_desk.records.club import Club
from manager_desk.records.desk import Desk
from manager_desk.records.opening import open_club
from manager_desk.sheets.layout import NO_HEADER, Block
from manager_desk.sheets.opening.texts import DETECTED
from manager_desk.sheets.sheet import Doubt, Question
from manager_desk.storage.club_file import ClubFile

MOST_LISTED = 20


@dataclass(frozen=True)
class Options:
    answers: Mapping[str, str] = field(default_factory=dict)  # by the key of the question
    table: str | None = None
    sheet: str | None = None
    columns: Sequence[tuple[str, str]] = ()  # a header or a letter, and its role
    rules: Sequence[tuple[str, str]] = ()
    same: Sequence[tuple[str, str]] = ()  # lookalikes to merge, whatever the answer to "merge"
    encoding: str = DETECTED


def import_sheets(club_file: Path, sheets: Sequence[Path], options: Options) -> tuple[str, list[str]]:
    """What was stored, and the notes that the dialog would show. A refusal or a question is a DeskError."""
    with _open_or_start(club_file) as desk:
        club = Club(desk)
        opened = open_files(club, dict.fromkeys(sheets, options.encoding))
        if opened.refusals:
            raise DeskError(" ".join(opened.refusals))
        name = options.answers.get("club", "")
        rules = with_rules(club.document(LineRules).rules, options.rules) if options.rules else None
        offered = _under_header(_on_sheet(opened.sources, options.sheet), options.answers.get("header"))
        sources = tuple(_as_told(source, options) for source in offered)
        choices = Choices(sources, {**options.answers, "own": name}, rules=rules)
        plan = _settled(plan_import(club, choices), options)
        stored = desk.apply(to_edit(plan))
        formats = club.formats
    note_files(club_file.resolve(), sources)
    return outcome(stored), [*opened.skipped, *_notes(plan, stored, formats)]


@contextmanager
def _open_or_start(club_file: Path) -> Iterator[Desk]:
    """A new club file takes its name only once the block has succeeded."""
    if club_file.exists():
        with closing((desk := open_club(club_file, undoable=False)).file):
            yield desk
        return
    draft = club_file.with_name(f".draft-{secrets.token_hex(4)}").resolve()
    try:
        with closing(ClubFile.create(draft, undoable=False)) as file:
            yield Desk(file)
        if club_file.exists():
            raise DeskError(f"{club_file.name} was created by another program meanwhile. Import again.")
        draft.rename(club_file)
    finally:
        draft.unlink(missing_ok=True)


def _on_sheet(sources: Sequence[Source], wanted: str | None) -> Sequence[Source]:
    if not wanted:
        return sources
    sheets = [source.found.layout.block.grid.name or source.title for source in sources]
    chosen = [each for each, name in zip(sources, sheets, strict=True) if name_key(name) == name_key(wanted)]
    if not chosen:
        names = [f"“{name}”" for name in dict.fromkeys(sheets)]
        raise DeskError(f"There is no sheet called “{wanted}”, only {listed(names)}.")
    asked_for = (
        replace(each, found=replace(each.found, reason="")) if each.found.table else each for each in chosen
    )
    return with_unknown_left_out(list(asked_for))


def _as_told(source: Source, options: Options) -> Source:
    players = {f"{WHO}{name}": player for name, player in options.same}
    source = replace(source, answers={**source.answers, **options.answers, **players})
    source = source.as_table(options.table) if options.table and not source.found.reason else source
    layout = source.found.layout
    told = []
    for header, role in options.columns if source.found.table else ():
        columns = [c for c in range(layout.width) if name_key(header) == name_key(layout.headers[c])]
        columns += [c for c in range(layout.width) if header == layout.letter(c)]
        if not columns:
            raise DeskError(f"{source.title} has no column “{header}”.")
        told.append((columns[0], role))
    return with_roles(source, told) if told else source


def _under_header(sources: Sequence[Source], row: str | None) -> Sequence[Source]:
    """`row` is its number on the sheet, or 0. Tables that it is not part of stay as they are."""
    if row is None:
        return sources
    places = [_headers_by_row(source.found.layout.block).get(row) for source in sources]
    if all(at is None for at in places):
        raise DeskError(f"Row {row} is too far down or too empty to be a header.")
    picked = [each if at is None else each.with_header(at) for each, at in zip(sources, places, strict=True)]
    return with_unknown_left_out(picked)


def _headers_by_row(block: Block) -> dict[str, int]:
    return {"0" if at == NO_HEADER else str(block.rows[at]): at for at in block.possible_headers}


def _settled(plan: ImportPlan, options: Options) -> ImportPlan:
    """The plan with its merges decided, or a DeskError with all that the dialog would ask."""
    titles = [source.title for source in plan.choices.sources]
    if plan.refusals:
        raise DeskError(
            "\n".join(
                f"{titles[n]}: {why} See --header, --table and --column." for n, why in plan.refusals.items()
            )
        )
    if not plan.readings:
        raise DeskError(
            "\n".join(f"{source.title}: {why_left_out(source)}" for source in plan.choices.sources)
        )
    is_empty = all(reading.is_empty for reading in plan.readings.values())
    asked = list(dict.fromkeys(map(_as_asked, plan.open_questions)))
    if asked and not any(question.key == "unreadable" for question in plan.open_questions):
        raise DeskError("\n".join(asked))
    if asked or is_empty:
        why = [
            line for n, reading in plan.readings.items() for line in _doubt_lines(titles[n], reading.doubts)
        ]
        raise DeskError(
            "\n".join([*why, *(asked or ["There are no rows to import: the table is empty or unreadable."])])
        )
    same = {frozenset(map(name_key, pair)) for pair in options.same}
    named = {each for each in plan.lookalikes if frozenset(name_key(str(n[-1])) for n in each[1:3]) in same}
    likely = [each for each in plan.lookalikes if each.is_likely and not each.is_sure and each not in named]
    if likely and "merge" not in options.answers:
        pairs = "; ".join(map(_both, likely[:MOST_LISTED]))
        raise DeskError(
            f"These look like two spellings of the same club or line: {pairs}. Answer with --merge yes or no."
        )
    merges = dict.fromkeys(likely, options.answers.get("merge") == "yes") | dict.fromkeys(named, True)
    return replace(plan, choices=replace(plan.choices, merges=merges))


def _as_asked(question: Question) -> str:
    if question.key.startswith(WHO):
        pairs = [f'--same "{question.key.removeprefix(WHO)}={player}"' for player in question.choices]
        return f"{question.text} Answer with {' or '.join(pairs)} (someone else)."
    choices = [key if key == text else f"{key} ({text})" for key, text in question.choices.items()]
    offered = " or ".join(choices) if len(choices) < 3 else f"and one of: {'; '.join(choices[:100])}"
    return f"{question.text} Answer with {option_of(question.key)} {offered or 'NAME'}."


def _both(lookalike: Lookalike) -> str:
    return f"“{describe(lookalike.drop)}” and “{describe(lookalike.keep)}”"


def _notes(plan: ImportPlan, stored: Sequence[Comparison], formats: Formats) -> Iterator[str]:
    for number, title, lines in summaries(plan, stored, formats):
        yield from (f"{title}: {line.text}" for line in lines)
        for question in plan.questions_about(number):
            if question.key not in plan.choices.sources[number].answers:
                answer = question.choices.get(question.answer or "")
                option = "--same" if question.key.startswith(WHO) else option_of(question.key)
                yield f"{title}: {question.text} Taken as: {answer} ({option})."
    for lookalike in [each for each in plan.lookalikes if each not in plan.merges][:MOST_LISTED]:
        yield f"{_both(lookalike)} are kept apart (--same)."
    if conflicts := tally(stored).conflicts:
        yield f"{counted(conflicts, 'cell')} changed both in the club file and in the sheet (--conflicts)."


def _doubt_lines(title: str, doubts: Sequence[Doubt]) -> Iterator[str]:
    doubts = [doubt for doubt in doubts if not doubt.is_expected]
    for row, column, cell, reason, left_out in doubts[:MOST_LISTED]:
        place = ", ".join(filter(None, [title, f"row {row}", column, cell and f"“{cell}”"]))
        yield f"{place}: {reason}{' The row is left out.' * left_out}"
    if len(doubts) > MOST_LISTED:
        yield f"{title} has {counted(len(doubts) - MOST_LISTED, 'more doubtful cell')}."
