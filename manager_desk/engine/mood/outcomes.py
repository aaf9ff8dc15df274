"""The mood that each kind of result would leave."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.mood.tracking import MoodTracker


class ResultKind(Enum):
    ROUT = auto()
    CLOSE_WIN = auto()
    DRAW = auto()
    DEFEAT = auto()


class MarginChances(NamedTuple):
    """Each goal difference that the club may have in a match, and its chance."""

    margins: np.ndarray
    chances: np.ndarray

    @classmethod
    def of(cls, scores: np.ndarray, *, at_home: bool) -> "MarginChances":
        """From the chance of each score, as home goals × away goals."""
        margins = np.arange(1 - len(scores), len(scores))
        chances = np.array([np.trace(scores.T if at_home else scores, margin) for margin in margins])
        return cls(margins, chances / chances.sum())

    def draws(self, count: int, random: np.random.Generator) -> np.ndarray:
        return random.choice(self.margins, count, p=self.chances)


class MoodAfter(NamedTuple):
    chance: float  # of the result
    moods: np.ndarray  # the six chances, given the result


def moods_by_result(
    tracker: MoodTracker, fixture: pd.DataFrame, possible: MarginChances
) -> dict[ResultKind, MoodAfter]:
    """`fixture` is the next match's row of the fans' log."""
    margins, chances = possible
    rout = tracker.fans.settings.rout
    moods = np.vstack([tracker.model.after(fixture, np.array([[margin]], float)) for margin in margins])
    kinds = {
        ResultKind.ROUT: margins >= rout,
        ResultKind.CLOSE_WIN: (margins > 0) & (margins < rout),
        ResultKind.DRAW: margins == 0,
        ResultKind.DEFEAT: margins < 0,
    }
    return {
        kind: MoodAfter(float(chances[rows].sum()), np.average(moods[rows], axis=0, weights=chances[rows]))
        for kind, rows in kinds.items()
    }
