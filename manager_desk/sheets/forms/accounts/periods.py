"""The periods of a ledger: the first day of each, and how many months it covers."""

import calendar
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import month_number
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import YEARS_AHEAD, full_year, read_written
from manager_desk.sheets.cells.periods import (
    SEASON_STARTS,
    Basis,
    Period,
    read_period,
    read_season,
    years_in,
)
from manager_desk.sheets.cells.text import Cell, accepts, text_of
from manager_desk.sheets.days import ask_year, read_days, title_years, years_passed
from manager_desk.sheets.forms.accounts.titles import named_periods, stated_day, stated_span, titles_of
from manager_desk.sheets.sheet import Sheet

EARLIEST_YEAR_START = 4  # a financial year that has only months before April so far began in the year before
MONTHS_OFFERED = 18
ROLLING_MONTHS = 3  # a year that ended so lately may be only the latest twelve months
MONTH = timedelta(days=31)

PERIODS = Table(
    "periods",
    (
        Column("period", Kind.DATE, help="The first day"),
        Column("months", Kind.INTEGER, help="Blank for a day, which counts towards its month"),
    ),
    "period",
)


class Span(NamedTuple):
    """A run of months, which are numbered as year × 12 + month − 1."""

    first: int
    months: int = 1

    @classmethod
    def beginning(cls, day: date, months: int = 1) -> "Span":
        return cls(12 * day.year + day.month - 1, months)

    @property
    def last(self) -> int:
        return self.first + self.months - 1

    @property
    def first_day(self) -> pd.Timestamp:
        return pd.Timestamp(self.first // 12, self.first % 12 + 1, 1)

    @property
    def last_day(self) -> date:
        return (Span(self.last + 1).first_day - pd.Timedelta(days=1)).date()

    @property
    def name(self) -> str:
        """As `read_period` reads it: "Jul 2026", "Jul 2026 to Dec 2026"."""
        ends = (f"{Span(month).first_day:%b %Y}" for month in sorted({self.first, self.last}))
        return " to ".join(ends)


def read_periods(sheet: Sheet, source: str | int, *, in_turn: bool = True) -> pd.DataFrame:
    """`PERIODS`, for each row. Unless the rows come `in_turn`, a month that comes round again is the same."""
    cells = [cell for cell in sheet.cells(source).unique() if cell != ""]
    named = [cell for cell in cells if accepts(read_period, cell)]
    if _are_days(cells, named):
        days = read_days(sheet, source)
        if not _bound_months(days.dropna()):
            return pd.DataFrame({"period": days, "months": np.nan})
        return _from_days(sheet, days)
    parser = read_season if all(accepts(read_season, cell) for cell in named) else read_period
    given = sheet.parse(source, parser, "a month, quarter or year").dropna()
    given = _in_financial_year(sheet, given)
    dated = [
        period._replace(year=year)
        for period, year in zip(given, _years(sheet, source, given, in_turn), strict=True)
    ]
    spans = _spans(sheet, set(dated))
    firsts = np.array([spans[period].first - 12 * 1970 for period in dated], "datetime64[M]")
    months = np.array([spans[period].months for period in dated], float)
    periods = pd.DataFrame({"period": firsts.astype("datetime64[us]"), "months": months}, given.index)
    return periods.reindex(sheet.rows)


def span_of(sheet: Sheet, period: Period) -> Span:
    """The months of a period that has its year, by what the sheet says of the financial year."""
    year = full_year(period.year or sheet.context.today.year, sheet.context.today.year + YEARS_AHEAD)
    span = Span(12 * year + period.month - 1, period.months)
    if period.basis is Basis.SEASON:
        starts = _year_starts(sheet, SEASON_STARTS, may_be_january=False)
        return span._replace(first=span.first + starts - SEASON_STARTS)
    if period.basis is Basis.YEAR and (starts := _stated_start(sheet) or sheet.context.year_starts or 1) > 1:
        return span._replace(first=span.first + starts - 1 - 12)  # it is named after the year of its end
    return span


def year_around(sheet: Sheet, month: int, usual_start: int | None = None) -> Span:
    """The financial year that holds the month."""
    is_season = any(period.basis is Basis.SEASON for period in named_periods(sheet.layout))
    starts = _year_starts(sheet, usual_start or (SEASON_STARTS if is_season else None))
    return Span(month - (month - starts + 1) % 12, 12)


def year_shown(sheet: Sheet, columns: list[Span]) -> Span | None:
    """The financial year that a title spells out, or that the columns fill under a name such as "2025/26"."""
    now = Span.beginning(sheet.context.today).first
    stated = stated_span(sheet.layout)
    if stated and stated.months == 12 and stated.year and stated.basis is Basis.MONTHS:
        year = span_of(sheet, stated)
        if not now - ROLLING_MONTHS <= year.last <= now:
            return year
    months = {month for span in columns if span.months < 12 for month in range(span.first, span.last + 1)}
    if len(months) != 12 or max(months) - min(months) != 11:
        return None
    year = Span(min(months), 12)
    seasons = {period.year for period in named_periods(sheet.layout) if period.basis is Basis.SEASON}
    return year if year.first_day.year in seasons and year.first_day.month > 1 else None


def year_to(sheet: Sheet, last: int | None = None) -> Span:
    """The financial year so far: to that month, or else to the one that the title gives."""
    stated = stated_span(sheet.layout)
    if last is None:
        day = stated_day(sheet.layout)
        now = Span.beginning(sheet.context.today).first
        years = (span_of(sheet, period) for period in named_periods(sheet.layout) if period.months == 12)
        under_way = next((year for year in years if year.first <= now <= year.last), None)
        last = (
            Span.beginning(day).first
            if day and day <= sheet.context.today + MONTH
            else ask_last_month(sheet, under_way)
        )
    if stated and stated.months > 1 and (span := span_of(sheet, stated)).first <= last <= span.last:
        return Span(span.first, last - span.first + 1)
    first = year_around(sheet, last).first
    return Span(first, last - first + 1)


def ask_last_month(sheet: Sheet, within: Span | None = None) -> int:
    """Of a period that is still under way, it is usually the last month that has ended."""
    now = Span.beginning(sheet.context.today).first
    earliest = within.first if within else now - MONTHS_OFFERED
    months = {Span(month).name: month for month in range(now, earliest - 1, -1)}
    usual = Span(max(now - 1, earliest)).name if within else None
    question = "Up to which month do the figures for the year so far run?"
    return months[sheet.ask("last_month", question, {name: name for name in months}, usual)]


def titled_span(sheet: Sheet, *, is_budget: bool = False, is_month: bool = False) -> Span:
    """The period of figures whose header gives none. A title that only mentions one is open to correction."""
    if stated := stated_span(sheet.layout):
        span = span_of(sheet, stated)
        if not is_month or span.months < 12 or span.last < Span.beginning(sheet.context.today).first:
            return Span(span.last) if is_month else span
    named = [span_of(sheet, period) for period in named_periods(sheet.layout)]
    if is_month:
        day = stated_day(sheet.layout)
        named = [span for span in named if span.months == 1] or ([Span.beginning(day)] if day else [])
    elif is_budget:
        named.sort(key=lambda span: span.months < 3)  # "Budget 2026/27, approved May 2026"
    now = Span.beginning(sheet.context.today).first
    years = [] if is_month else _recent_years(sheet)
    months = [Span(now - back) for back in range(MONTHS_OFFERED)]
    question = "The columns give no period. Which months are the figures for?"
    return ask_span(sheet, "period", question, [*named, *years, *months], named[:1])


def ask_span(sheet: Sheet, key: str, question: str, offered: list[Span], usual: list[Span]) -> Span:
    """The answer may also be any other period that names its year."""
    spans = {span.name: span for span in offered}
    given = sheet.context.answers.get(key, "")
    if accepts(read_period, given) and read_period(given).year:
        spans[given] = span_of(sheet, read_period(given))
    return spans[sheet.ask(key, question, {name: name for name in spans}, usual[0].name if usual else None)]


def month_choices(first: int = 1) -> dict[str, str]:
    return {str(month): calendar.month_name[month] for month in range(first, 13)}


def _stated_start(sheet: Sheet) -> int | None:
    """The month in which the financial year starts, if a title spells out a whole one."""
    stated = stated_span(sheet.layout)
    return stated.month if stated and stated.months == 12 else None


def _year_starts(sheet: Sheet, usual: int | None, *, may_be_january: bool = True) -> int:
    for known in (_stated_start(sheet), sheet.context.year_starts):
        if known and (may_be_january or known > 1):
            return known
    months = month_choices(2 - may_be_january)
    question = "In which month does the financial year of these accounts start?"
    return int(sheet.ask("year_starts", question, months, str(usual) if usual else None))


def _spans(sheet: Sheet, periods: set[Period]) -> dict[Period, Span]:
    """Under "6 months ended 31 December 2026", the columns "2026" and "2025" are each for six months."""
    spans = {period: span_of(sheet, period) for period in periods}
    are_years = all(period.basis is Basis.YEAR and period.months == 12 for period in periods)
    seasons = (period for period in named_periods(sheet.layout) if period.basis is Basis.SEASON and are_years)
    stated = stated_span(sheet.layout) or next(seasons, None)
    if stated is None or stated.months == 1:
        return spans
    titled = span_of(sheet, stated)
    if are_years:
        ends = {period: 12 * (period.year or 0) + titled.last % 12 for period in periods}
    elif all(period.months == 1 for period in periods):
        ends = {period: span.last for period, span in spans.items()}
    else:
        return spans
    if not _end_periods_like(sheet, titled, list(ends.values())):
        return spans
    return {period: Span(end - titled.months + 1, titled.months) for period, end in ends.items()}


def _end_periods_like(sheet: Sheet, titled: Span, ends: list[int]) -> bool:
    """Whether the months are the ends of the title's period and of others like it.

    Beside a column for the year so far, a month is only itself.
    """
    has_year_so_far = any(vocabulary.mention("reach", header) == "to_date" for header in sheet.layout.headers)
    are_apart = (np.diff(np.unique(ends)) >= titled.months).all()
    return titled.last in ends and bool(are_apart) and not has_year_so_far


def _in_financial_year(sheet: Sheet, periods: pd.Series) -> pd.Series:
    """Under a title such as "2025/26", "Period 1" and quarters that begin with Q1 count from its start."""
    bare = [period for period in periods if period.year is None and period.basis is Basis.YEAR]
    if not bare:
        return periods
    titled = [stated_span(sheet.layout), *named_periods(sheet.layout)]
    years = [span_of(sheet, period) for period in titled if period and period.months == 12]
    if bare[0].months > 1 and (not years or bare[0].month > 1 or "year" in sheet):
        return periods.map(lambda period: period._replace(basis=Basis.MONTHS) if period in bare else period)
    question = "The months are only numbered. Which year are they of?"
    first = (years or [ask_span(sheet, "period", question, _recent_years(sheet), [])])[0].first

    def placed(part: Period) -> Period:
        year, month_index = divmod(first + part.month - 1, 12)
        return Period(year, month_index + 1, part.months)

    return periods.map(lambda period: placed(period) if period in bare else period)


def _recent_years(sheet: Sheet) -> list[Span]:
    """Seasons and calendar years, from this one back. Next year's come last, for a budget."""
    year = sheet.context.today.year
    firsts = (12 * (year - back) + start - 1 for back in (0, 1, 2, 3, -1) for start in (SEASON_STARTS, 1))
    return [Span(first, 12) for first in firsts]


def _are_days(cells: list[Cell], named: list[Cell]) -> bool:
    """The likes of "Jul 25" are months if their numbers run on like years, and otherwise days."""
    days = {cell: read_written(cell).day for cell in cells if accepts(read_written, cell)}
    numbers = {days[cell] for cell in named if cell in days}
    return (
        not named
        or len(named) < len(days)
        or max(numbers, default=0) - min(numbers, default=0) > len(numbers)
    )


def _bound_months(days: pd.Series) -> bool:
    return len(days) > 0 and (days.dt.is_month_end.all() or days.dt.is_month_start.all())


def _from_days(sheet: Sheet, days: pd.Series) -> pd.DataFrame:
    """Days that all begin or all end months. The title, or else the gaps between them, give the length."""
    given = days.dropna()
    are_ends = given.dt.is_month_end.all()
    counted = np.unique(month_number(given))
    step = np.gcd.reduce(np.diff(counted)) if len(counted) > 1 else 1
    months = 12 if step % 12 == 0 else 3 if step % 3 == 0 else 1
    stated = stated_span(sheet.layout)
    if are_ends and stated and _end_periods_like(sheet, span_of(sheet, stated), counted.tolist()):
        months = stated.months
    firsts = days.to_numpy().astype("datetime64[M]") - np.timedelta64(months - 1 if are_ends else 0, "M")
    return pd.DataFrame({"period": firsts.astype("datetime64[us]"), "months": float(months)}, days.index)


def _years(sheet: Sheet, source: str | int, periods: pd.Series, in_turn: bool) -> list[int]:
    """Months without a year take it from a column of years, or count on from another month or a title."""
    latest = sheet.context.today.year + YEARS_AHEAD
    beside = sheet.parse("year", lambda cell: read_period(cell).year).ffill()[periods.index]
    given = [
        period.year if period.year is not None or pd.isna(year) else year
        for period, year in zip(periods, beside, strict=True)
    ]
    years = [None if year is None else full_year(year, latest) for year in given]
    if None not in years:
        return [year or latest for year in years]
    sequence = periods.tolist() if in_turn else list(dict.fromkeys(periods))
    passed = years_passed([period.month for period in sequence])
    if not in_turn:
        passed = list(map(dict(zip(sequence, passed, strict=True)).__getitem__, periods))
    first = next((year - count for year, count in zip(years, passed, strict=True) if year), None)
    first = first or _first_year(sheet, sequence, passed, text_of(sheet.cells(source)[periods.index[0]]))
    return [year or first + count for year, count in zip(years, passed, strict=True)]


def _first_year(sheet: Sheet, periods: list[Period], passed: list[int], example: str) -> int:
    titled = title_years(sheet) or years_in(" ".join(sheet.layout.headers))
    if not titled:
        return ask_year(sheet, example)
    if len(titled) == 1:
        is_last = any(vocabulary.mention("ending", title) for title in titles_of(sheet.layout))
        return titled[0] - (max(passed) if is_last else min(passed))
    starts = sheet.context.year_starts or EARLIEST_YEAR_START
    is_late = not any(passed) and min(period.month for period in periods) < starts
    return titled[0] - min(passed) + is_late
