"""The days on which most of a country is not at work."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.tally import day_numbers

SATURDAY, SUNDAY = 5, 6
# A country's list holds only what all its regions share. In these, that leaves out Easter Monday.
LARGEST_REGIONS = {"GB": "ENG", "CH": "ZH"}


class _Calendar(NamedTuple):
    holidays: tuple[int, ...] = ()  # days since 1970
    weekend: tuple[int, ...] = (SATURDAY, SUNDAY)


def days_off(dates: pd.Series, country: str | None) -> dict[str, np.ndarray]:
    """The `holiday` and `working` fields of `Occasions`."""
    days, years, weekdays = day_numbers(dates), dates.dt.year.to_numpy(), dates.dt.day_of_week.to_numpy()
    holiday, weekend = np.zeros((2, len(days)), bool)
    for year in np.unique(years):
        calendar, rows = _calendar(country, int(year)), years == year
        holiday[rows] = np.isin(days[rows], calendar.holidays)
        weekend[rows] = np.isin(weekdays[rows], calendar.weekend)
    # A holiday on a Sunday frees few people, and some versions of Sweden's list hold every Sunday.
    return {"holiday": holiday & (weekdays != SUNDAY), "working": ~holiday & ~weekend}


@cache
def _calendar(country: str | None, year: int) -> _Calendar:
    if not country:
        return _Calendar()
    import holidays  # slow to import

    try:
        known = holidays.country_holidays(country, LARGEST_REGIONS.get(country), year)
    except NotImplementedError:  # it has no list for that country, or for that year
        return _Calendar()
    return _Calendar(tuple(np.array(list(known), "datetime64[D]").astype(int)), tuple(known.weekend))
