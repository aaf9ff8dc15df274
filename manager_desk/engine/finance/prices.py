"""Ticket prices over time, and what a change in them does to the crowd."""

from dataclasses import replace

import numpy as np
import pandas as pd

from manager_desk.engine.columns import EARLIEST_DAY
from manager_desk.engine.finance.books import month_ends
from manager_desk.engine.finance.line_words import guess_kind, plain_words
from manager_desk.engine.finance.projection import Projection
from manager_desk.engine.names import name_key

DEEPEST_CUT = 0.1  # of prices; free entry would otherwise draw an endless crowd
FEWEST_CHANGES = 4  # to read the crowd's response from the club's own matches
FEWEST_MATCHES = 8  # at each price


def ticket_key(name: str) -> str:
    """The same for "Adult" in a price list and "Adults" in a gate log."""
    return name_key(name).removesuffix("s")


def is_season_ticket(prices: pd.DataFrame) -> pd.Series:
    """By row of a price list: as any row of its ticket says, or else by its name."""
    stated = prices.admits_to.groupby(prices.ticket).transform("last")
    named = [guess_kind(plain_words(name), "income") == "season tickets" for name in prices.ticket]
    return (stated == "the season") | (stated.isna() & np.array(named, bool))


def with_shares_sold(prices: pd.DataFrame, sold: pd.Series) -> pd.DataFrame:
    """A price list that states no shares takes them from the number `sold` of each ticket, by name."""
    if prices.share.notna().any() or not sold.sum():
        return prices
    shares = sold.groupby(ticket_key).sum() / sold.sum()
    return prices.assign(share=prices.ticket.map(ticket_key).map(shares).astype(float))


def prices_on(prices: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The ticket, price and share of each kind on that day."""
    starts, tickets, charged, shares = _price_lists(prices)
    row = starts.searchsorted(day, "right") - 1
    return pd.DataFrame({"ticket": tickets, "price": charged[row], "share": shares[row]})


def mean_price(prices: pd.DataFrame, day: pd.Timestamp) -> float:
    rows = prices_on(prices, day)
    return float(rows.price @ rows.share)


def price_charged(prices: pd.DataFrame, day: pd.Timestamp) -> float:
    """The mean price on that day or, if entry was free, the last before it. 0 if there is none."""
    starts, _, charged, shares = _price_lists(prices)
    means = (charged * shares).sum(axis=1)[starts <= day]
    return float(means[means > 0][-1]) if means.any() else 0.0


def price_levels(prices: pd.DataFrame, days: pd.Series, today: pd.Timestamp) -> np.ndarray:
    """The mean price on each day ÷ today's `price_charged`; 1 if that is unknown."""
    starts, _, charged, shares = _price_lists(prices)
    then = (charged * shares).sum(axis=1)[starts.searchsorted(days, "right") - 1]
    now = price_charged(prices, today)
    return then / now if now else np.ones(len(days))


def turnout(rises: np.ndarray, elasticity: float) -> np.ndarray:
    """What the number of buyers is multiplied by when prices are multiplied by `rises`."""
    return rises.clip(DEEPEST_CUT) ** elasticity


def with_match_prices(
    home: pd.DataFrame, levels: np.ndarray, holders: float, elasticity: float
) -> pd.DataFrame:
    """HOME_MATCHES at those price levels.

    The payers in a crowd to come move by rise ^ elasticity. The rise is since the last match that was
    played, as the crowd forecast has seen nothing later.
    """
    is_ahead = home.coming | home.assumed
    played = home.date.where(~is_ahead)
    before = levels[played.argmax()] if played.notna().any() else 1
    rises = levels.clip(DEEPEST_CUT) / max(before, DEEPEST_CUT)
    payers = (home.crowd - holders * ~home.cup).clip(lower=0) * (is_ahead & ~home.free)
    return home.assign(price_level=levels, crowd=home.crowd + payers * (turnout(rises, elasticity) - 1))


def with_season_prices(projection: Projection, prices: pd.DataFrame, elasticity: float) -> Projection:
    """Season tickets bring in level ^ (1 + elasticity) times as much as their own past suggests.

    A period's level is its mean price against that of the last period in which any were sold.
    """
    books = projection.books
    is_season = projection.weights("season tickets") > 0
    sold_in = np.flatnonzero(projection.amounts[is_season, : books.closed].sum(axis=0) > 0)
    if prices.empty or not len(sold_in):
        return projection
    last_days = pd.Series(month_ends(books.month_of(projection.periods + 1)))
    levels = price_levels(prices, last_days, last_days[sold_in[-1]])
    is_repriced = np.outer(is_season, projection.periods >= books.closed)
    factors = np.where(is_repriced, levels * turnout(levels, elasticity), 1)
    return replace(projection, amounts=(projection.amounts * factors).round(2))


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
    logs = pd.DataFrame({"crowd": np.log(crowds), "price": np.log(levels.clip(DEEPEST_CUT))})
    spells = logs.groupby((logs.price.diff() != 0).cumsum())
    changes = spells.mean()[spells.size() >= FEWEST_MATCHES].diff().dropna()
    if len(changes) < FEWEST_CHANGES or changes.price.std() < 0.01:
        return None
    (slope, _), covariance = np.polyfit(changes.price, changes.crowd, 1, cov=True)
    return float(slope) if -3 < slope < -3 * covariance[0, 0] ** 0.5 else None
