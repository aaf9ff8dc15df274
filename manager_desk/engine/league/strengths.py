"""How strong each side is, from results and odds.

Goals are Poisson, and the sides' terms wander at random from round to round:

    log home rate = level + lead        level = base + openness[home] + openness[away]
    log away rate = level − lead        lead = advantage + strength[home] − strength[away]

An extended Kalman filter follows the terms, so recent matches count for more and the doubt about each side
is known. A match's odds are a second, much sharper, reading of its lead.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.league.goals import lead_from_odds, score_grid
from manager_desk.engine.league.kalman import KalmanFilter
from manager_desk.engine.league.matches import sides_among

ODDS = ["odds_home", "odds_draw", "odds_away"]

# In log rates. They were chosen on other seasons than those which the docs score.
STRENGTH_SPREAD = 0.2
STRENGTH_DRIFT = 0.09
NEWCOMER_SPREAD = 0.13
OPENNESS_SPREAD = 0.05
OPENNESS_DRIFT = 0.03
USUAL_ADVANTAGE = 0.14
ADVANTAGE_SPREAD = 0.04
ADVANTAGE_DRIFT = 0.015
USUAL_BASE = 0.25  # 1.3 goals a side
BASE_SPREAD = 0.2
BASE_DRIFT = 0.03
ODDS_ERROR = 0.1
TIER_GAP = 0.25  # between the average sides of neighbouring divisions
LARGEST_SURPRISE = 3.5  # standard deviations: a freak score says no more than this
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(5)
_A_FRIDAY = pd.Timestamp("1970-01-02")
ROUND_DAYS = 3.5  # a round is Friday to Monday, or midweek


class Expectation(NamedTuple):
    """For each of some matches: its level, its lead, and the standard deviation of that lead."""

    level: np.ndarray
    lead: np.ndarray
    spread: np.ndarray

    def score_chances(self) -> np.ndarray:
        """Matches × home goals × away goals, averaged over what is not known about the two sides."""
        leads = self.lead + np.outer(_NODES, self.spread)
        return np.tensordot(_WEIGHTS / _WEIGHTS.sum(), score_grid(self.level + leads, self.level - leads), 1)


class Strengths:
    """The terms are each club's, then two strangers' (sides never seen), and last the shared one."""

    def __init__(self, clubs: Iterable[str]) -> None:
        self.clubs = pd.Index(sorted(clubs))
        self.strangers = len(self.clubs) + np.arange(2)
        self.leads = self._filter(
            USUAL_ADVANTAGE, (STRENGTH_SPREAD, ADVANTAGE_SPREAD), (STRENGTH_DRIFT, ADVANTAGE_DRIFT)
        )
        self.levels = self._filter(USUAL_BASE, (OPENNESS_SPREAD, BASE_SPREAD), (OPENNESS_DRIFT, BASE_DRIFT))

    def sides(self, fixtures: pd.DataFrame) -> np.ndarray:
        """The term of each fixture's home side (first row) and away side."""
        terms = np.stack(sides_among(fixtures, self.clubs))
        return np.where(terms < 0, self.strangers[:, None], terms)

    def expected(self, fixtures: pd.DataFrame) -> Expectation:
        """A fixture's own odds, where it has them, set its lead."""
        level, lead, spread = self._expected(self._design(self.sides(fixtures)))
        priced = lead_from_odds(fixtures.reindex(columns=ODDS).to_numpy(float), self.levels.means[-1])
        return Expectation(level, np.where(np.isnan(priced), lead, priced), np.isnan(priced) * spread)

    def follow(self, tidy: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
        """Learn from results and odds, round by round up to that day. Returns each result's `Expectation`."""
        matches = tidy[(tidy.kind != "friendly") & tidy.status.isna()]
        sides = self.sides(matches)
        goals = matches[["home_goals", "away_goals"]].to_numpy().T
        priced = lead_from_odds(matches[ODDS].to_numpy(), USUAL_BASE)
        days = (matches.date - day).dt.days.to_numpy().clip(max=0)
        rounds = (matches.date - _A_FRIDAY).dt.days.to_numpy() // ROUND_DAYS
        years = matches.year.to_numpy()
        in_league = (matches.kind == "league").to_numpy()
        tier = matches.tier.ffill().bfill().fillna(1)
        foreseen = np.full((3, len(matches)), np.nan)
        tiers = np.full(len(self.leads.means), np.nan)
        clock = days.min(initial=0)
        for year in np.unique(years):
            if (league := in_league & (years == year)).any():
                before = tiers
                tiers = np.full_like(tiers, np.nan)
                tiers[sides[:, league]] = tier[league]
                self._begin_season(before, tiers)
            known = np.flatnonzero((years == year) & (np.isfinite(goals[0]) | np.isfinite(priced)))
            for start, end in pairwise([*np.unique(rounds[known], return_index=True)[1], len(known)]):
                now = known[start:end]
                self._wait(days[now[0]] - clock)
                clock = days[now[0]]
                foreseen[:, now] = self._learn_round(sides[:, now], goals[:, now], priced[now])
        self._wait(-clock)
        return pd.DataFrame(foreseen.T, matches.index, Expectation._fields)[matches.played]

    def read_table(self, table: pd.DataFrame, unseen: pd.Series) -> None:
        """Learn from a league table, indexed by club, of whose matches `unseen` have not been followed.

        Goal difference a match is about 2 sinh(lead) × the usual goals; so, roughly, is the surplus of
        points a match, divided by 0.6.
        """
        design = np.zeros((len(table), len(self.leads.means)))
        design[:, self.clubs.get_indexer(table.index)] = np.eye(len(table)) - 1 / len(table)
        goals = 2 * np.exp(self.levels.means[-1])
        played = table.played.clip(lower=1)
        surplus = table.points / played - table.points.sum() / played.sum()
        lead = np.arcsinh((table.difference / played).fillna(surplus / 0.6) / goals).to_numpy()
        weight = goals * unseen.to_numpy()
        self.leads.update(design, weight * (lead - design @ self.leads.means), weight)

    def liken_strangers(self, peers: Iterable[str], tiers_higher: float = 0) -> None:
        """Take a side that has never been seen to be like these, or so many divisions above them."""
        known = np.flatnonzero(self.clubs.isin(list(peers)))
        usual = self.leads.means[known].mean() if len(known) else 0
        self.leads.restart(self.strangers, usual + TIER_GAP * tiers_higher, STRENGTH_SPREAD)

    def _filter(
        self, shared: float, spreads: tuple[float, float], drifts: tuple[float, float]
    ) -> KalmanFilter:
        counts = [len(self.clubs) + len(self.strangers), 1]
        return KalmanFilter(*(np.repeat(pair, counts) for pair in ((0.0, shared), spreads, drifts)))

    def _design(self, sides: np.ndarray) -> np.ndarray:
        """A row for each match, which sums its lead. Without its signs, it sums the level."""
        design = np.zeros((sides.shape[1], len(self.leads.means)))
        matches = np.arange(len(design))
        design[matches, sides[0]] = 1
        design[matches, sides[1]] = -1
        design[:, -1] = 1
        return design

    def _expected(self, design: np.ndarray) -> Expectation:
        return Expectation(
            abs(design) @ self.levels.means, design @ self.leads.means, self.leads.spread(design)
        )

    def _wait(self, days: float) -> None:
        self.leads.predict(days)
        self.levels.predict(days)

    def _begin_season(self, before: np.ndarray, tiers: np.ndarray) -> None:
        """Both give each club's tier, or NaN. Newcomers are taken to be like the sides that they replace."""
        was_here = np.isfinite(before)
        is_here = np.isfinite(tiers)
        arrived = np.flatnonzero(is_here & ~was_here)
        gone = was_here & ~is_here
        replaced = gone if gone.any() else was_here
        top = (
            (self.leads.means + TIER_GAP * before)[replaced] if was_here.any() else TIER_GAP * tiers[is_here]
        )
        spread = NEWCOMER_SPREAD if len(arrived) < is_here.sum() / 2 else STRENGTH_SPREAD
        self.leads.restart(arrived, top.mean() - TIER_GAP * tiers[arrived], spread)
        self.levels.restart(arrived, 0, OPENNESS_SPREAD)

    def _learn_round(self, sides: np.ndarray, goals: np.ndarray, priced: np.ndarray) -> Expectation:
        """Returns what was expected beforehand. Goals, and the leads that odds give, are NaN if unknown."""
        design = self._design(sides)
        level, lead, _ = foreseen = self._expected(design)
        rates = np.exp([level + lead, level - lead])
        played = np.isfinite(goals[0])
        has_odds = np.isfinite(priced)
        limit = LARGEST_SURPRISE * np.sqrt(rates)
        missed = np.where(played, (goals - rates).clip(-limit, limit), 0)
        weight = played * rates.sum(axis=0)
        sharpness = has_odds / ODDS_ERROR**2
        self.levels.update(abs(design), missed[0] + missed[1], weight)
        slope = missed[0] - missed[1] + np.where(has_odds, sharpness * (priced - lead), 0)
        self.leads.update(design, slope, weight + sharpness)
        return foreseen
