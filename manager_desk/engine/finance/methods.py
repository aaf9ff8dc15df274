"""Each forecasting method's answer for the periods after a history, and how each did in the past."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from manager_desk.engine.finance.learners import (
    STANDARD_BOOSTING,
    boosting_forecast,
    network_forecast,
    training_set,
)
from manager_desk.engine.finance.series import Prepared, filled, prepare
from manager_desk.engine.models.boosting import Boosting
from manager_desk.engine.models.smoothing import exponential_smoothing, theta
from manager_desk.progress import Progress, unwatched

Method = Literal["blend", "ensemble", "lightgbm", "network", "ets", "theta", "last year"]
METHODS: tuple[Method, ...] = get_args(Method)
YEARS_KEPT = {12: 6, 4: 10, 1: 15}  # by periods in a year: older books no longer describe the club
FIXED_WITHIN = 0.2  # a larger step in the last year may be seasonal
INFLATION = 0.02  # a year. The five methods damp or ignore growth, so their median runs low on steady lines.
BACKTESTS = 3
SHORTEST_BACKTEST = 3  # periods of books behind the earliest, where there are enough


@dataclass(frozen=True)
class Backtest:
    """Forecasts made at earlier dates from the books of the time. Arrays are lines × forecasts."""

    ahead: np.ndarray  # how many periods each forecast looked
    actual: np.ndarray
    forecasts: dict[Method, np.ndarray]
    periods: np.ndarray  # which period each was of

    @classmethod
    def of(cls, history: np.ndarray, origins: list[int], runs: dict[Method, list[np.ndarray]]) -> "Backtest":
        """`runs` has each method's forecasts from each origin to the end of the history."""
        count = history.shape[1]
        periods = np.array([period for origin in origins for period in range(origin, count)], int)
        ahead = periods + 1 - np.repeat(origins, [count - origin for origin in origins])
        forecasts = {method: np.hstack([history[:, :0], *runs.get(method, [])]) for method in METHODS}
        return cls(ahead, history[:, periods], forecasts, periods)


def every_method(
    history: np.ndarray, season: int, horizon: int, boosting: Boosting = STANDARD_BOOSTING
) -> dict[Method, np.ndarray]:
    """Lines × horizon for each method, blank for a line with no history.

    The ensemble is the mean of LightGBM and the network, and the blend the median of the five others.
    Yearly accounts are too short for any of them to beat last year's figures, so their blend grows those.
    """
    answers = np.full((len(METHODS), len(history), horizon), np.nan)
    has_history, prepared = prepare_recent(history, season)
    if prepared:
        examples = training_set(prepared, horizon)
        learnt = boosting_forecast(examples, boosting), network_forecast(examples)
        smoothed = exponential_smoothing(prepared.series, horizon), theta(prepared.series, horizon)
        five = [prepared.restore(each) for each in (*learnt, *smoothed)]
        five.append(_last_year(history[has_history], season, otherwise=five[2]))
        if season > 1:
            blend = _grown(prepared, np.median(five, axis=0), INFLATION)
        else:
            blend = _grown(prepared, five[-1], _common_growth(prepared))
        blend = np.where(prepared.punctual, _instalments(five[-1], prepared), _held(prepared, blend))
        answers[:, has_history] = blend, np.mean(five[:2], axis=0), *five
    return dict(zip(METHODS, answers, strict=True))


def prepare_recent(history: np.ndarray, season: int) -> tuple[np.ndarray, Prepared | None]:
    """Which lines have any recent history, and those lines prepared."""
    recent = history[:, -YEARS_KEPT[season] * season :]
    has_history = ~np.isnan(recent).all(axis=1)
    return has_history, prepare(recent[has_history], season) if has_history.any() else None


def backtest(
    history: np.ndarray, season: int, boosting: Boosting = STANDARD_BOOSTING, progress: Progress = unwatched
) -> Backtest:
    """From each of the `backtest_origins` to the end of the books."""
    origins = backtest_origins(history.shape[1], season)
    runs = []
    for number, origin in enumerate(origins):
        progress(number / len(origins))
        runs.append(every_method(history[:, :origin], season, history.shape[1] - origin, boosting))
    return Backtest.of(history, origins, {method: [run[method] for run in runs] for method in METHODS})


def backtest_origins(count: int, season: int) -> list[int]:
    """Three periods within the last year of so many; of quarters and years, the last three."""
    step = max(1, min(season // BACKTESTS, (count - SHORTEST_BACKTEST) // BACKTESTS))
    return [origin for origin in range(count - BACKTESTS * step, count, step) if origin > 0]


def _grown(prepared: Prepared, forecast: np.ndarray, rate: float) -> np.ndarray:
    """With its steady lines growing at that yearly rate."""
    years = np.arange(1, forecast.shape[1] + 1) / prepared.season
    return forecast * np.exp(prepared.steady * rate * years)


def _common_growth(prepared: Prepared) -> float:
    """In yearly accounts, the median of the steady lines' recent rates."""
    rates = (np.diff(prepared.series[:, -6:]) * prepared.scale)[prepared.steady[:, 0]]
    return float(np.median(rates)) if rates.size > 2 else 0


def _held(prepared: Prepared, otherwise: np.ndarray) -> np.ndarray:
    """A fixed amount, such as a rent, stays at its latest figure. It may have risen once or twice a year."""
    year = filled(prepared.history)[:, -max(prepared.season, 4) :]
    is_fixed = ((np.diff(year) != 0).sum(axis=1) <= year.shape[1] // 6) & (year[:, -1] == year[:, -2:][:, 0])
    is_fixed &= (np.abs(year - year[:, -1:]) < FIXED_WITHIN * np.abs(year[:, -1:])).all(axis=1)
    return np.where(is_fixed[:, None], year[:, -1:], otherwise)


def _instalments(last_year: np.ndarray, prepared: Prepared) -> np.ndarray:
    """Last year's payments again. If they have settled at a slightly different amount, at that."""
    year = prepared.history[:, -max(prepared.season, 2) :]
    paid_last = np.take_along_axis(year, np.argsort(year != 0, axis=1, kind="stable"), axis=1)
    latest = paid_last[:, -1:]
    is_near = (year == 0) | (np.abs(year - latest) < FIXED_WITHIN * np.abs(latest))
    has_settled = (paid_last[:, -2:] == latest).all(axis=1) & is_near.all(axis=1)
    return np.where(has_settled[:, None] & (last_year != 0), latest, last_year)


def _last_year(history: np.ndarray, season: int, otherwise: np.ndarray) -> np.ndarray:
    padded = np.pad(history, ((0, 0), (season, 0)), constant_values=np.nan)
    repeated = padded[:, np.arange(otherwise.shape[1]) % season - season]
    return np.where(np.isnan(repeated), otherwise, repeated)
