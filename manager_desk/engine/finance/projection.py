"""The books continued: what was booked, then what is expected, with what the manager knows laid on top."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.indicators import history_of
from manager_desk.engine.finance.lines import SIDES, side_of
from manager_desk.engine.finance.ranges import Z_80, Forecast
from manager_desk.engine.finance.series import known_mean

# The correlation of a line's misses in any two periods. With it, 80% ranges for a line's year held
# 72% to 90% of totals in the development years.
PERSISTENCE = 0.5
LASTING_AT_MOST = 0.5  # of a line's size: the standard deviation of the part of its miss that lasts


class Band(NamedTuple):
    expected: np.ndarray
    low: np.ndarray
    high: np.ndarray


@dataclass(frozen=True)
class Projection:
    """Arrays are lines × periods, from the first period of the books."""

    books: Books
    amounts: np.ndarray
    below: np.ndarray  # how far the 80% range reaches under and over each amount
    above: np.ndarray
    spread: np.ndarray  # the standard deviation, apart from what comes of the coming crowds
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
        totals, kinds = self._totals
        return totals.get(total, totals["money"] * (kinds == total))

    @cached_property
    def _totals(self) -> tuple[dict[str, np.ndarray], np.ndarray]:
        lines = self.books.lines
        kinds = lines.kind.to_numpy()
        income, cost = (side_of(lines, side) * (kinds != "transfer") * 1.0 for side in SIDES)
        earned, banked = kinds != "cash only", kinds != "non-cash"
        totals = {"income": income * earned, "cost": cost * earned, "money": income + cost}
        return totals | {"result": (income - cost) * earned, "cash": (income - cost) * banked}, kinds

    def spans(self, starts: ArrayLike, ends: ArrayLike) -> np.ndarray:
        """Periods × spans: the share of each period that lies between those times, counted in months."""
        opening, step = self.books.month_of(self.periods)[:, None], self.books.step
        to_start, to_end = (((np.atleast_1d(time) - opening) / step).clip(0, 1) for time in (starts, ends))
        return to_end - to_start

    def expected(self, weights: np.ndarray, spans: np.ndarray) -> np.ndarray:
        """A weighted sum of lines over each span."""
        return weights @ (self.amounts * self.pace) @ spans

    def deviation(self, weights: np.ndarray, spans: np.ndarray) -> np.ndarray:
        """The standard deviation of that sum."""
        from_crowds = self._from_crowds(weights, spans, self.crowds).var(axis=0)
        return np.sqrt(self._covariance(weights, spans).diagonal() + from_crowds)

    def band(self, weights: np.ndarray, spans: np.ndarray) -> Band:
        """That sum with its 80% range. One line in one period keeps the lopsided range of its forecast."""
        expected, reach = self.expected(weights, spans), Z_80 * self.deviation(weights, spans)
        alone = (np.count_nonzero(spans, axis=0) == 1) & (np.count_nonzero(weights) == 1)
        alone &= (weights >= 0).all() and not (weights @ self.per_spectator).any() and not np.any(self.timing)
        below, above = (np.where(alone, weights @ side @ spans, reach) for side in (self.below, self.above))
        floor = -np.inf if (weights[:, None] * self.amounts < 0).any() else 0
        return Band(expected, (expected - below).clip(floor), expected + above)

    def draws(self, weights: np.ndarray, spans: np.ndarray, crowds: np.ndarray, seed: int) -> np.ndarray:
        """Draws × spans of that sum, given draws × coming home matches of crowds."""
        sizes, directions = np.linalg.eigh(self._covariance(weights, spans))
        noise = np.random.default_rng([seed, 1]).standard_normal((len(crowds), len(sizes)))
        luck = noise @ (directions * np.sqrt(sizes.clip(0))).T + self._from_crowds(weights, spans, crowds)
        return self.expected(weights, spans) + luck

    def _covariance(self, weights: np.ndarray, spans: np.ndarray) -> np.ndarray:
        """A line's miss is √ρ parts lasting and √(1 − ρ) parts new in each period."""
        misses, persistence = weights[:, None] * self.spread * self.pace, self._persistence
        lasting = persistence**0.5 * misses @ spans
        passing, mistimed = (
            np.linalg.norm(each, axis=0)[:, None] * spans
            for each in ((1 - persistence) ** 0.5 * misses, weights[:, None] * self.timing)
        )
        return self._together(weights) * (lasting.T @ lasting + passing.T @ passing) + mistimed.T @ mistimed

    @cached_property
    def _persistence(self) -> np.ndarray:
        """Each line's ρ, as a column. A lumpy line's misses are mostly of timing, and those do not last."""
        closed, season = self.books.closed, self.books.season
        last_year, next_year = np.s_[:, max(0, closed - season) : closed], np.s_[:, closed : closed + season]
        size = np.maximum(*(np.abs(self.amounts[year]).mean(axis=1) for year in (last_year, next_year)))
        share = LASTING_AT_MOST * size / self.spread[next_year].mean(axis=1).clip(1e-9)
        return np.minimum(share**2, PERSISTENCE)[:, None]

    def _together(self, weights: np.ndarray) -> float:
        """The variance of the sum's yearly changes ÷ the sum of its lines': under 1 where they offset."""
        books = self.books
        own = weights * self.spread.any(axis=1) * ~self.per_spectator.any(axis=1)
        past = own[:, None] * self.amounts[:, : books.closed]
        changes = (past[:, books.season :] - past[:, : -books.season])[:, -max(3 * books.season, 8) :]
        apart, years = np.square(changes).sum(), changes.shape[1] / books.season
        return (years * np.square(changes.sum(axis=0)).sum() / apart + 1) / (years + 1) if apart else 1

    def _from_crowds(self, weights: np.ndarray, spans: np.ndarray, crowds: np.ndarray) -> np.ndarray:
        by_match = (weights @ self.per_spectator)[:, None] * spans[self.match_periods]
        return crowds @ by_match - self.crowds.mean(axis=0) @ by_match


