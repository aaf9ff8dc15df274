"""The chances of each score, and the rest of the season played many times."""

import numpy as np
import pandas as pd

from manager_desk.engine.league.calendar import SHORTEST_GAP
from manager_desk.engine.league.fitting import fit_strengths, recent_matches
from manager_desk.engine.league.matches import is_called_off
from manager_desk.engine.league.simulation import SEASONS, Simulation, simulate, with_lead
from manager_desk.engine.league.standings import Results
from manager_desk.engine.league.strengths import ODDS, Expectation, Strengths
from manager_desk.engine.plans.lifts import lead_draws
from manager_desk.queries.league.calendar import fixtures_up_to, remaining_fixtures
from manager_desk.queries.league.movement import club_tiers, season_years
from manager_desk.queries.league.seasons import current_season
from manager_desk.queries.league.table import this_season
from manager_desk.queries.league.ties import divisions_above
from manager_desk.queries.own_log import coming_fixtures, own_log
from manager_desk.queries.squad.worth import side_shift
from manager_desk.records.club import Club, remembered
from manager_desk.records.plans import ADOPTED_LIFTS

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
    """The chances of home goals × away goals in a coming match, allowing for who is missing from our side."""
    expected = _at_full_strength(club, match_id)
    return expected._replace(lead=expected.lead + _line_up_shift(club, match_id)).score_chances()[0]


@remembered
def full_strength_chances(club: Club, match_id: int) -> np.ndarray:
    """The `score_chances` if nobody were missing."""
    return _at_full_strength(club, match_id).score_chances()[0]


@remembered
def line_up_shifts(club: Club) -> pd.Series:
    """By match, what the club's absences and picks add to the home side's lead, where they add anything."""
    shifts = pd.Series(
        {match: _line_up_shift(club, match) for match in coming_fixtures(club).index}, dtype=float
    )
    return shifts[shifts != 0]


def _line_up_shift(club: Club, match_id: int) -> float:
    """Odds already allow for team news."""
    coming = coming_fixtures(club)
    if match_id not in coming.index or not (shift := side_shift(club, match_id)):
        return 0
    is_priced = coming.loc[[match_id], ODDS].notna().all(axis=None)
    return 0 if is_priced else shift if coming.at_home[match_id] else -shift


@remembered
def _at_full_strength(club: Club, match_id: int) -> Expectation:
    return strengths(club).expected(club.matches.loc[[match_id]])


@remembered
def simulation(club: Club) -> Simulation:
    """With the club's absences, and with what adopted plans have done to its team."""
    plain = _simulation_at_full_strength(club)
    own = plain.results.of(club.name).fixtures
    absences = line_up_shifts(club).reindex(own.index, fill_value=0) * np.where(own.home == club.name, 1, -1)
    adopted = club.table(ADOPTED_LIFTS)
    if adopted.empty and not absences.any():
        return plain
    played = own_log(club).dropna(subset="outcome").date
    leads = lead_draws(adopted, own_match_days(club), SEASONS, played) + np.r_[absences, 0][:, None]
    return with_lead(plain, this_season(club), leads)


@remembered
def own_match_days(club: Club) -> pd.Series:
    """Of the club's matches in the simulation, and then a day for all that follows them."""
    own = _simulation_at_full_strength(club).results.of(club.name).fixtures
    last = max([club.today, *own.date.dropna()])
    days = own.date.mask(own.date.isna() | is_called_off(own), last)
    return pd.Series([*days, last + SHORTEST_GAP], dtype="datetime64[us]")


@remembered
def _simulation_at_full_strength(club: Club) -> Simulation:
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
