"""A run of home matches with the rest of the club's money around them, as a function of the average crowd."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Any, NamedTuple

from manager_desk.engine.finance.economics import MatchEconomics


class Nudges(NamedTuple):
    """Changes to try, each as a share of the figure that it moves."""

    crowd: float = 0
    price: float = 0
    spend: float = 0
    fixed_cost: float = 0
    cost_per_head: float = 0
    other_income: float = 0
    other_costs: float = 0


@dataclass(frozen=True)
class Venture:
    """A season, or with the defaults a single match."""

    economics: MatchEconomics
    crowd: float  # the average that is expected
    limit: float  # of the ground
    response: float  # the elasticity of the crowd to price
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
        """In whole people."""
        crowd = self.economics.crowd_covering((self.other_costs - self.other_income) / self.matches)
        return None if crowd is None else ceil(round(crowd, 6))

    def nudged(self, by: Nudges) -> "Venture":
        match, crowd = self.economics, self.crowd * (1 + by.crowd) * (1 + by.price) ** self.response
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

    def swings(self, share: float) -> dict[str, tuple[float, float]]:
        """The change in profit as each factor in turn falls and rises by that share, the greatest first."""

        def effect(factor: str, change: float) -> float:
            moved = self.nudged(Nudges(**{factor: change}))
            return moved.profit(moved.crowd) - self.profit(self.crowd)

        swings = {factor: (effect(factor, -share), effect(factor, share)) for factor in Nudges._fields}
        ranked = sorted(swings, key=lambda factor: -abs(swings[factor][1] - swings[factor][0]))
        return {factor: swings[factor] for factor in ranked if any(swings[factor])}
