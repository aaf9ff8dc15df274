"""Sums over earlier days. Features read other matches only through these, so none can see the future."""

import numpy as np
import pandas as pd

_DAYS = 1 << 20  # more than lie between any two dates that a table accepts


def day_numbers(dates: pd.Series) -> np.ndarray:
    """Days since 1970."""
    return dates.to_numpy("datetime64[D]").astype(np.int64)


class TrailingSums:
    """Values filed under a whole-number key and a day. Blank values are left out."""

    def __init__(self, keys: np.ndarray, days: np.ndarray, values: np.ndarray) -> None:
        known = ~np.isnan(values)
        places = (keys * _DAYS + days)[known]
        order = np.argsort(places, kind="stable")
        self._places = places[order]
        self._sums = np.concatenate([[0], np.cumsum(values[known][order])])

    def before(
        self, keys: np.ndarray, days: np.ndarray, *, span: int = _DAYS // 4, last: int = _DAYS
    ) -> tuple[np.ndarray, np.ndarray]:
        """The sum and the count of each key's `last` values in the `span` days before its day."""
        end = np.searchsorted(self._places, keys * _DAYS + days)
        start = np.maximum(np.searchsorted(self._places, keys * _DAYS + days - span), end - last)
        return self._sums[end] - self._sums[start], end - start

    def mean_before(
        self,
        keys: np.ndarray,
        days: np.ndarray,
        prior: np.ndarray | float = np.nan,
        weight: float = 0,
        **window: int,
    ) -> np.ndarray:
        """Their mean, with `prior` counted `weight` times. Where there are none, the prior."""
        total, count = self.before(keys, days, **window)
        shrunk = (total + weight * np.nan_to_num(prior)) / np.maximum(count + weight, 1e-9)
        return np.where(count > 0, shrunk, prior)
