"""The period of each column of a statement, and which columns only repeat the money in others."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.sheets.cells.periods import read_period
from manager_desk.sheets.cells.text import Cell, accepts
from manager_desk.sheets.forms.accounts.amounts import read_amounts
from manager_desk.sheets.forms.accounts.headers import Header, header_of, headers_of, partner_of
from manager_desk.sheets.forms.accounts.periods import (
    Span,
    ask_last_month,
    ask_span,
    read_periods,
    span_of,
    titled_span,
    year_around,
    year_to,
)
from manager_desk.sheets.forms.accounts.titles import holds_budget, stated_day, stated_span
from manager_desk.sheets.sheet import Sheet

COVERED = "Shorter periods on the sheet hold the same money."
COMPARISON = "It compares or forecasts, and is no money of its own."
UNDATED = "Its period could not be read."


class Slot(NamedTuple):
    """What a column's figures are for. Columns that are headed by days count towards their months."""

    span: Span
    is_budget: bool = False
    day: pd.Timestamp | None = None


def slots_of(sheet: Sheet) -> dict[int, Slot]:
    """By column, from the left, for the columns that are to be stored."""
    layout = sheet.layout
    headers = headers_of(layout, _figure_columns(sheet))
    actuals = _slots(sheet, {column: headers[column] for column in sheet.columns("period_figures")})
    planned = {column: headers[column] for column in sheet.columns("period_budget")}
    budgets = _budget_slots(sheet, planned, actuals)
    actuals = {column: _so_far(sheet, slot) for column, slot in actuals.items()}
    slots = dict(sorted((actuals | budgets).items()))
    kept = finest(slot for column, slot in slots.items() if layout.samples[column])
    for column in range(layout.width):
        if column in slots and slots[column] not in kept and layout.samples[column]:
            sheet.skip_column(column, COVERED)
        elif column not in slots and sheet.roles.get(column) in ("period_figures", "period_budget"):
            sheet.skip_column(column, UNDATED)
        elif column not in sheet.roles and header_of(layout, column).measure == "skip":
            sheet.skip_column(column, COMPARISON)
    return {column: slot for column, slot in slots.items() if slot in kept or not layout.samples[column]}


def finest(slots: Iterable[Slot]) -> set[Slot]:
    """Without the quarters and years that only add up, or are compared with, shorter periods."""
    kept: set[Slot] = set()
    taken: dict[tuple[bool, int], int] = {}  # the length of the period that each month is in
    shortest: dict[bool, int] = {}
    for slot in sorted(set(slots), key=lambda slot: slot.span.months):
        span = slot.span
        months = [(slot.is_budget, month) for month in range(span.first, span.last + 1)]
        is_year_among_parts = shortest.setdefault(slot.is_budget, span.months) <= 3 and span.months == 12
        if not is_year_among_parts and all(taken.get(month, span.months) == span.months for month in months):
            kept.add(slot)
            taken |= dict.fromkeys(months, span.months)
    return kept


def slots_from(periods: pd.DataFrame) -> dict[int, Slot]:
    """By row, for the rows of `PERIODS` that have a period."""
    dated = periods.dropna(subset="period")
    return {
        row: Slot(Span.beginning(day), day=day)
        if np.isnan(months)
        else Slot(Span.beginning(day, int(months)))
        for row, day, months in zip(dated.index, dated.period, dated.months, strict=True)
    }


def _figure_columns(sheet: Sheet) -> list[int]:
    return sorted(
        c for role in ("period_figures", "period_budget", "period_check") for c in sheet.columns(role)
    )


def _slots(sheet: Sheet, headers: dict[int, Header], *, is_budget: bool = False) -> dict[int, Slot]:
    """Months are read together, since one may take its year from another. So are longer periods."""
    named = {column: header.period for column, header in headers.items() if header.period is not None}
    slots: dict[int, Slot] = {}
    for is_long in (False, True):
        columns = [column for column, cell in named.items() if _is_long(cell) == is_long]
        if is_long and len(slots) > 2:  # a bare "Q1" among months only adds them up
            columns = [column for column in columns if read_period(named[column]).year]
        if columns:
            periods = read_periods(sheet.of_headers([named[column] for column in columns]), 0)
            slots |= slots_from(periods.set_axis(columns))
    for column, header in headers.items():
        if header.reach == "to_date":
            slots[column] = Slot(_to_date(sheet, slots.get(column)))
        elif column not in named:
            slots[column] = Slot(_titled(sheet, header, is_budget=is_budget))
    so_far = [column for column, header in headers.items() if header.reach == "to_date"]
    for column in so_far:  # each holds all of the one before
        if any(_is_start_of(slots[column].span, slots[other].span) for other in so_far if other in slots):
            del slots[column]
    return {column: slot._replace(is_budget=is_budget) for column, slot in slots.items()}


