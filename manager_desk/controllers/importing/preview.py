"""What an import would do, in words and tables for the dialog and the command."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Figure, Headline
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.formats import Formats, counted, listed
from manager_desk.importing.comparing import NEW, Comparison
from manager_desk.importing.plan import Choices, Plan, plan_import
from manager_desk.records.club import Club
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.finding import Found
from manager_desk.sheets.forms import FORMS
from manager_desk.sheets.layout import NO_HEADER
from manager_desk.sheets.sheet import HEADING, TOTALS, Doubt, Question, says_total

FIRST_ROWS = 500
MOST_CHANGES = 5000
MOST_NAMED = 4
MOST_COLUMNS_SHOWN = 300
TABLE_TITLES = {
    "matches": "Matches",
    "players": "Players",
    "ledger": "Accounts",
    "votes": "Fans' votes",
    "grounds": "Grounds",
}
_ROW = Column("row", Kind.INTEGER)
CHANGES = Table(
    "changes",
    (
        _ROW,
        Column("what"),
        Column("column"),
        Column("stored", label="In the club file"),
        Column("sheet", label="In the sheet"),
        Column("outcome"),
    ),
)
DOUBTS = Table(
    "doubtful cells", (_ROW, Column("column"), Column("cell"), Column("reason"), Column("outcome"))
)
_NAMED_BY = {
    "matches": ("home", "away", "date"),
    "players": ("name",),
    "grounds": ("club", "venue"),
    "ledger": ("indicator", "period"),
    "votes": ("mood", "date"),
}


class Tally(NamedTuple):
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    left_out: int = 0
    conflicts: int = 0


@dataclass(frozen=True, eq=False)
class SourcePreview:
    table: Table  # the columns that it fills
    rows: pd.DataFrame
    changes: pd.DataFrame
    doubts: pd.DataFrame
    worries: int  # how many of those deserve a look
    tally: Tally


@dataclass(frozen=True, eq=False)
class Preview:
    plan: Plan
    headline: Headline
    sources: dict[int, SourcePreview]
    questions: tuple[Question, ...]  # about the import as a whole

    @property
    def waiting(self) -> list[int]:
        """The sources that cannot be stored until the user has said more."""
        asking = [
            n for n, reading in self.plan.readings.items() if any(q.answer is None for q in reading.questions)
        ]
        return sorted([*asking, *self.plan.refusals])

    @property
    def most_changed(self) -> int:
        """The first source with a conflict, or else an update, or else a new row."""
        counts = {number: source.tally for number, source in self.sources.items()}
        return min(
            counts, key=lambda n: (not counts[n].conflicts, not counts[n].updated, not counts[n].added)
        )

    @property
    def titles(self) -> dict[int, str]:
        sources = enumerate(self.plan.choices.sources)
        return {number: source.title + self._remark(number) for number, source in sources}

    def _remark(self, number: int) -> str:
        if number in self.waiting:
            return " (needs an answer)"
        if number not in self.sources:
            return " (left out)"
        count = self.sources[number].tally
        if count.conflicts:
            return f" ({counted(count.conflicts, 'conflict')})"
        return f" ({count.updated:,} to update)" if count.updated else ""


def preview(club: Club, choices: Choices) -> Preview:
    plan, formats = plan_import(club, choices), club.formats
    with club.desk.file.reading() as reader:
        comparisons = dict(plan.comparisons(reader))
    total = tally(comparisons.values())
    figures = (
        Figure("To add", formats.number(total.added), tone="good" if total.added else "plain"),
        Figure("To update", formats.number(total.updated)),
        Figure("Already there", formats.number(total.unchanged)),
        Figure("Left out", formats.number(total.left_out), tone="warning" if total.left_out else "plain"),
    )
    questions = plan.questions
    if total.conflicts:
        text = f"{counted(total.conflicts, 'cell')} changed both here and in the sheet. Which should stand?"
        wording = {"keep": "What I entered here", "sheet": "What the sheet says"}
        questions += (Question("conflicts", text, wording, choices.answers.get("conflicts", "keep")),)
    sources = {
        number: SourcePreview(
            *_first_rows(each),
            _changes(each, formats),
            _doubts(each.doubts),
            len(worries(each.doubts)),
            tally([each]),
        )
        for number, each in comparisons.items()
    }
    return Preview(plan, Headline(_sentence(plan, comparisons.values(), total), figures), sources, questions)


def role_titles(table: str | None) -> dict[str | None, str]:
    """What a column of that table can hold."""
    roles = FORMS[table].roles if table else {}
    return {None: "Not imported", **{name: role.title for name, role in roles.items()}}


def described_columns(found: Found) -> list[tuple[int, str, str]]:
    """Each column's place, name and a few of its values. Those that are imported come first."""
    layout = found.layout
    places = sorted(range(layout.width), key=lambda place: place not in found.roles)[:MOST_COLUMNS_SHOWN]
    return [
        (
            place,
            layout.name_of(place)[:40],
            " · ".join(text_of(cell)[:30] for cell in list(dict.fromkeys(layout.samples[place]))[:4]),
        )
        for place in places
    ]


def header_choices(found: Found) -> dict[int, str]:
    """The rows that could be the header, each by its number and its first cells."""
    block = found.layout.block

    def described(at: int) -> str:
        cells = block.cells[at]
        return f"Row {block.rows[at]}: {' · '.join(text_of(cell)[:20] for cell in cells[cells != ''][:5])}"

    return {at: "No header" if at == NO_HEADER else described(at) for at in block.possible_headers}


