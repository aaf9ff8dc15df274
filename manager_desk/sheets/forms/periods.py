"""The periods of a ledger: the first day of each, and how many months it covers."""

import numpy as np
import pandas as pd

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import YEARS_AHEAD, full_year, is_whole_date, read_written
from manager_desk.sheets.cells.periods import Period, read_period, read_season
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.days import ask_year, read_days, title_years, years_passed
from manager_desk.sheets.layout import accepts
from manager_desk.sheets.sheet import Sheet

EARLIEST_YEAR_START = 4  # a financial year that has only months before April so far began in the year before


def is_period(cell: Cell) -> bool:
    """Whether it names a month, a quarter, a year or a day."""
    return accepts(read_period, cell) or is_whole_date(cell)


def read_periods(
    sheet: Sheet, source: str | int, *, in_turn: bool = True, keep_days: bool = False
) -> pd.DataFrame:
    """Each row's `period` and `months`. Days that neither begin nor end months stay, with `months` blank.

    Unless the rows follow one another `in_turn`, a month that comes round again is the same month.
    With `keep_days`, all days stay.
    """
    cells = [cell for cell in sheet.cells(source).unique() if cell != ""]
    named = [cell for cell in cells if accepts(read_period, cell)]
    if _are_days(cells, named):
        days = read_days(sheet, source)
        if keep_days or not _bound_months(days.dropna()):
            return pd.DataFrame({"period": days, "months": np.nan})
        return _from_days(days)
    parser = read_season if all(accepts(read_season, cell) for cell in named) else read_period
    given = sheet.parse(source, parser, "a month, quarter or year").dropna()
    years = _years(sheet, source, given, in_turn)
    firsts = [f"{year:04}-{period.month:02}" for year, period in zip(years, given, strict=True)]
    periods = pd.Series(np.array(firsts, "datetime64[M]").astype("datetime64[us]"), given.index)
    months = given.map(lambda period: period.months).astype("float64")
    return pd.DataFrame({"period": periods, "months": months}).reindex(sheet.rows)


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


def _from_days(days: pd.Series) -> pd.DataFrame:
    given = days.dropna()
    ends = given.dt.is_month_end.all()
    counted = np.unique(given.dt.year * 12 + given.dt.month)
    step = np.gcd.reduce(np.diff(counted)) if len(counted) > 1 else 1
    months = 12 if step % 12 == 0 else 3 if step % 3 == 0 else 1
    firsts = days.to_numpy().astype("datetime64[M]") - (months - 1 if ends else 0)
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
    titled = title_years(sheet)
    if not titled:
        return ask_year(sheet, example)
    if len(titled) == 1:
        is_last = any(vocabulary.mention("ending", title) for title in sheet.layout.titles)
        return titled[0] - (max(passed) if is_last else min(passed))
    is_late = not any(passed) and min(period.month for period in periods) < EARLIEST_YEAR_START
    return titled[0] - min(passed) + is_late
