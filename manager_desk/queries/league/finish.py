"""Where the season may end."""

from dataclasses import replace

import pandas as pd

from manager_desk.engine.league.calendar import play_off_days
from manager_desk.engine.league.matches import club_log, fixtures_from
from manager_desk.engine.league.simulation import AssumedResults, assuming
from manager_desk.engine.league.standings import Results
from manager_desk.engine.outlook.accuracy import ChanceRecord, chance_record
from manager_desk.engine.outlook.finish import Finish, summarise_finish
from manager_desk.errors import NeedsData
from manager_desk.queries.league.calendar import remaining_fixtures, season_length
from manager_desk.queries.league.chances import simulated_seasons, simulation, training_matches
from manager_desk.queries.league.seasons import current_season, require_season
from manager_desk.queries.league.table import this_season
from manager_desk.queries.own_log import own_matches
from manager_desk.records.club import Club, remembered


def require_league_matches(club: Club) -> None:
    require_season(club, current_season(club))
    if not season_length(club):
        raise NeedsData("The outlook needs this season's league fixtures or results.", "matches")
    if not has_evidence(club):
        raise NeedsData("The outlook needs some scores, or a league table.", "matches")


def has_evidence(club: Club) -> bool:
    """Whether anything shows how strong the sides are. A log of crowds alone does not."""
    matches = training_matches(club)
    return bool(matches.outcome.count() or matches.odds_home.count()) or this_season(club).pasted is not None


@remembered
def finish(club: Club, assumed: AssumedResults) -> Finish:
    return summarise_finish(
        this_season(club), replace(simulation(club), results=seasons_assuming(club, assumed))
    )


def knows_chances(club: Club) -> bool:
    """Of promotion and relegation, which need the other clubs' results until the club is in play-offs."""
    season = this_season(club)
    return season.rivals == "known" or bool(season.own_ties)


def open_play_offs(club: Club) -> str | None:
    """ "promotion" or "relegation", if the club has reached play-offs that are still to decide it."""
    return finish(club, ()).open_play_offs if knows_chances(club) else None


@remembered
def possible_home_play_offs(club: Club) -> pd.DataFrame:
    """The `date` and `chance` of each home play-off match that is not listed, but may come."""
    season = this_season(club)
    has_play_offs = season.rules.play_off_places or season.rules.relegation_play_off_places
    is_foreseeable = has_play_offs and season_length(club) and knows_chances(club)
    chances = finish(club, ()).home_play_offs if is_foreseeable else {}
    return play_off_days(chances, season, remaining_fixtures(club), club.today)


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
