"""A forecast with its 80% range, taken from how far the same method missed in the backtests."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from manager_desk.engine.finance.learners import STANDARD_BOOSTING
from manager_desk.engine.finance.methods import Backtest, Method, backtest, every_method, prepare_recent
from manager_desk.engine.finance.series import Prepared, known_mean, trailing
from manager_desk.engine.interval import QUANTILES_80, Z_80
from manager_desk.engine.models.boosting import Boosting
from manager_desk.progress import Progress, stage, unwatched

WIDENING = {12: 0.2, 4: 0.3, 1: 0.5}  # by periods in a year: misses grow as the horizon to this power
STEADY_REACH = 1.7  # of the range, in mean misses
LUMPY_REACH = 1.35
FAMILIAR_AFTER = 36  # a lumpy line with that many values has few surprises left
FAMILIAR_REACH = 1.0
BACKTEST_WEIGHT = 0.05  # of each backtest miss, against 1 for the line's typical yearly change
MISS_PER_CHANGE = 0.75  # a forecast misses by about this share of what repeating last year does
UNTRIED = 0.3  # the miss assumed, as a share of the value, of a line with one value
UNTRIED_FADING = 0.7  # what is left of that with each further value
DISUSED_AFTER = {12: 24, 4: 8, 1: 5}  # periods of nothing, by periods in a year
CHANCE_ZEROS = 0.6  # a close season's zeros move between years less than this share of what chance gives


@dataclass(frozen=True)
class Forecast:
    """Lines × horizon. `middle` is as likely to be beaten as not; `mean` allows for lumps, so it adds up."""

    middle: np.ndarray
    mean: np.ndarray
    low: np.ndarray
    high: np.ndarray
    spread: np.ndarray  # the standard deviation


@dataclass(frozen=True)
class Forecaster:
    history: np.ndarray
    season: int
    answers: dict[Method, np.ndarray]
    backtest: Backtest

    def forecast(self, method: Method = "blend") -> Forecast:
        """A line with no history is forecast as zero."""
        parts = np.zeros((5, *self.answers[method].shape))
        has_history, prepared = self._prepared
        if prepared:
            middle = self.answers[method][has_history]
            horizon = middle.shape[1]
            widening = self._widening(np.arange(1, horizon + 1)) * _gathered(prepared, horizon) ** 0.5
            miss, spread = (each * widening for each in self._misses(method, has_history, prepared))
            low, high = _range(prepared, middle, miss)
            lumps = 0 if method == "last year" or self.season == 1 else _lumps(prepared, middle)
            spread = np.where(prepared.steady, (high - low) / (2 * Z_80), spread)
            found = middle, prepared.possible(middle + lumps), low, high, spread
            by_calendar = prepared.punctual & (method in ("blend", "last year"))
            parts[:, has_history] = np.where(by_calendar, _on_time(prepared, middle), found)
        return Forecast(*parts)

    @cached_property
    def _prepared(self) -> tuple[np.ndarray, Prepared | None]:
        return prepare_recent(self.history, self.season)

    def _widening(self, ahead: np.ndarray) -> np.ndarray:
        return (ahead / max(1, self.season / 3)) ** WIDENING[self.season]

    def _misses(
        self, method: Method, has_history: np.ndarray, prepared: Prepared
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each line's mean and root mean square miss, in logs if it is steady."""
        pair = np.array([self.backtest.actual[has_history], self.backtest.forecasts[method][has_history]])
        actual, forecast = np.log(pair, where=prepared.steady & (pair > 0), out=pair)
        misses = np.abs(actual - forecast) / self._widening(self.backtest.ahead)
        weight = BACKTEST_WEIGHT * 12 / self.season * (~np.isnan(misses)).sum(axis=1)
        size = np.where(prepared.steady[:, 0], 1, known_mean(np.abs(prepared.history)))
        untried = UNTRIED * size * UNTRIED_FADING ** ((~np.isnan(prepared.history)).sum(axis=1) - 1)
        usual = MISS_PER_CHANGE * prepared.scale[:, 0]
        mean = (weight * known_mean(misses) + usual) / (weight + 1) + untried
        square = (weight * known_mean(misses**2) + 2 * usual**2) / (weight + 1) + untried**2
        return mean[:, None], np.sqrt(square)[:, None]


def fit_forecaster(
    history: np.ndarray,
    season: int,
    horizon: int,
    boosting: Boosting = STANDARD_BOOSTING,
    progress: Progress = unwatched,
) -> Forecaster:
    tried = backtest(history, season, boosting, stage(progress, 0, 0.75))
    return Forecaster(history, season, every_method(history, season, horizon, boosting), tried)


