"""One cell as the user types it into the window, in their own locale."""

from datetime import date, timedelta
from typing import Any

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.errors import BadValue
from manager_desk.formats import Formats, is_blank
from manager_desk.sheets.cells.dates import YEARS_AHEAD, Order, read_clock, read_written
from manager_desk.sheets.cells.numbers import is_shortened, read_number, readings
from manager_desk.sheets.cells.periods import read_period
from manager_desk.sheets.cells.players import read_positions
from manager_desk.sheets.cells.text import read_choice, read_flag

NEAR_DAYS = 120  # a day this close to today needs no year; in any other year it is at least twice as far


def read_typed(column: Column, text: str, formats: Formats, today: date | None = None) -> Any:
    """The value for that column, None for a blank, or BadValue with the reason."""
    text = text.strip()
    try:
        value = _parse(column, text, formats, today or date.today()) if text else None
    except (ValueError, OverflowError) as error:
        raise BadValue(
            f"{column.title} needs {_wanted(column, formats)}, not “{text}”.", column.name
        ) from error
    checked = Table("", (column,)).check(pd.DataFrame({column.name: [value]}))[column.name].tolist()[0]
    return None if is_blank(checked) else checked


def as_typed(column: Column, value: Any, formats: Formats) -> str:
    """Text for an editor, which `read_typed` turns back into the same value."""
    if is_blank(value) or not column.kind.is_numeric:
        return formats.cell(column, value)
    digits = f"{value * (100 if column.kind is Kind.SHARE else 1):.8f}".rstrip("0").rstrip(".")
    return (digits + "0" * _may_mean_thousands(column, digits)).replace(".", formats.decimal_mark)


def _parse(column: Column, text: str, formats: Formats, today: date) -> Any:
    if column.kind.is_numeric:
        return _number(column, text, formats) / (100 if column.kind is Kind.SHARE else 1)
    match column.kind:
        case Kind.DATE:
            return _day(column, text, formats, today)
        case Kind.TIME:
            return read_clock(text)
        case Kind.FLAG:
            return read_flag(text)
        case Kind.CHOICE:
            return read_choice(column, text)
        case Kind.CHOICES:
            return read_positions(text) or None
    return text


def _number(column: Column, text: str, formats: Formats) -> float:
    digits = text.replace(formats.currency_sign, "")
    mark = "," if formats.decimal_mark == "," else "."
    number = read_number(digits.replace(formats.decimal_mark, mark), mark)
    if mark in digits and _may_mean_thousands(column, digits):
        small, large = (
            as_typed(column, value, formats) for value in sorted(readings(digits).values(), key=abs)
        )
        raise BadValue(f"“{text}” could mean {small} or {large}. Type one of those.", column.name)
    return number


def _may_mean_thousands(column: Column, text: str) -> bool:
    """Whether the likes of "1.250" might be 1250. Odds of 1.125 are not in doubt."""
    found = set(readings(text).values())
    if len(found) < 2 or is_shortened(text) or max(found) > column.high or column.kind is Kind.SHARE:
        return False
    return column.kind is not Kind.NUMBER or text.endswith("0")


def _day(column: Column, text: str, formats: Formats, today: date) -> date:
    latest = today.year + (0 if column.name == "born" else YEARS_AHEAD)
    order: Order = "mdy" if formats.month_first else "dmy"
    try:
        written = read_written(text)
        if written.year is None and column.name != "born":
            near = (today + timedelta(days) for days in range(-NEAR_DAYS, NEAR_DAYS + 1))
            years = (day.year for day in near if (day.day, day.month) == written.day_and_month(order))
            written = written._replace(year=next(years, None))
        return written.on(order, latest)
    except ValueError:
        period = read_period(text)  # "Aug 2026" is its first day, but "14 Aug" lacks a year
        if period.months > 1 or not period.year or period.year < 100:
            raise
        return date(period.year, period.month, 1)


def _example(column: Column, formats: Formats) -> str:
    """A number that the column would take."""
    is_small = column.high <= 1250
    whole = (max(column.low, 0) + column.high) // 2 if is_small else 1250
    if column.kind is Kind.INTEGER:
        return formats.number(whole)
    return formats.number(whole + 0.5, 1 if is_small else 2)


def _wanted(column: Column, formats: Formats) -> str:
    if column.kind is Kind.CHOICE:
        return f"one of: {', '.join(column.choices)}"
    example = _example(column, formats)
    return {
        Kind.DATE: "a date with its year, such as 14 Aug 2026",
        Kind.TIME: "a time such as 15:00",
        Kind.FLAG: "yes or no",
        Kind.CHOICES: "positions such as ST,LW",
    }.get(column.kind, f"a number such as {example}")
