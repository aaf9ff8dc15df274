"""Every line of a ledger, forecast with its range."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import Books, first_day, tabulate
from manager_desk.engine.finance.methods import Method
from manager_desk.engine.finance.ranges import fit_forecaster
from manager_desk.engine.tables import GROUP_SEPARATOR
from manager_desk.errors import DeskError

AGREEMENT = 0.005  # a total may differ from its lines by this share, for rounding
SETTLED_AFTER = 3  # periods running, after which a line that began late is taken to be regular


def forecast_indicators(ledger: pd.DataFrame, periods: int, *, method: Method = "blend") -> pd.DataFrame:
    """period, indicator, forecast, low and high (80%) for the periods after the last one in the ledger.

    Side and group come too if the ledger has them. A total's forecast is the sum of its lines'.
    """
    if periods < 1:
        raise DeskError("Ask for at least one period ahead.")
    books = tabulate(ledger)
    count = books.values.shape[1]
    forecaster = fit_forecaster(history_of(books), books.season, count - books.closed + periods)
    forecast = forecaster.forecast(method)
    middle, low, high = (part[:, -periods:] for part in (forecast.middle, forecast.low, forecast.high))
    for total, weights in _totals(books):
        shift = weights @ middle - middle[total]
        middle[total], low[total], high[total] = (part[total] + shift for part in (middle, low, high))
    names = books.lines[[name for name in ("side", "group", "indicator") if name in ledger]]
    answer = names.iloc[np.arange(len(names)).repeat(periods)].reset_index(drop=True)
    answer.insert(0, "period", [first_day(books.month_of(count + n)) for n in range(periods)] * len(names))
    return answer.assign(forecast=middle.ravel(), low=low.ravel(), high=high.ravel())


def history_of(books: Books) -> np.ndarray:
    """The finished periods. The zeros before a regular line began say nothing about it, and are blanked."""
    values = books.values[:, : books.closed]
    moved = np.nan_to_num(values) != 0
    begun = np.logical_or.accumulate(moved, axis=1)
    paused = (begun & (values == 0)).any(axis=1)
    regular = (moved.sum(axis=1) >= SETTLED_AFTER) & ~paused
    return np.where(regular[:, None] & ~begun, np.nan, values)


def _totals(books: Books) -> Iterator[tuple[int, np.ndarray]]:
    """Each total, with the weights of the lines that are seen to add up to it."""
    lines = books.lines
    values = np.nan_to_num(books.values)
    if not lines.is_total.any():
        return
    plain = (~lines.is_total & lines.unit.isna()).to_numpy()
    income, cost = ((lines.side == side).to_numpy() * 1.0 for side in ("income", "cost"))
    paths = lines.group.fillna("") + GROUP_SEPARATOR
    headings = {
        path[: end + 1] for path in paths for end in range(len(path)) if path.startswith(GROUP_SEPARATOR, end)
    }
    under = [paths.str.startswith(heading).to_numpy() for heading in sorted({"", *headings})]
    sums = np.array([plain * rows * sign for rows in under for sign in (income, cost, income - cost, 1.0)])
    for total in np.flatnonzero(lines.is_total).tolist():
        gaps = np.abs(sums @ values - values[total]).sum(axis=1)
        if gaps.min() <= AGREEMENT * np.abs(values[total]).sum():
            yield total, sums[gaps.argmin()]
