"""Lines made alike, so that one model can learn from all of them. Arrays are lines × periods.

The constants here and in the other forecasting modules were chosen on the development years that
docs/methods/finance.md names.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

STEADY_WITHIN = 12  # a positive line is steady if its largest value is within this many times its smallest
WINDFALL = 5  # times a line's usual high
YEARLY_FADING = 0.75  # the weight of a year's seasonal pattern against the next year's
LUMPY_DOUBT = 2.0  # chance alone makes a lumpy line look seasonal, so its noise counts double
TRUST_IN_ONE_YEAR = (0.85, 0.5)  # of a steady and a lumpy line's pattern, when it has been seen only once
PUNCTUAL_WITHIN = 0.15  # of last year's amounts


@dataclass(frozen=True)
class Prepared:
    """series = (the value, or a steady line's log, − seasonal index) ÷ scale, with gaps filled."""

    series: np.ndarray
    history: np.ndarray
    steady: np.ndarray  # this and the scale are one column wide
    scale: np.ndarray
    index: np.ndarray  # lines × season; the first column belongs to the first period

    @property
    def season(self) -> int:
        return self.index.shape[1]

    @cached_property
    def repeats(self) -> np.ndarray:
        """Each of the last year's periods and the same one a year before: 2 × lines × periods."""
        now = self.history[:, self.season :][:, -self.season :]
        pairs = np.array([now, self.history[:, : -self.season][:, -self.season :]])
        return np.where(np.isnan(pairs).any(axis=0), 0, pairs)

    @cached_property
    def punctual(self) -> np.ndarray:
        """One column: the lines that come in some months only, in the same ones and amounts as before."""
        (now, before) = self.repeats
        last_year = self.history[:, -self.season :]
        is_on_time = ((now == 0) == (before == 0)).all(axis=1) & (last_year == 0).any(axis=1)
        is_alike = np.abs(now - before).sum(axis=1) < PUNCTUAL_WITHIN * np.abs(before).sum(axis=1)
        return (is_on_time & is_alike & ~np.isnan(last_year).any(axis=1))[:, None]

    def active(self, horizon: int) -> np.ndarray:
        """Lines × horizon: false in the months in which a line has had nothing, year after year."""
        years = by_year(self.history, self.season)
        quiet = ((years == 0).sum(axis=1) >= 2) & ~(np.abs(years) > 0).any(axis=1)
        return ~self.ahead(quiet, horizon)

    def ahead(self, pattern: np.ndarray, horizon: int) -> np.ndarray:
        """A pattern of lines × season, laid over the periods that follow the history."""
        return pattern[:, (self.series.shape[1] + np.arange(horizon)) % self.season]

    def possible(self, values: np.ndarray) -> np.ndarray:
        """A line that has never changed sign is not forecast to."""
        was_negative, was_positive = (
            (sign * self.history > 0).any(axis=1, keepdims=True) for sign in (-1, 1)
        )
        return values.clip(np.where(was_negative, -np.inf, 0), np.where(was_positive, np.inf, 0))

    def restore(self, continuation: np.ndarray) -> np.ndarray:
        """The values behind a continuation of `series`. A line that has never changed stays put."""
        horizon = continuation.shape[1]
        values = continuation * self.scale + self.ahead(self.index, horizon)
        values = self.possible(np.exp(values, where=self.steady, out=values)) * self.active(horizon)
        least, most = (find(self.history, axis=1, keepdims=True) for find in (np.nanmin, np.nanmax))
        return np.where(least == most, least, values)


def prepare(history: np.ndarray, season: int) -> Prepared:
    """`season` is the number of periods in a year. Every line needs one known value."""
    history = np.where(_windfalls(history, season), np.nan, history)
    least = np.nanmin(history, axis=1, keepdims=True)
    most = np.nanmax(history, axis=1, keepdims=True)
    steady = (least > 0) & (most < STEADY_WITHIN * least)
    values = np.log(history, where=steady, out=history.copy())
    index = _seasonal_index(values, season, steady[:, 0])
    series = filled(values - index[:, np.arange(history.shape[1]) % season])
    scale = _typical_change(values, series, season)
    return Prepared(series / scale, history, steady, scale, index)


def known_mean(values: np.ndarray, axis: int = -1, weights: np.ndarray | float = 1.0) -> np.ndarray:
    """The mean of what is not blank, and 0 where all is."""
    total = (~np.isnan(values) * weights).sum(axis)
    return np.nansum(values * weights, axis) / np.where(total > 0, total, 1)


def known_median(values: np.ndarray, axis: int) -> np.ndarray:
    """The median of what is not blank, and blank where all is."""
    ranked = np.sort(values, axis)  # blanks go last
    count = (~np.isnan(values)).sum(axis, keepdims=True)
    middles = [np.take_along_axis(ranked, place, axis) for place in ((count - 1).clip(0) // 2, count // 2)]
    return np.mean(middles, axis=0).squeeze(axis)


def last_periods(values: np.ndarray, count: int) -> np.ndarray:
    """Exactly that many, with blanks before a shorter history."""
    return np.pad(values, ((0, 0), (count, 0)), constant_values=np.nan)[:, -count:]


def trailing(values: np.ndarray, periods: int) -> np.ndarray:
    """Lines × periods × the values that lead up to each, mirrored before the first."""
    padded = np.pad(values, ((0, 0), (periods - 1, 0)), "symmetric")
    return np.lib.stride_tricks.sliding_window_view(padded, periods, axis=1)


def by_year(values: np.ndarray, season: int) -> np.ndarray:
    """Lines × years × season, with blanks to complete the last year."""
    padded = np.pad(values, ((0, 0), (0, -values.shape[1] % season)), constant_values=np.nan)
    return padded.reshape(len(values), -1, season)


def _windfalls(history: np.ndarray, season: int) -> np.ndarray:
    """In a line that is seldom zero: figures far above its others, and above that month's in other years."""
    sizes = np.abs(history)
    ranked = np.sort(np.nan_to_num(sizes), axis=1)
    small, large = (ranked[:, [int(share * (ranked.shape[1] - 1))]] for share in (0.25, 0.85))
    years = by_year(sizes, season)
    others = (~np.isnan(years)).sum(axis=1, keepdims=True) - 1
    elsewhen = (np.nansum(years, axis=1, keepdims=True) - years) / np.where(others > 0, others, np.nan)
    usual_high = np.maximum(large, elsewhen.reshape(len(sizes), -1)[:, : sizes.shape[1]])
    return (small > 0) & (sizes > WINDFALL * usual_high) & (season > 1)


def filled(series: np.ndarray) -> np.ndarray:
    """Straight lines across gaps, and the nearest value beyond the ends."""
    whole = series.copy()
    time = np.arange(series.shape[1])
    for row in np.flatnonzero(np.isnan(series).any(axis=1)):
        known = ~np.isnan(series[row])
        whole[row] = np.interp(time, time[known], series[row, known])
    return whole


def _typical_change(values: np.ndarray, series: np.ndarray, season: int) -> np.ndarray:
    """The mean change on a year earlier, or failing that on the period before.

    Within one year the season cannot be told from noise, so changes with and without it both count.
    """
    on_last_year = np.abs(values[:, season:] - values[:, :-season])
    yearly = known_mean(on_last_year)
    adjusted = known_mean(np.abs(np.diff(series)))
    unproven = (adjusted + known_mean(np.abs(np.diff(values)))) / 2
    change = np.select([yearly > 0, np.isnan(on_last_year).all(axis=1)], [yearly, unproven], adjusted)
    least = 1e-9 * np.abs(series).max(axis=1)
    return np.maximum(change, np.where(least > 0, least, 1e-12))[:, None]


def _seasonal_index(values: np.ndarray, season: int, steady: np.ndarray) -> np.ndarray:
    """Each month's mean departure from trend, shrunk by 1 − within-month ÷ between-month variance."""
    if season == 1 or values.shape[1] < season:
        return np.zeros((len(values), season))
    departures = by_year(values - _trend(values, season), season)
    seen = (~np.isnan(departures)).sum(axis=1)
    means = known_mean(departures, 1)
    repeats = np.maximum(seen - 1, 0).sum(axis=1)
    within = np.nansum((departures - means[:, None]) ** 2, axis=(1, 2)) / np.maximum(repeats, 1)
    between = (seen * means**2).sum(axis=1) / (season - 1)
    noise = np.divide(within, between, where=between > 0, out=np.ones(len(values)))
    trust = np.where(
        repeats >= season / 2,
        (1 - np.where(steady, 1, LUMPY_DOUBT) * noise).clip(0, 1),
        np.where(steady, *TRUST_IN_ONE_YEAR) * (seen > 0).all(axis=1),
    )
    index = known_mean(departures, 1, YEARLY_FADING ** np.arange(departures.shape[1])[::-1, None])
    return (index - index.mean(axis=1, keepdims=True)) * trust[:, None]


def _trend(values: np.ndarray, season: int) -> np.ndarray:
    """The mean of the year around each period; near the ends, of the first or last year."""
    yearly = known_mean(np.lib.stride_tricks.sliding_window_view(values, season, axis=1))
    place = np.arange(values.shape[1]) - season // 2
    last = yearly.shape[1] - 1
    return (yearly[:, place.clip(0, last)] + yearly[:, (place + 1).clip(0, last)]) / 2
