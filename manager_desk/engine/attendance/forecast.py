"""The forecast of a club's coming home crowds."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.alternatives import (
    FEWEST_CROWDS,
    AlternativeModel,
    CrowdMethod,
    fit_alternative,
)
from manager_desk.engine.attendance.crowds import CrowdDistribution, ground_limits
from manager_desk.engine.attendance.features import MatchFeatures, home_matches, match_features
from manager_desk.engine.attendance.model import CrowdModel, fit_crowds
from manager_desk.engine.attendance.paper import PaperSettings
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.errors import NeedsData


@dataclass(frozen=True)
class CrowdForecaster:
    """A fitted method. The default model is always there, to explain and to set the limits."""

    model: CrowdModel
    alternative: AlternativeModel | None = None
    fixed_limit: float | None = None

    def crowds(self, coming: MatchFeatures) -> CrowdDistribution:
        demand = (self.alternative or self.model).demand(coming)
        return CrowdDistribution(demand, ground_limits(self.model, coming, self.fixed_limit))


def fit_forecaster(
    features: MatchFeatures,
    *,
    method: CrowdMethod = "default",
    settings: PaperSettings | None = None,
    typical: float | None = None,
    limit: float | None = None,
) -> CrowdForecaster:
    """The default stands in for any other method until there are enough crowds for it."""
    model = fit_crowds(features, typical)
    if method == "default" or len(model.past) < FEWEST_CROWDS:
        return CrowdForecaster(model, None, limit)
    return CrowdForecaster(model, fit_alternative(method, features, settings or PaperSettings()), limit)


def known_before(features: MatchFeatures, match: int) -> MatchFeatures:
    """Without the crowds of that match's day or later. A forecaster fitted to these has no hindsight."""
    day = features.among([match]).day[0]
    return replace(features, crowd=np.where(features.day < day, features.crowd, np.nan))


def forecast_attendance(
    matches: pd.DataFrame,
    club: str,
    *,
    grounds: pd.DataFrame | None = None,
    country: str | None = None,
    method: CrowdMethod = "default",
    typical: float | None = None,
    limit: float | None = None,
) -> pd.DataFrame:
    """The date, away, forecast, low and high (80% range) of each home match after the last recorded crowd.

    `typical` is the crowd to start from where none is recorded, and `limit` fixes what the ground holds.
    """
    tidy = tidy_matches(matches.reset_index(drop=True))
    homes = home_matches(tidy, club)
    if homes.empty:
        raise NeedsData(f"None of the matches is a home match of {club}.", "matches")
    features = match_features(tidy, club, grounds, country)
    later = ~(homes.date <= homes.date[homes.attendance.notna()].max()).to_numpy()
    crowds = fit_forecaster(features, method=method, typical=typical, limit=limit).crowds(features[later])
    coming = homes.loc[later, ["date", "away"]].reset_index(drop=True)
    return coming.join(crowds.frame(coming.index))
