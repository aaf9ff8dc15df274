"""Where the season may end."""

import pandas as pd

from manager_desk.engine.league.matches import club_log, fixtures_from
from manager_desk.engine.league.simulation import AssumedResults, assuming
from manager_desk.engine.league.standings import Results
from manager_desk.engine.outlook.accuracy import ChanceRecord, chance_record
from manager_desk.engine.outlook.finish import Finish, summarise_finish
from manager_desk.errors import NeedsData
from manager_desk.queries.league.calendar import season_length
from manager_desk.queries.league.chances import simulated_seasons, training_matches
from manager_desk.queries.league.own_log import own_matches
from manager_desk.queries.league.seasons import current_season, require_season
from manager_desk.queries.league.table import this_season
from manager_desk.records.club import Club, remembered


def require_league_matches(club: Club) -> None:
    require_season(club, current_season(club))
    if not season_length(club):
        raise NeedsData("The outlook needs this season's league fixtures or results.", "matches")


@remembered
def finish(club: Club, assumed: AssumedResults) -> Finish:
    return summarise_finish(this_season(club), seasons_assuming(club, assumed))


def seasons_assuming(club: Club, assumed: AssumedResults) -> Results:
    seasons = simulated_seasons(club)
    return assuming(seasons, club.name, assumed) if assumed else seasons


@remembered
def coming_league_matches(club: Club) -> pd.DataFrame:
    """Those whose results can be assumed, as a `club_log`."""
    return fixtures_from(club_log(this_season(club).fixtures, club.name), club.today)


@remembered
def past_accuracy(club: Club) -> ChanceRecord:
    own_matches(club)
    return chance_record(training_matches(club))
