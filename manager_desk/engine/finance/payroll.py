"""Payroll: the present rate × the club's own calendar, such as half pay in May and none in June.

Arrays are lines × months.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from manager_desk.engine.finance.projection import LineEstimates
from manager_desk.engine.finance.series import by_year, filled, known_median, last_periods

YEAR = 12
LONGEST_BREAK = 4  # months of reduced pay; any longer, and the rate itself has fallen
FULL_MONTH = (0.85, 1.1)  # shares of the rate between which a month is an ordinary one
TELLING = 0.4  # a month paid at less than this share says little about the rate
RECENT = 3  # months whose median is the present rate; fewer just after a close season
RATE_DOUBT = 0.025  # within a season, as players come and go
NEW_SEASON_DOUBT = 0.12  # a new squad is on new terms
WEEKS_IN_A_MONTH = 365.25 / 7 / YEAR
LARGE = 0.1  # of turnover
EVEN_WITHIN = 0.05  # from one month to the next
LARGEST_CHANGE = 0.35  # in logs; a larger one is the close season, not an extra pay day
CAUGHT_UP = 1.6  # times the usual: the month also holds its neighbour's payroll
NOTICEABLE = 0.25  # of the month's whole payroll; less may be one person who has left


def forecast_payroll(history: np.ndarray, new_years: np.ndarray) -> LineEstimates:
    """It fits lines paid in most months. `new_years` counts the year-ends before each month ahead."""
    recent = last_periods(history, 3 * YEAR)
    known = ~np.isnan(recent[:, -2 * YEAR :])
    paid = (recent[:, -2 * YEAR :] > 0).sum(axis=1)
    fits = (paid >= RECENT) & (2 * paid >= known.sum(axis=1))
    mean = np.zeros((len(history), len(new_years)))
    noise = np.zeros((len(history), 1))
    for row in np.flatnonzero(fits):
        shape = _calendar(recent[row])
        shares = np.tile(shape, 3)
        is_telling = (shares >= TELLING) & ~np.isnan(recent[row])
        summer = np.flatnonzero(shares == shares.min())[-1]
        this_season = is_telling[summer + 1 :].sum() if shares.min() < FULL_MONTH[0] else 0
        rates = recent[row, is_telling] / shares[is_telling]
        rate, noise[row] = _present_rate(rates, min(this_season or RECENT, RECENT))
        mean[row] = rate * shape[np.arange(len(new_years)) % YEAR]
    return LineEstimates(
        fits,
        mean,
        noise * mean,
        np.hypot(np.maximum(noise, RATE_DOUBT), NEW_SEASON_DOUBT * new_years**0.5) * mean,
    )


def pay_day_shares(history: np.ndarray, first_month: int, months: int) -> np.ndarray:
    """For that many months from the first: 1, or for a line that is paid weekly, its pay days ÷ the average.

    A line is paid on a weekday if allowing for its four or five a month halves the monthly changes.
    """
    edges = (
        (first_month - 1970 * YEAR + np.arange(months + 1)).astype("datetime64[M]").astype("datetime64[D]")
    )
    counts = [
        np.busday_count(edges[:-1], edges[1:], weekmask=np.arange(7) == weekday) for weekday in range(7)
    ]
    shares = np.vstack([np.ones(months), np.array(counts) / WEEKS_IN_A_MONTH])
    roughness = np.array([_roughness(history / each[: history.shape[1]], np.mean) for each in shares])
    roughness[0] /= 2
    return shares[roughness.argmin(axis=0)]


def runs_at_a_rate(history: np.ndarray, turnover: float) -> np.ndarray:
    """Which of these costs are as large and as even as a payroll, whatever they are called."""
    is_large = np.nansum(history[:, -YEAR:], axis=1) >= LARGE * turnover * min(1, history.shape[1] / YEAR)
    before, now = last_periods(history, 2 * YEAR).reshape(-1, 2, YEAR).swapaxes(0, 1)
    has_moved = (((now == 0) & (before > 0)) | ((now > 0) & (before == 0))).any(axis=1)
    has_lump = np.fmax.reduce(now, axis=1) > CAUGHT_UP * known_median(now, axis=1)
    return is_large & (_roughness(history, np.median) <= EVEN_WITHIN) & ~has_moved & ~has_lump


def _roughness(history: np.ndarray, average: Callable[[np.ndarray], Any]) -> np.ndarray:
    """Each line's average change between paid months in the last two years; infinite with too few."""
    recent = history[:, -2 * YEAR :]
    changes = np.abs(np.diff(np.log(recent, where=recent > 0, out=np.full_like(recent, np.nan))))
    known = [line[line < LARGEST_CHANGE] for line in changes]
    return np.array([average(line) if len(line) >= 2 * RECENT else np.inf for line in known])


