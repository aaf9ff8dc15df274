"""The default model: the six moods are bands of one feeling, which surprise moves.

    reaction = sign(margin) + clip(margin, ±3) / 3 − edge
    trend    = the reactions' exponential average, with a half-life of six matches
    feeling  = level + a × reaction + b × (trend + milestone) + unrest + noise

That is the feeling at the final whistle. The standing mood has the trend in place of the last reaction.

Without votes, level and unrest are 0 and a = b = 0.45. Each poll says which band the feeling was in, and
updates the four weights and the noise's spread as a Kalman filter would (an ordered probit, by
assumed-density filtering). Between polls all of them drift back to their defaults, unrest within weeks and
the rest over years, so recent votes count for most. One pass does it, and nothing later is ever used.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtr

from manager_desk.engine.mood.milestones import Milestone, lasting, lift
from manager_desk.engine.mood.polls import Polls, leaders
from manager_desk.engine.mood.results import decay_after

# Chosen on the public data that docs/methods/mood.md describes, unless marked as judgement.
CUTS = np.array([0.8, 0.45, 0, -0.45, -0.8])  # the feeling between one mood and the next
SPREAD = 0.47
FULL_MARGIN = 3
TREND_DECAY = 0.5 ** (1 / 6)
WEIGHTS = np.array([0, 0.45, 0.45, 0])  # of level, reaction, trend and unrest
PRIOR_VARIANCE = np.array([0.2, 0.16, 0.25, 0.25]) ** 2  # how far a club's own weights may lie from those
HALF_LIVES = np.array([730, 730, 730, 45])  # days
SHOCK_SHARE = 0.1  # of an outlying poll's excess variance goes to unrest, so that the next poll is believed
SPREAD_PRIOR = 4  # the default spread counts as this many polls
# Judgement: going through on a heavy defeat still beats going out on a big win, and friendlies matter little.
THROUGH = 1.25
CUP_SCORE = 0.5
FRIENDLY = 0.3
DERBY = 1.5
CUP_RUN = 0.25  # a win pleases so much more for each round already won, up to LONGEST_RUN of them
LONGEST_RUN = 4


class KalmanState(NamedTuple):
    """The estimate from the polls up to `day`, as departures from the defaults. Fields may be stacked."""

    day: np.ndarray
    shift: np.ndarray  # of the four weights
    covariance: np.ndarray
    polls: np.ndarray  # how many have measured the noise
    excess: np.ndarray  # the sum of their squared noise, beyond SPREAD²

    def predict(self, day: np.ndarray) -> "KalmanState":
        """The state on a later day, by when it has decayed towards the defaults."""
        kept = 0.5 ** (np.maximum(day - self.day, 0)[..., None] / HALF_LIVES)
        covariance = self.covariance * kept[..., :, None] * kept[..., None, :]
        return KalmanState(
            day, self.shift * kept, covariance, self.polls * kept[..., 0], self.excess * kept[..., 0]
        )

    @property
    def noise(self) -> np.ndarray:
        return SPREAD**2 + self.excess / (SPREAD_PRIOR + self.polls)

    def chances(self, inputs: np.ndarray) -> np.ndarray:
        mean = np.vecdot(inputs, WEIGHTS + self.shift)
        variance = np.einsum(
            "...i,...ij,...j->...", inputs, self.covariance + np.diag(PRIOR_VARIANCE), inputs
        )
        above = ndtr((mean[..., None] - CUTS) / np.sqrt(variance + self.noise)[..., None])
        return np.diff(above, prepend=0, append=1)

    def update(self, inputs: np.ndarray, support: np.ndarray, weight: float) -> "KalmanState":
        """After a poll whose most voted moods have a support of 1, and the others 0.

        A small poll, whose `weight` is under 1, takes that part of the step.
        """
        gain = (self.covariance + np.diag(PRIOR_VARIANCE)) @ inputs
        variance = inputs @ gain + self.noise
        cuts = (CUTS - inputs @ (WEIGHTS + self.shift)) / np.sqrt(variance)
        # E[z] and E[z²] − 1 for a standard normal, given that it fell in one of those bands.
        steps = support[1:] - support[:-1]
        density = np.exp(-(cuts**2) / 2) / np.sqrt(2 * np.pi)
        mass = max(support[0] + steps @ ndtr(cuts), 1e-9)
        first = -(steps @ density) / mass
        second = -(steps @ (cuts * density)) / mass
        covariance = self.covariance - weight * np.outer(gain, gain) * min(first**2 - second, 1) / variance
        covariance[-1, -1] += weight * SHOCK_SHARE * variance * max(second, 0)
        return KalmanState(
            self.day,
            self.shift + weight * gain * first / np.sqrt(variance),
            covariance,
            self.polls + weight,
            self.excess + weight * (self.noise * (1 + second * self.noise / variance) - SPREAD**2),
        )


@dataclass(frozen=True)
class SurpriseModel:
    days: np.ndarray  # of the matches played
    reactions: np.ndarray
    trends: np.ndarray
    polls: Polls
    states: KalmanState  # before any poll, and after each
    milestones: tuple[Milestone, ...]

    @classmethod
    def fit(
        cls, played: pd.DataFrame, polls: Polls, milestones: tuple[Milestone, ...] = ()
    ) -> "SurpriseModel":
        days = played.day.to_numpy()
        reactions = reactions_to(played, played.margin.to_numpy())
        trends = _trends(0, np.diff(days, prepend=days[:1]), reactions)
        inputs = _inputs_of(polls, days, reactions, trends, milestones)
        supports = leaders(polls.counts).astype(float)
        states = [KalmanState(np.array(0), np.zeros(4), np.zeros((4, 4)), np.array(0), np.array(0))]
        for day, row, support, weight in zip(polls.days, inputs, supports, polls.weights, strict=True):
            states.append(states[-1].predict(day).update(row, support, weight))
        return cls(
            days, reactions, trends, polls, KalmanState(*map(np.array, zip(*states, strict=True))), milestones
        )

    def track(self) -> np.ndarray:
        """Matches × moods: the chances after each match, from the polls before it."""
        return self._track(self.reactions)

    def standing_track(self) -> np.ndarray:
        """The same for the standing mood."""
        return self._track(self.trends)

    def on(self, day: int) -> np.ndarray:
        """The chances on a day since the last match, as a poll about that match would find them."""
        return self._chances_on(day, self.reactions)

    def standing(self, day: int, stake: float = 0) -> np.ndarray:
        """The same for the slower mood, in which the last match counts only as part of the trend.

        `stake` is what the club's place in the table adds to that trend.
        """
        return self._chances_on(day, self.trends, stake)

    def after(self, fixtures: pd.DataFrame, margins: np.ndarray, *, standing: bool = False) -> np.ndarray:
        """Fixtures × moods: the chances after each, averaged over the rows of goal differences.

        They are for the final whistle, or else for the `standing` mood.
        """
        days = fixtures.day.to_numpy()
        reactions = reactions_to(fixtures, margins)
        gaps = np.diff(days, prepend=self.days[-1:] if len(self.days) else days[:1])
        trends = _trends(self.trends[-1:].sum(), gaps, reactions.T)
        lifts = lift(lasting(self.milestones), days)
        latest = KalmanState(*(field[-1] for field in self.states))
        felt = trends if standing else reactions.T
        chances = [
            latest.predict(day).chances(_inputs(reaction, trend + lifted)).mean(axis=0)
            for day, reaction, trend, lifted in zip(days, felt, trends, lifts, strict=True)
        ]
        return np.reshape(chances, (len(days), len(CUTS) + 1))

    def explained(self) -> np.ndarray:
        """Polls × moods: what each poll should have said, had only results been on the fans' minds."""
        inputs = _inputs_of(self.polls, self.days, self.reactions, self.trends, self.milestones)
        return self._state(self.polls.days, self.polls.days).chances(inputs * (1, 1, 1, 0))

    def _track(self, reactions: np.ndarray) -> np.ndarray:
        inputs = _inputs(reactions, self.trends + lift(self.milestones, self.days))
        return self._state(self.days, self.days).chances(inputs)

    def _chances_on(self, day: int, reactions: np.ndarray, stake: float = 0) -> np.ndarray:
        last = np.array(len(self.days) - 1)
        inputs = _inputs_on(np.array(day), last, self.days, reactions, self.trends, self.milestones)
        return self._state(np.array(day + 1), np.array(day)).chances(inputs + np.array([0, 0, stake, 0]))

    def _state(self, before: np.ndarray, on: np.ndarray) -> KalmanState:
        known = np.searchsorted(self.polls.days, before)
        return KalmanState(*(field[known] for field in self.states)).predict(on)


