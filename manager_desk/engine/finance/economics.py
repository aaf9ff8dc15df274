"""What one home match brings in and costs at any crowd, and the crowd at which the two are equal."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from manager_desk.engine.tables import MATCHES
from manager_desk.errors import NeedsData

RECENT_MATCHES = 40  # about two seasons
HALF_LIFE = 10  # in matches, of the weight given to each
FEWEST_FOR_A_SLOPE = 4  # with fewer matches, every cost is taken to be fixed
FEWEST_FOR_HOLDERS = 10  # matches from whose takings the season tickets can be told
STEADIER = 0.6  # season tickets must cut the change in takings a payer from match to match to this share


@dataclass(frozen=True)
class MatchEconomics:
    """gate = (1 − tax) × ticket × (crowd − season tickets);  income = gate + (1 − tax) × spend × crowd;

    cost = fixed cost + cost per head × crowd + gate share × gate. Crowds may be arrays.
    """

    ticket: float = 0
    season_tickets: float = 0
    spend: float = 0
    tax: float = 0
    fixed_cost: float = 0
    cost_per_head: float = 0
    gate_share: float = 0
    cup_gate_share: float | None = None
    miss: float = 0  # the standard deviation of a match's profit once its crowd is known

    def gate(self, attendance: Any) -> Any:
        return (1 - self.tax) * self.ticket * np.maximum(attendance - self.season_tickets, 0)

    def income(self, attendance: Any) -> Any:
        return self.gate(attendance) + (1 - self.tax) * self.spend * attendance

    def cost(self, attendance: Any, revenue: Any = None) -> Any:
        """Give `revenue` where the gate is known."""
        gate = self.gate(attendance) if revenue is None else revenue
        return self.fixed_cost + self.cost_per_head * attendance + self.gate_share * gate

    def profit(self, attendance: Any) -> Any:
        return self.income(attendance) - self.cost(attendance)

    @property
    def has_costs(self) -> bool:
        return bool(self.fixed_cost or self.cost_per_head or self.gate_share * self.ticket)

    @property
    def break_even(self) -> float | None:
        return self.crowd_covering(0)

    def crowd_covering(self, overhead: float) -> float | None:
        """The crowd from which the profit is at least `overhead`, or None if no larger crowd gets there."""
        holders = self.season_tickets
        nobody, all_holders, one_more = self.profit(np.array([0, holders, holders + 1])) - overhead
        gain = one_more - all_holders
        if all_holders < 0:
            return float(holders - all_holders / gain) if gain > 1e-9 else None
        if gain < 0:
            return None
        return float(holders * nobody / (nobody - all_holders)) if nobody < 0 else 0.0

    def in_a_cup_tie(self) -> "MatchEconomics":
        """Everyone pays, and the gate is shared on the cup's terms."""
        share = self.gate_share if self.cup_gate_share is None else self.cup_gate_share
        return replace(self, season_tickets=0, gate_share=share)


def fit_match_economics(matches: pd.DataFrame, club: str) -> MatchEconomics:
    """From the club's recent home matches that have a crowd, takings and costs."""
    statements = match_statements(matches, club)
    if statements.expenses.isna().all():
        raise NeedsData("Enter the crowd, takings and costs of at least one home match.", "matches")
    return fit_statements(statements)


def match_statements(matches: pd.DataFrame, club: str) -> pd.DataFrame:
    """The recent home matches with a crowd and takings; only the league's, if there are enough of those."""
    home = MATCHES.only("date", "attendance", "paying", "revenue", "expenses", "kind", "special", "home")
    rows = home.conform(matches)
    rows = rows[(rows.home == club) & (rows.attendance > 0) & (rows.revenue > 0) & rows.special.isna()]
    league = rows[rows.kind.fillna("league") == "league"]
    rows = league if len(league) >= FEWEST_FOR_A_SLOPE else rows
    return rows.sort_values(home.names[:5]).tail(RECENT_MATCHES)


def fit_statements(statements: pd.DataFrame, price_level: Any = 1.0) -> MatchEconomics:
    """The median takings a head and the costs by least absolute error, recent matches counting more.

    `price_level` is each match's ticket prices against today's. With no costs given, they come out as zero.
    """
    if statements.empty:
        return MatchEconomics()
    crowd, paying, takings, costs = statements[["attendance", "paying", "revenue", "expenses"]].to_numpy().T
    weights = 0.5 ** (np.arange(len(crowd))[::-1] / HALF_LIFE)
    counted = (paying > 0) & (paying <= crowd)
    if counted.any():
        holders = _median((crowd - paying)[counted], weights[counted])
    else:
        holders = _implied_holders(crowd, takings / price_level)
    ticket = _median(takings / price_level / np.maximum(crowd - holders, 1), weights)
    known = ~np.isnan(costs)
    fixed, per_head, share = _cost_rates(crowd[known], takings[known], costs[known], weights[known])
    fitted = MatchEconomics(ticket, holders, fixed_cost=fixed, cost_per_head=per_head, gate_share=share)
    misses = takings / price_level - np.nan_to_num(costs) - fitted.profit(crowd)
    return replace(fitted, miss=1.4826 * _median(np.abs(misses), weights))  # as for a normal distribution


def _implied_holders(crowd: np.ndarray, takings: np.ndarray) -> float:
    """The number h who pay nothing at the gate, such that takings / (crowd − h) is steadiest.

    Each match is compared with the one before, so that a change of prices counts only once.
    Zero unless the evidence is clear.
    """
    if len(crowd) < FEWEST_FOR_HOLDERS:
        return 0.0
    candidates = np.unique(np.floor(np.linspace(0, 0.9 * crowd.min(), 200)))
    unsteadiness = np.abs(np.diff(np.log(takings / (crowd - candidates[:, None])))).mean(axis=1)
    is_clear = unsteadiness.min() < STEADIER * unsteadiness[0]
    return float(candidates[unsteadiness.argmin()]) if is_clear else 0.0


def _median(values: np.ndarray, weights: np.ndarray) -> float:
    return float(np.quantile(values, 0.5, weights=weights, method="inverted_cdf"))


def _cost_rates(
    crowd: np.ndarray, takings: np.ndarray, costs: np.ndarray, weights: np.ndarray
) -> list[float]:
    """Minimise Σ w |cost − fixed − per head × crowd − share × takings| with no rate below zero."""
    if len(costs) < FEWEST_FOR_A_SLOPE or np.ptp(costs) == 0:
        return [_median(costs, weights) if len(costs) else 0.0, 0.0, 0.0]
    from scipy.optimize import linprog  # slow to import

    drivers = np.column_stack([np.ones_like(crowd), crowd, takings])
    units = costs.mean() / drivers.mean(axis=0)
    slack = np.eye(len(costs))
    solved = linprog(
        np.r_[0, 1e-7, 2e-7, weights, weights],  # of equally good fits, the one with most of the cost fixed
        A_eq=np.hstack([drivers / drivers.mean(axis=0), slack, -slack]),
        b_eq=costs / costs.mean(),
    )
    return (solved.x[:3].clip(0) * units).tolist()