def _on_time(prepared: Prepared, middle: np.ndarray) -> tuple[np.ndarray, ...]:
    """A punctual line's forecast. Only its amounts are in doubt, and less so with each that has recurred.

    Its backtests say nothing, since they were made before it was seen to repeat.
    """
    now, before = prepared.repeats
    changes = np.divide(now - before, before, where=before != 0, out=np.zeros_like(now))
    share = np.sqrt((np.square(changes).sum(axis=1) + UNTRIED**2) / (1 + np.count_nonzero(before, axis=1)))
    spread = share[:, None] * np.abs(middle)
    low, high = (prepared.possible(middle + sign * Z_80 * spread) for sign in (-1, 1))
    return middle, middle, low, high, spread


def _range(prepared: Prepared, middle: np.ndarray, miss: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A steady line's is a factor each way. A lumpy line's is an amount, and holds most of its last year."""
    steady = prepared.steady
    counts = (~np.isnan(prepared.history)).sum(axis=1, keepdims=True)
    factor = np.exp(np.where(steady, STEADY_REACH * miss, 0))
    reach = np.where(counts < FAMILIAR_AFTER, LUMPY_REACH, FAMILIAR_REACH) * miss
    least, most = _seen_lately(prepared, middle.shape[1])
    low = np.where(steady, middle / factor, np.fmin(middle - reach, least))
    high = np.where(steady, middle * factor, np.fmax(middle + reach, most))
    return prepared.possible(low), prepared.possible(high)


def _seen_lately(prepared: Prepared, horizon: int) -> np.ndarray:
    """The bounds of the middle 80% of a lumpy line's last year, blank in its close season.

    They move with its season, once that has been seen twice.
    """
    season = prepared.season
    history = prepared.history
    index = prepared.index * (history.shape[1] >= 2 * season)
    last_year = history[:, -season:] - prepared.ahead(index, season)[:, -history.shape[1] :]
    bounds = np.quantile(last_year, QUANTILES_80, axis=1, keepdims=True)
    has_gaps = np.isnan(last_year).any(axis=1) & ~np.isnan(last_year).all(axis=1)
    if has_gaps.any():  # this is many times slower
        bounds[:, has_gaps] = np.nanquantile(last_year[has_gaps], QUANTILES_80, axis=1, keepdims=True)
    return np.where(_in_season(prepared, horizon), bounds + prepared.ahead(index, horizon), np.nan)


def _lumps(prepared: Prepared, middle: np.ndarray) -> np.ndarray:
    """What a lumpy line's spikes add to an average period, up to what the line has lately averaged."""
    season = prepared.season
    history = prepared.history
    around = np.median(trailing(np.pad(prepared.series, ((0, 0), (0, 3)), "reflect"), 7), axis=2)[:, 3:]
    spikes = np.where(np.isnan(history), np.nan, prepared.series - around) * prepared.scale
    fading = 0.5 ** (np.arange(history.shape[1])[::-1] // season)
    lately = np.maximum(*(np.abs(known_mean(history, 1, weights)) for weights in (fading, fading == 1)))
    room = (lately - np.abs(middle[:, :season].mean(axis=1))).clip(0)
    lift = np.where(prepared.steady[:, 0], 0, known_mean(spikes, 1, fading).clip(-room, room))
    return lift[:, None] * _gathered(prepared, middle.shape[1])


def _gathered(prepared: Prepared, horizon: int) -> np.ndarray:
    """What turns an average over all periods into one over those in which the line is in season."""
    share = _in_season(prepared, prepared.season).mean(axis=1, keepdims=True)
    return _in_season(prepared, horizon) / share.clip(1 / prepared.season)


def _in_season(prepared: Prepared, horizon: int) -> np.ndarray:
    """False where a line is sure to be zero: in its close season, or once it has fallen out of use.

    In a line that is seldom used, some months stay empty by chance, and those are no close season.
    """
    used = np.where(np.isnan(prepared.history), np.nan, prepared.history != 0)
    now = used[:, prepared.season :]
    before = used[:, : -prepared.season]
    often_now = known_mean(now)
    often_before = known_mean(before)
    by_chance = often_now * (1 - often_before) + often_before * (1 - often_now)
    is_erratic = known_mean(np.abs(now - before)) > CHANCE_ZEROS * by_chance
    is_disused = (used[:, -DISUSED_AFTER[prepared.season] :] == 0).all(axis=1)
    return (prepared.active(horizon) | is_erratic[:, None]) & ~is_disused[:, None]
