"""The books continued: what was booked, then what is expected, and the doubt about any sum of it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.lines import weights, with_lines
from manager_desk.engine.interval import Z_80, Interval


class LineModel(StrEnum):
    """How a line is forecast."""

    MATCHES = "matches"  # by the home matches
    PAYROLL = "payroll"  # at its present rate
    INSTALMENTS = "instalments"  # in the same months every year
    STATISTICAL = "statistical"  # by the chosen method, such as the blend
    NONE = "none"  # it has nothing that comes again


class LineEstimates(NamedTuple):
    """What one model says of the lines that it `fits`. The other arrays are lines × periods ahead."""

    fits: np.ndarray
    mean: np.ndarray
    passing: np.ndarray
    lasting: np.ndarray


@dataclass(frozen=True)
class Projection:
    """Arrays are lines × periods, from the first period of the books.

    A forecast's error has two parts, each given as a standard deviation: one that is new in every period,
    and one that lasts. All payroll lines share their lasting error, and so do all match-day lines.
    """

    books: Books
    models: np.ndarray  # each line's LineModel
    amounts: np.ndarray
    one_offs: np.ndarray  # the part of the amounts that does not come again
    from_matches: np.ndarray  # the part of the forecasts that follows the home matches
    passing: np.ndarray
    lasting: np.ndarray
    below: np.ndarray  # how far a statistical forecast's own 80% range reaches each way; blank for others
    above: np.ndarray
    unforeseen: float  # the standard deviation, in each coming period, of money that no line foretells
    drivers: pd.DataFrame  # match_lines.DRIVERS, by row
    per_spectator: np.ndarray  # lines × coming home matches
    crowds: np.ndarray  # draws × those matches
    match_periods: np.ndarray
    # For sums that start within a period: each line's flow in the rest of it against an even flow,
    pace: np.ndarray | float = 1.0
    timing: np.ndarray | float = 0.0  # and the standard deviation that comes of not knowing the days

    @property
    def periods(self) -> np.ndarray:
        return np.arange(self.amounts.shape[1])

    def weights(self, total: str) -> np.ndarray:
        """What each line counts for in the "income", "cost", "result" or "cash" total, or in one kind's."""
        return weights(self.books.lines, total)

    def spans(self, starts: ArrayLike, ends: ArrayLike) -> np.ndarray:
        """Periods × spans: the share of each period that lies between those times, counted in months."""
        opening = self.books.month_of(self.periods)[:, None]
        to_start, to_end = ((np.atleast_1d(time) - opening) / self.books.step for time in (starts, ends))
        return to_end.clip(0, 1) - to_start.clip(0, 1)

    def expected(self, weights: np.ndarray, spans: np.ndarray) -> np.ndarray:
        """A weighted sum of lines over each span."""
        return weights @ (self.amounts * self.pace) @ spans

    def deviation(self, weights: np.ndarray, spans: np.ndarray) -> np.ndarray:
        """The standard deviation of that sum."""
        from_crowds = self._from_crowds(weights, spans, self.crowds).var(axis=0)
        return np.sqrt(self._covariance(weights, spans).diagonal() + from_crowds)

    def interval(self, weights: np.ndarray, spans: np.ndarray) -> Interval[np.ndarray]:
        """That sum with its 80% range. One line in one period keeps the lopsided range of its forecast."""
        expected = self.expected(weights, spans)
        below = above = Z_80 * self.deviation(weights, spans)
        rows = np.flatnonzero(weights)
        if len(rows) == 1 and weights[rows[0]] > 0 and not np.any(self.timing):
            cells = rows[0], (spans != 0).argmax(axis=0)
            is_own = (np.count_nonzero(spans, axis=0) == 1) & ~np.isnan(self.below[cells])
            share = weights[rows[0]] * spans.sum(axis=0)
            below = np.where(is_own, share * self.below[cells], below)
            above = np.where(is_own, share * self.above[cells], above)
        floor = -np.inf if (weights[:, None] * self.amounts < 0).any() else 0
        return Interval(expected, (expected - below).clip(floor), expected + above)

    def draws(self, weights: np.ndarray, spans: np.ndarray, crowds: np.ndarray, seed: int) -> np.ndarray:
        """Draws × spans of that sum, given draws × coming home matches of crowds."""
        variances, directions = np.linalg.eigh(self._covariance(weights, spans))
        noise = np.random.default_rng([seed, 1]).standard_normal((len(crowds), len(variances)))
        errors = noise @ (directions * np.sqrt(variances.clip(0))).T
        return self.expected(weights, spans) + errors + self._from_crowds(weights, spans, crowds)

    def with_line(self, line_id: int, name: str, amounts: np.ndarray, passing: ArrayLike = 0) -> "Projection":
        """With one more line of income, which may be negative."""

        def added(cells: np.ndarray, row: ArrayLike) -> np.ndarray:
            return np.vstack([cells, np.broadcast_to(row, (1, cells.shape[1]))])

        line = pd.DataFrame({"indicator": name, "side": "income", "kind": "ordinary"}, [line_id])
        return replace(
            self,
            books=with_lines(self.books, line),
            models=np.append(self.models, LineModel.INSTALMENTS),
            amounts=added(self.amounts, amounts),
            one_offs=added(self.one_offs, 0),
            from_matches=added(self.from_matches, 0),
            passing=added(self.passing, passing),
            lasting=added(self.lasting, 0),
            below=added(self.below, np.nan),
            above=added(self.above, np.nan),
            per_spectator=added(self.per_spectator, 0),
        )

    def _covariance(self, weights: np.ndarray, spans: np.ndarray) -> np.ndarray:
        is_statistical = self.models == LineModel.STATISTICAL
        offsetting = np.where(is_statistical, self._variance_ratio(weights * is_statistical) ** 0.5, 1)
        scale = (weights * offsetting)[:, None] * self.pace
        lasting = (scale * self.lasting) @ spans
        shared = [self.models == model for model in (LineModel.PAYROLL, LineModel.MATCHES)]
        factors = np.vstack(
            [lasting[~np.any(shared, axis=0)], *(lasting[rows].sum(axis=0) for rows in shared)]
        )
        passing = np.square(scale * self.passing).sum(axis=0) + np.square(weights[:, None] * self.timing).sum(
            0
        )
        if weights.min() < 0 < weights.max():  # a result or a cash flow, not one side's lines
            passing = passing + self.unforeseen**2 * (self.periods >= self.books.closed)
        return factors.T @ factors + spans.T @ (passing[:, None] * spans)

    def _variance_ratio(self, weights: np.ndarray) -> float:
        """The variance of the sum's yearly changes ÷ the sum of its lines': under 1 where they offset."""
        season = self.books.season
        past = weights[:, None] * (self.amounts - self.one_offs)[:, : self.books.closed]
        changes = (past[:, season:] - past[:, :-season])[:, -max(3 * season, 8) :]
        apart = np.square(changes).sum()
        years = changes.shape[1] / season
        return (years * np.square(changes.sum(axis=0)).sum() / apart + 1) / (years + 1) if apart else 1

    def _from_crowds(self, weights: np.ndarray, spans: np.ndarray, crowds: np.ndarray) -> np.ndarray:
        by_match = (weights @ self.per_spectator)[:, None] * spans[self.match_periods]
        return crowds @ by_match - self.crowds.mean(axis=0) @ by_match


