"""The chances of each score, and the rest of the season played many times."""

import numpy as np
import pandas as pd

from manager_desk.engine.league.fitting import fit_strengths, recent_matches
from manager_desk.engine.league.simulation import play
from manager_desk.engine.league.standings import Results
from manager_desk.engine.league.strengths import Strengths
from manager_desk.queries.league.calendar import remaining_fixtures
from manager_desk.queries.league.seasons import current_season, season_settings
from manager_desk.queries.league.table import this_season
from manager_desk.records.club import Club, remembered

SEED = 1


@remembered
def training_matches(club: Club) -> pd.DataFrame:
    """The matches from which the sides' strengths are learnt."""
    return recent_matches(club.matches, club.name, current_season(club))


@remembered
def strengths(club: Club) -> Strengths:
    tier = season_settings(club, current_season(club)).tier
    return fit_strengths(training_matches(club), this_season(club), tier, club.today)


@remembered
def score_chances(club: Club, match_id: int) -> np.ndarray:
    """The chances of home goals × away goals in a coming match, whatever is known about the two sides."""
    return strengths(club).expected(club.matches.loc[[match_id]]).score_chances()[0]


@remembered
def simulated_seasons(club: Club) -> Results:
    """All that is left of the league season, including matches that are not listed yet."""
    return play(strengths(club), remaining_fixtures(club), SEED)


@remembered
def simulated_results(club: Club) -> Results:
    """The listed fixtures of those seasons, in order of date."""
    return listed_only(simulated_seasons(club))


def listed_only(results: Results) -> Results:
    return results.only(results.fixtures.index >= 0)