def reactions_to(matches: pd.DataFrame, margins: np.ndarray) -> np.ndarray:
    through = matches.through.to_numpy()
    score = np.clip(margins / FULL_MARGIN, -1, 1)
    outcome = np.where(through == 0, np.sign(margins) + score, THROUGH * through + CUP_SCORE * score)
    run = 1 + CUP_RUN * np.minimum(matches.rounds_won.to_numpy(), LONGEST_RUN) * (outcome > 0)
    occasion = np.where(matches.kind == "friendly", FRIENDLY, np.where(matches.is_derby, DERBY, 1))
    return (outcome - matches.edge.to_numpy()) * run * occasion


def _trends(trend: np.ndarray | float, gaps: np.ndarray, reactions: np.ndarray) -> np.ndarray:
    trends = np.empty(reactions.shape)
    for match, kept in enumerate(TREND_DECAY * decay_after(gaps)):
        trend = trends[match] = kept * trend + (1 - TREND_DECAY) * reactions[match]
    return trends


def _inputs(reactions: np.ndarray, trends: np.ndarray) -> np.ndarray:
    return np.stack([np.ones_like(trends), reactions, trends, np.ones_like(trends)], axis=-1)


def _inputs_of(
    polls: Polls,
    days: np.ndarray,
    reactions: np.ndarray,
    trends: np.ndarray,
    milestones: tuple[Milestone, ...],
) -> np.ndarray:
    """A poll after a match finds the reaction to it, and a survey the standing mood."""
    reacting, standing = (
        _inputs_on(polls.days, polls.matches, days, felt, trends, milestones) for felt in (reactions, trends)
    )
    return np.where(polls.is_survey[:, None], standing, reacting)


def _inputs_on(
    on: np.ndarray,
    last: np.ndarray,
    days: np.ndarray,
    reactions: np.ndarray,
    trends: np.ndarray,
    milestones: tuple[Milestone, ...],
) -> np.ndarray:
    """The inputs on those days, each some time after its last match. The last match −1 leaves no feeling."""
    kept = decay_after(on - np.r_[days, 0][last])
    return _inputs(kept * np.r_[reactions, 0][last], kept * np.r_[trends, 0][last] + lift(milestones, on))
