"""Which way the mood is moving, and the signs of trouble. The thresholds are matters of judgement."""

from enum import Enum, auto

import numpy as np
import pandas as pd

from manager_desk.engine.mood.polls import FULL_POLL, RECENT_DAYS
from manager_desk.engine.mood.results import decay_after, split_by_season
from manager_desk.engine.mood.scale import ANGRY, STEPS
from manager_desk.engine.mood.surprise import SurpriseModel


class TrendDirection(Enum):
    RISING = auto()
    RECOVERING = auto()  # rising, but still below par
    TURNING_UP = auto()
    STEADY = auto()
    TURNING_DOWN = auto()
    EASING = auto()  # falling, but still above par
    FALLING = auto()
    CALMING = auto()  # there has been no match for a long time


MOVE_MATCHES = 3
MOVE = 0.1  # a change in the trend of about one ordinary result's worth
# A slide is so many disappointments in so many matches, with at least this fall in the trend.
SLIDE_LETDOWNS = 4
SLIDE_MATCHES = 6
SLIDE = 0.3
# Unrest takes at least so many polls, too low by so many moods and standard errors.
UNREST_POLLS = 2
UNREST_STEPS = 0.75
UNREST_ERRORS = 2
BELOW_PAR = -0.2  # a trend that one defeat alone does not make
# The chance of anger that is worth a warning. In good form, one bad day is soon forgiven.
ANGRY_BELOW_PAR = 0.5
ANGRY_IN_FORM = 0.8
CALMED = 0.75  # with less of the feeling left than this, the last results are old news


def has_calmed(model: SurpriseModel, day: int) -> bool:
    return bool(len(model.days) and decay_after(day - model.days[-1]) < CALMED)


def direction(model: SurpriseModel, day: int) -> TrendDirection:
    """The trend's way over the last three matches. It is turning if the last one went against that."""
    if has_calmed(model, day):
        return TrendDirection.CALMING
    trends = np.r_[0, 0, model.trends][-MOVE_MATCHES - 1 :]
    move = trends[-1] - trends[0]
    last = trends[-1] - trends[-2]
    if abs(move) < MOVE:
        return TrendDirection.STEADY
    if move * last < 0:
        return TrendDirection.TURNING_UP if last > 0 else TrendDirection.TURNING_DOWN
    if move * trends[-1] < 0:
        return TrendDirection.RECOVERING if move > 0 else TrendDirection.EASING
    return TrendDirection.RISING if move > 0 else TrendDirection.FALLING


def is_sliding(model: SurpriseModel, day: int) -> bool:
    """Whether most of this season's last six results disappointed, and took the trend below par."""
    recent = recent_matches(model)
    letdowns = int((model.reactions[recent] < 0).sum())
    if letdowns < SLIDE_LETDOWNS or model.reactions[-1] > 0 or has_calmed(model, day):
        return False
    before = np.r_[0, model.trends][recent[0]]
    return bool(model.trends[-1] < min(before - SLIDE, 0))


def recent_matches(model: SurpriseModel) -> np.ndarray:
    """The positions of this season's last six results, or of as many as there are."""
    return split_by_season(model.days)[-1][-SLIDE_MATCHES:]


def next_home_fixture(fixtures: pd.DataFrame, day: int) -> int | None:
    """The position of the next competitive home match, unless feelings will calm in the wait for it."""
    positions = np.flatnonzero(fixtures.at_home & (fixtures.kind != "friendly"))
    waits = np.diff(fixtures.day, prepend=day)
    return int(positions[0]) if len(positions) and decay_after(waits[positions[0]]) >= CALMED else None


def lasting_anger(model: SurpriseModel, chances: np.ndarray) -> float | None:
    """The chance of a bad or terrible mood, if it is worth a warning."""
    angry = float(chances[ANGRY:].sum())
    return (
        angry
        if angry >= (ANGRY_BELOW_PAR if model.trends[-1:].sum() < BELOW_PAR else ANGRY_IN_FORM)
        else None
    )


def unexplained_shortfall(model: SurpriseModel, day: int) -> tuple[int, float] | None:
    """The number of recent polls and how many moods too low they ran, if results cannot account for it."""
    recent = (model.polls.days >= day - RECENT_DAYS) & (model.polls.counts.sum(axis=1) >= FULL_POLL)
    if recent.sum() < UNREST_POLLS:
        return None
    chances = model.explained()[recent]
    expected = chances @ STEPS
    gaps = model.polls.moods[recent] - expected
    error = np.sqrt((chances @ STEPS**2 - expected**2).sum())
    gloomy = gaps.mean() >= UNREST_STEPS and gaps.sum() >= UNREST_ERRORS * error and gaps[-1] > 0
    return (len(gaps), float(gaps.mean())) if gloomy else None
