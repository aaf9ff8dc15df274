"""A steady line that misses one period was probably billed late. One that misses more has ended."""

import numpy as np

from manager_desk.engine.finance.payroll import CAUGHT_UP

FEWEST_SEEN = 6  # periods that show a line to be steady
STEADY_SHARE = 0.8  # of the periods within a year of the missed one, which must be of the usual size
USUAL_WITHIN = 2  # times the median, either way


def out_of_step(history: np.ndarray, season: int) -> np.ndarray:
    """Lines × periods that teach nothing: each lone missed one, and a neighbour that made up for it.

    In a line that has no other gap, so do the zeros before it began.
    """
    found = np.zeros(history.shape, bool)
    has_begun = np.logical_or.accumulate(np.nan_to_num(history) != 0, axis=1)
    amounts = np.where(has_begun, np.abs(history), np.nan)
    padded = np.pad(amounts, ((0, 0), (1, 1)), constant_values=np.nan)
    is_lone = (amounts == 0) & (padded[:, :-2] > 0) & (padded[:, 2:] != 0) & (season > 1)
    for row, period in np.argwhere(is_lone):
        if usual := _usual_amount(amounts[row], period, season):
            beside = np.s_[period - 1 : period + 2]
            found[row, beside] |= amounts[row, beside] >= CAUGHT_UP * usual
            found[row, period] = True
    is_regular = found.any(axis=1) & ~((amounts == 0) & ~found).any(axis=1)
    return found | (is_regular[:, None] & ~has_begun)


def steady_amount(line: np.ndarray, period: int, season: int) -> float:
    """The median of the other periods within a year of that one, or 0 if they are not steady."""
    start = max(0, period - max(season, FEWEST_SEEN))
    nearby = np.delete(line[start : period + season + 1], period - start)
    nearby = nearby[~np.isnan(nearby)]
    if len(nearby) < FEWEST_SEEN:
        return 0
    usual = float(np.median(nearby))
    is_usual = (nearby >= usual / USUAL_WITHIN) & (nearby <= usual * USUAL_WITHIN)
    return usual if is_usual.mean() >= STEADY_SHARE else 0


def in_other_years(line: np.ndarray, period: int, season: int) -> np.ndarray:
    """The known amounts at that time of year."""
    same_time = np.delete(line[period % season :: season], period // season)
    return same_time[~np.isnan(same_time)]


def _usual_amount(line: np.ndarray, missed: int, season: int) -> float:
    """It is 0 if the line is not steady, or may have nothing at this time of every year."""
    same_time = in_other_years(line, missed, season)
    if (same_time == 0).any():
        return 0
    if not len(same_time) and missed < len(line) - 1:
        return 0  # it resumed, so nothing is lost by waiting for a second year to tell
    return steady_amount(line, missed, season)
