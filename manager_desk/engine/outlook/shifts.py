"""Moving another tab's forecast by as much as some assumed results move it in the simulated seasons.

The draws `before` and `after` share their luck, so they differ by those results alone. With nothing assumed,
every tab shows the same figure.
"""

import numpy as np

from manager_desk.engine.interval import QUANTILES_80, Interval


def shifted(forecast: Interval[float], before: np.ndarray, after: np.ndarray) -> Interval[float]:
    """For a figure that is the mean of its draws."""
    return _with_ends(forecast, forecast.expected + after.mean() - before.mean(), before, after)


def shifted_lowest(
    lowest: Interval[float], path: np.ndarray, before: np.ndarray, after: np.ndarray
) -> Interval[float]:
    """For the lowest point of an expected `path`, from draws of it (draws × steps)."""
    moved = path + (after - before).mean(axis=0)
    return _with_ends(lowest, moved.min().round(2), before.min(axis=1), after.min(axis=1))


def _with_ends(
    forecast: Interval[float], expected: float, before: np.ndarray, after: np.ndarray
) -> Interval[float]:
    low, high = np.quantile(after, QUANTILES_80) - np.quantile(before, QUANTILES_80)
    return Interval(expected, min(forecast.low + low, expected), max(forecast.high + high, expected))
