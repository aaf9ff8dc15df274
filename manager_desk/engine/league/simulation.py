"""Playing the rest of a season many times."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from manager_desk.engine.league.goals import goal_chances
from manager_desk.engine.league.season import LeagueSeason
from manager_desk.engine.league.split import possible_group_matches
from manager_desk.engine.league.standings import Results
from manager_desk.engine.league.strengths import USUAL_ADVANTAGE, USUAL_BASE, Strengths

AssumedResults = tuple[tuple[int, int], ...]
"""Fixtures by id, each with 1 for a win, 0 for a draw or −1 for a defeat."""

SEASONS = 10_000
MATCHES_A_YEAR = 52

# Goals are looked up by log rate and by luck, which is several times as fast as drawing from each Poisson.
_LOWEST = -3.0
_STEP = 0.02
_RATES = 280
_LUCKS = 4096


@dataclass(frozen=True)
class TeamRatings:
    """For matches whose sides differ from season to season. A lead is the advantage plus the sides' gap."""

    values: np.ndarray  # clubs × seasons
    level: float = USUAL_BASE
    advantage: float = USUAL_ADVANTAGE


@dataclass(frozen=True)
class OwnDraws:
    """What decided the club's own matches, kept so that they can be played again with another team."""

    rates: np.ndarray  # home and away × matches × seasons, as places in the table of goals
    luck: np.ndarray


@dataclass(frozen=True)
class Simulation:
    results: Results
    group_matches: Results | None  # all that could follow a split that is still to come
    ratings: TeamRatings  # in the order of the table
    own: OwnDraws  # those of `results`, and then those of `group_matches`


def simulate(
    strengths: Strengths,
    season: LeagueSeason,
    fixtures: pd.DataFrame,
    seed: int,
    seasons: int = SEASONS,
) -> Simulation:
    """`fixtures` reach to the end of the season, or to a split that is still to come."""
    clubs = season.table.index
    if not season.will_split:
        return _play(strengths, fixtures, clubs, season.club, seed, seasons)
    regular = pd.concat([season.matches[season.matches.outcome.notna()], fixtures])
    possible = possible_group_matches(clubs, regular, season.rules.group_meetings)
    both = _play(strengths, pd.concat([fixtures, possible]), clubs, season.club, seed, seasons)
    is_regular = np.arange(len(both.results.fixtures)) < len(fixtures)
    return replace(both, results=both.results.only(is_regular), group_matches=both.results.only(~is_regular))


def play(strengths: Strengths, fixtures: pd.DataFrame, seed: int, seasons: int = SEASONS) -> Results:
    return _play(strengths, fixtures, pd.Index([], dtype="str"), None, seed, seasons).results


def with_lead(simulation: Simulation, season: LeagueSeason, leads: np.ndarray) -> Simulation:
    """The same seasons with the same luck, but with more added to the club's lead.

    `leads` has a row for each of its own fixtures in `results`, and a last one for any matches after a split
    and for the play-offs. A row is one figure, or one for each season.
    """
    own = simulation.own
    stages = [each for each in (simulation.results, simulation.group_matches) if each is not None]
    places = [np.flatnonzero(_is_of(each.fixtures, season.club)) for each in stages]
    at_home = np.concatenate([each.of(season.club).fixtures.home == season.club for each in stages])
    rows = np.minimum(np.arange(len(at_home)), len(leads) - 1)
    for_hosts = (leads[rows] * np.where(at_home, 1, -1)[:, None] / _STEP).astype("float32")
    rates = own.rates + np.stack([for_hosts, -for_hosts])
    replayed = []
    for stage, place, goals in zip(
        stages, places, np.split(_score(rates, own.luck), [len(places[0])], 1), strict=False
    ):
        home_goals = stage.home_goals.copy("K")
        away_goals = stage.away_goals.copy("K")
        home_goals[:, place] = goals[0].T
        away_goals[:, place] = goals[1].T
        replayed.append(Results(stage.fixtures, home_goals, away_goals))
    values = simulation.ratings.values.copy()
    values[season.table.index.get_loc(season.club)] += leads[-1]
    return Simulation(
        replayed[0],
        replayed[1] if len(replayed) > 1 else None,
        replace(simulation.ratings, values=values),
        OwnDraws(rates, own.luck),
    )


