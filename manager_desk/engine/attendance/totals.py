"""Crowds added up and averaged over a season."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.crowds import CrowdDistribution
from manager_desk.engine.attendance.decomposition import UsualMatch
from manager_desk.engine.attendance.forecast import CrowdForecaster
from manager_desk.engine.interval import QUANTILES_80, Interval

DRAWS = 4000
SEED = 0


class SeasonAverage(NamedTuple):
    season: str
    crowd: float
    matches: int


def summed_crowds(crowds: CrowdDistribution, wanted: np.ndarray | slice = slice(None)) -> Interval[float]:
    """The sum of the `wanted` matches' crowds. Its range allows for their errors being correlated."""
    low, high = np.quantile(crowds.draws(DRAWS, SEED)[:, wanted].sum(axis=1), QUANTILES_80)
    return Interval(float(crowds.mean[wanted].sum()), float(low), float(high))


def unrecorded_crowds(past: pd.DataFrame) -> int:
    """How many of those home matches must have had a usual crowd, and have none on record."""
    is_blank = past[["attendance", "special", "status"]].isna().all(axis=1)
    return int((is_blank & (past.kind != "friendly")).sum())


def season_total(
    past: pd.DataFrame, coming: Interval[float], unlisted: int, usual: UsualMatch, forecaster: CrowdForecaster
) -> Interval[float]:
    """The crowds of the season's `past` home matches, plus the sum of those `coming`.

    The usual crowd is added for each of the `unlisted` matches, and for each of the `unrecorded_crowds`.
    """
    unknown = unlisted + unrecorded_crowds(past)
    usual_crowds = usual.crowds(forecaster)
    recorded = past.attendance.sum()
    total = recorded + coming.expected + unknown * usual_crowds.mean[0]
    # Both parts rise and fall with the same level of interest, so their ranges add.
    unknown_range = unknown * np.fmin(usual.mean_range(unknown), usual_crowds.limit[0])
    low, high = recorded + np.array([coming.low, coming.high]) + unknown_range
    return Interval(float(total), float(min(low, total)), float(max(high, total)))


def season_averages(homes: pd.DataFrame) -> list[SeasonAverage]:
    """Of the league crowds, the latest season first."""
    seasons = (
        homes[(homes.attendance > 0) & (homes.kind == "league")].groupby("season", sort=False).attendance
    )
    return [SeasonAverage(str(season), crowds.mean(), len(crowds)) for season, crowds in seasons][::-1]
