"""Profit as a function of the crowd, for one home match or a season of them, and where it reaches zero."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from math import ceil, hypot
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import Books, month_number
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.finance.match_days import SEASON, booked_for_matches
from manager_desk.engine.finance.year import chance_of_profit
from manager_desk.engine.interval import Z_80, Interval

USUAL_HOME_MATCHES = 19  # of a twenty-club league, until the club has matches or says otherwise


class Adjustments(NamedTuple):
    """Changes to try, each as a share of the figure that it moves."""

    crowd: float = 0
    price: float = 0
    spend: float = 0
    fixed_cost: float = 0
    cost_per_head: float = 0
    other_income: float = 0
    other_costs: float = 0


class MatchProfit(NamedTuple):
    crowd: float
    income: float
    cost: float
    profit: float
    match_break_even: int | None  # None if no crowd breaks even
    takings: float  # the part of the income that is paid at the gate

    @property
    def sales(self) -> float:
        """The rest of the income: the bar, food and programmes."""
        return self.income - self.takings


@dataclass(frozen=True)
class BreakEvenModel:
    """profit = other income − other costs + matches × a match's profit at the average crowd.

    With the defaults, it is a single match.
    """

    economics: MatchEconomics
    crowd: float  # the average that is expected
    limit: float  # of the ground
    elasticity: float  # of the crowd to price
    matches: int = 1
    other_income: float = 0
    other_costs: float = 0

    def income(self, crowd: Any) -> Any:
        return self.other_income + self.matches * self.economics.income(crowd)

    def cost(self, crowd: Any) -> Any:
        return self.other_costs + self.matches * self.economics.cost(crowd)

    def profit(self, crowd: Any) -> Any:
        return self.income(crowd) - self.cost(crowd)

    @property
    def break_even(self) -> int | None:
        """In whole people. None if no crowd is enough."""
        crowd = self.economics.crowd_covering((self.other_costs - self.other_income) / self.matches)
        return None if crowd is None else ceil(round(crowd, 6))

    @property
    def margin_of_safety(self) -> float | None:
        """The share of the expected crowd that could stay away before there is a loss."""
        point = self.break_even
        return None if point is None or not self.crowd else 1 - point / self.crowd

    def one_match(self, crowd: float) -> MatchProfit:
        """A single match at that crowd, without the rest of the club's money."""
        match = replace(self, matches=1, other_income=0, other_costs=0)
        income = float(match.income(crowd))
        cost = float(match.cost(crowd))
        takings = float(self.economics.gate(crowd))
        return MatchProfit(crowd, income, cost, income - cost, match.break_even, takings)

    def adjusted(self, by: Adjustments) -> Self:
        match = self.economics
        crowd = self.crowd * (1 + by.crowd) * (1 + by.price) ** self.elasticity
        return replace(
            self,
            economics=replace(
                match,
                ticket=match.ticket * (1 + by.price),
                spend=match.spend * (1 + by.spend),
                fixed_cost=match.fixed_cost * (1 + by.fixed_cost),
                cost_per_head=match.cost_per_head * (1 + by.cost_per_head),
            ),
            crowd=min(crowd, max(self.limit, self.crowd)),
            other_income=self.other_income * (1 + by.other_income),
            other_costs=self.other_costs * (1 + by.other_costs),
        )

    def sensitivities(self, share: float) -> dict[str, tuple[float, float]]:
        """The change in profit as each factor in turn falls and rises by that share, the greatest first."""

        def effect(factor: str, change: float) -> float:
            moved = self.adjusted(Adjustments(**{factor: change}))
            return moved.profit(moved.crowd) - self.profit(self.crowd)

        effects = {factor: (effect(factor, -share), effect(factor, share)) for factor in Adjustments._fields}
        ranked = sorted(effects, key=lambda factor: -abs(effects[factor][1] - effects[factor][0]))
        return {factor: effects[factor] for factor in ranked if any(effects[factor])}


