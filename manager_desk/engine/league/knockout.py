"""Who goes through a knockout tie: over one leg or two, after extra time, a shoot-out or a replay."""

import numpy as np

from manager_desk.engine.league.goals import MOST_GOALS, margin_chances, result_chances
from manager_desk.engine.league.strengths import Expectation

EXTRA_TIME = 30 / 90  # of a match's goals
SHOOT_OUT = 0.5  # the better side's edge in one is too slight to learn from a club's matches
_MARGINS = np.arange(-MOST_GOALS, MOST_GOALS + 1)


def chance_through(
    match: Expectation, *, ahead: int = 0, first_leg: Expectation | None = None, extra_time: bool = True
) -> np.ndarray:
    """For each tie, the chance that the home side of its deciding `match` goes through.

    That side starts `ahead` by so many goals, or else has a `first_leg` still to play at the other ground.
    Away goals do not count double.
    """
    level = _chance_from_level(match) if extra_time else np.full(len(match.lead), SHOOT_OUT)
    margins = margin_chances(match.score_chances())
    if first_leg is None:
        leads = np.array([ahead])
        lead_chances = np.ones((len(margins), 1))
    else:
        leads = ahead - _MARGINS
        lead_chances = margin_chances(first_leg.score_chances())
    aggregate = np.add.outer(_MARGINS, leads)
    through = margins @ (aggregate > 0) + level[:, None] * (margins @ (aggregate == 0))
    return (through * lead_chances).sum(axis=1)


def chance_through_with_replay(match: Expectation, replay: Expectation, *, extra_time: bool) -> np.ndarray:
    """The same, where a draw is played again at the other ground, and settled there."""
    win, draw, _ = result_chances(match.score_chances()).T
    return win + draw * (1 - chance_through(replay, extra_time=extra_time))


def _chance_from_level(match: Expectation) -> np.ndarray:
    extra = match._replace(level=match.level + np.log(EXTRA_TIME))
    win, draw, _ = result_chances(extra.score_chances()).T
    return win + SHOOT_OUT * draw
