"""The league matches that are still to come, whether or not they have been listed."""

import pandas as pd

from manager_desk.engine.league.calendar import assumed_days, fixtures_to_come, league_length
from manager_desk.engine.league.matches import is_called_off, matches_of
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.queries.league.table import this_season
from manager_desk.queries.own_log import own_log
from manager_desk.records.club import Club, remembered


@remembered
def remaining_fixtures(club: Club) -> pd.DataFrame:
    """The division's. Assumed matches have negative ids."""
    return fixtures_up_to(club, season_length(club))


def fixtures_up_to(club: Club, length: int) -> pd.DataFrame:
    """The `remaining_fixtures` if each side played so many matches in all."""
    begins = season_settings(club, current_season(club)).begins or club.today
    return fixtures_to_come(this_season(club), length, begins, club.today)


@remembered
def season_length(club: Club) -> int:
    """How many league matches each side plays this season."""
    name = current_season(club)
    log = own_log(club)
    return league_length(this_season(club), log[log.season != name], season_settings(club, name).home_matches)


def league_is_over(club: Club) -> bool:
    """The club has played in it this season, and has no league match left."""
    return bool(this_season(club).own.played) and matches_of(remaining_fixtures(club), [club.name]).empty


def postponed_matches(club: Club) -> pd.DataFrame:
    """The club's league matches that were called off and await a new day, as a `club_log`."""
    log = own_log(club)
    return log[is_called_off(log) & log.index.isin(remaining_fixtures(club).index)]


def unlisted_home_matches(club: Club) -> pd.DatetimeIndex:
    """An assumed day for each of this season's home league matches that is postponed or unlisted."""
    fixtures = remaining_fixtures(club)
    waiting = int(postponed_matches(club).at_home.sum())
    return assumed_days(fixtures[fixtures.home == club.name], waiting, club.today)
