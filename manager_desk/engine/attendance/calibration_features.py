"""Summaries of a club's own crowds that calibrate the model: its spread, its variance and its ceiling.

As with the terms, each feature is multiplied by a shipped coefficient of the same name.
"""

import numpy as np

from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.attendance.terms import USUAL_SPREAD, NamedTerms, in_pandemic

DEVIATION_TO_SPREAD = 1.25  # a normal's standard deviation over its mean absolute one
SMALLEST_SPREAD = 0.006  # even a ground that is always full varies by about this much
LARGEST_DEVIATION = np.log(4)  # a crowd further from its season's median is no part of the ordinary spread
USUAL_Z_SCORE = 0.9  # the mean leave-one-out miss, in deviations
NEAR_RECORD = 0.97  # crowds within this share of the record are the same full house


def spread_features(past: MatchFeatures) -> dict[str, float]:
    """Predictors of the log of the club's spread over the usual one, from deviations within seasons."""
    ordinary = past.ordinary
    calm = ordinary[~in_pandemic(ordinary.day)]
    crowds = calm if len(calm) >= 5 else ordinary
    logs = np.log(crowds.crowd)
    deviations = np.zeros(len(crowds))
    weights = np.zeros(len(crowds))
    for year in np.unique(crowds.year):
        rows = crowds.year == year
        count = rows.sum()
        apart = np.abs(logs[rows] - np.median(logs[rows]))
        deviations[rows] = apart * count / (count - 0.7)  # a few crowds lie too near their own median
        weights[rows] = (1 - 1 / count) * (apart < LARGEST_DEVIATION)

    def spread(memory: int) -> float:
        decay = weights * _decay_weights(len(logs), memory)
        mean = DEVIATION_TO_SPREAD * decay @ deviations / max(decay.sum(), 1e-9)
        return np.log(max(mean, SMALLEST_SPREAD) / USUAL_SPREAD) * decay.sum() / (decay.sum() + 1.5)

    size = np.clip(np.median(logs[-10:]) - np.log(13_000), -1.5, 1.5) if len(logs) else 0
    return {
        "always": 1,
        "all seasons": spread(45),
        "steadier than most": min(spread(45), 0),
        "lately": spread(10) - spread(45),
        "nearly full": np.nansum(np.clip(crowds.crowd[-5:] / crowds.capacity[-5:] - 0.8, 0, 0.2)),
        "size of a new club": size / (1 + weights.sum() / 10),
    }


def dispersion_features(z_scores: np.ndarray, smallness: float) -> dict[str, float]:
    """Predictors of the log of a factor on every variance, from the leave-one-out residuals."""
    decay = _decay_weights(len(z_scores), 25)
    missed = np.log((decay @ np.minimum(np.abs(z_scores), 4) / USUAL_Z_SCORE + 3) / (decay.sum() + 3))
    return {
        "always": 1,
        "past misses": missed,
        "past misses of a small club": missed * smallness,
        "few crowds": 1 / (1 + len(z_scores)),
    }


def ceiling_features(
    recent: MatchFeatures, coming: MatchFeatures, mean: np.ndarray, deviation: np.ndarray
) -> NamedTerms:
    """Predictors of each forecast's shift, in deviations, and of its variance, near the ground's record.

    A full ground hides how many more would have come. So forecasts just under the record tend to be low,
    and those above it high. The record shows this even where no capacity is given.
    """
    crowds = (coming.venue[:, None] == recent.venue) * recent.crowd
    record = crowds.max(axis=1, initial=1)
    count = (crowds > 0).sum(axis=1)
    often_reached = ((crowds > NEAR_RECORD * record[:, None]).sum(axis=1) - 1) / 4
    full = np.clip(np.fmax(often_reached, (record / coming.capacity - 0.85) / 0.1), 0, 1)
    headroom = np.clip((np.log(record) - mean) / deviation, -3, 9)
    trust = count / (count + 4)
    over = trust * np.logaddexp(0, -2 * headroom) / 2
    near = trust * np.exp(-((headroom - 1.2) ** 2))
    return {
        "over the record": over * ~coming.play_off,  # which is when records are broken
        "over a full house": over * full,
        "near the record": near,
        "near a full house": near * full,
    }


def _decay_weights(count: int, memory: int) -> np.ndarray:
    """The weights of that many crowds, of which the latest has 1."""
    return np.exp(np.arange(1 - count, 1) / memory)
