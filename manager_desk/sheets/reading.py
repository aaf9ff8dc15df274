"""A table that has been found, read into rows that can be stored."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Table
from manager_desk.engine.surveys.questions import Questionnaire
from manager_desk.engine.tables import MATCHES
from manager_desk.errors import DeskError
from manager_desk.formats import counted
from manager_desk.sheets.cells.dates import is_whole_date
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.doubtful_dates import without_far_dates, without_future_scores
from manager_desk.sheets.finding import Found
from manager_desk.sheets.forms import FORMS
from manager_desk.sheets.forms.form import Form
from manager_desk.sheets.sheet import (
    HEADING,
    NO_RESULT,
    TOTALS,
    UNREAD,
    Context,
    Doubt,
    Proof,
    Question,
    Sheet,
    UnusedColumn,
    says_total,
)
from manager_desk.sheets.templates import guidance_rows

ABOVE_HEADER = "This row stands above the header."


@dataclass(frozen=True, eq=False)
class Reading:
    table: Table
    rows: pd.DataFrame  # valid for the table, and indexed by their row numbers on the sheet
    questions: tuple[Question, ...]
    doubts: tuple[Doubt, ...]
    is_exported: bool
    uses_rules: bool
    proofs: tuple[Proof, ...] = ()
    unused: tuple[UnusedColumn, ...] = ()
    balances: pd.DataFrame | None = None  # rows of BALANCES that the sheet states beside its table
    counted_in: frozenset[int] = frozenset()  # rows that are stored as part of another
    tickets: pd.DataFrame | None = None  # rows of TICKET_COUNTS, by the sheet row of their match
    beside: Mapping[Table, pd.DataFrame] = field(default_factory=dict)  # valid rows of other tables
    survey: Questionnaire | None = None
    shirts: pd.Series | None = None  # in a playing record, the number in each sheet row
    year_began: pd.Timestamp | None = None  # the first day of the financial year that accounts show

    @property
    def is_empty(self) -> bool:
        return self.rows.empty and (self.balances is None or self.balances.empty)


def read_table(found: Found, context: Context) -> Reading:
    """Every row is stored, counted in another or listed among the doubts with its reason.

    While a question is open, the rows are only a preview.
    """
    if found.table is None:
        raise DeskError(found.reason or _unrecognised(found))
    form = FORMS[found.table]
    if not found.is_complete:
        raise DeskError(f"A table of {found.table.replace('_', ' ')} needs columns for {form.needs}.")
    sheet = Sheet(found.layout, form.table, found.roles, context)
    rows = _exported_rows(sheet, form) if sheet.is_exported else _plausible_rows(sheet, form)
    beside = {table: _valid(sheet, table, table.conform(each)) for table, each in sheet.beside.items()}
    doubts = _one_for_each_cell([*sheet.doubts, *_unaccounted(sheet, rows)])
    unsaved = sum(doubt.reason == NO_RESULT for doubt in doubts)
    if unsaved and "value" in form.table.names:  # among other amounts, a gap would count as zero
        question = f"No result is saved for {counted(unsaved, 'formula')}. Go on without those amounts?"
        sheet.ask("unreadable", question, {"skip": "Yes, leave out"})
    return Reading(
        form.table,
        rows,
        tuple(sheet.questions.values()),
        doubts,
        sheet.is_exported,
        sheet.uses_rules,
        tuple(sheet.proofs),
        _unused_columns(sheet),
        sheet.balances,
        frozenset(sheet.counted_in),
        sheet.tickets,
        {table: each[each.index.isin(rows.index)] for table, each in beside.items()},
        sheet.survey,
        sheet.shirts,
        sheet.year_began,
    )


def _rows(sheet: Sheet, form: Form) -> pd.DataFrame:
    return _valid(
        sheet, form.table, form.table.conform(form.read(sheet) if len(sheet.rows) else pd.DataFrame())
    )


def _exported_rows(sheet: Sheet, form: Form) -> pd.DataFrame:
    sheet.leave_out(guidance_rows(sheet), 0, "The template's help or example.")
    rows = _rows(sheet, form)
    if _ends_in_total(rows):
        sheet.doubts.append(Doubt(rows.index[-1], "", "", TOTALS, left_out=True))
        return rows.iloc[:-1]
    return rows


def _plausible_rows(sheet: Sheet, form: Form) -> pd.DataFrame:
    rows = without_far_dates(sheet, _rows(sheet, form))
    return without_future_scores(sheet, rows) if form.table is MATCHES else rows


def _unaccounted(sheet: Sheet, rows: pd.DataFrame) -> Iterator[Doubt]:
    """The rows above the header, and any beneath it of which the form has said nothing."""
    layout = sheet.layout
    block = layout.block
    explained = [*sheet.counted_in, *(doubt.row for doubt in sheet.doubts if doubt.left_out)]
    silent = ~np.isin(block.rows, rows.index) & ~np.isin(block.rows, explained)
    silent[layout.header_rows] = False
    doubted = {doubt.row: doubt for doubt in reversed(sheet.doubts)}
    for at in np.flatnonzero(silent):
        row = int(block.rows[at])
        cells = block.cells[at][block.cells[at] != ""]
        if at > layout.at:
            reason = UNREAD if len(cells) > 1 else HEADING
        else:
            is_like_data = len(cells) >= max(3, block.filled[layout.at] - 1) and any(
                map(is_whole_date, cells)
            )
            reason = ABOVE_HEADER if is_like_data else HEADING
        yield doubted.get(row, Doubt(row, "", text_of(cells[0])[:100], reason))._replace(left_out=True)


def _unused_columns(sheet: Sheet) -> tuple[UnusedColumn, ...]:
    layout = sheet.layout
    beneath = layout.block.cells[layout.at + 1 :]
    in_rows = layout.block.filled[layout.at + 1 :] > 1  # a lone cell is a heading, and is listed as one

    def holds_something(column: int) -> bool:
        return bool(layout.samples[column] or set(beneath[in_rows, column]) - {"", layout.own[column]})

    return tuple(
        UnusedColumn(layout.name_of(column), sheet.skipped_columns.get(column, ""))
        for column in range(layout.width)
        if column in sheet.skipped_columns or (column not in sheet.roles and holds_something(column))
    )


def _ends_in_total(rows: pd.DataFrame) -> bool:
    """Whether someone has added up an exported table, in which nothing else is second-guessed."""
    if len(rows) < 3 or not says_total(str(rows.iat[-1, 0])):
        return False
    figures = rows.select_dtypes("float64")
    return bool(((figures.iloc[:-1].sum() - figures.iloc[-1]).abs() < 0.01)[figures.iloc[-1] != 0].any())


def _valid(sheet: Sheet, table: Table, rows: pd.DataFrame) -> pd.DataFrame:
    """A cell that breaks its column's rules is blanked, and a row that then lacks something is left out."""
    for column in table.columns:
        for broken, reason in list(column.faults(rows[column.name])):
            if (where := np.asarray(broken, bool)).any():
                _report(sheet, column, rows[column.name][where], reason)
                rows[column.name] = rows[column.name].mask(where).array
        if column.required:
            rows = rows[rows[column.name].notna().to_numpy()]
    return rows


