"""A budget made from a forecast, by changing each line's year while keeping its seasonal shape."""

import numpy as np
import pandas as pd

SMALLEST_ROUNDED = 100  # a line that comes to less in a year keeps its pence
_NONE = pd.Series(dtype=float)


def changed_budget(
    forecast: pd.DataFrame, shares: pd.Series = _NONE, sums: pd.Series = _NONE
) -> pd.DataFrame:
    """Lines × periods, in which each line's year is its forecast × (1 + share) + sum.

    A sum falls in the periods in proportion to their size, or evenly if the line has no forecast.
    Amounts are rounded so that the periods of a line add up to its rounded year.
    """
    base = forecast.fillna(0).to_numpy(float)
    share = shares.reindex(forecast.index).fillna(0).to_numpy(float)[:, None]
    extra = sums.reindex(forecast.index).fillna(0).to_numpy(float)[:, None]
    sizes = np.where(base.any(axis=1, keepdims=True), np.abs(base), 1)
    exact = base * (1 + share) + extra * sizes / sizes.sum(axis=1, keepdims=True)
    running = exact.cumsum(axis=1)
    is_large = np.abs(exact).sum(axis=1, keepdims=True) >= SMALLEST_ROUNDED
    running = np.where(is_large, running.round(), running.round(2))
    return pd.DataFrame(np.diff(running, axis=1, prepend=0).round(2), forecast.index, forecast.columns)
