"""The mood that each kind of result would leave."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.league.knockout import SHOOT_OUT
from manager_desk.engine.mood.surprise import reactions_to
from manager_desk.engine.mood.tracking import MoodTracker


class ResultKind(Enum):
    ROUT = auto()
    CLOSE_WIN = auto()
    DRAW = auto()
    DEFEAT = auto()
    THROUGH = auto()
    OUT = auto()


class TieTerms(NamedTuple):
    """Of a match that can settle a knockout tie."""

    lead: int  # the club's, from a first leg
    has_replay: bool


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
    likeliest: pd.Series  # the fixture with its likeliest `margin`, and the `result` and `reaction` of that


def moods_by_result(
    tracker: MoodTracker, fixture: pd.DataFrame, possible: MarginChances, tie: TieTerms | None = None
) -> dict[ResultKind, MoodAfter]:
    """`fixture` is the next match's row of the fans' log. A `tie` ends in a draw only if it has a replay."""
    margins, chances = possible

    def after(weights: np.ndarray, through: int = 0) -> MoodAfter:
        ended = fixture.assign(through=through)
        likely = np.flatnonzero(weights)
        moods = np.vstack([tracker.model.after(ended, np.array([[each]], float)) for each in margins[likely]])
        margin = margins[[weights.argmax()]]
        likeliest = ended.assign(
            margin=margin, result=through or np.sign(margin), reaction=reactions_to(ended, margin)
        )
        return MoodAfter(
            float(weights.sum()), np.average(moods, axis=0, weights=weights[likely]), likeliest.iloc[0]
        )

    if tie is None:
        rout = tracker.fans.settings.rout
        kinds = {
            ResultKind.ROUT: (margins >= rout, 0),
            ResultKind.CLOSE_WIN: ((margins > 0) & (margins < rout), 0),
            ResultKind.DRAW: (margins == 0, 0),
            ResultKind.DEFEAT: (margins < 0, 0),
        }
    else:
        ahead = margins + tie.lead
        is_settled_later = (ahead == 0) & (not tie.has_replay)
        kinds = {
            ResultKind.THROUGH: ((ahead > 0) + SHOOT_OUT * is_settled_later, 1),
            ResultKind.DRAW: ((ahead == 0) & tie.has_replay, 0),
            ResultKind.OUT: ((ahead < 0) + (1 - SHOOT_OUT) * is_settled_later, -1),
        }
    return {
        kind: after(chances * share, through)
        for kind, (share, through) in kinds.items()
        if (chances * share).any()
    }
