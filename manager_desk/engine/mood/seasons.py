"""A season's moods summed up, and one season against another. Each takes matches with MOOD_CHANCES."""

import numpy as np
import pandas as pd

from manager_desk.engine.mood.scale import (
    MOOD_CHANCES,
    MoodSummary,
    interpolated_median,
    summarise,
)

RUNNING_MATCHES = 5
ALIKE = 0.25  # of a step between moods: closer seasons are much the same


def levels(timeline: pd.DataFrame) -> pd.Series:
    """The place on the scale after each match. Lower is happier."""
    return pd.Series(interpolated_median(timeline[MOOD_CHANCES.names].to_numpy()), timeline.index)


def running_levels(timeline: pd.DataFrame) -> pd.Series:
    return levels(timeline).rolling(RUNNING_MATCHES, min_periods=1).mean()


def typical_mood(timeline: pd.DataFrame) -> MoodSummary:
    return summarise(timeline[MOOD_CHANCES.names].to_numpy().mean(axis=0))


def happier(first: pd.DataFrame, second: pd.DataFrame) -> int:
    """1 if the first season was the happier, −1 if the second, and 0 if they were alike."""
    gap = levels(second).mean() - levels(first).mean()
    return int(np.sign(gap) * (abs(gap) >= ALIKE))


def at_the_same_stage(first: pd.DataFrame, second: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Two seasons over as many matches as the shorter has."""
    stage = min(len(first), len(second))
    return first.head(stage), second.head(stage)
