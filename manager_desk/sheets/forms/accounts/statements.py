"""A statement with its periods across or down, as entries that each hold a figure for every period."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.periods import is_period
from manager_desk.sheets.cells.text import UNSAVED, is_nothing, text_of
from manager_desk.sheets.forms.accounts.amounts import UNIT, read_amounts
from manager_desk.sheets.forms.accounts.columns import COVERED, Slot, finest, slots_from, slots_of
from manager_desk.sheets.forms.accounts.entries import NOWHERE, EntryKind, PrintedRow
from manager_desk.sheets.forms.accounts.headers import header_of
from manager_desk.sheets.forms.accounts.periods import read_periods
from manager_desk.sheets.forms.accounts.proof import disagree
from manager_desk.sheets.forms.accounts.titles import title_rows
from manager_desk.sheets.forms.lines import choose_entity, totalled
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import HEADING, TOTALS, Doubt, Sheet

COLUMN_INDENT = 1000  # a name one column further right is deeper than any number of spaces


@dataclass(frozen=True, eq=False)
class CrossTotal:
    """A column, or a row, that adds up each line's periods."""

    name: str
    figures: dict[int, float]  # by the place of each entry
    is_budget: bool = False
    is_whole: bool = True  # "Total" adds up the periods shown, but "Year to date" may have others


@dataclass(frozen=True, eq=False)
class Statement:
    entries: list[PrintedRow]
    slots: list[Slot]  # one for each of an entry's figures
    cross_totals: list[CrossTotal] = field(default_factory=list)
    rows: np.ndarray | None = None  # of each slot, if the periods run down

    def rows_of(self, entry: PrintedRow) -> np.ndarray:
        """The row of the sheet on which each of its figures stands."""
        return np.full(len(self.slots), entry.place) if self.rows is None else self.rows


def read_across(sheet: Sheet) -> Statement:
    slots = slots_of(sheet)
    statement = Statement(entries_across(sheet, slots), list(dict.fromkeys(slots.values())))
    if "more_lines" not in sheet:
        statement.cross_totals.extend(_total_columns(sheet))
    return _with_budget_rows(sheet, statement)


def entries_across(sheet: Sheet, slots: dict[int, Slot]) -> list[PrintedRow]:
    """The rows, with a figure for each different slot. Costs that stand beside income come after it."""
    sheet.leave_out(np.arange(len(sheet.rows)) < title_rows(sheet.layout), 0, HEADING)
    choose_entity(sheet)
    second = next(iter(sheet.columns("more_lines")), sheet.layout.width)
    names = [column for role in ("side", "group", "indicator") for column in sheet.columns(role)]
    figures = dict(zip(slots, read_amounts(sheet, list(slots)).T, strict=True))
    entries: list[PrintedRow] = []
    for labelled, is_second in ((names, False), (sheet.columns("more_lines"), True)):
        columns: dict[Slot, list[int]] = {slot: [] for slot in slots.values()}
        for column in (column for column in slots if (column > second) == is_second):
            columns[slots[column]].append(column)
        if labelled:
            entries += _entries(sheet, labelled, list(columns.values()), figures)
    return entries


def read_down(sheet: Sheet) -> Statement:
    sheet.take_headings()
    choose_entity(sheet)
    columns = sorted(sheet.columns("line_figures") + sheet.columns("line_budget"))
    is_sum = sheet.parse("period", lambda cell: not is_period(cell) and totalled(text_of(cell)) is not None)
    cross_totals = _total_row(sheet, columns, is_sum.eq(True).to_numpy())
    sheet.leave_out(is_sum.eq(True), "period", TOTALS)
    slots = slots_from(read_periods(sheet, "period"))
    sheet.leave_out(~sheet.rows.isin(slots), "period", "This row has no date.")
    kept = finest(slots.values())
    sheet.leave_out([slots[row] not in kept for row in sheet.rows], "period", COVERED)
    actual = [slots[row] for row in sheet.rows]
    planned = [slot._replace(is_budget=True) for slot in actual]
    return Statement(_column_entries(sheet, columns), actual + planned, cross_totals, np.tile(sheet.rows, 2))


