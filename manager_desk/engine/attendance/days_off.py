"""The days on which most of a country is not at work."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.trailing_sums import day_numbers

SATURDAY = 5
SUNDAY = 6
# A country's list holds only what all its regions share. In these, that leaves out Easter Monday.
LARGEST_REGIONS = {"GB": "ENG", "CH": "ZH"}


class _Calendar(NamedTuple):
    holidays: tuple[int, ...] = ()  # days since 1970
    weekend: tuple[int, ...] = (SATURDAY, SUNDAY)


def calendar_features(dates: pd.Series, country: str | None) -> dict[str, np.ndarray]:
    """The `holiday` and `working` fields of `MatchFeatures`."""
    days = day_numbers(dates)
    years = dates.dt.year.to_numpy()
    weekdays = dates.dt.day_of_week.to_numpy()
    holiday, weekend = np.zeros((2, len(days)), bool)
    for year in np.unique(years):
        calendar = _calendar(country, int(year))
        rows = years == year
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
