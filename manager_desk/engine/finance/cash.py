"""Where the bank balance is heading. Times are counted in months."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import end_of_day, month_number
from manager_desk.engine.finance.projection import Projection
from manager_desk.engine.interval import QUANTILES_80, Interval
from manager_desk.engine.rounding import whole

MONTHS_SHOWN = 12
CASH_MONTHS = Table(
    "cash",
    (
        Column("money_in", Kind.MONEY, "In", decimals=0),
        Column("money_out", Kind.MONEY, "Out", decimals=0),
        Column("expected", Kind.MONEY, "Balance", decimals=0),
        Column("low", Kind.MONEY, "Likely from", decimals=0),
        Column("high", Kind.MONEY, "Likely to", decimals=0),
        Column("chance", Kind.SHARE, "Overdrawn", "The chance that it ends below zero", is_chance=True),
    ),
)


@dataclass(frozen=True)
class CashFlow:
    """The money that moves after the latest known balance."""

    projection: Projection  # as part_periods.from_day leaves it
    balance: float | None  # without one, sums are changes from today
    day: pd.Timestamp
    today: pd.Timestamp
    dated: pd.DataFrame  # date and value of later bills and receipts that are in no line
    knows_timing: bool  # whether a year of the bank's own figures shows when the club's money moves

    @property
    def since(self) -> float:
        return end_of_day(self.day)

    @property
    def times(self) -> np.ndarray:
        """Now, then the end of this month and of the next eleven. This month's balance is taken as now."""
        month = month_number(self.today)
        now = self.since if self.since >= month else end_of_day(self.today)
        return np.r_[now, month + 1 + np.arange(MONTHS_SHOWN)]

    def expected(self, times: ArrayLike) -> np.ndarray:
        return (self._known(times) + self.projection.expected(*self._sum_to(times))).round(2)

    def interval(self, times: ArrayLike) -> Interval[np.ndarray]:
        ends = self.projection.interval(*self._sum_to(times))
        return Interval(*((self._known(times) + end).round(2) for end in ends))

    def draws(self, times: ArrayLike, crowds: np.ndarray, seed: int) -> np.ndarray:
        """Draws × times of the balance, given draws × coming home matches of crowds."""
        return (self._known(times) + self.projection.draws(*self._sum_to(times), crowds, seed)).round(2)

    def money_in_and_out(self, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        projection = self.projection
        spans = projection.spans(np.maximum(starts, self.since), ends)
        by_line = (projection.weights("cash")[:, None] * projection.amounts * projection.pace) @ spans
        paid = end_of_day(self.dated.date).to_numpy()[:, None]
        flows = np.vstack(
            [by_line, self.dated.value.to_numpy()[:, None] * ((starts < paid) & (paid <= ends))]
        )
        return flows.clip(0).sum(axis=0).round(2), (-flows).clip(0).sum(axis=0).round(2)

    def _sum_to(self, times: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        return self.projection.weights("cash"), self.projection.spans(
            self.since, np.maximum(times, self.since)
        )

    def _known(self, times: ArrayLike) -> np.ndarray:
        is_paid = end_of_day(self.dated.date).to_numpy()[:, None] <= np.atleast_1d(times)
        return (self.balance or 0) + self.dated.value.to_numpy() @ is_paid


@dataclass(frozen=True)
class CashOutlook:
    """Of now and the next twelve month-ends. A month of None is now; a chance of None is unsupported."""

    balance: float | None
    day: pd.Timestamp
    months: pd.DataFrame  # CASH_MONTHS by month number; changes from today if the balance is unknown
    catching_up: pd.DataFrame  # the same for any months between the balance and this one
    lowest: Interval[float] | None = None  # see lowest_point
    lowest_month: int | None = None
    is_overdrawn: bool = False
    first_overdrawn: int | None = None  # the first month that is expected to end below zero
    first_past_limit: int | None = None
    chance_below_zero: float | None = None
    chance_past_limit: float | None = None  # None also where there is no overdraft limit

    @property
    def from_the_balance(self) -> pd.DataFrame:
        """CASH_MONTHS from the balance on, with no month left out, `in_whole_units`."""
        return in_whole_units(pd.concat([self.catching_up, self.months]), self.balance or 0)


def outlook(flow: CashFlow, overdraft_limit: float, seed: int) -> CashOutlook:
    times = flow.times
    path = flow.interval(times)
    months = _months(flow, times[1:])
    catching_up = _months(flow, np.arange(np.floor(flow.since) + 1, times[1]))
    has_moved = (catching_up.money_in + catching_up.money_out).cumsum() > 0
    found = CashOutlook(flow.balance, flow.day, months, catching_up[has_moved])
    if flow.balance is None:
        return found

    def first_below(floor: float) -> int | None:
        return next(iter(months.index[months.expected < floor].tolist()), None)

    draws = flow.draws(times, flow.projection.crowds, seed)
    place = int(path.expected.argmin())
    return replace(
        found,
        months=months.assign(chance=(draws[:, 1:] < 0).mean(axis=0) if flow.knows_timing else np.nan),
        lowest=lowest_point(path.expected, draws),
        lowest_month=int(months.index[place - 1]) if place else None,
        is_overdrawn=bool(path.expected[0] < 0),
        first_overdrawn=first_below(0),
        first_past_limit=first_below(-overdraft_limit) if overdraft_limit else None,
        chance_below_zero=chance_below(flow, draws, 0),
        chance_past_limit=chance_below(flow, draws, -overdraft_limit) if overdraft_limit else None,
    )


def _months(flow: CashFlow, ends: np.ndarray) -> pd.DataFrame:
    """CASH_MONTHS without the chance, for the months that end at those times."""
    if not len(ends):
        return CASH_MONTHS.conform(pd.DataFrame())
    money_in, money_out = flow.money_in_and_out(ends - 1, ends)
    columns = {"money_in": money_in, "money_out": money_out, **flow.interval(ends)._asdict()}
    return CASH_MONTHS.conform(pd.DataFrame(columns, ends.astype(int) - 1))


def in_whole_units(rows: pd.DataFrame, opening: float) -> pd.DataFrame:
    """Each balance is still the one before, plus money in, less money out. The larger flow gives way."""
    rounded = whole(rows[["money_in", "money_out", "expected"]])
    spare = np.diff(rounded.expected, prepend=whole(opening)) - (rounded.money_in - rounded.money_out)
    is_in = rounded.money_in >= rounded.money_out
    return rows.assign(
        money_in=rounded.money_in + spare * is_in,
        money_out=rounded.money_out - spare * ~is_in,
        expected=rounded.expected,
    )


def lowest_point(expected: np.ndarray, draws: np.ndarray) -> Interval[float]:
    """Of the expected path, with the range of each drawn path's own lowest."""
    least = float(expected.min())
    low, high = np.quantile(draws.min(axis=1), QUANTILES_80)
    return Interval(least, float(min(low, least)), float(max(high, least)))


def chance_below(flow: CashFlow, draws: np.ndarray, floor: float) -> float | None:
    """That a path is ever under the floor. Profit alone supports no chance, unless it is under already."""
    is_certain = (draws[:, 0] < floor).all()
    return float((draws < floor).any(axis=1).mean()) if flow.knows_timing or is_certain else None


def without_replaced(projection: Projection, bills: pd.DataFrame) -> Projection:
    """A known bill with a `line_id` takes the place of what that line still expects in its period."""
    books = projection.books
    rows = books.rows_of(bills.line_id)
    periods = books.period_of(bills.date).to_numpy()
    is_placed = (rows >= 0) & (periods >= books.closed) & (periods < len(projection.periods))
    is_kept = np.ones(projection.amounts.shape, bool)
    is_kept[rows[is_placed], periods[is_placed]] = False
    booked = np.zeros_like(projection.amounts)
    booked[:, : books.values.shape[1]] = np.nan_to_num(books.values)[:, : booked.shape[1]]
    return replace(
        projection,
        amounts=np.where(is_kept, projection.amounts, booked),
        passing=projection.passing * is_kept,
        lasting=projection.lasting * is_kept,
    )


def announced_one_offs(lines: pd.DataFrame, cash_weights: np.ndarray, changes: pd.DataFrame) -> pd.DataFrame:
    """The date and value, with money in positive, of the one-offs among the known changes."""
    rows = changes[changes.change == "one-off"]
    signs = rows.line_id.map(pd.Series(cash_weights, lines.index))
    return pd.DataFrame({"date": rows.since, "value": rows.amount * signs}).dropna()


def budget_shift(projection: Projection, draft: pd.DataFrame, since: float, times: np.ndarray) -> np.ndarray:
    """What a draft budget (line ids × the months that start its periods) adds to the balance at those times.

    Its differences from the forecast are taken to reach the bank in the period that they are budgeted for.
    """
    books = projection.books
    periods = (draft.columns.to_numpy(int) - books.first) // books.step
    is_open = (periods >= books.closed) & (periods < len(projection.periods))
    planned = draft.reindex(books.lines.index).to_numpy(float)[:, is_open]
    underlying = (projection.amounts - projection.one_offs)[:, periods[is_open]]
    changes = projection.weights("cash") @ np.nan_to_num(planned - underlying)
    return changes @ projection.spans(since, np.maximum(times, since))[periods[is_open]]