def _is_long(cell: Cell) -> bool:
    return accepts(read_period, cell) and read_period(cell).months > 1


def _is_start_of(part: Span, whole: Span) -> bool:
    return part.first == whole.first and part.months < whole.months


def _to_date(sheet: Sheet, named: Slot | None) -> Span:
    """Such as "YTD", "YTD Dec 2026" and "2026/27 to date"."""
    if named is None or named.span.months == 1:
        return year_to(sheet, named.span.last if named else None)
    return _so_far(sheet, named).span


def _so_far(sheet: Sheet, slot: Slot) -> Slot:
    """Actual figures for a year that has not ended are for its months so far."""
    span = slot.span
    now = Span.beginning(sheet.context.today).first
    if span.months <= 3 or not span.first <= now < span.last or holds_budget(sheet):
        return slot
    day = stated_day(sheet.layout)
    last = Span.beginning(day).first if day else None
    if last is None or not span.first <= last <= now:
        last = ask_last_month(sheet, span)
    return Slot(Span(span.first, last - span.first + 1))


def _titled(sheet: Sheet, header: Header, *, is_budget: bool) -> Span:
    """Beside the year so far, a column with no period is the latest month."""
    layout = sheet.layout
    dated = [header_of(layout, column).period for column in _figure_columns(sheet)]
    elsewhere = [read_period(cell) for cell in dated if cell is not None and accepts(read_period, cell)]
    if not stated_span(layout) and len(elsewhere) == 1 and elsewhere[0].year and header.is_bare:
        return span_of(sheet, elsewhere[0])  # "Budget 2026/27" beside "Actual"
    so_far = [c for c in sheet.columns("period_check") if header_of(layout, c).reach == "to_date"]
    is_latest = header.is_bare and any(
        layout.samples[column] not in (layout.samples[plain] for plain in sheet.columns("period_figures"))
        for column in so_far
        if header_of(layout, column).measure != "budget"
    )
    is_budget = is_budget or holds_budget(sheet)
    span = titled_span(sheet, is_budget=is_budget, is_month=header.reach == "month" or is_latest)
    return year_around(sheet, span.last) if header.reach == "year" and span.months < 12 else span


def _budget_slots(sheet: Sheet, headers: dict[int, Header], actuals: dict[int, Slot]) -> dict[int, Slot]:
    slots: dict[int, Slot] = {}
    for column, header in headers.items():
        if header.period is None and actuals:
            partner = partner_of(sheet.layout, column, _figure_columns(sheet))
            is_beside_year_so_far = (
                partner is not None and header_of(sheet.layout, partner).reach == "to_date"
            )
            if partner in actuals and header.reach in (None, "month", "period") and not is_beside_year_so_far:
                slots[column] = actuals[partner]._replace(is_budget=True)
            elif header.reach == "year":
                slots[column] = Slot(_year_of(sheet, actuals), is_budget=True)
            elif header.reach != "to_date":
                slots[column] = Slot(_span_of_lone_budget(sheet, column, actuals), is_budget=True)
    rest = {column: header for column, header in headers.items() if column not in slots}
    return slots | _slots(sheet, rest, is_budget=True)


def _year_of(sheet: Sheet, actuals: dict[int, Slot]) -> Span:
    """The financial year of the latest figures. Several months are taken to begin with it."""
    spans = sorted({slot.span for slot in actuals.values()})
    starts = spans[0].first % 12 + 1 if len(spans) > 1 or spans[0].months > 1 else None
    return year_around(sheet, spans[-1].last, starts)


def _span_of_lone_budget(sheet: Sheet, column: int, actuals: dict[int, Slot]) -> Span:
    """It is for the latest period, for all of them or for the year. Its size says which is likeliest."""
    spans = sorted({slot.span for slot in actuals.values()})
    latest = spans[-1]
    question = f"Which months is “{sheet.layout.name_of(column)}” for?"
    if latest.months == 12:
        return ask_span(sheet, "budget_period", question, [latest, Span(latest.last + 1, 12)], [])
    *spent, planned = np.nansum(np.abs(read_amounts(sheet, [*actuals, column])), axis=0)
    months = sum(slot.span.months for slot, size in zip(actuals.values(), spent, strict=True) if size)
    planned_months = planned * months / max(sum(spent), 1)
    year = _year_of(sheet, actuals)
    shown = Span(year.first, latest.last - year.first + 1)
    offered = sorted(
        [year, shown, latest], key=lambda span: abs(np.log(span.months / (planned_months or 12)))
    )
    return ask_span(sheet, "budget_period", question, offered, offered)
