"""Giving each match a season, and each season a name."""

import re

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.league.guessing.cuts import LONGEST_SPAN, SHORTEST_BREAK, Schedule
from manager_desk.engine.names import name_key

SPANS = Table("seasons", (Column("begins", Kind.DATE), Column("ends", Kind.DATE)))
"""Indexed by the season's name."""

WHOLE_SPAN = 200  # days; records that span less may be part of a season
NEAR_THE_LEAGUE = 60  # days within which a cup tie or friendly needs no season of its own

_TWO_YEARS = re.compile(r"(\d\d)?(\d\d)[-/–](?:\d\d)?(\d\d)")
_YEAR_IN_NAME = re.compile(r"(?<!\d)((?:18|19|20|21)\d\d)(?!\d)|^(\d\d)[-/–]\d\d$")


def guess_seasons(matches: pd.DataFrame, spans: pd.DataFrame | None = None) -> pd.Series:
    """The `season` column with its blanks filled. The matches are in order of date.

    A match within the dates of a named season joins it. `spans` gives such dates as `SPANS`, or else they
    are those of the matches that name it.
    """
    season = matches.season.to_numpy(object, copy=True)
    if not pd.isna(season).any():
        return matches.season
    days = _day_numbers(matches.date)
    known = season_spans(matches) if spans is None else spans.sort_values("begins")
    limits = np.column_stack([_day_numbers(known.begins), _day_numbers(known.ends)])
    for name, (first, last) in zip(known.index[::-1], limits[::-1], strict=True):
        season[pd.isna(season) & (days >= first) & (days <= last)] = name
    if pd.isna(season).any():
        _fill(season, days, _season_numbers(matches, days, limits))
    return pd.Series(season, matches.index, "str")


def season_spans(matches: pd.DataFrame) -> pd.DataFrame:
    """The `SPANS` of the named seasons, earliest first. A mistyped year does not stretch one."""
    named = matches.loc[matches.season.notna(), ["season", "date"]]
    middle = named.groupby("season").date.transform("quantile", interpolation="lower")
    named = named[(named.date - middle).abs() <= pd.Timedelta(days=LONGEST_SPAN)]
    return named.groupby("season").agg(begins=("date", "min"), ends=("date", "max")).sort_values("begins")


def season_names(spans: pd.DataFrame) -> list[str]:
    """What to call each of the `SPANS`. Part of a season is named in the way of the nearest whole one."""
    dates = list(zip(spans.begins, spans.ends, strict=True))
    names = []
    for begins, ends in dates:
        calendar = begins.year == ends.year and _follows_the_calendar(begins, ends, dates)
        is_spring = begins.year == ends.year and begins.month < 6 and not calendar
        names.append(season_name(begins.year - is_spring, calendar=calendar))
    return names


def season_name(year: int, *, calendar: bool) -> str:
    """Of the season that begins in that year: "2027" if it follows the calendar, or else "2027-28"."""
    return str(year) if calendar else f"{year}-{(year + 1) % 100:02}"


def season_key(name: str) -> str:
    """What is the same in every way of writing a season's name, such as 24/25 and 2024-2025."""
    key = name_key(name)
    years = _TWO_YEARS.fullmatch(key)
    return f"{years[1] or 20}{years[2]}-{years[3]}" if years else key


def first_years(matches: pd.DataFrame) -> np.ndarray:
    """For each match, the year in which its season began, even if only its second half is listed."""
    codes, names = pd.factorize(matches.season)
    dates = matches.date.to_numpy("datetime64[D]")
    return np.array([_first_year(name, dates[codes == code]) for code, name in enumerate(names)], int)[codes]


def _first_year(name: str, dates: np.ndarray) -> int:
    middle = np.sort(dates)[len(dates) // 2]
    dates = dates[np.abs(dates - middle).astype(int) <= LONGEST_SPAN]
    begins = dates.min().item()
    ends = dates.max().item()
    if found := _YEAR_IN_NAME.search(name):
        stated = int(found[1] or found[2])
        if (begins.year - stated) % 100 <= 1:
            return begins.year - (begins.year - stated) % 100
    return begins.year - (begins.year == ends.year and ends.month < 7)


def _follows_the_calendar(
    begins: pd.Timestamp, ends: pd.Timestamp, seasons: list[tuple[pd.Timestamp, pd.Timestamp]]
) -> bool:
    """For a season whose matches all lie in one year."""
    if begins.month < 6 and ends.month > 8:
        return True
    if whole := [each for each in seasons if (each[1] - each[0]).days >= WHOLE_SPAN]:
        first, last = min(whole, key=lambda each: abs(each[0] - begins))
        return first.year == last.year
    if len({first.year for first, _ in seasons}) < len(seasons):
        return False
    earliest = 2 if len(seasons) > 1 else 3  # records that open in February are more often of a second half
    return any(earliest <= first.month <= 5 for first, _ in seasons)


def _fill(season: np.ndarray, days: np.ndarray, numbers: np.ndarray) -> None:
    """Give each blank the name of the nearest named match with the same number, or else a new name."""
    members = [np.flatnonzero(numbers == number) for number in np.unique(numbers)]
    limits = np.array([days[rows[[0, -1]]] for rows in members]).astype("datetime64[D]")
    for rows, name in zip(members, season_names(pd.DataFrame(limits, columns=SPANS.names)), strict=True):
        is_blank = pd.isna(season[rows])
        named = rows[~is_blank]
        blank = rows[is_blank]
        season[blank] = season[named[_nearest(days[named], days[blank])]] if len(named) else name


def _season_numbers(matches: pd.DataFrame, days: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Cups and friendlies go with the nearest league match. No cut falls inside the `known` spans."""
    in_league = ~matches.kind.isin(["cup", "friendly"]).to_numpy()
    counted = np.ones(len(days), bool)
    if in_league.any():
        league = days[in_league]
        away_from = np.abs(days - league[_nearest(league, days)])
        is_outside = (days < league[0]) | (days > league[-1])
        counted = in_league | (away_from > np.where(is_outside, NEAR_THE_LEAGUE, 2 * NEAR_THE_LEAGUE))
    sides = pd.factorize(np.concatenate([matches.home.to_numpy(object), matches.away.to_numpy(object)]))[0]
    starts = Schedule(days[counted], sides.reshape(2, -1)[:, counted], known).season_starts()
    is_friendly = (matches.kind == "friendly").to_numpy() & ~counted  # most are played before a season
    nearest = _nearest(days[counted], days + is_friendly * SHORTEST_BREAK)
    return np.searchsorted(starts, nearest, "right")


def _nearest(ordered: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The position in `ordered` of the number that is nearest to each value."""
    return np.searchsorted((ordered[1:] + ordered[:-1]) / 2, values)


def _day_numbers(dates: pd.Series) -> np.ndarray:
    return dates.to_numpy("datetime64[D]").astype(int)