def _play(
    strengths: Strengths, fixtures: pd.DataFrame, clubs: pd.Index, club: str | None, seed: int, seasons: int
) -> Simulation:
    """Each season has its own draw of the strengths: a side that is better than it seems is so all year."""
    random = np.random.default_rng(seed)
    playing = strengths.sides(fixtures)
    rated = strengths.sides(pd.DataFrame({"home": clubs, "away": clubs}))[0]
    terms = np.union1d(playing, rated)
    sides = terms.searchsorted(playing)
    matches = np.bincount(sides.ravel(), minlength=len(terms))
    to_come = strengths.drift**2 * matches / MATCHES_A_YEAR / 3  # the variance of a random walk's average
    doubt = strengths.leads.covariance[np.ix_(terms, terms)] + np.diag(to_come)
    draws = np.linalg.cholesky(doubt) @ random.normal(size=(len(terms), seasons))
    surprise = (draws / _STEP).astype("float32")
    surprise[np.isin(terms, strengths.strangers)] = 0  # they are different sides each time
    levels, leads, _ = strengths.expected(fixtures)
    goals = np.empty((2, len(fixtures), seasons), "int8")
    is_own = _is_of(fixtures, club)
    shape = (2, is_own.sum(), seasons)
    own = OwnDraws(np.empty(shape, "float32"), np.empty(shape, "int16"))
    for number, (home, away) in enumerate(sides.T):
        lead = float(leads[number] / _STEP) + surprise[home] - surprise[away]
        rates = float((levels[number] - _LOWEST) / _STEP + 0.5) + np.stack([lead, -lead])
        luck = random.integers(_LUCKS, size=rates.shape, dtype="int16")
        goals[:, number] = _score(rates, luck)
        if is_own[number]:
            place = is_own[:number].sum()
            own.rates[:, place] = rates
            own.luck[:, place] = luck
    values = strengths.leads.means[rated, None] + draws[terms.searchsorted(rated)]
    ratings = TeamRatings(values, strengths.levels.means[-1], strengths.advantage)
    return Simulation(Results(fixtures, goals[0].T, goals[1].T), None, ratings, own)


def _is_of(fixtures: pd.DataFrame, club: str | None) -> np.ndarray:
    return ((fixtures.home == club) | (fixtures.away == club)).to_numpy()


def _score(rates: np.ndarray, luck: np.ndarray) -> np.ndarray:
    """With the same luck, a higher rate never gives fewer goals."""
    return _goals().take(rates.clip(0, _RATES - 1).astype("int32") * _LUCKS + luck)


def assuming(results: Results, club: str, assumed: AssumedResults) -> Results:
    """The same seasons, but the club's fixtures go as assumed.

    A season in which it did otherwise borrows the score from one in which it did so. All else stays as
    it was, so two assumptions differ by those results alone and not by the luck of the draw.
    """
    home_goals = results.home_goals.copy("K")
    away_goals = results.away_goals.copy("K")
    for match, outcome in assumed:
        number = results.fixtures.index.get_loc(match)
        wanted = outcome if results.fixtures.home[match] == club else -outcome
        agrees = np.sign(home_goals[:, number] - away_goals[:, number]) == wanted
        for goals, narrowest in ((home_goals[:, number], wanted > 0), (away_goals[:, number], wanted < 0)):
            goals[~agrees] = np.resize(goals[agrees], (~agrees).sum()) if agrees.any() else narrowest
    return Results(results.fixtures, home_goals, away_goals)


@cache
def _goals() -> np.ndarray:
    chances = goal_chances(_LOWEST + _STEP * np.arange(_RATES))
    lucks = np.diff((chances.cumsum(axis=1) * _LUCKS).round().astype(int), prepend=0)
    return np.indices(lucks.shape, "int8")[1].repeat(lucks.ravel())
