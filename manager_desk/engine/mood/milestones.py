"""What is at stake, and how a season ended, which move the fans for longer than a result does."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np


class MilestoneKind(Enum):
    PLAY_OFFS_REACHED = auto()
    PLAY_OFFS_LOST = auto()
    PROMOTED = auto()
    RELEGATED = auto()
    CUP_WON = auto()


class TableZone(Enum):
    """Where the club stands in a table that is still being played for."""

    PROMOTION = auto()
    PLAY_OFFS = auto()
    RELEGATION = auto()


# Assumed: no data measure them. On the scale of reactions, where a three-goal win in an even match is 2.
SIZES = {
    MilestoneKind.PLAY_OFFS_REACHED: 1,
    MilestoneKind.PLAY_OFFS_LOST: -1,
    MilestoneKind.PROMOTED: 2,
    MilestoneKind.RELEGATED: -2,
    MilestoneKind.CUP_WON: 1,
}
STAKES = {TableZone.PROMOTION: 0.6, TableZone.PLAY_OFFS: 0.3, TableZone.RELEGATION: -0.6}
TABLE_MATCHES = 8  # before so many, nobody takes the table seriously
HALF_LIFE = 90  # days
NEWS_DAYS = 120  # for so long it is given as the reason for the mood, unless the next season has begun


class Milestone(NamedTuple):
    day: int  # of the match that settled it
    kind: MilestoneKind


def lift(milestones: Sequence[Milestone], days: np.ndarray) -> np.ndarray:
    """On each day, what is left of the latest in the league and of the latest cup. They are in order."""
    lifts = np.zeros((2, *np.shape(days)))
    for day, kind in milestones:
        left = SIZES[kind] * 0.5 ** (np.maximum(days - day, 0) / HALF_LIFE)
        row = int(kind is MilestoneKind.CUP_WON)
        lifts[row] = np.where(days >= day, left, lifts[row])
    return lifts.sum(axis=0)


def lasting(milestones: Sequence[Milestone]) -> list[Milestone]:
    """Those that hold whatever the coming results. A place in the play-offs does not."""
    return [each for each in milestones if each.kind is not MilestoneKind.PLAY_OFFS_REACHED]


def in_the_news(milestones: Sequence[Milestone], league_days: np.ndarray, day: int) -> list[MilestoneKind]:
    """The latest of the league's and a cup, if each is recent and no league match has been played since."""
    since = max(day - NEWS_DAYS, league_days.max(initial=0))
    recent = [each.kind for each in milestones if each.day >= since]
    of_league = [kind for kind in recent if kind is not MilestoneKind.CUP_WON]
    return of_league[-1:] + [MilestoneKind.CUP_WON] * (MilestoneKind.CUP_WON in recent)