def rounded(estimates: np.ndarray) -> np.ndarray:
    """In whole units, so that what is shown adds up. Small lines and fixed amounts keep their pence."""
    is_large = np.abs(estimates).max(axis=1) >= 100
    varies = np.ptp(estimates, axis=1) >= 0.01
    return np.where((is_large & varies)[:, None], estimates.round(), estimates.round(2))


def with_known_changes(projection: Projection, changes: pd.DataFrame) -> Projection:
    """The treasurer's word overrides the models, and an open period comes to at least what is booked."""
    books = projection.books
    periods = projection.periods
    is_open = periods >= books.closed
    amounts = projection.amounts.copy()
    one_offs = projection.one_offs.copy()
    in_doubt = np.ones(amounts.shape, bool)
    for change in placed(books, changes).fillna({"amount": 0}).to_dict("records"):
        row = change["row"]
        if change["change"] == "one-off":
            one_offs[row, is_open & (periods == change["start"])] += change["amount"]
        else:
            affected = is_open & (periods >= change["start"]) & ~(periods > change["end"])
            amounts[row, affected] = change["amount"] if change["change"] == "set" else 0
            in_doubt[row, affected] = False
    amounts += one_offs - projection.one_offs
    so_far = books.values[:, books.closed : len(periods)]
    still_open = amounts[:, books.closed : books.closed + so_far.shape[1]]
    np.copyto(still_open, so_far, where=np.abs(so_far) > np.abs(still_open))
    return replace(
        projection,
        amounts=amounts,
        one_offs=one_offs,
        from_matches=projection.from_matches * in_doubt,
        passing=projection.passing * in_doubt,
        lasting=projection.lasting * in_doubt,
        below=projection.below * in_doubt,
        above=projection.above * in_doubt,
        per_spectator=projection.per_spectator * in_doubt[:, projection.match_periods],
    )


def with_budget(projection: Projection, budget: pd.DataFrame) -> Projection:
    """Each line that the budget (line ids × month numbers) has takes it, unless it `follows_crowds`."""
    books = projection.books
    budget = budget.reindex(books.lines.index).dropna(axis="columns", how="all")
    is_within = (budget.columns.to_numpy(int)[:, None] - books.first) // books.step == projection.periods
    is_whole = (is_within.sum(axis=0) == books.step) & (projection.periods >= books.closed)
    is_budgeted = budget.notna().any(axis=1).to_numpy() & ~follows_crowds(projection)
    planned = budget.fillna(0).to_numpy(float) @ is_within
    return replace(projection, amounts=np.where(np.outer(is_budgeted, is_whole), planned, projection.amounts))


def follows_crowds(projection: Projection) -> np.ndarray:
    """Which lines are ticket or match-day money, which supporters decide and no budget can."""
    return (projection.models == LineModel.MATCHES) | (projection.weights("season tickets") > 0)


def placed(books: Books, changes: pd.DataFrame) -> pd.DataFrame:
    """The known changes to these books in date order, with their `row` and `start` and `end` period."""
    rows = books.rows_of(changes.line_id)
    changes = changes.assign(
        row=rows, start=books.period_of(changes.since), end=books.period_of(changes.until)
    )
    return changes[rows >= 0].sort_values("since", kind="stable")