def line_header(layout: Layout, column: int) -> tuple[list[str], str | None]:
    """Where each line is a column: its heading and name, and the measure that its header adds to them.

    "Gate budget" is the budget of a column called "Gate". "Playing budget" is the name of a line.
    """
    words = [UNIT.sub("", text_of(cell)).strip() for cell in (layout.over[column], layout.own[column])]
    measures = [vocabulary.meaning("measure", word) for word in words]
    names = [word for word, measure in zip(words, measures, strict=True) if word and not measure]
    if any(measures) or not names:
        return names, next(filter(None, measures), None)
    bare = vocabulary.without("measure", names[-1])
    others = (UNIT.sub("", text_of(cell)) for at, cell in enumerate(layout.own) if at != column)
    if "%" in names[-1]:
        return names, "skip"
    if not any(vocabulary.without("measure", other) == bare for other in others):
        return names, None
    name = " ".join(word for word in names[-1].split() if not vocabulary.meaning("measure", word))
    return [*names[:-1], name.strip(" -–:,")], vocabulary.mention("measure", names[-1])


def _entries(
    sheet: Sheet, labelled: list[int], slots: list[list[int]], figures: dict[int, np.ndarray]
) -> Iterator[PrintedRow]:
    """`slots` holds the columns of each. Where a row has several names, the earlier ones are its headings."""
    layout = sheet.layout
    blank = np.full(len(slots), np.nan)
    columns = [column for each in slots for column in each]
    if heading := _heading_above(layout, labelled):
        yield PrintedRow(heading, blank, NOWHERE, kind=EntryKind.HEADING)
    first, second = _first_and_second(sheet, slots, figures)
    repeats = (sheet.body[:, columns] == np.array(layout.own, object)[columns]).all(axis=1) & any(layout.own)
    has_formula = (sheet.body[:, columns] == UNSAVED).any(axis=1)
    has_total = (sheet.body[:, sheet.columns("period_check")] != "").any(axis=1)
    gaps = np.diff(sheet.rows, prepend=sheet.rows[:1]) > 1
    current: dict[int, str] = {}
    for at, (row, cells) in enumerate(zip(sheet.rows, sheet.body, strict=True)):
        named = [(rank, cells[c]) for rank, c in enumerate(labelled) if not is_nothing(cells[c])]
        for rank, cell in named[:-1]:
            if current.get(rank) != text_of(cell):
                current = {r: name for r, name in current.items() if r < rank} | {rank: text_of(cell)}
                yield PrintedRow(text_of(cell), blank, row, rank * COLUMN_INDENT, EntryKind.HEADING)
        rank, cell = named[-1] if named else (0, "")
        indent = rank * COLUMN_INDENT + (len(cell) - len(cell.lstrip()) if isinstance(cell, str) else 0)
        name = text_of(cell).rstrip(":")
        if not repeats[at] and (has_formula[at] or not np.isnan(first[at]).all()):
            yield PrintedRow(name, first[at], row, indent, follows_gap=gaps[at])
        elif named:
            yield PrintedRow(name, blank, row, indent, EntryKind.HEADING, gaps[at], shows_nil=has_total[at])
        elif "more_lines" not in sheet:
            sheet.doubts.append(Doubt(row, "", text_of(cells[cells != ""][0]), HEADING, left_out=True))
        if not np.isnan(second[at]).all():
            yield PrintedRow("", second[at], row, indent)


def _heading_above(layout: Layout, labelled: list[int]) -> str | None:
    """ "Income" may stand in the header, above it, or as the name of the sheet."""
    corner = UNIT.sub("", text_of(layout.own[labelled[0]])).strip()
    if vocabulary.meaning("side", corner) or vocabulary.meaning("standing", corner):
        return corner
    nearest = (text_of(layout.over[labelled[0]]), layout.titles[0], layout.block.grid.name)
    return next((text for text in nearest if vocabulary.meaning("side", text) in ("income", "cost")), None)


