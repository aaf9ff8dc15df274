"""How a season ended, which moves the fans more, and for longer, than a result does."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np


class MilestoneKind(Enum):
    PLAY_OFFS_REACHED = auto()
    PLAY_OFFS_LOST = auto()
    PROMOTED = auto()
    RELEGATED = auto()


# Assumed: no data measure them. On the scale of reactions, where a three-goal win in an even match is 2.
SIZES = {
    MilestoneKind.PLAY_OFFS_REACHED: 1,
    MilestoneKind.PLAY_OFFS_LOST: -1,
    MilestoneKind.PROMOTED: 2,
    MilestoneKind.RELEGATED: -2,
}
HALF_LIFE = 90  # days
NEWS_DAYS = 120  # for so long it is given as the reason for the mood, unless the next season has begun


class Milestone(NamedTuple):
    day: int  # of the match that settled it
    kind: MilestoneKind


def lift(milestones: Sequence[Milestone], days: np.ndarray) -> np.ndarray:
    """On each day, what is left of the latest milestone up to it. The milestones are in order of day."""
    lifts = np.zeros(np.shape(days))
    for day, kind in milestones:
        left = SIZES[kind] * 0.5 ** (np.maximum(days - day, 0) / HALF_LIFE)
        lifts = np.where(days >= day, left, lifts)
    return lifts


def lasting(milestones: Sequence[Milestone]) -> list[Milestone]:
    """Those that hold whatever the coming results. A place in the play-offs does not."""
    return [each for each in milestones if each.kind is not MilestoneKind.PLAY_OFFS_REACHED]


def in_the_news(milestones: Sequence[Milestone], league_days: np.ndarray, day: int) -> MilestoneKind | None:
    """The latest, if it is recent and no league match has been played since."""
    if not milestones:
        return None
    latest = milestones[-1]
    is_news = day - latest.day <= NEWS_DAYS and not (league_days > latest.day).any()
    return latest.kind if is_news else None
