"""Exponential smoothing and Theta, for many series at once. Rows are series, with no blanks and no season."""

from itertools import product

import numpy as np

# Trying a grid in one sweep is as accurate as optimising each series, and far quicker.
_ALPHAS = (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.55, 0.7, 0.85, 1.0)
_BETAS = (0.01, 0.04, 0.1)
DAMPING = 0.95
_FIRST_PERIODS = 6  # whose mean is the first level; fewer of a short series


def exponential_smoothing(series: np.ndarray, horizon: int) -> np.ndarray:
    """ETS(A,N,N) and ETS(A,Ad,N) over the grid, averaged by Akaike weights, as series × horizon.

    e = y − (l + φb);  l ← l + φb + αe;  b ← φb + βe;  ŷ(h) = l + (φ + … + φ^h) b
    """
    alpha, beta = np.array([pair for pair in product(_ALPHAS, (0, *_BETAS)) if pair[1] <= pair[0]]).T
    level, trend, squares = _smooth(series, alpha, beta)
    aic = series.shape[1] * np.log(squares + np.finfo(float).tiny) + 4 * (beta > 0)
    weights = np.exp((aic.min(axis=1, keepdims=True) - aic) / 2)
    weights /= weights.sum(axis=1, keepdims=True)
    reach = np.cumsum(DAMPING ** np.arange(1, horizon + 1))
    return (weights * level).sum(1, keepdims=True) + (weights * trend).sum(1, keepdims=True) * reach


def theta(series: np.ndarray, horizon: int) -> np.ndarray:
    """Simple smoothing with a drift of half the least-squares slope b (Hyndman and Billah, 2003).

    ŷ(h) = l + b/2 × (h − 1 + (1 − (1 − α)ⁿ) / α)
    """
    count = series.shape[1]
    alphas = np.array(_ALPHAS)
    level, _, squares = _smooth(series, alphas, np.zeros_like(alphas))
    best = squares.argmin(axis=1)[:, None]
    alpha = alphas[best]
    time = np.arange(count) - (count - 1) / 2
    slope = (series @ time / max(time @ time, 1))[:, None]
    reach = np.arange(horizon) + (1 - (1 - alpha) ** count) / alpha
    return np.take_along_axis(level, best, 1) + slope / 2 * reach


def _smooth(series: np.ndarray, alpha: np.ndarray, beta: np.ndarray) -> tuple[np.ndarray, ...]:
    """The last level and trend and the sum of squared errors, each series × settings."""
    opening = series[:, : min(_FIRST_PERIODS, 1 + series.shape[1] // 6)]
    level = np.tile(opening.mean(axis=1, keepdims=True), len(alpha))
    trend = np.zeros_like(level)
    squares = np.zeros_like(level)
    for values in series.T:
        error = values[:, None] - level - DAMPING * trend
        level = level + DAMPING * trend + alpha * error
        trend = DAMPING * trend + beta * error
        squares += error**2
    return level, trend, squares
