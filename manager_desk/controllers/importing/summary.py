"""What an import makes of each sheet, in sentences: the dialog's first page, and the command's notes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pandas as pd

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.importing.changes import ChangeSummary, change_lines
from manager_desk.engine.appearances import is_bare_card
from manager_desk.engine.columns import Table
from manager_desk.formats import Formats, counted, listed
from manager_desk.importing.comparison import Comparison
from manager_desk.importing.plan import ImportPlan
from manager_desk.importing.sources import Source
from manager_desk.importing.totals import Flow, Tally, last_month, ledger_flow, statement_flow, tally
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.reading import Reading
from manager_desk.sheets.sheet import Doubt, says_total

MOST_NAMED = 6  # columns, seasons, reasons, rows or changes in one sheet's summary
LONGEST_NAME = 40
_ROW_NAMES = {
    "votes": "vote count",  # one row holds many fans' votes
    "balances": "bank balance",
    "league_table": "league place",
    "scorers": "scoring record",  # one player's goals in one match
    "training": "training record",
    "season_totals": "season total",
}


class SheetSummary(NamedTuple):
    number: int  # the source's place among the choices
    title: str
    lines: tuple[Notice, ...]


def summaries(plan: ImportPlan, comparisons: Iterable[Comparison], formats: Formats) -> list[SheetSummary]:
    """The sheets that deserve a look come first, and those that are not read last."""
    comparisons = list(comparisons)
    made = [
        SheetSummary(
            n, source.title, tuple(_lines(plan, n, [c for c in comparisons if c.offer.number == n], formats))
        )
        for n, source in enumerate(plan.choices.sources)
    ]

    def rank(summary: SheetSummary) -> tuple[bool, ...]:
        tones = {line.tone for line in summary.lines}
        return "bad" not in tones, "warning" not in tones, summary.number not in plan.readings

    return sorted(made, key=rank)


def outcome(comparisons: Iterable[Comparison]) -> str:
    """Such as "Added 380 matches. Updated 2 players."."""
    tallies = tally_by_row_name(comparisons)
    sentences = (
        (
            sentence,
            listed([counted(getattr(n, kind), name) for name, n in tallies.items() if getattr(n, kind)]),
        )
        for kind, sentence in (("added", "Added {}."), ("updated", "Updated {}."), ("removed", "Removed {}."))
    )
    return " ".join(sentence.format(what) for sentence, what in sentences if what) or "Nothing was new."


def tally_by_row_name(comparisons: Iterable[Comparison]) -> dict[str, Tally]:
    by_name: dict[str, list[Comparison]] = {}
    for each in sorted(comparisons, key=lambda each: each.offer.number):
        by_name.setdefault(row_name(each.table), []).append(each)
    return {name: tally(group) for name, group in by_name.items()}


def row_name(table: Table) -> str:
    return _ROW_NAMES.get(table.name, table.row_name)


def why_left_out(source: Source) -> str:
    if source.found.reason:
        return source.found.reason
    return "Left out." if source.found.table else "Left out: no table was recognised on it."


def _lines(
    plan: ImportPlan, number: int, comparisons: list[Comparison], formats: Formats
) -> Iterator[Notice]:
    source = plan.choices.sources[number]
    if number in plan.refusals:
        yield Notice(plan.refusals[number], "bad")
    elif number in plan.unchanged:
        yield Notice("Nothing has changed since it was imported.")
    elif number not in plan.readings:
        yield Notice(why_left_out(source))
    else:
        reading = plan.readings[number]
        for each in comparisons:
            yield Notice(_contents(each, plan.placed.get(number), formats))
        yield from (Notice(proof.text, "good" if proof.agrees else "bad") for proof in reading.proofs)
        for each in comparisons:
            yield from _names(each)
            yield from _changes(each, formats)
        yield from _doubts([doubt for each in comparisons for doubt in each.doubts])
        yield from _unused(source, reading, formats)


def _contents(comparison: Comparison, placed: pd.DataFrame | None, formats: Formats) -> str:
    """How many rows there are, when they run from and to, and what they add up to."""
    rows = comparison.rows
    days = comparison.offer.days.dropna()
    holds = comparison.table.name
    count = _count(comparison.table, rows)
    if rows.empty:
        return "It has no rows to store."
    if days.empty:
        return f"{count}."
    end = last_month(rows) if holds == "ledger" else days.max()
    first, last = map(formats.month if holds == "ledger" else formats.day, (days.min(), end))
    sentences = [f"{count}, for {first}." if first == last else f"{count}, from {first} to {last}."]
    if holds == "transactions":
        paid_in, paid_out = _amounts(statement_flow(rows), formats)
        accounts = listed([f"“{name}”" for name in rows.account.unique()[:MOST_NAMED]])
        sentences.append(f"{paid_in} came into {accounts}, and {paid_out} went out.")
    elif holds == "ledger":
        for figure, sentence in (
            ("value", "Income is {}, and costs are {}."),
            ("budget", "Budgeted income is {}, and costs are {}."),
        ):
            if flow := ledger_flow(rows, figure):
                sentences.append(sentence.format(*_amounts(flow, formats)))
    elif holds == "balances":
        sentences.append(f"The latest is {formats.money(rows.balance.iloc[rows.date.argmax()], exact=True)}.")
    elif holds == "votes":
        sentences.append(f"They hold {counted(round(rows.votes.sum()), 'vote')}.")
    elif survey := comparison.offer.survey:
        sentences.append(f"They answer {counted(len(survey.questions), 'question')}.")
    elif "player" in rows:
        sentences.append(_playing(holds, rows))
    elif holds == "matches" and placed is not None:
        sentences.append(_seasons(placed))
    return " ".join(sentences)


def _count(table: Table, rows: pd.DataFrame) -> str:
    if _lists_cards(table.name, rows):
        return counted(int(rows[["yellow", "red"]].sum().sum()), "card")
    return counted(len(rows), row_name(table))


def _playing(holds: str, rows: pd.DataFrame) -> str:
    if holds == "scorers":
        goals = counted(int(rows.goals[rows.player.notna()].sum()), "goal")
        own_goals = int(rows.goals[rows.player.isna()].sum())
        others = f", and {counted(own_goals, 'own goal')}" if own_goals else ""
        return f"They hold {goals} by {counted(rows.player.nunique(), 'player')}{others}."
    occasion = "session" if holds == "training" else "match" if _lists_cards(holds, rows) else "line-up"
    occasions = counted(len(rows[["date", "club"]].drop_duplicates()), occasion)
    return f"They are of {counted(rows.player.nunique(), 'player')} in {occasions}."


def _lists_cards(holds: str, rows: pd.DataFrame) -> bool:
    return holds == "appearances" and bool(is_bare_card(rows).all())


def _amounts(flow: Flow, formats: Formats) -> list[str]:
    return [formats.money(amount, exact=True) for amount in flow]


def _seasons(matches: pd.DataFrame) -> str:
    """Where the club file puts them, which the user can correct under Matches."""
    matches = matches.dropna(subset="date").sort_values("date")
    seasons = matches.season.dropna().unique().tolist()
    competitions = matches.competition.fillna(matches.kind.str.capitalize()).value_counts()
    if not seasons:
        return ""
    where = (
        f"the season {seasons[0]}"
        if len(seasons) == 1
        else f"{len(seasons)} seasons, {seasons[0]} to {seasons[-1]}"
    )
    named = listed([f"{name} ({count:,})" for name, count in competitions.items()], MOST_NAMED + 1)
    return f"They go into {where}: {named}." if named else f"They go into {where}."


def _names(comparison: Comparison) -> Iterator[Notice]:
    """The names that were taken for players, unless they are plainly their surnames."""
    taken = [
        f"“{name}” as {player}" for name, player in comparison.read_as.items() if not player.endswith(name)
    ]
    if taken:
        yield Notice(f"Read {listed(taken, MOST_NAMED + 1)}.")
    if len(comparison.newcomers):
        yield Notice(f"New to the squad: {listed(comparison.newcomers.name.tolist(), MOST_NAMED + 1)}.")


def _changes(comparison: Comparison, formats: Formats) -> Iterator[Notice]:
    """The first few are named, and the rest counted."""
    count = tally([comparison])
    if count.shared:
        yield Notice(
            f"Also on another sheet, and stored once: {counted(count.shared, row_name(comparison.table))}."
        )
    lines = change_lines(comparison, formats, MOST_NAMED + 1)
    for line in lines[:MOST_NAMED]:
        yield Notice(_change(line), "warning" if line.tone == "warning" else "plain")
    if len(lines) > MOST_NAMED:
        changed = len(comparison.updates) + count.removed
        yield Notice(f"There are more changes, to {counted(changed, 'row')} in all.")


def _change(line: ChangeSummary) -> str:
    if line.row is None:
        return f"{line.outcome}: {line.what}{line.stored and f' ({line.stored})'}."
    return f"{line.outcome}: {line.what}. {line.column}: {line.stored or 'blank'} → {line.sheet or 'blank'}."


def _doubts(doubts: list[Doubt]) -> Iterator[Notice]:
    """The rows that are left out, and then those with a cell that is not stored as written, by reason."""
    rows: dict[tuple[bool, str], dict[int, None]] = {}
    for doubt in doubts:
        if not doubt.is_expected:
            rows.setdefault((doubt.left_out, doubt.reason), {})[doubt.row] = None
    ranked = sorted(rows, key=lambda kind: (not kind[0], -len(rows[kind])))
    for is_left_out, reason in ranked[:MOST_NAMED]:
        numbers = [str(row) for row in rows[is_left_out, reason]]
        where = f"row {numbers[0]}" if len(numbers) == 1 else f"rows {listed(numbers, MOST_NAMED + 1)}"
        yield Notice(
            f"Left out, {where}: {reason}" if is_left_out else f"Doubtful, {where}: {reason}", "warning"
        )
    if others := sum(len(rows[kind]) for kind in ranked[MOST_NAMED:]):
        yield Notice(f"Left out or doubtful for other reasons: {counted(others, 'row')}.", "warning")
    if expected := len({doubt.row for doubt in doubts if doubt.is_expected}):
        yield Notice(f"Passed over as headings, notes or totals: {counted(expected, 'row')}.")


def _unused(source: Source, reading: Reading, formats: Formats) -> Iterator[Notice]:
    """What is on the sheet and will not be stored as it stands: whole columns, and another currency."""
    names: dict[str, list[str]] = {}
    for column in reading.unused:
        if not says_total(column.name):
            names.setdefault(column.reason, []).append(f"“{_shortened(column.name)}”")
    for reason, columns in names.items():
        noun = "column" if len(columns) == 1 else "columns"
        yield Notice(f"Not imported: the {noun} {listed(columns, MOST_NAMED + 1)}. {reason}".strip())
    if reading.survey:  # a price in a comment is no amount
        return
    layout = source.found.layout
    texts = " ".join(
        text_of(cell) for c in source.found.roles for cell in (layout.headers[c], *layout.samples[c])
    )
    if signs := [sign for sign in "£€$¥" if sign in texts and sign not in formats.currency_sign]:
        text = f"Amounts in {listed(signs)} are stored as {formats.currency}, without being converted."
        yield Notice(text, "warning")


def _shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1].rstrip()}…"
