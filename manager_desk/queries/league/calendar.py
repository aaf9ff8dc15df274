"""The league matches that are still to come, whether or not they have been listed."""

import pandas as pd

from manager_desk.engine.league.matches import club_log, is_called_off, matches_of
from manager_desk.queries.league.own_log import own_log
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.queries.league.table import league_season
from manager_desk.records.club import Club, remembered

SEASON_SPAN = pd.Timedelta(weeks=38)  # from the first match to the last, in most leagues
SHORTEST_SEASON = pd.Timedelta(weeks=26)  # records that span less are taken to be part of a season
LONGEST_BREAK = pd.Timedelta(weeks=6)  # with no match for longer, and none listed, the season is over
SHORTEST_GAP = pd.Timedelta(days=4)


@remembered
def remaining_fixtures(club: Club) -> pd.DataFrame:
    """The division's. Assumed matches have negative ids, and the club's own are spread over the season."""
    name = current_season(club) or ""
    season, begins = league_season(club, name), season_settings(club, name).begins
    dates = season.matches.date if len(season.matches) else pd.Series([pd.Timestamp(begins or club.today)])
    if len(season.matches) and dates.max() + LONGEST_BREAK < club.today:
        return season.fixtures[~is_called_off(season.fixtures)]
    unlisted = season.unlisted(season_length(club))
    if unlisted.empty:
        return season.fixtures
    own = club_log(unlisted.assign(home_goals=0, away_goals=0), club.name)
    turn = own.groupby("at_home").opponent.transform(lambda each: (pd.RangeIndex(len(each)) + 1) / len(each))
    start = max(dates.max(), club.today)
    summer = pd.Timestamp(dates.min().year + 1, 6, 30)  # however late the season, or its record, began
    span = max(min(dates.min() + SEASON_SPAN, summer) - start, SHORTEST_GAP * len(own))
    unlisted["date"] = (start + span * turn.astype(float)).dt.normalize()
    return pd.concat([season.fixtures, unlisted.sort_values("date")])


@remembered
def season_length(club: Club) -> int:
    """Each side's league matches: as stated, or else as is usual, and never fewer than are listed."""
    name = current_season(club) or ""
    season, stated = league_season(club, name), season_settings(club, name).home_matches
    listed = int(season.own.played) + len(matches_of(season.fixtures, [club.name]))
    return max(listed, 2 * stated if stated else _usual_length(own_log(club), name, len(season.table) - 1))


def _usual_length(log: pd.DataFrame, season: str, rivals: int) -> int:
    """Home and away, or as many meetings as last season in a league of this size; and no longer than it."""
    earlier = log[log.played & (log.kind == "league") & (log.season != season)]
    last = earlier[earlier.year == earlier.year.max()]
    if last.empty or last.date.max() - last.date.min() < SHORTEST_SEASON:
        return 2 * rivals
    meetings = max(2, len(last) // rivals) if last.opponent.nunique() == rivals else 2
    return min(meetings * rivals, len(last))


def postponed_matches(club: Club) -> pd.DataFrame:
    """The club's league matches that were called off and await a new day, as a `club_log`."""
    log = own_log(club)
    return log[is_called_off(log) & log.index.isin(remaining_fixtures(club).index)]


def unlisted_home_matches(club: Club) -> pd.DatetimeIndex:
    """An assumed day for each of this season's home league matches that has none: postponed, or not listed.

    Postponed ones are spread among the home matches that are left.
    """
    homes = remaining_fixtures(club).loc[lambda fixtures: fixtures.home == club.name]
    days, waiting = list(homes.date[homes.index < 0]), int(postponed_matches(club).at_home.sum())
    if waiting:
        last = max(homes.date.max(), club.today + SHORTEST_GAP * (waiting + 1))
        days += list(pd.date_range(club.today, last, periods=waiting + 2)[1:-1].normalize())
    return pd.DatetimeIndex(sorted(days), dtype=homes.date.dtype)
