"""The six moods as a scale. A mood is its place in MOODS: 0 is great and 5 is terrible."""

import numpy as np

from manager_desk.engine.tables import MOODS

STEPS = np.arange(len(MOODS))
ONE_HOT = np.eye(len(MOODS))  # the chances that go with knowing each mood
UNIFORM = ONE_HOT.mean(axis=0)
HAPPY, UNHAPPY, ANGRY = map(MOODS.index, ("good", "sad", "bad"))  # each with anything beyond it
# by judgement
LARGE_MINORITY = 1 / 6
CLEAR_MAJORITY = 2 / 3


def median_mood(chances: np.ndarray, share: float = 0.5) -> np.ndarray:
    """The mood that is as likely to be too high as too low; or the one that far down the chances.

    The single likeliest mood is a poor guide: great and terrible have no outer edge, so they win too often.
    """
    return (chances.cumsum(axis=-1) < share).sum(axis=-1)


def is_mixed(shares: np.ndarray) -> bool:
    """Whether the happy are a large minority, and neither the worried nor the unhappy far outweigh the rest.

    The scale has no neutral mood, so without this an ordinary season would read as worried or sad.
    """
    happy, worried, unhappy = np.add.reduceat(shares, [0, HAPPY + 1, UNHAPPY])
    return bool(LARGE_MINORITY <= happy < 0.5 and max(worried, unhappy) < CLEAR_MAJORITY)


def interpolated_median(chances: np.ndarray) -> np.ndarray:
    """For each row, where the middle falls within the middle mood: up to half a step either way."""
    rows = np.arange(len(chances))
    moods = median_mood(chances)
    return moods + 0.5 - (chances.cumsum(axis=1)[rows, moods] - 0.5) / chances[rows, moods]


def ranked_probability_score(chances: np.ndarray, outcome: np.ndarray) -> np.ndarray:
    """The ranked probability score, Σ (cumulative chance − cumulative outcome)² / 5. Nought is perfect."""
    return ((chances - outcome).cumsum(axis=-1) ** 2).sum(axis=-1) / STEPS[-1]
