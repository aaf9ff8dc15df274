"""How each method would have done on the club's own matches, knowing only what was known at the time."""

from typing import NamedTuple, get_args

import numpy as np
import pandas as pd

from manager_desk.engine.attendance.alternatives import FEWEST_CROWDS, CrowdMethod, fit_alternative
from manager_desk.engine.attendance.crowds import CROWD_FORECASTS
from manager_desk.engine.attendance.features import MatchFeatures
from manager_desk.engine.attendance.forecast import CrowdForecaster
from manager_desk.engine.attendance.model import fit_crowds
from manager_desk.engine.attendance.paper import PaperSettings
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.models.measures import mean_absolute_error, mean_relative_error
from manager_desk.engine.tables import MATCHES
from manager_desk.errors import NeedsData
from manager_desk.progress import Progress, unwatched

METHODS: tuple[CrowdMethod, ...] = get_args(CrowdMethod)
RULES_OF_THUMB: tuple[CrowdMethod, ...] = ("last five", "last season")
TESTED_CROWDS = 57  # about three seasons
REFIT_EVERY = 6  # crowds. The default is refitted before every match, as it is in use

BACKTEST = Table(
    "backtest",
    (
        Column("method", Kind.CHOICE, choices=METHODS),
        Column("match", Kind.INTEGER),
        MATCHES["attendance"],
        *CROWD_FORECASTS.columns,
    ),
)


def backtest(
    features: MatchFeatures,
    settings: PaperSettings,
    progress: Progress = unwatched,
    count: int = TESTED_CROWDS,
) -> pd.DataFrame:
    """As BACKTEST: each method's forecast of each of the latest crowds, made on its morning."""
    counted = features.counted
    earlier = np.searchsorted(counted.day, counted.day)
    tested = np.flatnonzero(earlier >= FEWEST_CROWDS)[-count:]
    if not len(tested):
        raise NeedsData(
            f"Forecasts can be tested once more than {FEWEST_CROWDS} home crowds are recorded.", "matches"
        )
    rows = []
    fitted_on = 0
    for number, row in enumerate(tested):
        known = earlier[row] - (earlier[row] - FEWEST_CROWDS) % REFIT_EVERY
        if known != fitted_on:
            fitted_on = known
            alternatives = {}
            for method in METHODS[1:]:
                progress(number / len(tested))
                alternatives[method] = fit_alternative(method, counted[:known], settings)
        model = fit_crowds(counted[: earlier[row]])
        match = counted[[row]]
        for method in METHODS:
            crowds = CrowdForecaster(model, alternatives.get(method)).crowds(match)
            rows.append((method, match.match[0], match.crowd[0], *crowds.interval()))
    return pd.DataFrame(rows, columns=BACKTEST.names)


class CrowdErrors(NamedTuple):
    mape: float
    mad: float  # the mean absolute error, in people
    covered: float  # the share of crowds inside their ranges
    upper_quartile: float  # of the absolute errors, in people


def crowd_errors(forecasts: pd.DataFrame) -> CrowdErrors:
    """Of rows of CROWD_FORECASTS, each with its `attendance`."""
    return CrowdErrors(
        mean_relative_error(forecasts.attendance, forecasts.forecast),
        mean_absolute_error(forecasts.attendance, forecasts.forecast),
        forecasts.attendance.between(forecasts.low, forecasts.high).mean(),
        float((forecasts.forecast - forecasts.attendance).abs().quantile(0.75)),
    )


def errors_by_method(backtested: pd.DataFrame) -> dict[CrowdMethod, CrowdErrors]:
    """From rows of BACKTEST, the most accurate method first."""
    errors = {method: crowd_errors(backtested[backtested.method == method]) for method in METHODS}
    return dict(sorted(errors.items(), key=lambda item: item[1].mape))


def own_figure_wins(forecasts: pd.DataFrame) -> tuple[int, int]:
    """How often the manager's `own` figure was closer than the forecast, and how often there was one."""
    given = forecasts.dropna(subset="own")
    closer = (given.own - given.attendance).abs() < (given.forecast - given.attendance).abs()
    return int(closer.sum()), len(given)
