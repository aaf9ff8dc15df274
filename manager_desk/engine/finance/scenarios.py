"""What a scenario adds to, or takes from, a projection."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from manager_desk.engine.finance.books import end_of_day, month_number
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.finance.projection import Projection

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
        "season tickets": price,
        "sponsorship": 1 + rise.sponsorship,
        "wages": 1 + rise.wages,
        "non-cash": 1,
    }
    others = np.where(books.lines.side == "income", 1 + rise.other_income, 1 + rise.other_costs)
    factor = books.lines.kind.map(factors).to_numpy(float)
    changes = projection.weights("result") * (np.where(np.isnan(factor), others, factor) - 1)
    lump = rise.one_off + rise.cup_ties * economics.in_a_cup_tie().profit(crowd * turnout)
    start, paid = month_number(today), end_of_day(today)
    if pd.notna(scenario.since):
        start, paid = month_number(scenario.since), end_of_day(scenario.since - pd.Timedelta(days=1))
    open_from = books.month_of(books.closed)
    return Effect(changes @ projection.amounts, max(start, open_from), lump, max(paid, open_from))