def cautions(found: Found, formats: Formats) -> list[str]:
    """What is on the sheet and will not be stored as it stands: whole columns, and another currency."""
    layout, said = found.layout, []
    unused = [
        layout.name_of(c)[:30] for c in range(layout.width) if c not in found.roles and layout.samples[c]
    ]
    if unused := [f"“{name}”" for name in unused if not says_total(name)]:
        names = (
            unused
            if len(unused) <= MOST_NAMED
            else [*unused[:MOST_NAMED], counted(len(unused) - MOST_NAMED, "other")]
        )
        said.append(f"Not imported: the {'column' if len(unused) == 1 else 'columns'} {listed(names)}.")
    texts = " ".join(text_of(cell) for c in found.roles for cell in (layout.headers[c], *layout.samples[c]))
    if signs := [sign for sign in "£€$¥" if sign in texts and sign not in formats.currency_sign]:
        said.append(f"Amounts in {listed(signs)} are stored as {formats.currency}, without being converted.")
    return said


def tally(comparisons: Iterable[Comparison]) -> Tally:
    total = np.zeros(len(Tally._fields), int)
    for each in comparisons:
        updated = each.changed.any(axis="columns").sum()
        left_out = {doubt.row for doubt in worries(each.doubts) if doubt.left_out}
        total += (
            len(each.added),
            updated,
            len(each.before) - updated,
            len(left_out),
            each.conflicts.to_numpy().sum(),
        )
    return Tally(*total.tolist())


def worries(doubts: Iterable[Doubt]) -> list[Doubt]:
    """Without the headings and totals, which nobody expects to be stored."""
    return [doubt for doubt in doubts if doubt.reason not in (HEADING, TOTALS)]


def outcome(comparisons: Iterable[Comparison]) -> str:
    """Such as "Added 380 matches. Updated 2 players."."""
    by_table: dict[Table, list[Comparison]] = {}
    for each in comparisons:
        by_table.setdefault(each.table, []).append(each)
    tallies = {_row_name(table): tally(group) for table, group in by_table.items()}
    added = listed([counted(count.added, name) for name, count in tallies.items() if count.added])
    updated = listed([counted(count.updated, name) for name, count in tallies.items() if count.updated])
    sentences = [f"{verb} {what}." for verb, what in (("Added", added), ("Updated", updated)) if what]
    return " ".join(sentences) or "Nothing was new."


def _row_name(table: Table) -> str:
    return "vote count" if table.name == "votes" else table.row_name  # one row holds many fans' votes


def _sentence(plan: Plan, comparisons: Iterable[Comparison], total: Tally) -> str:
    counts: dict[str, int] = {}
    for each in comparisons:
        counts[_row_name(each.table)] = counts.get(_row_name(each.table), 0) + len(each.rows)
    found = f"Found {listed([counted(count, name) for name, count in counts.items()])}."
    if plan.refusals:
        return "Say what the sheet and its columns hold."
    if not counts:
        return "Nothing is chosen for import."
    if plan.open_questions:
        return f"{found} Answer the question{'s' * (len(plan.open_questions) > 1)} on the right."
    return found if total.added or total.updated or total.conflicts else f"{found} Nothing is new."


def _first_rows(comparison: Comparison) -> tuple[Table, pd.DataFrame]:
    rows = comparison.rows.head(FIRST_ROWS)
    filled = [
        c
        for c in comparison.table.columns
        if c.required or (rows[c.name] if c.kind is Kind.FLAG else rows[c.name].notna()).any()
    ]
    updated = comparison.changed.any(axis="columns").reindex(rows.index)
    state = np.select(
        [comparison.ids[rows.index] == NEW, updated.eq(True), updated.isna()],
        ["Add", "Update", "Deleted"],
        "Already there",
    )
    shown = rows.assign(
        row=comparison.sheet_rows[:FIRST_ROWS],
        outcome=state,
        tone=np.where(np.isin(state, ["Add", "Update"]), "plain", "muted"),
    )
    return Table(comparison.table.name, (_ROW, Column("outcome"), *filled)), shown


def _changes(comparison: Comparison, formats: Formats) -> pd.DataFrame:
    """The conflicts, then the plain updates."""
    table, conflicts = comparison.table, comparison.conflicts
    cells = [
        *np.argwhere(conflicts.to_numpy(bool)),
        *np.argwhere((comparison.changed & ~conflicts).to_numpy(bool))[:MOST_CHANGES],
    ]
    records = []
    for at, place in cells[:MOST_CHANGES]:
        row, column = conflicts.index[at], table.columns[place]
        names = (formats.cell(table[name], comparison.rows.at[row, name]) for name in _NAMED_BY[table.name])
        settled = "the sheet's is taken" if comparison.changed.iat[at, place] else "yours is kept"
        records.append(
            {
                "row": comparison.sheet_rows[row],
                "what": " · ".join(filter(None, names)),
                "column": column.title,
                "stored": formats.cell(column, comparison.before.at[row, column.name]),
                "sheet": formats.cell(column, comparison.rows.at[row, column.name]),
                "outcome": f"Conflict: {settled}" if conflicts.iat[at, place] else "Updated",
                "tone": "warning" if conflicts.iat[at, place] else None,
            }
        )
    return pd.DataFrame(records)


def _doubts(doubts: Iterable[Doubt]) -> pd.DataFrame:
    rows = pd.DataFrame(list(doubts), columns=Doubt._fields)
    expected = rows.reason.isin([HEADING, TOTALS])
    rows = rows.assign(
        outcome=np.where(rows.left_out, "Row left out", "Row kept"), tone=np.where(expected, "muted", "plain")
    )
    return rows.assign(expected=expected).sort_values(["expected", "row"], kind="stable")
