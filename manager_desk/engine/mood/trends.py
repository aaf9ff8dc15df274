"""Which way the mood is moving, and the signs of trouble. The thresholds are matters of judgement."""

from typing import Literal

import numpy as np

from manager_desk.engine.mood.polls import RECENT_DAYS
from manager_desk.engine.mood.results import decay_after, season_slices
from manager_desk.engine.mood.scale import STEPS
from manager_desk.engine.mood.surprise import SurpriseModel

Direction = Literal[
    "rising", "recovering", "turning up", "steady", "turning down", "easing", "falling", "calming"
]

# a change in the trend of about one ordinary result's worth
MOVE_MATCHES = 3
MOVE = 0.1
SLIDE_MATCHES = 6
SLIDE_LETDOWNS = 4
SLIDE = 0.3
# at least: polls, moods and standard errors
UNREST_POLLS = 2
UNREST_STEPS = 0.75
UNREST_ERRORS = 2
BELOW_PAR = -0.2  # a trend that one defeat alone does not make
# one bad day is soon forgiven
ANGRY_BELOW_PAR = 0.5
ANGRY_IN_FORM = 0.8
CALMED = 0.75  # with less of the feeling left than this, the last results are old news


def has_calmed(model: SurpriseModel, day: int) -> bool:
    return bool(len(model.days) and decay_after(day - model.days[-1]) < CALMED)


def direction(model: SurpriseModel, day: int) -> Direction:
    """The trend's way over the last three matches. It is turning if the last one went against that.

    Until it has crossed par it is only recovering from a bad run, or easing from a good one.
    """
    if has_calmed(model, day):
        return "calming"
    trends = np.r_[0, 0, model.trends][-MOVE_MATCHES - 1 :]
    move = trends[-1] - trends[0]
    last = trends[-1] - trends[-2]
    if abs(move) < MOVE:
        return "steady"
    if move * last < 0:
        return "turning up" if last > 0 else "turning down"
    if move * trends[-1] < 0:
        return "recovering" if move > 0 else "easing"
    return "rising" if move > 0 else "falling"


def letdowns_in_slide(model: SurpriseModel, day: int) -> int:
    """How many of this season's last six results disappointed, if the trend has slid below par; else 0."""
    recent = season_slices(model.days)[-1][-SLIDE_MATCHES:]
    letdowns = int((model.reactions[recent] < 0).sum())
    if letdowns < SLIDE_LETDOWNS or model.reactions[-1] > 0 or has_calmed(model, day):
        return 0
    before = np.r_[0, model.trends][recent[0]]
    return letdowns if model.trends[-1] < min(before - SLIDE, 0) else 0


def anger_will_last(model: SurpriseModel, angry: float) -> bool:
    """Whether that chance of a bad or terrible mood is worth a warning."""
    return angry >= (ANGRY_BELOW_PAR if model.trends[-1:].sum() < BELOW_PAR else ANGRY_IN_FORM)


def unexplained_shortfall(model: SurpriseModel, day: int) -> tuple[int, float] | None:
    """The number of recent polls and how many moods too low they ran, if results cannot account for it."""
    recent = model.polls.days >= day - RECENT_DAYS
    if recent.sum() < UNREST_POLLS:
        return None
    chances = model.explained()[recent]
    expected = chances @ STEPS
    gaps = model.polls.moods[recent] - expected
    error = np.sqrt((chances @ STEPS**2 - expected**2).sum())
    gloomy = gaps.mean() >= UNREST_STEPS and gaps.sum() >= UNREST_ERRORS * error and gaps[-1] > 0
    return (len(gaps), float(gaps.mean())) if gloomy else None
