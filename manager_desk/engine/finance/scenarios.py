"""What a scenario adds to, or takes from, a projection."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from manager_desk.engine.finance.books import end_of_day, month_number
from manager_desk.engine.finance.cash import CashFlow, chance_below
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.finance.projection import LineModel, Projection

DEEPEST_CUT = 0.1  # of prices; free entry would otherwise draw an endless crowd


class Effect(NamedTuple):
    """On both result and cash. Times are counted in months."""

    changes: np.ndarray  # by period, were the scenario in force throughout
    start: float
    lump: float  # paid at one time
    paid: float

    def between(self, projection: Projection, starts: ArrayLike, ends: ArrayLike) -> np.ndarray:
        in_force = projection.spans(np.maximum(starts, self.start), np.maximum(ends, self.start))
        is_paid = np.less_equal(starts, self.paid) & np.less(self.paid, ends)
        return self.changes @ in_force + self.lump * is_paid


class ScenarioOutcomes(NamedTuple):
    """By scenario; the first is the forecast as it stands."""

    summary: pd.DataFrame  # this_year, next_year and difference; with a balance, lowest and chance
    paths: pd.DataFrame  # the balance at the end of each month, by month number, to the end of next year


def compare_scenarios(
    projection: Projection, flow: CashFlow, effects: dict[Hashable, Effect], year: int, seed: int
) -> ScenarioOutcomes:
    """The lowest balance and the chance of going below zero are of the whole path."""
    years = year + np.array([0, 12])
    ends = np.arange(int(flow.times[1]), max(int(flow.times[-1]), year + 24) + 1)
    times = np.r_[flow.times[0], ends]
    gains = np.array([effect.between(projection, years, years + 12) for effect in effects.values()])
    shifts = np.array([effect.between(projection, flow.since, times) for effect in effects.values()])
    results = projection.expected(projection.weights("result"), projection.spans(years, years + 12)) + gains
    paths = (flow.expected(times) + shifts).round(2)
    summary = pd.DataFrame(results, list(effects), ["this_year", "next_year"])
    summary = summary.assign(difference=gains.sum(axis=1)).round(2)
    if flow.balance is not None:
        draws = flow.draws(times, flow.projection.crowds, seed)
        summary["lowest"] = paths.min(axis=1)
        summary["chance"] = np.array([chance_below(flow, draws + shift, 0) for shift in shifts], float)
    return ScenarioOutcomes(summary, pd.DataFrame(paths[:, 1:], summary.index, ends - 1))


def scenario_effect(
    projection: Projection,
    scenario: pd.Series,
    today: pd.Timestamp,
    economics: MatchEconomics,
    crowd: float,
    limit: float,
    response: float,
) -> Effect:
    """`crowd` is the usual one, and `response` its elasticity to price.

    Crowds stop at the ground's limit. Cash-only and non-cash lines do not move, nor does what is booked.
    With no date, the changes start this month and the sums are paid tomorrow.
    """
    books = projection.books
    rise = scenario.drop(["name", "since"]).astype(float).fillna(0)
    price = 1 + rise.prices
    turnout = (1 + rise.crowd) * max(price, DEEPEST_CUT) ** response
    turnout = min(turnout, max(1, limit / crowd)) if crowd else turnout

    def grown(before: float, after: float, otherwise: float) -> float:
        return after / before if before else otherwise

    gate = economics.gate(crowd * turnout) * price
    factors = {
        "gate": grown(economics.gate(crowd), gate, turnout * price),
        "match cost": grown(economics.cost(crowd), economics.cost(crowd * turnout, gate), 1),
        "match sales": turnout,
        "stock": turnout,
        "season tickets": price,
        "sponsorship": 1 + rise.sponsorship,
        "wages": 1 + rise.wages,
        "non-cash": 1,
    }
    others = np.where(books.lines.side == "income", 1 + rise.other_income, 1 + rise.other_costs)
    factor = books.lines.kind.map(factors).to_numpy(float)
    factor = np.where(np.isnan(factor), others, factor)
    # A line that follows the matches does so only in part: a bar's weekday trade is the same at any crowd.
    by_measure = {"gate": factors["gate"], "cost": factors["match cost"], "crowd": turnout, "matches": 1}
    with_matches = factor.copy()
    with_matches[projection.drivers.index.to_numpy(int)] = projection.drivers.measure.map(by_measure)
    between_matches = np.where(projection.models == LineModel.MATCHES, others, factor)
    rest = projection.amounts - projection.one_offs - projection.from_matches
    signs = projection.weights("result")
    changes = (signs * (with_matches - 1)) @ projection.from_matches + (signs * (between_matches - 1)) @ rest
    lump = rise.one_off + rise.cup_ties * economics.in_a_cup_tie().profit(crowd * turnout)
    is_dated = pd.notna(scenario.since)
    start = month_number(scenario.since if is_dated else today)
    paid = end_of_day(scenario.since - pd.Timedelta(days=1) if is_dated else today)
    open_from = books.month_of(books.closed)
    return Effect(changes, max(start, open_from), lump, max(paid, open_from))
