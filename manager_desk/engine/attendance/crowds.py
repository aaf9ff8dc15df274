"""From demand to people through the gate: the ground's limit, ranges, and errors that move together."""

from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.attendance.model import CrowdModel, Demand
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.interval import QUANTILES_80, Interval
from manager_desk.engine.tables import LARGEST_CROWD

SOLD_OUT = 0.97  # of the limit: a full ground still has gaps between the two sets of fans
FINEST_SHARE = 10  # rounding is to a power of ten that is at most this part of a standard deviation

CROWD_FORECASTS = Table(
    "crowd forecasts",
    (
        Column("forecast", Kind.INTEGER),
        Column("low", Kind.INTEGER, help="One crowd in ten should be smaller"),
        Column("high", Kind.INTEGER, help="One crowd in ten should be larger"),
    ),
)


@dataclass(frozen=True)
class CrowdDistribution:
    """Coming crowds: min(demand, limit), with log demand normal. The limit is blank where it is unknown."""

    demand: Demand
    limit: np.ndarray
    own: np.ndarray | float = np.nan  # the user's figures
    added: np.ndarray | float = 0.0  # whole people whom the demand does not know of

    @cached_property
    def forecast(self) -> np.ndarray:
        best = self._rounded(self.demand.mean - self.demand.mape_shift)
        return np.where(np.isnan(self.own), best, self.own)

    @cached_property
    def mean(self) -> np.ndarray:
        """E min(demand, limit), for sums: forecasts are shifted down, so they add up to too little."""
        centre = self.demand.mean
        deviation = self.deviation
        limit = np.fmin(self.limit, LARGEST_CROWD)
        room = (np.log(np.maximum(limit, 1)) - centre) / deviation
        short_of_it = np.exp(centre + deviation**2 / 2) * _normal_cdf(room - deviation)
        mean = (short_of_it + limit * _normal_cdf(-room) + self.added).clip(0, limit).round()
        return np.where(np.isnan(self.own), mean, self.own)

    @property
    def low(self) -> np.ndarray:
        return self.at_most(QUANTILES_80[0])

    @property
    def high(self) -> np.ndarray:
        return self.at_most(QUANTILES_80[1])

    @cached_property
    def deviation(self) -> np.ndarray:
        return np.sqrt(self.demand.covariance.diagonal())

    def at_most(self, chance: float) -> np.ndarray:
        """The crowd that has this chance of not being exceeded."""
        return self._rounded(self.demand.mean + NormalDist().inv_cdf(chance) * self.deviation)

    def sell_out_chance(self) -> np.ndarray:
        needed = np.maximum(SOLD_OUT * self.limit - self.added, SOLD_OUT)
        margin = (self.demand.mean - np.log(needed)) / self.deviation
        return _normal_cdf(margin) * (self.limit != 0)

    def frame(self, index: pd.Index) -> pd.DataFrame:
        """As CROWD_FORECASTS."""
        return pd.DataFrame({"forecast": self.forecast, "low": self.low, "high": self.high}, index)

    def interval(self, position: int = 0) -> Interval[float]:
        return Interval(float(self.forecast[position]), float(self.low[position]), float(self.high[position]))

    @property
    def share_of_limit(self) -> np.ndarray:
        return self.forecast / np.maximum(self.limit, 1)

    def overridden(self, figures: np.ndarray) -> "CrowdDistribution":
        """With the user's figure where there is one. Its range moves with it."""
        mean = np.where(np.isnan(figures), self.demand.mean, np.log(np.maximum(figures, 1)))
        limit = np.where((figures > self.limit) | (figures == 0), figures, self.limit)
        return CrowdDistribution(
            self.demand._replace(mean=mean), limit, figures, self.added * np.isnan(figures)
        )

    def with_added(self, people: np.ndarray) -> "CrowdDistribution":
        return replace(self, added=people.round())

    def draws(self, count: int, seed: int, shifts: np.ndarray | float = 0.0) -> np.ndarray:
        """Possible crowds, count × matches. `shifts` are added to the logs of the demand."""
        variances, directions = np.linalg.eigh(self.demand.covariance)
        root = directions * np.sqrt(np.maximum(variances, 0)) @ directions.T
        chance = np.random.default_rng(seed).standard_normal((count, len(root)))
        return self._admitted(self.demand.mean + shifts + chance @ root)

    def _rounded(self, logs: np.ndarray) -> np.ndarray:
        """The crowds for these log demands, rounded to their precision."""
        precision = self._admitted(self.demand.mean) * self.deviation / FINEST_SHARE
        return self._admitted(logs, 10 ** np.floor(np.log10(np.maximum(precision, 1))))

    def _admitted(self, logs: np.ndarray, step: np.ndarray | int = 1) -> np.ndarray:
        demand = np.exp(np.minimum(logs, np.log(LARGEST_CROWD)))
        return np.fmin(((demand / step).round() * step + self.added).clip(0, LARGEST_CROWD), self.limit)


def _normal_cdf(deviations: np.ndarray) -> np.ndarray:
    return np.array([NormalDist().cdf(z) for z in deviations])


def ground_limits(model: CrowdModel, coming: MatchFeatures, fixed: float | None = None) -> np.ndarray:
    """The larger of each ground's capacity and its recent crowds, unless the user has fixed the limit.

    Crowds from before the capacity was cut do not count, and nor do those that look like typing errors.
    """
    past = model.recent
    same_ground = (coming.venue[:, None] == past.venue) & ~(past.capacity > coming.capacity[:, None])
    limit = np.maximum(coming.capacity, (same_ground * past.crowd).max(axis=1, initial=0))
    limit = np.full(len(coming), float(fixed)) if fixed else limit
    limit = np.where(coming.restricted, np.fmin(coming.capacity, limit), limit)
    return np.where(coming.closed, 0, limit)
