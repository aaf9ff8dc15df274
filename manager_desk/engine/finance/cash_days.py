"""The bank balance day by day, so that a dip inside a month shows: wages go out before the sponsor pays."""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import end_of_day
from manager_desk.engine.finance.cash import CASH_MONTHS, CashFlow, in_whole_units

WEEKS = 13
CASH_DAYS = CASH_MONTHS.only("money_in", "money_out", "expected", "low", "high")
CASH_WEEKS = Table(
    "cash by week",
    (
        Column("ends", Kind.DATE, "Week to"),
        *CASH_MONTHS.only("money_in", "money_out", "expected").columns,
        Column("lowest", Kind.MONEY, "Lowest in it", decimals=0),
        Column("lowest_on", Kind.DATE, "On"),
    ),
)


def daily_cash(flow: CashFlow, payments: pd.DataFrame, matches: pd.Series) -> pd.DataFrame:
    """CASH_DAYS, by day, for the thirteen weeks after today.

    A line's money falls on the days of the month on which it did in the last year's `payments` (line_id,
    date and value), and match money with its matches. Where neither is known it is spread evenly.
    """
    projection = flow.projection
    books = projection.books
    last = flow.today + pd.Timedelta(weeks=WEEKS)
    days = pd.date_range(flow.day, last + pd.DateOffset(months=books.step), inclusive="right")
    periods = books.period_of(days).to_numpy().clip(0, projection.periods[-1])
    within = (periods[:, None] == projection.periods) * 1.0
    left = projection.spans(flow.since, np.inf)[:, 0] * projection.pace * projection.weights("cash")[:, None]

    def spread(amounts: np.ndarray, habit: np.ndarray) -> np.ndarray:
        habit = np.where((habit @ within)[:, periods] > 0, habit, 1)
        return (amounts * left)[:, periods] * habit / (habit @ within)[:, periods]

    match_days = np.zeros((len(books.lines), len(days)))
    for row, lag in zip(projection.drivers.index.tolist(), projection.drivers.lag, strict=True):
        match_days[row] = days.isin(matches + pd.Timedelta(days=lag))
    flows = spread(projection.amounts - projection.from_matches, _habits(flow, payments, days))
    flows += spread(projection.from_matches, match_days)
    flows = np.vstack(
        [
            flows,
            flow.dated.value.to_numpy()[:, None] * (flow.dated.date.to_numpy()[:, None] == days.to_numpy()),
        ]
    )
    expected = (flow.balance or 0) + flows.sum(axis=0).cumsum()
    even = flow.interval(end_of_day(days).to_numpy())
    columns = {
        "money_in": flows.clip(0).sum(axis=0),
        "money_out": (-flows).clip(0).sum(axis=0),
        "expected": expected,
        "low": expected + even.low - even.expected,
        "high": expected + even.high - even.expected,
    }
    return pd.DataFrame(columns, days).round(2)[(days > flow.today) & (days <= last)]


def by_week(days: pd.DataFrame) -> pd.DataFrame:
    """CASH_WEEKS from CASH_DAYS, `in_whole_units`."""
    weeks = days.assign(ends=days.index).groupby(np.arange(len(days)) // 7)
    rows = weeks.agg(
        ends=("ends", "last"),
        money_in=("money_in", "sum"),
        money_out=("money_out", "sum"),
        expected=("expected", "last"),
        lowest=("expected", "min"),
        lowest_on=("expected", "idxmin"),
    )
    first = days.iloc[0]
    return in_whole_units(rows, first.expected - first.money_in + first.money_out)


def _habits(flow: CashFlow, payments: pd.DataFrame, days: pd.DatetimeIndex) -> np.ndarray:
    """Lines × days: how much of each line moved on that day of the month in the last year."""
    lines = flow.projection.books.lines.index
    recent = payments[payments.line_id.isin(lines) & (payments.date > flow.day - pd.DateOffset(years=1))]
    by_day = np.zeros((len(lines), 32))
    np.add.at(by_day, (flow.projection.books.rows_of(recent.line_id), recent.date.dt.day), recent.value.abs())
    from_then_on = by_day[:, ::-1].cumsum(axis=1)[:, ::-1]  # the 30th's payments fall on 28 February
    return np.where(days.is_month_end, from_then_on[:, days.day], by_day[:, days.day])