def _report(sheet: Sheet, column: Column, values: pd.Series, reason: str) -> None:
    explained = {doubt.row for doubt in sheet.doubts if doubt.left_out}
    written = sheet.cells(column.name).reindex(values.index, fill_value="")
    for row, cell, value in zip(values.index, written, values, strict=True):
        if row not in explained:
            shown = text_of(cell if cell != "" or pd.isna(value) else value)[:100]
            sheet.doubts.append(
                Doubt(row, sheet.header(column.name) or column.title, shown, reason, column.required)
            )


def _one_for_each_cell(doubts: list[Doubt]) -> tuple[Doubt, ...]:
    """The first reason is the cause: a date that is unreadable is then also missing."""
    kept: dict[tuple[int, str], Doubt] = {}
    for doubt in sorted(doubts, key=lambda doubt: doubt.row):
        first = kept.get(doubt[:2], doubt)
        kept[doubt[:2]] = first._replace(left_out=first.left_out or doubt.left_out)
    return tuple(kept.values())


def _unrecognised(found: Found) -> str:
    headers = [f"“{header[:30]}”" for header in found.layout.headers if header][:6]
    seen = f" Its columns seem to be {', '.join(headers)}." if headers else ""
    return f"No table of matches, players, accounts, transactions or votes was recognised.{seen}"
