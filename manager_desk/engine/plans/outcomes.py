"""The figures by which plans are compared."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.finance.cash import CashFlow, CashOutlook, outlook
from manager_desk.engine.finance.projection import Projection
from manager_desk.engine.interval import Interval
from manager_desk.engine.outlook.finish import Finish


@dataclass(frozen=True)
class LeagueOutcome:
    """Of this season. A chance is None where the league has no such place, or the rivals are unknown."""

    points: Interval[float]
    mean_points: float
    title: float | None
    promotion: float | None
    relegation: float | None


@dataclass(frozen=True)
class MoneyOutcome:
    results: tuple[Interval[float], ...]  # of this financial year and the next
    outlook: CashOutlook  # for twelve months
    balances: (
        pd.DataFrame
    )  # an Interval's fields by month number, to the end of next year; see CashOutlook.months

    @property
    def lowest_month(self) -> int | None:
        """None for now."""
        return (
            int(self.balances.index.to_numpy()[self.balances.expected.argmin()])
            if self._is_lowest_later
            else self.outlook.lowest_month
        )

    @property
    def lowest_cash(self) -> Interval[float] | None:
        """None while the balance is unknown."""
        if self._is_lowest_later:
            return Interval(*self.balances.iloc[self.balances.expected.argmin()])
        return self.outlook.lowest

    @property
    def chance_below_zero(self) -> float | None:
        return self.outlook.chance_below_zero

    @property
    def chance_past_limit(self) -> float | None:
        return self.outlook.chance_past_limit

    @property
    def _is_lowest_later(self) -> bool:
        """Than the outlook reaches."""
        return self.outlook.lowest is not None and self.balances.expected.min() < self.outlook.lowest.expected


def league_outcome(finish: Finish, *, knows_chances: bool) -> LeagueOutcome:
    chances = finish.zone_chances.loc[finish.club].to_dict() if knows_chances else {}
    zones = map(chances.get, ("title", "promotion", "relegation"))
    return LeagueOutcome(finish.points, float(finish.clubs.points_mean[finish.club]), *zones)


def money_outcome(
    projection: Projection, flow: CashFlow, year: int, overdraft_limit: float, seed: int
) -> MoneyOutcome:
    """`year` is the first month of the financial year under way."""
    years = year + np.array([0, 12])
    results = projection.interval(projection.weights("result"), projection.spans(years, years + 12))
    ends = np.arange(int(flow.times[1]), max(int(flow.times[1]), year + 24) + 1)
    return MoneyOutcome(
        tuple(Interval(*figures) for figures in np.round(results, 2).T.tolist()),
        outlook(flow, overdraft_limit, seed),
        pd.DataFrame(flow.interval(ends)._asdict(), ends - 1),
    )
