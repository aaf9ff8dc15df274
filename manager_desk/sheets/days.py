"""A column of dates. All the evidence on the sheet decides their order, and any year that they leave out."""

import re
from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from copy import copy
from datetime import date
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.columns import EARLIEST_DAY, LATEST_DAY
from manager_desk.sheets.cells.dates import ORDERS, YEARS_AHEAD, Order, Written, read_written
from manager_desk.sheets.cells.periods import SEASON_STARTS, years_in
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.sheet import Sheet

YEARS_OFFERED = 12
LEAP_YEAR = 2024
SAME_CALENDARS = 3  # among that many years, at most this many share their weekdays
MIXED_SHARE = 0.1  # if this many dates are impossible in either order, the column holds both
_IN_FIGURES = re.compile(r"(?<![\d/.-])(\d{1,2})([/.-])(\d{1,2})\2(?:\d\d){1,2}(?![\d/.-])")
Days = list[date | None]


class _Entry(NamedTuple):
    written: Written
    years: tuple[int, ...]  # that its season or its title names


class _Option(NamedTuple):
    order: Order
    year: int | None


def read_days(
    sheet: Sheet,
    source: str | int,
    seasons: pd.Series | None = None,
    *,
    past: bool = False,
    happened: Set[date] | None = None,
) -> pd.Series:
    """`seasons` holds any text that names each row's season. Birthdays are `past`.

    `happened` is for a record of what is over, and holds the days on which it is likely to have been.
    """
    written = sheet.parse(source, read_written, "a date").dropna()
    if written.empty:
        return pd.Series(pd.NaT, sheet.rows, "datetime64[us]")
    codes, distinct = pd.factorize(_entries(sheet, source, written, seasons))
    entries = list(distinct)
    examples = sheet.cells(source)[written.index].iloc[np.unique(codes, return_index=True)[1]]
    latest = sheet.context.today.year + (0 if past else YEARS_AHEAD)
    days = _days(entries, *_choose(sheet, entries, examples.tolist(), latest, happened), latest)
    found = pd.Series(np.array(days, "datetime64[D]").astype("datetime64[us]")[codes], written.index)
    sheet.doubt(sheet.rows.isin(found.index[found.isna()]), source, "There is no such day.")
    return _unswapped(sheet, source, found.reindex(sheet.rows))


def read_days_from(sheet: Sheet, source: str, earliest: pd.Series) -> pd.Series:
    """The column may hold words too. A day with no year is the first such from its row's `earliest`."""
    dated = copy(sheet)
    dated.keep(sheet.parse(source, read_written).notna())
    days = read_days(dated, source, pd.Series(str(LEAP_YEAR), dated.rows))
    has_no_year = dated.parse(source, lambda cell: read_written(cell).year is None).eq(True) & days.notna()
    for row in dated.rows[has_no_year]:
        that_year = days[row] + pd.DateOffset(year=earliest[row].year)
        days[row] = that_year + pd.DateOffset(years=int(that_year < earliest[row]))
    return days.reindex(sheet.rows)


def order_elsewhere(sheet: Sheet) -> Order | None:
    """The order that the sheet's other dates, or its language, point to."""
    texts = [*sheet.layout.titles, *sheet.layout.headers, *(c for s in sheet.layout.samples for c in s)]
    found = [match for text in texts if isinstance(text, str) for match in _IN_FIGURES.findall(text[:200])]
    day_first = any(int(first) > 12 for first, _, _ in found)
    if day_first != any(int(second) > 12 for _, _, second in found):
        return "dmy" if day_first else "mdy"
    dotted = any(separator == "." for _, separator, _ in found)
    return "dmy" if dotted or sheet.layout.language != "en" else None


def title_years(sheet: Sheet) -> tuple[int, ...]:
    """The years in the nearest title that has any, though a season outranks a date of printing."""
    named = [years for title in sheet.layout.titles if (years := years_in(title))]
    if named and len(named[0]) == 1:
        return tuple(next((years for years in named if len(years) == 2 and named[0][0] in years), named[0]))
    return tuple(named[0]) if named else ()


def recent_years(sheet: Sheet) -> list[int]:
    return list(range(sheet.context.today.year + 1, sheet.context.today.year - YEARS_OFFERED, -1))


def ask_year(sheet: Sheet, example: str, usual: int | None = None) -> int:
    given = re.findall(r"^(?:19|20)\d\d$", sheet.context.answers.get("year", ""))
    years = {str(year): str(year) for year in (*recent_years(sheet), *given)}
    question = f"The dates give no year. In which year is the first of them, “{example}”?"
    return int(sheet.ask("year", question, years, str(usual) if usual else None))


def ask_order(sheet: Sheet, question: str, readings: Sequence[str], usual: Order | None) -> Order:
    """`readings` says what the example would be with the day first, and with the month first."""
    choices = {"dmy": f"Day first: {readings[0]}", "mdy": f"Month first: {readings[1]}"}
    return "dmy" if sheet.ask("dates", question, choices, usual) == "dmy" else "mdy"


def years_passed(months: Sequence[int]) -> list[int]:
    """For months in order, or in reverse, how many new years each is after the first."""
    steps = [(before - after > 6) - (after - before > 6) for before, after in pairwise(months)]
    return np.cumsum([0, *steps]).tolist()


