"""How cash differs from profit through the year, learnt from the accounts and a history of bank balances.

A month's difference is its change in the balance less its income and costs. Money received in advance, VAT,
tax on wages and loan repayments all show in it, at the same time each year.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.finance.one_offs import turnover
from manager_desk.engine.finance.projection import Projection
from manager_desk.engine.finance.series import by_year, known_median

YEARS = 3
# Shares of a year's turnover:
DISPUTED = 0.035  # two years further apart than this in one month: one of them had a one-off, such as a loan
YEARLY_NET = 0.05  # timing evens out over a year, so beyond this a one-off hides in a month seen only once
DOUBT_BY_YEARS_SEEN = (0.03, 0.015, 0.009, 0.007)  # the standard deviation of a month's difference


class CashTiming(NamedTuple):
    """By period of the projection."""

    differences: np.ndarray
    doubt: np.ndarray
    is_learnt: bool  # whether every month of the year has been seen


def cash_timing(projection: Projection, month_ends: pd.Series) -> CashTiming:
    """`month_ends` are bank balances by month number."""
    books = projection.books
    season = books.season
    starts = books.month_of(np.arange(books.closed))
    opening, closing = (
        month_ends.reindex(months).to_numpy(float) for months in (starts - 1, starts + books.step - 1)
    )
    flows = projection.weights("cash") @ projection.amounts[:, : books.closed]
    is_used = ~books.stand_in[: books.closed] & (np.arange(books.closed) >= books.closed - YEARS * season)
    years = by_year(np.where(is_used, closing - opening - flows, np.nan)[None], season)[0]
    size = turnover(books.lines, projection.amounts[:, : books.closed], season)
    seen = (~np.isnan(years)).sum(axis=0)
    usual = _usual(years, seen, size)
    doubt = size * np.take(DOUBT_BY_YEARS_SEEN, seen)
    is_banked = np.isin(projection.periods, np.flatnonzero(books.stand_in))  # those figures are cash already
    place = projection.periods % season
    differences = usual[place]
    last = books.closed - 1
    shortfall = differences[last] - years.ravel()[last]
    if np.minimum(differences[last], shortfall) > 2 * DISPUTED * size:  # a large receipt is overdue
        differences[books.closed] += shortfall
    return CashTiming(
        differences.round() * ~is_banked, doubt[place] * ~is_banked, season == 12 and seen.all()
    )


def _usual(years: np.ndarray, seen: np.ndarray, size: float) -> np.ndarray:
    """Each month's difference without one-offs, from years × months of them."""
    usual = np.nan_to_num(known_median(years, axis=0))
    ends = np.nan_to_num([np.fmin.reduce(years), np.fmax.reduce(years)])
    typical = np.median(usual)
    calmer, wilder = np.take_along_axis(ends, np.abs(ends - typical).argsort(axis=0), axis=0)
    is_disputed = (seen == 2) & (ends[1] - ends[0] > DISPUTED * size)
    usual = np.where(is_disputed, calmer, usual)
    if not seen.all():
        return usual
    for month in np.flatnonzero(is_disputed):  # the wilder figure stands if the year needs it to even out
        if abs(usual.sum() + wilder[month] - calmer[month]) < abs(usual.sum()) - YEARLY_NET * size:
            usual[month] = wilder[month]
    excess = usual.sum()
    suspects = ((usual - typical) * np.sign(excess)).clip(0) * (seen == 1)
    if abs(excess) > YEARLY_NET * size and suspects.max() > DISPUTED * size:
        month = np.where(suspects > DISPUTED * size, np.abs(suspects - abs(excess)), np.inf).argmin()
        usual[month] -= np.sign(excess) * min(suspects[month], abs(excess))
    return usual
