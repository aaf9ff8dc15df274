"""The days on which wages, instalments and repayments fall."""

from typing import Literal

import numpy as np
import pandas as pd

Frequency = Literal["once", "week", "month", "year"]
DAY = pd.Timedelta(days=1)
WEEK = pd.Timedelta(weeks=1)
WEEKS_A_YEAR = 52
MIDWEEK_TO_PAY_DAY = 3 * DAY


def pay_days(
    since: pd.Timestamp, until: pd.Timestamp, weeks_paid: float | None, pay_ends: pd.Timestamp
) -> pd.DatetimeIndex:
    """The club's pay days for a contract from `since` to `until`, both included.

    Each pays for the week that it ends, if the contract covers the middle of that week. `pay_ends` is a
    season's last pay day: a wage for only some weeks of the year is paid for those that lead up to it.
    """
    earliest = since + MIDWEEK_TO_PAY_DAY
    days = pd.date_range(earliest + (pay_ends - earliest) % WEEK, until + MIDWEEK_TO_PAY_DAY, freq="7D")
    to_go = np.asarray((pay_ends - days) // WEEK) % WEEKS_A_YEAR
    return days[to_go < (weeks_paid if weeks_paid and weeks_paid > 0 else WEEKS_A_YEAR)]


def recurring(since: pd.Timestamp, until: pd.Timestamp, every: Frequency) -> pd.DatetimeIndex:
    """`since`, and the same day of each later week, month or year up to `until`."""
    if every == "week":
        return pd.date_range(since, until, freq="7D")
    step = 12 if every == "year" else 1
    count = 1 if every == "once" else (until - since).days // (28 * step) + 1
    days = months_on(since, step * np.arange(count))
    return days[days <= until]


def months_on(day: pd.Timestamp, months: np.ndarray) -> pd.DatetimeIndex:
    """The same day so many months later, or the last day of a month that is too short."""
    starts = np.datetime64(day, "M") + months.astype("timedelta64[M]")
    ends = starts + np.timedelta64(1, "M") - np.timedelta64(1, "D")
    days = np.minimum(starts + np.timedelta64(day.day - 1, "D"), ends)
    return pd.DatetimeIndex(days.astype("datetime64[us]"))


def repayments(amount: float, yearly_interest: float, months: int) -> tuple[np.ndarray, np.ndarray]:
    """The capital and the interest in each of a loan's equal monthly instalments, to the penny.

    With a monthly rate r, an instalment is amount × r ÷ (1 − (1 + r)^−months).
    """
    rate = yearly_interest / 12
    paid = np.arange(months + 1)
    share_repaid = (
        np.expm1(paid * np.log1p(rate)) / np.expm1(months * np.log1p(rate)) if rate else paid / months
    )
    owed = (amount * (1 - share_repaid)).round(2)
    return -np.diff(owed).round(2), (owed[:-1] * rate).round(2)
