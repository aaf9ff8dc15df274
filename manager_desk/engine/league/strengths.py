"""How strong each side is, from results and odds.

Goals are Poisson, and the sides' terms wander at random from round to round:

    log home rate = level + lead        level = base + openness[home] + openness[away]
    log away rate = level − lead        lead = advantage + strength[home] − strength[away]

An extended Kalman filter follows the terms, so recent matches count for more and the doubt about each side
is known. A match's odds are a second, much sharper, reading of its lead.

Sides differ far more in some leagues than in others. So the strengths are followed at several `SCALES` of
their spread and drift, and each scale is weighted by how well it has foretold the scores so far.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.league.goals import lead_from_odds, score_grid
from manager_desk.engine.league.kalman import Gaussian, KalmanFilter
from manager_desk.engine.league.matches import SCORE, sides_among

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
SCALES = np.array([0.4, 1, 2, 3])  # from a close league to one in which the top side wins by five
SCALE_PRIOR = np.array([0.2, 0.5, 0.2, 0.1])
EVIDENCE_HALF_LIFE = 730  # days: leagues change, and clubs change leagues
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(5)
_A_FRIDAY = pd.Timestamp("1970-01-02")
ROUND_DAYS = 3.5  # a round is Friday to Monday, or midweek
_BY_SCALE = SCALES[:, None]
_TIER_GAPS = TIER_GAP * _BY_SCALE.clip(min=1)  # a close division is no closer to the one above it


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
        self._leads = KalmanFilter(
            self._terms(0, USUAL_ADVANTAGE),
            self._terms(_BY_SCALE * STRENGTH_SPREAD, ADVANTAGE_SPREAD),
            self._terms(_BY_SCALE * STRENGTH_DRIFT, ADVANTAGE_DRIFT),
        )
        self.levels = KalmanFilter(
            self._terms(0, USUAL_BASE),
            self._terms(OPENNESS_SPREAD, BASE_SPREAD),
            self._terms(OPENNESS_DRIFT, BASE_DRIFT),
        )
        self._evidence = np.zeros(len(SCALES))  # each scale's log-likelihood

    @property
    def scale_weights(self) -> np.ndarray:
        """The posterior probability of each of the `SCALES`."""
        weights = SCALE_PRIOR * np.exp(self._evidence - self._evidence.max())
        return weights / weights.sum()

    @property
    def leads(self) -> Gaussian:
        """The strengths and the home advantage, over all the scales."""
        return self._leads.mixture(self.scale_weights)

    @property
    def advantage(self) -> float:
        """What playing at home adds to a lead."""
        return float(self.scale_weights @ self._leads.means[:, -1])

    @property
    def drift(self) -> float:
        """The standard deviation of a year's change in a side's strength."""
        return float(STRENGTH_DRIFT * np.sqrt(self.scale_weights @ SCALES**2))

    def sides(self, fixtures: pd.DataFrame) -> np.ndarray:
        """The term of each fixture's home side (first row) and away side."""
        terms = np.stack(sides_among(fixtures, self.clubs))
        return np.where(terms < 0, self.strangers[:, None], terms)

    def expected(self, fixtures: pd.DataFrame) -> Expectation:
        """A fixture's own odds, where it has them, set its lead."""
        design = self._design(self.sides(fixtures))
        expected = self._mixed(abs(design) @ self.levels.means, *self._leads.project(design))
        return _with_odds(expected, fixtures, self.levels.means[-1])

    def follow(self, tidy: pd.DataFrame, day: pd.Timestamp) -> None:
        """Learn from results and odds up to that day, a round at a time."""
        rounds = (tidy.date - _A_FRIDAY).dt.days.to_numpy() // ROUND_DAYS
        self._walk(tidy, day, rounds, foresee=False)

    def foresee(self, tidy: pd.DataFrame) -> Expectation:
        """Learn a day at a time, and return what was expected of every match, played or not, on its day."""
        expected = self._walk(tidy, tidy.date.max(), tidy.date.to_numpy(), foresee=True)
        return _with_odds(expected, tidy, USUAL_BASE)

    def read_table(self, table: pd.DataFrame, unseen: pd.Series) -> None:
        """Learn from a league table, indexed by club, of whose matches `unseen` have not been followed.

        Goal difference a match is about 2 sinh(lead) × the usual goals; so, roughly, is the surplus of
        points a match, divided by 0.6.
        """
        design = np.zeros((len(table), len(self.levels.means)))
        design[:, self.clubs.get_indexer(table.index)] = np.eye(len(table)) - 1 / len(table)
        goals = 2 * np.exp(self.levels.means[-1])
        played = table.played.clip(lower=1)
        surplus = table.points / played - table.points.sum() / played.sum()
        lead = np.arcsinh((table.difference / played).fillna(surplus / 0.6) / goals).to_numpy()
        weight = goals * unseen.to_numpy()
        self._evidence += self._leads.log_likelihood(design, lead, weight)
        self._leads.update(design, weight * (lead - self._leads.means @ design.T), weight)

    def liken_strangers(self, peers: Iterable[str], tiers_higher: float = 0) -> None:
        """Take a side that has never been seen to be like these, or so many divisions above them."""
        self._liken(self.strangers, np.flatnonzero(self.clubs.isin(list(peers))), tiers_higher)

    def liken(self, club: str, peers: Iterable[str], tiers_higher: float) -> None:
        """Forget what was learnt of that club, and take it to be so many divisions above these."""
        terms = np.flatnonzero(self.clubs == club)
        self._liken(terms, np.flatnonzero(self.clubs.isin(list(peers))), tiers_higher)

    def _liken(self, terms: np.ndarray, peers: np.ndarray, tiers_higher: float = 0) -> None:
        usual = self._leads.means[:, peers].mean(axis=1, keepdims=True) if len(peers) else 0
        self._leads.restart(terms, usual + _TIER_GAPS * tiers_higher, _BY_SCALE * STRENGTH_SPREAD)

    def _terms(self, of_a_side: np.ndarray | float, shared: float) -> np.ndarray:
        is_side = np.arange(len(self.clubs) + len(self.strangers) + 1) <= self.strangers[-1]
        return np.where(is_side, of_a_side, float(shared))

    def _design(self, sides: np.ndarray) -> np.ndarray:
        """A row for each match, which sums its lead. Without its signs, it sums the level."""
        design = np.zeros((sides.shape[1], len(self.levels.means)))
        matches = np.arange(len(design))
        design[matches, sides[0]] = 1
        design[matches, sides[1]] = -1
        design[:, -1] = 1
        return design

    def _mixed(self, level: np.ndarray, leads: np.ndarray, variances: np.ndarray) -> Expectation:
        """From each scale's means and variances of the leads."""
        weights = self.scale_weights
        lead = weights @ leads
        return Expectation(level, lead, np.sqrt(weights @ (variances + (leads - lead) ** 2)))

    def _walk(self, tidy: pd.DataFrame, day: pd.Timestamp, steps: np.ndarray, foresee: bool) -> Expectation:
        """Learn from the matches of each step together. Only to `foresee` does it stop at the others."""
        counts = ((tidy.kind != "friendly") & tidy.status.isna()).to_numpy()
        sides = self.sides(tidy)
        goals = np.where(counts, tidy[SCORE].to_numpy().T, np.nan)
        priced = np.where(counts, lead_from_odds(tidy[ODDS].to_numpy(), USUAL_BASE), np.nan)
        is_wanted = np.isfinite(goals[0]) | np.isfinite(priced) | foresee
        days = (tidy.date - day).dt.days.to_numpy().clip(max=0)
        years = tidy.year.to_numpy()
        in_league = counts & (tidy.kind == "league").to_numpy()
        tier = tidy.tier.where(counts).ffill().bfill().fillna(1).to_numpy()
        foreseen = np.full((3, len(tidy)), np.nan)
        tiers = np.full(len(self.levels.means), np.nan)
        is_unmet = np.arange(len(tiers)) < len(self.clubs)
        clock = days[counts].min(initial=0)
        for year in np.unique(years):
            if (league := in_league & (years == year)).any():
                before = tiers
                tiers = np.full_like(tiers, np.nan)
                tiers[sides[:, league]] = tier[league]
                self._begin_season(before, tiers)
                is_unmet[sides[:, league]] = False
                self._liken(np.flatnonzero(is_unmet), np.flatnonzero(np.isfinite(tiers)))
            is_unmet[sides[:, counts & (years == year)]] = False
            wanted = np.flatnonzero((years == year) & is_wanted)
            for start, end in pairwise([*np.unique(steps[wanted], return_index=True)[1], len(wanted)]):
                now = wanted[start:end]
                self._wait(days[now[0]] - clock)
                clock = max(clock, days[now[0]])
                foreseen[:, now] = self._learn(sides[:, now], goals[:, now], priced[now])
        self._wait(-clock)
        return Expectation(*foreseen)

    def _wait(self, days: float) -> None:
        self._leads.predict(days)
        self.levels.predict(days)
        self._evidence *= 0.5 ** (max(days, 0) / EVIDENCE_HALF_LIFE)

    def _begin_season(self, before: np.ndarray, tiers: np.ndarray) -> None:
        """Both give each club's tier, or NaN. Newcomers are taken to be like the sides that they replace."""
        was_here = np.isfinite(before)
        is_here = np.isfinite(tiers)
        arrived = np.flatnonzero(is_here & ~was_here)
        gone = was_here & ~is_here
        if was_here.any():
            replaced = gone if gone.any() else was_here
            top = (self._leads.means + _TIER_GAPS * before)[:, replaced].mean(axis=1, keepdims=True)
        else:
            top = _TIER_GAPS * tiers[is_here].mean()
        spread = NEWCOMER_SPREAD if len(arrived) < is_here.sum() / 2 else STRENGTH_SPREAD
        self._leads.restart(arrived, top - _TIER_GAPS * tiers[arrived], _BY_SCALE * spread)
        self.levels.restart(arrived, 0, OPENNESS_SPREAD)

    def _learn(self, sides: np.ndarray, goals: np.ndarray, priced: np.ndarray) -> Expectation:
        """Returns what was expected beforehand. Goals, and the leads that odds give, are NaN if unknown."""
        design = self._design(sides)
        level = abs(design) @ self.levels.means
        leads, variances = self._leads.project(design)
        foreseen = self._mixed(level, leads, variances)
        played = np.isfinite(goals[0])
        has_odds = np.isfinite(priced)

        rates = np.exp([level + foreseen.lead, level - foreseen.lead])
        limit = LARGEST_SURPRISE * np.sqrt(rates)
        missed = np.where(played, (goals - rates).clip(-limit, limit), 0)
        self.levels.update(abs(design), missed.sum(axis=0), played * rates.sum(axis=0))

        home, away = rates + missed
        self._evidence += _log_likelihood(home - away, level, leads, variances) @ played
        sharpness = has_odds / ODDS_ERROR**2
        slope = played * (home - away - 2 * np.exp(level) * np.sinh(leads))
        slope += np.where(has_odds, sharpness * (priced - leads), 0)
        self._leads.update(design, slope, played * 2 * np.exp(level) * np.cosh(leads) + sharpness)
        return foreseen


def _log_likelihood(
    margin: np.ndarray, level: np.ndarray, leads: np.ndarray, variances: np.ndarray
) -> np.ndarray:
    """Scales × matches: of scores with those margins, without the terms that all scales share."""
    nodes = leads[..., None] + np.sqrt(variances)[..., None] * _NODES
    poisson = margin[:, None] * nodes - 2 * np.exp(level)[:, None] * np.cosh(nodes)
    return np.logaddexp.reduce(poisson + np.log(_WEIGHTS), axis=-1)


def _with_odds(expected: Expectation, matches: pd.DataFrame, level: float) -> Expectation:
    priced = lead_from_odds(matches.reindex(columns=ODDS).to_numpy(float), level)
    is_unpriced = np.isnan(priced)
    return Expectation(
        expected.level, np.where(is_unpriced, expected.lead, priced), is_unpriced * expected.spread
    )
