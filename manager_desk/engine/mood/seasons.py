"""A season's moods summed up, and one season against another. Each takes rows of the `TIMELINE`."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.mood.scale import (
    ANGRY,
    HAPPY,
    MOOD_CHANCES,
    ONE_HOT,
    MoodSummary,
    interpolated_median,
    median_mood,
    summarise,
)

RUNNING_MATCHES = 5
ALIKE = 0.25  # of a step between moods: closer seasons are much the same


class SeasonMoods(NamedTuple):
    matches: int
    typical: MoodSummary  # of the matches' moods. A mean would let a few bad days drag a happy season down
    happy: int  # matches after which the mood was good or great
    angry: int


class StageComparison(NamedTuple):
    """Two seasons over as many matches as the shorter has."""

    first: SeasonMoods
    second: SeasonMoods
    happier: int  # 1 if the first was the happier, −1 if the second, and 0 if they were alike


def levels(timeline: pd.DataFrame) -> pd.Series:
    """The place on the scale after each match. Lower is happier."""
    return pd.Series(interpolated_median(timeline[MOOD_CHANCES.names].to_numpy()), timeline.index)


def running_levels(timeline: pd.DataFrame) -> pd.Series:
    return levels(timeline).rolling(RUNNING_MATCHES, min_periods=1).mean()


def season_moods(timeline: pd.DataFrame) -> SeasonMoods:
    moods = median_mood(timeline[MOOD_CHANCES.names].to_numpy())
    return SeasonMoods(
        matches=len(moods),
        typical=summarise(ONE_HOT[moods].mean(axis=0)),
        happy=int((moods <= HAPPY).sum()),
        angry=int((moods >= ANGRY).sum()),
    )


def at_the_same_stage(first: pd.DataFrame, second: pd.DataFrame) -> StageComparison:
    stage = min(len(first), len(second))
    first = first.head(stage)
    second = second.head(stage)
    gap = levels(second).mean() - levels(first).mean()
    return StageComparison(season_moods(first), season_moods(second), int(np.sign(gap) * (abs(gap) >= ALIKE)))
