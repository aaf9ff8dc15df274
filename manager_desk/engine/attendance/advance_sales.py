"""What the tickets sold so far add to a forecast, learnt from the club's own earlier matches."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.crowds import CrowdDistribution
from manager_desk.engine.attendance.model import Demand
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.tables import LARGEST_CROWD

FEWEST_MATCHES = 6
CLEAR_WIN = 0.85  # of the error without sales. Among a few matches, a smaller gain is often luck
STEEPEST_SLOPE = 1.25  # twice the sales are hardly ever more than twice the crowd
SMALLEST_NARROWING = 0.2  # some who have tickets stay away, and some walk up

SALES_COUNTS = Table(
    "sales counts",
    (
        Column("match_id", Kind.INTEGER),
        Column("days_before", Kind.INTEGER),
        Column(
            "sold", Kind.INTEGER, "Sold so far", "All the tickets sold by then", low=0, high=LARGEST_CROWD
        ),
    ),
)


class PastCrowd(NamedTuple):
    """Both in logs."""

    forecast: float
    crowd: float


class SalesUpdate(NamedTuple):
    sold: float
    matches: int  # earlier ones, counted about as long before the day
    is_used: bool = False
    shift: float = 0.0  # of the log of the demand
    narrowing: float = 1.0  # the factor on its deviation


def sales_update(
    counts: pd.DataFrame, match_id: int, log_forecast: float, past: Mapping[int, PastCrowd]
) -> SalesUpdate:
    """From the match's latest row of SALES_COUNTS.

    log(crowd ÷ forecast) = a + b × log(sold ÷ forecast) is fitted to the `past` matches' sales at the same
    stage. It is used only if its leave-one-out errors clearly beat those of the forecast, with or without a.
    """
    own = counts[counts.match_id == match_id]
    days_before, sold = own[["days_before", "sold"]].to_numpy(float)[own.days_before.argmin()]
    earlier = np.array(
        [(_sold_by(counts[counts.match_id == match], days_before), *past[match]) for match in past]
    ).reshape(-1, 3)
    sales, forecasts, crowds = earlier[earlier[:, 0] > 0].T
    count = len(sales)
    if count < FEWEST_MATCHES or not sold:
        return SalesUpdate(sold, count)
    x = np.log(sales) - forecasts
    y = crowds - forecasts
    others = ~np.eye(count, dtype=bool)
    misses = y - [_predict(x[rest], y[rest], each) for rest, each in zip(others, x, strict=True)]
    misses_of_mean = y - others @ y / (count - 1)
    if np.abs(misses).mean() >= CLEAR_WIN * min(np.abs(y).mean(), np.abs(misses_of_mean).mean()):
        return SalesUpdate(sold, count)
    here = np.log(sold) - log_forecast
    leverage = (here - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)  # sales unlike any before say less
    narrowing = np.sqrt(misses @ misses / (y @ y) * count / (count - 2) * (1 + leverage))
    return SalesUpdate(
        sold, count, True, _predict(x, y, here), float(np.clip(narrowing, SMALLEST_NARROWING, 1))
    )


def with_sales(crowds: CrowdDistribution, updates: Mapping[int, SalesUpdate]) -> CrowdDistribution:
    """`updates` are by position among the crowds."""
    mean, covariance, mape_shift = crowds.demand
    shifts = np.zeros(len(mean))
    factors = np.ones(len(mean))
    for position, update in updates.items():
        shifts[position] = update.shift
        factors[position] = update.narrowing
    demand = Demand(mean + shifts, covariance * np.outer(factors, factors), mape_shift * factors**2)
    return replace(crowds, demand=demand)


def _sold_by(counts: pd.DataFrame, days_before: float) -> float:
    """One match's sales at that stage: between two counts, or from one close to it. Otherwise 0."""
    days, sold = counts.sort_values("days_before")[["days_before", "sold"]].to_numpy(float).T
    leeway = 1 + days_before / 4
    if not len(days) or not days[0] - leeway <= days_before <= days[-1] + leeway:
        return 0
    return float(np.interp(days_before, days, sold))


def _predict(x: np.ndarray, y: np.ndarray, at: float) -> float:
    apart = x - x.mean()
    slope = np.clip(apart @ y / max(apart @ apart, 1e-12), 0, STEEPEST_SLOPE)
    return float(y.mean() + slope * (at - x.mean()))
