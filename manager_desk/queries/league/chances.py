"""The chances of each score, and the rest of the season played many times."""

import numpy as np
import pandas as pd

from manager_desk.engine.league.fitting import fit_strengths, recent_matches
from manager_desk.engine.league.simulation import Simulation, simulate
from manager_desk.engine.league.standings import Results
from manager_desk.engine.league.strengths import Strengths
from manager_desk.queries.league.calendar import fixtures_up_to, remaining_fixtures
from manager_desk.queries.league.movement import club_tiers, season_years
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.league.table import this_season
from manager_desk.queries.league.ties import divisions_above
from manager_desk.records.club import Club, remembered

SEED = 1


@remembered
def training_matches(club: Club) -> pd.DataFrame:
    """The matches from which the sides' strengths are learnt."""
    recent = recent_matches(club.matches, club.name, current_season(club))
    return recent.assign(
        tier=recent.tier.fillna(recent.year.map(club_tiers(club)).where(recent.kind == "league"))
    )


@remembered
def strengths(club: Club) -> Strengths:
    tier = club_tiers(club).get(season_years(club).get(current_season(club) or "", 0))
    return fit_strengths(training_matches(club), this_season(club), tier, club.today, divisions_above(club))


@remembered
def score_chances(club: Club, match_id: int) -> np.ndarray:
    """The chances of home goals × away goals in a coming match, whatever is known about the two sides."""
    return strengths(club).expected(club.matches.loc[[match_id]]).score_chances()[0]


@remembered
def simulation(club: Club) -> Simulation:
    season = this_season(club)
    fixtures = fixtures_up_to(club, season.regular_length) if season.will_split else remaining_fixtures(club)
    return simulate(strengths(club), season, fixtures, SEED)


def simulated_seasons(club: Club) -> Results:
    """The rest of the league season, up to any split, including matches that are not listed yet."""
    return simulation(club).results


@remembered
def simulated_results(club: Club) -> Results:
    """The listed fixtures of those seasons, in order of date."""
    return listed_only(simulated_seasons(club))


def listed_only(results: Results) -> Results:
    return results.only(results.fixtures.index >= 0)
