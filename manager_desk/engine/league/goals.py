"""From a side's expected goals to the chances of each score and result."""

import numpy as np

MOST_GOALS = 15  # the chances of more are shared among the rest
_GOALS = np.arange(MOST_GOALS + 1)
_LOG_FACTORIALS = np.log(np.maximum(_GOALS, 1)).cumsum()
_MARGINS = np.subtract.outer(_GOALS, _GOALS)
_RESULTS = np.stack([_MARGINS > 0, _MARGINS == 0, _MARGINS < 0], axis=-1).astype(float)
_BY_MARGIN = np.eye(2 * MOST_GOALS + 1)[_MARGINS + MOST_GOALS]


def goal_chances(log_rate: np.ndarray) -> np.ndarray:
    """Poisson chances of 0 to `MOST_GOALS` goals, along a new last axis."""
    weights = np.exp(np.multiply.outer(log_rate, _GOALS) - _LOG_FACTORIALS)
    return weights / weights.sum(axis=-1, keepdims=True)


def score_grid(home_log_rate: np.ndarray, away_log_rate: np.ndarray) -> np.ndarray:
    """Chances of home goals × away goals, along two new last axes."""
    return goal_chances(home_log_rate)[..., :, None] * goal_chances(away_log_rate)[..., None, :]


def result_chances(scores: np.ndarray) -> np.ndarray:
    """Home win, draw and away win, in place of the last two axes of a `score_grid`."""
    return np.tensordot(scores, _RESULTS, 2)


def margin_chances(scores: np.ndarray) -> np.ndarray:
    """The home side's margin, from −`MOST_GOALS` up, in place of the last two axes of a `score_grid`."""
    return np.tensordot(scores, _BY_MARGIN, 2)


def bookmakers_chances(odds: np.ndarray) -> np.ndarray:
    """Rows of decimal odds (home, draw, away) as chances, without the bookmaker's margin."""
    return 1 / odds / (1 / odds).sum(axis=-1, keepdims=True)


def lead_from_odds(odds: np.ndarray, level: float) -> np.ndarray:
    """The d at which log rates of level ± d give the odds' ratio of home wins to away wins."""
    leads = np.linspace(-2, 2, 41)
    home, _, away = result_chances(score_grid(level + leads, level - leads)).T
    return np.interp(np.log(odds[:, 2] / odds[:, 0]), np.log(home / away), leads)


def ranked_probability_score(chances: np.ndarray, margins: np.ndarray) -> np.ndarray:
    """Each match's error: 0 for certainty in the right result, 1 for certainty in the opposite one."""
    happened = np.column_stack([margins > 0, margins >= 0])
    return ((chances.cumsum(axis=1)[:, :2] - happened) ** 2).mean(axis=1)
