"""What an import would do, in words and tables for the dialog."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.importing.changes import ChangeSummary, change_lines
from manager_desk.controllers.importing.summary import SheetSummary, row_name, summaries, tally_by_row_name
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.formats import Formats, counted, listed
from manager_desk.importing.comparison import NEW, Comparison
from manager_desk.importing.plan import Choices, ImportPlan, plan_import
from manager_desk.importing.spellings import describe
from manager_desk.importing.totals import Tally, tally
from manager_desk.records.club import Club
from manager_desk.sheets.sheet import Doubt, Question

FIRST_ROWS = 500
MOST_MERGES_NAMED = 4
_ROW = Column("row", Kind.INTEGER)
DOUBTS = Table(
    "doubtful cells", (_ROW, Column("column"), Column("cell"), Column("reason"), Column("outcome"))
)


@dataclass(frozen=True, eq=False)
class SourcePreview:
    table: Table  # the columns that it fills
    rows: pd.DataFrame
    changes: pd.DataFrame
    doubts: pd.DataFrame
    worries: int  # how many of those deserve a look
    tally: Tally
    lines: list[str]  # of the books, which its transactions are put under


@dataclass(frozen=True, eq=False)
class Preview:
    plan: ImportPlan
    headline: Headline
    summaries: list[SheetSummary]
    sources: dict[int, SourcePreview]
    questions: tuple[Question, ...]  # about the import as a whole

    @property
    def waiting(self) -> list[int]:
        """The sources that cannot be stored until the user has said more."""
        plan = self.plan
        asking = [n for n in plan.readings if any(q.answer is None for q in plan.questions_about(n))]
        return sorted({*asking, *plan.refusals})

    @property
    def most_changed(self) -> int:
        """The first source with a conflict, or else a row to remove, to update or to add."""

        def rank(number: int) -> list[bool]:
            count = self.sources[number].tally
            return [not each for each in (count.conflicts, count.removed, count.updated, count.added)]

        return min(sorted(self.sources), key=rank)

    @property
    def titles(self) -> dict[int, str]:
        sources = enumerate(self.plan.choices.sources)
        return {number: source.title + self._remark(number) for number, source in sources}

    def _remark(self, number: int) -> str:
        if number in self.waiting:
            return " (needs an answer)"
        if number not in self.sources:
            return " (unchanged)" if number in self.plan.unchanged else " (left out)"
        count = self.sources[number].tally
        if count.conflicts:
            return f" ({counted(count.conflicts, 'conflict')})"
        if count.removed:
            return f" ({count.removed:,} to remove)"
        return f" ({count.updated:,} to update)" if count.updated else ""


def preview(club: Club, choices: Choices) -> Preview:
    plan = plan_import(club, choices)
    formats = club.formats
    total = tally(plan.comparisons)
    questions = plan.questions
    if total.conflicts:
        text = f"{counted(total.conflicts, 'cell')} changed both here and in the sheet. Which should stand?"
        wording = {"keep": "What I entered here", "sheet": "What the sheet says"}
        questions += (Question("conflicts", text, wording, choices.answers.get("conflicts", "keep")),)
    sources = {number: _source_preview(plan, number, formats) for number in plan.readings}
    headline = Headline(_sentence(plan, total), _figures(plan, total, formats), _merges(plan))
    return Preview(plan, headline, summaries(plan, plan.comparisons, formats), sources, questions)


def _source_preview(plan: ImportPlan, number: int, formats: Formats) -> SourcePreview:
    comparisons = [each for each in plan.comparisons if each.offer.number == number]
    main = comparisons[0]
    changes = [line for each in comparisons for line in change_lines(each, formats)]
    return SourcePreview(
        *_first_rows(main, plan.placed.get(number)),
        pd.DataFrame(changes, columns=ChangeSummary._fields).astype({"row": "float64"}),
        _doubts(main.doubts),
        sum(not doubt.is_expected for doubt in main.doubts),
        tally(comparisons),
        sorted(main.rows.line.unique()) if "line" in main.rows else [],
    )


def _figures(plan: ImportPlan, total: Tally, formats: Formats) -> tuple[Figure, ...]:
    sheets = len(plan.choices.sources) - len({*plan.readings, *plan.refusals, *plan.unchanged})
    besides = f"and {counted(sheets, 'whole sheet')}" if sheets else ""
    return (
        Figure("To add", formats.number(total.added), tone="good" if total.added else "plain"),
        Figure("To update", formats.number(total.updated)),
        *([Figure("To remove", formats.number(total.removed), tone="warning")] if total.removed else []),
        Figure("Already there", formats.number(total.unchanged)),
        Figure("Left out", formats.number(total.left_out), besides, "warning" if total.left_out else "plain"),
    )


def _merges(plan: ImportPlan) -> tuple[Notice, ...]:
    pairs = [
        f"“{describe(each.drop)}” and “{describe(each.keep)}”"
        for each in plan.merges
        if each in plan.lookalikes
    ]
    if len(pairs) > MOST_MERGES_NAMED:
        return (Notice(f"{len(pairs)} pairs of names are each taken as one. See Names.", "warning"),)
    return (Notice(f"Taken as one: {'; '.join(pairs)}. See Names.", "warning"),) if pairs else ()


def _sentence(plan: ImportPlan, total: Tally) -> str:
    counts = Counter[str]()
    for each in sorted(plan.comparisons, key=lambda each: each.offer.number):
        counts[row_name(each.table)] += len(each.rows)
    counts.subtract({name: count.shared for name, count in tally_by_row_name(plan.comparisons).items()})
    found = f"Found {listed([counted(count, name) for name, count in (+counts or counts).items()])}."
    if plan.refusals:
        return "Say what the sheet and its columns hold."
    if not counts:
        return "Your spreadsheets have not changed." if plan.unchanged else "Nothing is chosen for import."
    if len(plan.open_questions) > 1:
        return f"{found} Answer the questions on the right."
    if plan.open_questions:
        return f"{found} Answer the question on the right."
    has_news = total.added or total.updated or total.removed or total.conflicts
    return found if has_news else f"{found} Nothing is new."


def _first_rows(comparison: Comparison, placed: pd.DataFrame | None) -> tuple[Table, pd.DataFrame]:
    """Matches are shown in the seasons and competitions that they will be stored under."""
    rows = comparison.rows.head(FIRST_ROWS)
    if placed is not None:
        rows = rows.fillna(placed[["season", "competition"]])
    filled = [
        c
        for c in comparison.table.columns
        if c.required or (rows[c.name] if c.kind is Kind.FLAG else rows[c.name].notna()).any()
    ]
    is_new = comparison.ids[rows.index] == NEW
    is_updated = (comparison.changed.any(axis="columns") & ~comparison.is_shared).reindex(rows.index)
    is_shared = comparison.is_shared.reindex(rows.index, fill_value=False)
    shown = rows.assign(
        row=comparison.sheet_rows[:FIRST_ROWS],
        outcome=np.select(
            [is_new, is_shared, is_updated.eq(True), is_updated.isna()],
            ["Add", "Also on another sheet", "Update", "Deleted"],
            "Already there",
        ),
        tone=np.where(is_new | is_updated.eq(True), "plain", "muted"),
    )
    return Table(comparison.table.name, (_ROW, Column("outcome"), *filled)), shown


def _doubts(doubts: Iterable[Doubt]) -> pd.DataFrame:
    """Headings and totals come last."""
    ordered = sorted(doubts, key=lambda doubt: (doubt.is_expected, doubt.row))
    return pd.DataFrame(ordered, columns=Doubt._fields).assign(
        outcome=["Row left out" if doubt.left_out else "Row kept" for doubt in ordered],
        tone=["muted" if doubt.is_expected else "plain" for doubt in ordered],
    )
