"""Rounding after which the figures on a page still add up."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def whole(amounts: Any) -> Any:
    """A half goes away from zero, as it does when a figure is written."""
    return np.trunc(np.add(amounts, np.copysign(0.5, amounts))) + 0.0  # never −0


def whole_parts(parts: ArrayLike, total: float | None = None) -> np.ndarray:
    """Whole numbers that come to the total, which is by default the parts' own, rounded.

    It is the largest remainder method: the parts that are nearest to the next number go up to it.
    """
    exact = np.asarray(parts, float)
    floors = np.floor(exact.round(6))
    spare = whole(exact.sum().round(6) if total is None else total) - floors.sum()
    ranks = np.argsort(floors - exact, kind="stable").argsort()
    return floors + (ranks < spare)
