"""Playing the rest of a season many times."""

from functools import cache

import numpy as np
import pandas as pd

from manager_desk.engine.league.goals import goal_chances
from manager_desk.engine.league.standings import Results
from manager_desk.engine.league.strengths import STRENGTH_DRIFT, Strengths

AssumedResults = tuple[tuple[int, int], ...]
"""Fixtures by id, each with 1 for a win, 0 for a draw or −1 for a defeat."""

SEASONS = 10_000
MATCHES_A_YEAR = 52

# Goals are looked up by log rate and by luck, which is several times as fast as drawing from each Poisson.
_LOWEST = -3.0
_STEP = 0.02
_RATES = 280
_LUCKS = 4096


def play(strengths: Strengths, fixtures: pd.DataFrame, seed: int, seasons: int = SEASONS) -> Results:
    """Each season has its own draw of the strengths: a side that is better than it seems is so all year."""
    random = np.random.default_rng(seed)
    terms, sides, matches = np.unique(strengths.sides(fixtures), return_inverse=True, return_counts=True)
    to_come = STRENGTH_DRIFT**2 * matches / MATCHES_A_YEAR / 3  # the variance of a random walk's average
    doubt = strengths.leads.covariance[np.ix_(terms, terms)] + np.diag(to_come)
    draws = np.linalg.cholesky(doubt) @ random.normal(size=(len(terms), seasons))
    surprise = (draws / _STEP).astype("float32")
    surprise[np.isin(terms, strengths.strangers)] = 0  # they are different sides each time
    levels, leads, _ = strengths.expected(fixtures)
    goals = np.empty((2, len(fixtures), seasons), "int8")
    for number, (home, away) in enumerate(sides.reshape(2, -1).T):
        lead = float(leads[number] / _STEP) + surprise[home] - surprise[away]
        rates = float((levels[number] - _LOWEST) / _STEP + 0.5) + np.stack([lead, -lead])
        luck = random.integers(_LUCKS, size=rates.shape, dtype="int16")
        goals[:, number] = _goals().take(rates.clip(0, _RATES - 1).astype("int32") * _LUCKS + luck)
    return Results(fixtures, goals[0].T, goals[1].T)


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