def _first_and_second(
    sheet: Sheet, slots: list[list[int]], figures: dict[int, np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """By row and slot. In two columns, the last item of a section may have the section's sum beside it."""
    first, second = np.full((2, len(sheet.rows), len(slots)), np.nan)
    for number, columns in enumerate(slots):
        for column in columns:
            is_taken = ~np.isnan(first[:, number])
            both = is_taken & ~np.isnan(figures[column])
            if 2 * both.sum() > is_taken.sum():
                _refuse_repeated(sheet, columns[0], column)
                continue
            second[both, number] = figures[column][both]
            first[~is_taken, number] = figures[column][~is_taken]
    return first, second


def _refuse_repeated(sheet: Sheet, first: int, again: int) -> None:
    layout = sheet.layout
    sheet.skip_column(again, "An earlier column is for the same period.")
    letters = f"{layout.letter(first)} and {layout.letter(again)}"
    disagree(sheet, f"Columns {letters} are for the same period, and only the first can be used.", None)


def _total_columns(sheet: Sheet) -> Iterator[CrossTotal]:
    """Their cells are not stored, so a fault in one is no doubt."""
    doubts = list(sheet.doubts)
    unused = (column for column in range(sheet.layout.width) if column not in sheet.roles)
    has_unused_periods = any(header_of(sheet.layout, column).period is not None for column in unused)
    for column in sheet.columns("period_check"):
        header = header_of(sheet.layout, column)
        figures = dict(zip(sheet.rows, read_amounts(sheet, [column])[:, 0], strict=True))
        is_whole = header.reach == "total" and header.period is None and not has_unused_periods
        yield CrossTotal(sheet.layout.name_of(column), figures, header.measure == "budget", is_whole)
    sheet.doubts = doubts


def _total_row(sheet: Sheet, columns: list[int], is_sum: np.ndarray) -> list[CrossTotal]:
    """A sheet with several adds up seasons or quarters, and they are not checked."""
    name = next(map(text_of, sheet.cells("period")[is_sum]), "")
    if is_sum.sum() != 1 or not is_sum[-1] or vocabulary.mention("aside", name) == "ratio":
        return []
    doubts = list(sheet.doubts)
    figures = dict(zip(columns, read_amounts(sheet, columns)[-1], strict=True))
    sheet.doubts = doubts
    return [CrossTotal(name, {column: figures[column] for column in sheet.columns("line_figures")})]


def _column_entries(sheet: Sheet, columns: list[int]) -> list[PrintedRow]:
    """Each holds its figures and then its budgets. The upper row of the header gives headings."""
    entries: dict[tuple[str, ...], PrintedRow] = {}
    blank = np.full(2 * len(sheet.rows), np.nan)
    totalled_group: list[str] = []
    for column, figures in zip(columns, read_amounts(sheet, columns).T, strict=True):
        *group, name = line_header(sheet.layout, column)[0] or [sheet.layout.name_of(column)]
        if (
            group == totalled_group and (*group, name) not in entries
        ):  # a merged heading reaches no further than its total
            group = []
        elif totalled(name) is not None:
            totalled_group = group
        if group:
            entries.setdefault((*group, ""), PrintedRow(group[0], blank, column, kind=EntryKind.HEADING))
        entry = entries.setdefault((*group, name), PrintedRow(name, blank.copy(), column, indent=len(group)))
        entry.figures.reshape(2, -1)[int(sheet.roles[column] == "line_budget")] = figures
    return list(entries.values())


def _with_budget_rows(sheet: Sheet, statement: Statement) -> Statement:
    """Fold rows named only "Actual", "Budget" or "Variance" into the line above them."""
    measures = [vocabulary.meaning("measure", entry.name) for entry in statement.entries]
    if "budget" not in measures or measures[0] == "budget":
        return statement
    folded: list[PrintedRow] = []
    for entry, measure in zip(statement.entries, measures, strict=True):
        if measure is None or not folded:
            folded.append(replace(entry, figures=np.append(entry.figures, entry.figures * np.nan)))
        elif measure == "skip" or entry.is_heading:
            sheet.doubts.append(Doubt(entry.place, "", entry.name, HEADING, left_out=True))
        else:
            folded[-1].figures.reshape(2, -1)[int(measure == "budget")] = entry.figures
            folded[-1].kind = EntryKind.LINE
            sheet.count_in([entry.place])
    planned = [slot._replace(is_budget=True) for slot in statement.slots]
    return Statement(folded, statement.slots + planned)
