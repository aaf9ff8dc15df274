"""A forecast with its 80% range."""

from typing import Generic, NamedTuple, TypeVar

import numpy as np

Z_80 = 1.2816  # 80% of a normal distribution lies within this many standard deviations of its mean
QUANTILES_80 = (0.1, 0.9)

Number = TypeVar("Number", float, np.ndarray)


class Interval(NamedTuple, Generic[Number]):
    """Of one figure, or of an array of them."""

    expected: Number
    low: Number
    high: Number
