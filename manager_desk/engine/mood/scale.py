"""The six moods as a scale. A mood is its place in MOODS: 0 is great and 5 is terrible."""

from typing import NamedTuple

import numpy as np

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.interval import QUANTILES_80
from manager_desk.engine.tables import MOODS

STEPS = np.arange(len(MOODS))
ONE_HOT = np.eye(len(MOODS))  # the chances that go with knowing each mood
UNIFORM = ONE_HOT.mean(axis=0)
HAPPY = MOODS.index("good")  # or better
UNHAPPY = MOODS.index("sad")  # or worse
ANGRY = MOODS.index("bad")  # or worse
# By judgement.
LARGE_MINORITY = 1 / 6
CLEAR_MAJORITY = 2 / 3

MOOD_CHANCES = Table("moods", tuple(Column(mood, Kind.SHARE) for mood in MOODS))


class MoodSummary(NamedTuple):
    """Of six chances or shares. All but the last field are places on the scale."""

    median: int
    mode: int
    best: int  # the ends of the 80% range
    worst: int
    is_mixed: bool


def median_mood(chances: np.ndarray, share: float = 0.5) -> np.ndarray:
    """The median of six chances on the last axis, or another of their quantiles.

    The single likeliest mood is a poor guide: great and terrible have no outer edge, so they win too often.
    """
    return (chances.cumsum(axis=-1) < share).sum(axis=-1)


def is_mixed(shares: np.ndarray) -> bool:
    """Whether the happy are a large minority, and neither the worried nor the unhappy far outweigh the rest.

    The scale has no neutral mood, so without this an ordinary spell would read as worried or sad.
    """
    happy, worried, unhappy = np.add.reduceat(shares, [0, HAPPY + 1, UNHAPPY])
    return bool(LARGE_MINORITY <= happy < 0.5 and max(worried, unhappy) < CLEAR_MAJORITY)


def is_divided(shares: np.ndarray, most_voted: int) -> bool:
    """Of a poll. A majority on either side decides it, unless the most voted mood is on the other."""
    if happy_share(shares) >= 0.5:
        return most_voted >= UNHAPPY
    if unhappy_share(shares) > 0.5:
        return most_voted <= HAPPY
    return is_mixed(shares)


def summarise(chances: np.ndarray) -> MoodSummary:
    best, worst = (int(median_mood(chances, share)) for share in QUANTILES_80)
    return MoodSummary(int(median_mood(chances)), int(chances.argmax()), best, worst, is_mixed(chances))


def happy_share(shares: np.ndarray) -> float:
    return float(shares[: HAPPY + 1].sum())


def unhappy_share(shares: np.ndarray) -> float:
    return float(shares[UNHAPPY:].sum())


def interpolated_median(chances: np.ndarray) -> np.ndarray:
    """For each row, where the median falls within its mood: up to half a step either way."""
    rows = np.arange(len(chances))
    moods = median_mood(chances)
    return moods + 0.5 - (chances.cumsum(axis=1)[rows, moods] - 0.5) / chances[rows, moods]


def ranked_probability_score(chances: np.ndarray, outcome: np.ndarray) -> np.ndarray:
    """The ranked probability score, Σ (cumulative chance − cumulative outcome)² / 5. Nought is perfect."""
    return ((chances - outcome).cumsum(axis=-1) ** 2).sum(axis=-1) / STEPS[-1]