def _entries(sheet: Sheet, source: str | int, written: pd.Series, seasons: pd.Series | None) -> np.ndarray:
    if source == "date" and "weekday" in sheet:
        weekdays = sheet.words("weekday", "weekday")[written.index]
        pairs = zip(written, weekdays, strict=True)
        written = pd.Series([day._replace(weekday=int(n)) if n else day for day, n in pairs], written.index)
    titled = title_years(sheet)
    texts = [""] * len(written) if seasons is None else seasons[written.index].tolist()
    named = {text: tuple(years_in(text)) for text in set(texts) if isinstance(text, str)}
    entries = (_Entry(day, named.get(text) or titled) for day, text in zip(written, texts, strict=True))
    return np.fromiter(entries, object, len(written))


def _days(entries: list[_Entry], order: Order, first_year: int | None, latest: int) -> Days:
    months = [entry.written.day_and_month(order)[1] for entry in entries]
    days: Days = []
    started: dict[tuple[int, ...], int] = {}
    for (written, years), month, passed in zip(entries, months, years_passed(months), strict=True):
        passed -= started.setdefault(years, passed)
        if written.year is None and len(years) == 2:
            written = written._replace(year=years[month < SEASON_STARTS])
        elif written.year is None:
            written = written._replace(year=(years[0] if years else first_year or latest) + passed)
        days.append(None)
        with suppress(ValueError):
            day = written.on(order, latest)
            days[-1] = day if EARLIEST_DAY.year <= day.year <= LATEST_DAY.year else None
    return days


def _choose(
    sheet: Sheet, entries: list[_Entry], examples: list[Cell], latest: int, happened: Set[date] | None
) -> _Option:
    """Narrow the options by each kind of evidence in turn, and ask about what is left."""
    lacks_year = any(entry.written.year is None and not entry.years for entry in entries)
    years: Sequence[int | None] = recent_years(sheet) if lacks_year else [None]
    options = {
        _Option(order, year): _days(entries, order, year, latest) for order in ORDERS for year in years
    }
    possible = _least(options, lambda days: days.count(None))
    fitting = _least(possible, partial(_wrong_weekdays, entries))
    if happened is not None:
        fitting = _least(fitting, lambda days: sum(day not in happened for day in days))
        fitting = _least(fitting, lambda days: any(day > sheet.context.today for day in days if day))
    likely = fitting
    for fault in _signs_of_misreading(sheet, entries):
        likely = _least(likely, fault)
    order, year = next(iter(likely))
    usual = order if len(_orders(likely)) == 1 else order_elsewhere(sheet)
    both = [options[_Option(each, year)] for each in ORDERS]
    is_mixed = min(days.count(None) for days in both) > MIXED_SHARE * len(entries)
    for example, first, second in zip(examples, *both, strict=True):
        if first and second and first != second and (is_mixed or len(_orders(possible)) > 1):
            question = f"Does “{text_of(example)}” put the day or the month first?"
            readings = [f"{day.day} {day:%B}" for day in (first, second)]
            order = ask_order(sheet, question, readings, None if is_mixed else usual)
            break
    if lacks_year:
        by_weekday = [option.year for option in fitting if option.order == order]
        is_told = 0 < len(by_weekday) <= (SAME_CALENDARS if happened is None else YEARS_OFFERED)
        year = ask_year(sheet, text_of(examples[0]), by_weekday[0] if is_told else None)
    return _Option(order, year)


def _orders(options: dict[_Option, Days]) -> set[Order]:
    return {option.order for option in options}


def _wrong_weekdays(entries: list[_Entry], days: Days) -> int:
    pairs = zip(entries, days, strict=True)
    return sum(entry.written.weekday not in (None, day.weekday()) for entry, day in pairs if day)


def _signs_of_misreading(sheet: Sheet, entries: list[_Entry]) -> list[Callable[[Days], int]]:
    def out_of_season(days: Days) -> int:
        seasons = (
            (day, entry.years) for day, entry in zip(days, entries, strict=True) if len(entry.years) == 2
        )
        return sum(day.year != years[day.month < SEASON_STARTS] for day, years in seasons if day)

    def not_monthly(days: Days) -> int:
        return sheet.table.name == "ledger" and any(day and day.day != 1 for day in days)

    def out_of_order(days: Days) -> int:
        steps = [after > before for before, after in pairwise(filter(None, days)) if after != before]
        return min(steps.count(True), steps.count(False)) > len(steps) / 8

    def months_apart(days: Days) -> int:
        """A survey's replies come day after day, and not on the same day of each month."""
        months = {day.month for day in days if day}
        return sheet.table.name == "replies" and len(months) > len({day.day for day in days if day})

    def not_weekly(days: Days) -> int:
        return len(set(days)) < 4 or len({day.weekday() for day in days if day}) > 1

    # Birthdays come in no order.
    if sheet.table.name == "players":
        return []
    return [not_monthly, out_of_order, out_of_season, months_apart, not_weekly]


def _least(options: dict[_Option, Days], fault: Callable[[Days], int]) -> dict[_Option, Days]:
    faults = {option: fault(days) for option, days in options.items()}
    return {option: options[option] for option, count in faults.items() if count == min(faults.values())}


def _unswapped(sheet: Sheet, source: str | int, days: pd.Series) -> pd.Series:
    """Undo what a spreadsheet does to dates typed in the other order: it swaps those that it can."""
    converted = sheet.parse(source, lambda cell: isinstance(cell, date)).eq(True) & days.notna()
    typed = days.notna() & ~converted
    if not (converted.any() and typed.any() and (days.dt.day > 12)[days.notna()].equals(typed[days.notna()])):
        return days
    swapped = days.copy()
    swapped[converted] = [day.replace(month=day.day, day=day.month) for day in days[converted]]
    if days.dropna().is_monotonic_increasing or not swapped.dropna().is_monotonic_increasing:
        return days
    sheet.doubt(
        converted & (swapped != days), source, "The spreadsheet had swapped day and month. They are put back."
    )
    return swapped