@dataclass(frozen=True)
class BreakEvenForecast:
    """A model with the uncertainty of its crowd and of its profit."""

    model: BreakEvenModel
    low: float  # of the crowd's 80% range
    high: float
    deviation: float  # of the profit

    @property
    def profit(self) -> float:
        return self.model.profit(self.model.crowd)

    @property
    def chance_of_profit(self) -> float:
        return chance_of_profit(self.profit, self.deviation)

    def adjusted(self, by: Adjustments) -> Self:
        """The range moves with the crowd."""
        model = self.model.adjusted(by)
        moved = model.crowd / self.model.crowd if self.model.crowd else 1
        most = max(model.limit, model.crowd)
        return replace(self, model=model, low=min(self.low * moved, most), high=min(self.high * moved, most))


class SeasonCrowd(NamedTuple):
    matches: int
    average: float
    reach: float  # of the average's 80% range, each way


class YearTotals(NamedTuple):
    """A financial year of the books, actual and forecast."""

    income: float
    costs: float
    deviation: float  # of the result
    has_gate: bool  # whether any line is known to hold the matches' takings


def match_forecast(model: BreakEvenModel, crowd: Interval[float]) -> BreakEvenForecast:
    from_crowd = (model.profit(crowd.high) - model.profit(crowd.low)) / (2 * Z_80)
    deviation = hypot(from_crowd, model.economics.miss)
    return BreakEvenForecast(replace(model, crowd=crowd.expected), crowd.low, crowd.high, deviation)


def season_forecast(match: BreakEvenModel, crowd: SeasonCrowd, year: YearTotals | None) -> BreakEvenForecast:
    """Other income and costs are the year less its matches, so the expected profit is the year's result."""
    model = replace(match, crowd=crowd.average, matches=crowd.matches)
    high = crowd.average + crowd.reach
    if year is None:
        from_crowd = (model.profit(high) - model.profit(crowd.average)) / Z_80
        deviation = hypot(from_crowd, model.economics.miss * crowd.matches**0.5)
    elif year.has_gate or year.income >= model.income(crowd.average):
        deviation = year.deviation
        model = replace(
            model,
            other_income=year.income - model.income(crowd.average),
            other_costs=year.costs - model.cost(crowd.average),
        )
    else:  # these books leave out the matches
        deviation = year.deviation
        model = replace(model, other_income=year.income, other_costs=year.costs)
    return BreakEvenForecast(model, max(0, crowd.average - crowd.reach), high, deviation)


def season_crowd(
    home: pd.DataFrame, draws: np.ndarray, usual: Interval[float], year: int | None
) -> SeasonCrowd:
    """Of the home matches in the twelve months from `year`, or else of a season of usual matches.

    `draws` holds simulated crowds of the matches that are `coming`.
    """
    shared_reach = (usual.high - usual.low) / 4  # half of the doubt about one unlisted match holds for all
    home = home[home.chance.isna()]
    in_year = (month_number(home.date) - (np.inf if year is None else year)).between(0, 11)
    if not in_year.any():
        last_season = int((home.date > home.date.max() - SEASON).sum())
        return SeasonCrowd(last_season or USUAL_HOME_MATCHES, usual.expected, shared_reach)
    listed = home[in_year]
    to_come = draws[:, in_year[home.coming]].sum(axis=1) / len(listed)
    reach = hypot(Z_80 * to_come.std(), listed.assumed.mean() * shared_reach)
    return SeasonCrowd(len(listed), round(listed.crowd.mean()), reach)


def completed_from_books(
    match: MatchEconomics, books: Books, home: pd.DataFrame, unknown: Collection[str]
) -> MatchEconomics:
    """With the `unknown` terms set so that its matches give the books' match-day lines."""

    def rate(kind: str, known: Callable[[Any], Any], at_rate_of_one: Callable[[Any], Any]) -> float:
        amount, crowds = booked_for_matches(books, home, kind)
        units = at_rate_of_one(crowds).sum()
        return max(0, (amount - np.sum(known(crowds))) / units) if units else 0

    if "ticket" in unknown:
        match = replace(match, ticket=rate("gate", match.gate, replace(match, ticket=1).gate))
    if "spend" in unknown:
        match = replace(
            match, spend=rate("match sales", np.zeros_like, lambda crowd: crowd * (1 - match.tax))
        )
    if "fixed_cost" in unknown:
        match = replace(match, fixed_cost=rate("match cost", match.cost, np.ones_like))
    if "cost_per_head" in unknown:
        match = replace(match, cost_per_head=rate("stock", np.zeros_like, lambda crowd: crowd))
    return match
