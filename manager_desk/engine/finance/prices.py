"""Ticket prices over time, and what a change in them does to the crowd."""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import EARLIEST_DAY

FEWEST_CHANGES = 4  # to read the crowd's response from the club's own matches
FEWEST_MATCHES = 8  # at each price


def prices_on(prices: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The ticket, price and share of each kind on that day."""
    starts, tickets, charged, shares = _price_lists(prices)
    row = starts.searchsorted(day, "right") - 1
    return pd.DataFrame({"ticket": tickets, "price": charged[row], "share": shares[row]})


def mean_price(prices: pd.DataFrame, day: pd.Timestamp) -> float:
    rows = prices_on(prices, day)
    return float(rows.price @ rows.share)


def price_levels(prices: pd.DataFrame, days: pd.Series, today: pd.Timestamp) -> np.ndarray:
    """The mean price on each day ÷ today's; 1 where either is unknown."""
    starts, _, charged, shares = _price_lists(prices)
    means = (charged * shares).sum(axis=1)
    then, now = (means[starts.searchsorted(when, "right") - 1] for when in (days, today))
    return np.divide(then, now, where=then * now > 0, out=np.ones(len(days)))


def _price_lists(prices: pd.DataFrame) -> tuple[pd.DatetimeIndex, np.ndarray, np.ndarray, np.ndarray]:
    """The days on which prices change and the tickets; then days × tickets of prices, and of shares.

    A ticket's first row also holds for earlier days. Tickets with no share divide what the others leave.
    """
    since = prices.since.fillna(EARLIEST_DAY)
    starts = pd.DatetimeIndex(sorted({EARLIEST_DAY, *since}))
    (kind, tickets) = prices.ticket.factorize()
    cells = np.full((len(starts), len(tickets), 2), np.nan)
    cells[starts.get_indexer(pd.Index(since)), kind] = prices[["price", "share"]]
    charged, shares = (pd.DataFrame(cells[..., part]).ffill().bfill().to_numpy() for part in (0, 1))
    blank = np.isnan(shares)
    left = (1 - np.nansum(shares, axis=1, keepdims=True)).clip(0) / blank.sum(axis=1, keepdims=True).clip(1)
    shares = np.where(blank, left, shares).clip(1e-12)
    return starts, np.asarray(tickets), charged, shares / shares.sum(axis=1, keepdims=True)


def crowd_response(crowds: np.ndarray, levels: np.ndarray) -> float | None:
    """The elasticity of crowds to price, if the matches (in date order) show one beyond chance.

    It is the slope of the change in mean log crowd on the change in log price, from one price to the next.
    """
    logs = pd.DataFrame({"crowd": np.log(crowds), "price": np.log(levels)})
    spells = logs.groupby((logs.price.diff() != 0).cumsum())
    changes = spells.mean()[spells.size() >= FEWEST_MATCHES].diff().dropna()
    if len(changes) < FEWEST_CHANGES or changes.price.std() < 0.01:
        return None
    (slope, _), covariance = np.polyfit(changes.price, changes.crowd, 1, cov=True)
    return float(slope) if -3 < slope < -3 * covariance[0, 0] ** 0.5 else None