def missing_payroll(history: np.ndarray) -> np.ndarray:
    """An estimate for each month of the last year in which a line's usual pay is absent, and 0 elsewhere."""
    estimates = np.zeros_like(history)
    count = history.shape[1]
    padded = np.pad(history, ((0, 0), (YEAR + RECENT, RECENT)), constant_values=np.nan)
    for row, month in np.argwhere((history == 0) & (np.arange(count) >= count - YEAR)):
        around = padded[row, month + YEAR : month + YEAR + 2 * RECENT + 1]
        before = around[:RECENT]
        after = around[RECENT + 1 :]
        year_before = padded[row, month : month + RECENT + 1]
        if not (before > 0).any() or ((after == 0).any() and not (after > 0).any() and month < count - 2):
            continue  # it had not begun, or has ended
        if np.isnan(year_before[-1]):  # only a sudden stop can be told from a close season
            is_sudden = month == count - 1 and before.min() >= FULL_MONTH[0] * before.max()
            estimate = before[-1] if is_sudden else 0
        else:
            is_paired = (before > 0) & (year_before[:-1] > 0)
            growth = np.median(before[is_paired] / year_before[:-1][is_paired]) if is_paired.any() else 1
            estimate = year_before[-1] * growth
        usual = max(estimate, np.median(before[before > 0]))
        if estimate > 0 and not np.fmax(before[-1], after[0]) >= CAUGHT_UP * usual:
            estimates[row, month] = round(estimate, 2)
    absent = estimates.sum(axis=0)
    return estimates * (absent >= NOTICEABLE * (absent + np.nansum(history, axis=0)))


def _calendar(recent: np.ndarray) -> np.ndarray:
    """Each of the next twelve months' pay as a share of the rate, from three years of one line."""
    start = np.argmax(~np.isnan(recent))
    pay = filled(recent[None, start:])[0]
    rate = _rate_in_force(pay)
    if len(full := np.flatnonzero(pay >= FULL_MONTH[0] * rate)):  # May's half pay is half of April's rate
        rate = rate[full[np.abs(np.arange(len(pay))[:, None] - full).argmin(axis=1)]]
    shares = np.full(len(recent), np.nan)
    shares[start:] = np.divide(pay, rate, where=rate > 0, out=np.zeros(len(pay)))
    shares[np.isnan(recent)] = np.nan
    years = by_year(shares[None], YEAR)[0]
    # A change in the latest months may be a new rate, so earlier years speak for those months if they can.
    latest = np.s_[-LONGEST_BREAK:]
    years[-1, latest] = np.where(np.isnan(years[:-1, latest]).all(axis=0), years[-1, latest], np.nan)
    shape = known_median(years, axis=0)
    shape = np.where(shape > FULL_MONTH[1], np.fmin.reduce(years), shape)  # a bonus must have come every year
    return np.where((shape < FULL_MONTH[0]) | (shape > FULL_MONTH[1]), shape, 1)


def _rate_in_force(pay: np.ndarray) -> np.ndarray:
    """The pay with short dips filled and short peaks cut: a morphological closing, then an opening."""
    edges = [np.sort(months)[-2:][0] for months in (pay[: LONGEST_BREAK + 2], pay[-LONGEST_BREAK - 2 :])]
    padded = np.pad(pay, LONGEST_BREAK, constant_values=edges)
    closed = sliding_window_view(
        sliding_window_view(padded, LONGEST_BREAK + 1).max(axis=1), LONGEST_BREAK + 1
    )
    padded = np.pad(closed.min(axis=1), RECENT - 1, "edge")
    return sliding_window_view(sliding_window_view(padded, RECENT).min(axis=1), RECENT).max(axis=1)


def _present_rate(rates: np.ndarray, count: int) -> tuple[float, float]:
    """The mean of the latest months that agree with the median of the last `count`, and a month's noise."""
    if not len(rates) or not (latest := np.median(rates[-count:])):
        return 0, 0
    steps = np.abs(np.diff(rates[-YEAR:]))
    noise = float(np.median(steps) / abs(latest)) if len(steps) else RATE_DOUBT
    newest_first = rates[::-1][: 2 * RECENT]
    agrees = np.abs(newest_first / latest - 1) <= 2 * noise
    is_used = agrees & ((np.arange(len(agrees)) < count) | np.logical_and.accumulate(agrees))
    return float(newest_first[is_used].mean() if is_used.any() else latest), noise
