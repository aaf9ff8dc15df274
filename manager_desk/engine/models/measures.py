"""How far forecasts fell from what happened. A measure that is undefined for the data is NaN.

Every measure takes the actual values y and the forecasts ŷ, and leaves out pairs with a blank.
"""

from collections.abc import Callable
from functools import wraps

import numpy as np
from numpy.typing import ArrayLike

ErrorMeasure = Callable[[ArrayLike, ArrayLike], float]


def _measure(formula: Callable[[np.ndarray, np.ndarray], float | np.floating]) -> ErrorMeasure:
    @wraps(formula)
    def measure(actual: ArrayLike, forecast: ArrayLike) -> float:
        y = np.asarray(actual, float)
        predicted = np.asarray(forecast, float)
        known = np.isfinite(y) & np.isfinite(predicted)
        return float(formula(y[known], predicted[known])) if known.any() else np.nan

    return measure


@_measure
def mean_absolute_error(y: np.ndarray, predicted: np.ndarray) -> float:
    """mean |y − ŷ|"""
    return np.abs(y - predicted).mean()


@_measure
def mean_squared_error(y: np.ndarray, predicted: np.ndarray) -> float:
    """mean (y − ŷ)²"""
    return np.square(y - predicted).mean()


@_measure
def root_mean_squared_error(y: np.ndarray, predicted: np.ndarray) -> float:
    """√ mean (y − ŷ)²"""
    return mean_squared_error(y, predicted) ** 0.5


@_measure
def mean_squared_log_error(y: np.ndarray, predicted: np.ndarray) -> float:
    """mean (ln(1 + y) − ln(1 + ŷ))², undefined if any value is negative."""
    return (
        np.nan if min(y.min(), predicted.min()) < 0 else mean_squared_error(np.log1p(y), np.log1p(predicted))
    )


@_measure
def median_absolute_error(y: np.ndarray, predicted: np.ndarray) -> float:
    """median |y − ŷ|"""
    return float(np.median(np.abs(y - predicted)))


@_measure
def r_squared(y: np.ndarray, predicted: np.ndarray) -> float:
    """1 − Σ(y − ŷ)² / Σ(y − ȳ)², undefined if y never varies."""
    return 1 - mean_squared_error(y, predicted) / y.var() if np.ptp(y) > 0 and y.var() > 0 else np.nan


@_measure
def mean_relative_error(y: np.ndarray, predicted: np.ndarray) -> float:
    """mean |y − ŷ| / |y|, which is MAPE as a share. Undefined if any y is zero."""
    return np.abs((y - predicted) / y).mean() if y.all() else np.nan
