"""What a club's own crowds say about their spread, about how far to trust a forecast, and about its ceiling.

As with the terms, each sign is multiplied by a shipped coefficient of the same name.
"""

import numpy as np

from manager_desk.engine.attendance.occasions import Occasions
from manager_desk.engine.attendance.terms import USUAL_SPREAD, Named, in_pandemic

DEVIATION_TO_SPREAD = 1.25  # a normal's standard deviation over its mean absolute one
STEADIEST = 0.006  # even a ground that is always full varies by about this much
WILDEST = np.log(4)  # a crowd further than this from its season's median is no part of the ordinary spread
USUAL_SURPRISE = 0.9  # the mean leave-one-out miss, in deviations
NEARLY = 0.97  # crowds within this share of the record are the same full house


def spread_signs(past: Occasions) -> dict[str, float]:
    """For the log of the club's spread over the usual one, from deviations about each season's median."""
    ordinary = past.league or past
    calm = ordinary[~in_pandemic(ordinary.day)]
    crowds = calm if len(calm) >= 5 else ordinary
    logs, deviations, weights = np.log(crowds.crowd), np.zeros(len(crowds)), np.zeros(len(crowds))
    for year in np.unique(crowds.year):
        rows = crowds.year == year
        count = rows.sum()
        apart = np.abs(logs[rows] - np.median(logs[rows]))
        deviations[rows] = apart * count / (count - 0.7)  # a few crowds lie too near their own median
        weights[rows] = (1 - 1 / count) * (apart < WILDEST)

    def spread(memory: int) -> float:
        fading = weights * _fading(len(logs), memory)
        mean = DEVIATION_TO_SPREAD * fading @ deviations / max(fading.sum(), 1e-9)
        return np.log(max(mean, STEADIEST) / USUAL_SPREAD) * fading.sum() / (fading.sum() + 1.5)

    size = np.clip(np.median(logs[-10:]) - np.log(13_000), -1.5, 1.5) if len(logs) else 0
    return {
        "always": 1,
        "all seasons": spread(45),
        "steadier than most": min(spread(45), 0),
        "lately": spread(10) - spread(45),
        "nearly full": np.nansum(np.clip(crowds.crowd[-5:] / crowds.capacity[-5:] - 0.8, 0, 0.2)),
        "size of a new club": size / (1 + weights.sum() / 10),
    }


def doubt_signs(surprises: np.ndarray) -> dict[str, float]:
    """For the log of a factor on every variance, from how well each past crowd followed from the others."""
    fading = _fading(len(surprises), 25)
    missed = np.log((fading @ np.minimum(np.abs(surprises), 4) / USUAL_SURPRISE + 3) / (fading.sum() + 3))
    return {"always": 1, "past misses": missed, "few crowds": 1 / (1 + len(surprises))}


def ceiling_signs(recent: Occasions, coming: Occasions, mean: np.ndarray, deviation: np.ndarray) -> Named:
    """For a shift of each forecast, in deviations, and for its variance, by its distance from the record.

    A full ground hides how many more would have come. So forecasts just under the record tend to be low,
    and those above it high. The record shows this even where no capacity is given.
    """
    crowds = (coming.venue[:, None] == recent.venue) * recent.crowd
    record, count = crowds.max(axis=1, initial=1), (crowds > 0).sum(axis=1)
    often_reached = ((crowds > NEARLY * record[:, None]).sum(axis=1) - 1) / 4
    full = np.clip(np.fmax(often_reached, (record / coming.capacity - 0.85) / 0.1), 0, 1)
    headroom = np.clip((np.log(record) - mean) / deviation, -3, 9)
    trust = count / (count + 4)
    over, near = trust * np.logaddexp(0, -2 * headroom) / 2, trust * np.exp(-((headroom - 1.2) ** 2))
    return {
        "over the record": over,
        "over a full house": over * full,
        "near the record": near,
        "near a full house": near * full,
    }


def _fading(count: int, memory: int) -> np.ndarray:
    """The weights of that many crowds, of which the latest has 1."""
    return np.exp(np.arange(1 - count, 1) / memory)