def ordinary_history(books: Books, changes: pd.DataFrame) -> np.ndarray:
    """What the models learn from: the finished periods without their one-offs."""
    history = history_of(books)
    for change in _placed(books, changes[changes.change == "one-off"]).itertuples():
        if 0 <= change.start < books.closed:
            history[change.row, change.start] -= change.amount  # a blank amount blanks the whole figure
    return history


def project(books: Books, forecast: Forecast, crowds: np.ndarray) -> Projection:
    """A missing period is estimated from the year before. Loans and other cash-only income never recur."""
    booked = books.values[:, : books.closed]
    year_before = np.pad(booked, ((0, 0), (books.season, 0)), constant_values=np.nan)[:, : books.closed]
    usual = np.where(np.isnan(year_before), known_mean(booked)[:, None], year_before)
    past = np.where(np.isnan(booked), usual.round(2), booked)
    repeats = ~((books.lines.kind == "cash only") & (books.lines.side == "income")).to_numpy()[:, None]
    reaches = (forecast.mean - forecast.low).clip(0), (forecast.high - forecast.mean).clip(0), forecast.spread
    below, above, spread = (np.hstack([0 * past, repeats * reach]) for reach in reaches)
    amounts, coming = np.hstack([past, repeats * rounded(forecast.mean)]), crowds.shape[1]
    unmoved = np.zeros((len(past), coming))
    return Projection(books, amounts, below, above, spread, unmoved, crowds, np.zeros(coming, int))


def rounded(estimates: np.ndarray) -> np.ndarray:
    """In whole units, so that what is shown adds up. Small lines and fixed amounts keep their pence."""
    is_large, varies = np.abs(estimates).max(axis=1) >= 100, np.ptp(estimates, axis=1) > 0
    return np.where((is_large & varies)[:, None], estimates.round(), estimates.round(2))


def with_what_is_known(projection: Projection, changes: pd.DataFrame) -> Projection:
    """The manager's word overrides the models, and an open period comes to at least what is booked."""
    books, periods = projection.books, projection.periods
    amounts, settled = projection.amounts.copy(), np.zeros(projection.amounts.shape, bool)
    changes = _placed(books, changes).fillna({"amount": 0})
    for change in changes[changes.change != "one-off"].itertuples():
        affected = (periods >= max(change.start, books.closed)) & ~(periods > change.end)
        amounts[change.row, affected] = change.amount if change.change == "set" else 0
        settled[change.row, affected] = True
    for change in changes[changes.change == "one-off"].itertuples():
        amounts[change.row, (periods == change.start) & (periods >= books.closed)] += change.amount
    so_far = books.values[:, books.closed : len(periods)]
    still_open = amounts[:, books.closed : books.closed + so_far.shape[1]]
    np.copyto(still_open, so_far, where=np.abs(so_far) > np.abs(still_open))
    return replace(
        projection,
        amounts=amounts,
        below=projection.below * ~settled,
        above=projection.above * ~settled,
        spread=projection.spread * ~settled,
        per_spectator=projection.per_spectator * ~settled[:, projection.match_periods],
    )


def _placed(books: Books, changes: pd.DataFrame) -> pd.DataFrame:
    """The changes in date order, each with its line's row and its first and last period."""
    rows = books.lines.index.get_indexer(changes.line_id)
    placed = changes.assign(
        row=rows, start=books.period_of(changes.since), end=books.period_of(changes.until)
    )
    return placed[rows >= 0].sort_values("since", kind="stable")
