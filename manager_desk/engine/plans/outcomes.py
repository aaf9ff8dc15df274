"""The figures by which plans are compared."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.finance.cash import CashFlow, CashOutlook, lowest_point, outlook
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
    balances: pd.DataFrame  # an Interval's fields by month number, to the end of next year
    lowest_cash: Interval[float] | None  # from now until then; None while the balance is unknown
    lowest_month: int | None  # None for now

    @property
    def chance_below_zero(self) -> float | None:
        return self.outlook.chance_below_zero

    @property
    def chance_past_limit(self) -> float | None:
        return self.outlook.chance_past_limit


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
    times = np.r_[flow.times[0], ends]
    path = flow.interval(times)
    lowest = lowest_month = None
    if flow.balance is not None:
        lowest = lowest_point(path.expected, flow.draws(times, flow.projection.crowds, seed))
        place = int(path.expected.argmin())
        lowest_month = int(times[place]) - 1 if place else None
    return MoneyOutcome(
        tuple(Interval(*figures) for figures in np.round(results, 2).T.tolist()),
        outlook(flow, overdraft_limit, seed),
        pd.DataFrame(path._asdict()).iloc[1:].set_axis(ends - 1),
        lowest,
        lowest_month,
    )
