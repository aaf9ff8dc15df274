"""The methods other than the default: the paper's two, boosted trees and the rules of thumb."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.attendance.model import TRAINING_CROWDS, Demand
from manager_desk.engine.attendance.paper import PaperSettings, fit_anfis, fit_network
from manager_desk.engine.interval import Z_80
from manager_desk.engine.models.boosting import Boosting, fit_trees

CrowdMethod = Literal["default", "network", "anfis", "lightgbm", "last five", "last season"]
Predictor = Callable[[MatchFeatures], np.ndarray]

FEWEST_CROWDS = 10  # below this, nothing is left to learn from once some are held out
HELD_OUT = 0.2  # the latest share of the crowds, on which a method's range is measured
ERROR_CORRELATION = 0.25  # the correlation of two matches' errors: about the default's, a season ahead


@dataclass(frozen=True)
class AlternativeModel:
    predict: Predictor
    lowest: float  # no forecast is smaller
    deviation: float  # of its errors in logs

    def demand(self, coming: MatchFeatures) -> Demand:
        correlation = ERROR_CORRELATION + (1 - ERROR_CORRELATION) * np.eye(len(coming))
        return Demand(np.log(np.fmax(self.predict(coming), self.lowest)), self.deviation**2 * correlation)


def fit_alternative(
    method: CrowdMethod, features: MatchFeatures, settings: PaperSettings
) -> AlternativeModel:
    """Needs FEWEST_CROWDS. Its range is the one that held 80% of the held-out crowds."""
    past = features.counted[-TRAINING_CROWDS:]
    fit = _FITS[method]
    split = len(past) - max(4, round(HELD_OUT * len(past)))
    lowest = past.crowd.min() / 2  # the paper's models can answer with less than nobody
    residuals = np.log(np.fmax(fit(past[:split], settings)(past[split:]), lowest) / past.crowd[split:])
    deviation = np.quantile(np.abs(residuals), 0.8, method="weibull") / Z_80
    return AlternativeModel(fit(past, settings), lowest, max(deviation, 1e-3))


def _fit_boosted(past: MatchFeatures, _: PaperSettings) -> Predictor:
    """Trees on the log of the crowd against a recent level, since they cannot follow a trend themselves."""

    def level(matches: MatchFeatures) -> np.ndarray:
        return np.log(np.nan_to_num(matches.last_five * matches.last_season, nan=past.crowd[0] ** 2)) / 2

    def inputs(m: MatchFeatures) -> np.ndarray:
        day = (
            m.weekday,
            m.hour,
            m.holiday,
            m.progress,
            m.opener,
            m.finale,
            m.cup + 2 * m.friendly - m.play_off,
        )
        sides = (
            m.own_form,
            m.run,
            m.opponent_form,
            m.opponent_standing,
            m.opponent_size,
            m.visitor_lift,
            m.km,
        )
        return np.column_stack([*day, *sides, np.log(m.last_five / m.last_season)])

    settings = Boosting(num_leaves=4, min_data_in_leaf=6, learning_rate=0.05)
    trees = fit_trees(inputs(past), np.log(past.crowd) - level(past), settings)
    return lambda coming: np.exp(level(coming) + trees.predict(inputs(coming)))


_FITS: dict[CrowdMethod, Callable[[MatchFeatures, PaperSettings], Predictor]] = {
    "network": fit_network,
    "anfis": fit_anfis,
    "lightgbm": _fit_boosted,
    "last five": lambda *_: lambda coming: coming.last_five,
    "last season": lambda *_: lambda coming: coming.last_season,
}
