"""Sums in the books that will not come again: a transfer fee, a cup run, new floodlights, a loan."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from manager_desk.engine.finance.late_bills import USUAL_WITHIN, in_other_years, steady_amount
from manager_desk.engine.finance.line_words import plain_words, says
from manager_desk.engine.finance.lines import is_money, line_paths, weights
from manager_desk.engine.finance.payroll import CAUGHT_UP
from manager_desk.engine.finance.series import known_mean, known_median

MATERIAL = 0.01  # of a year's turnover: a smaller sum may stay in the forecast
SMALLEST_DIP = 0.001  # of turnover: a bill that is lower by less is not worth listing as a refund
LARGE = 0.04  # of turnover: a cost that large is no yearly bill, unless it is named as one
STANDS_OUT = 2.2  # times the line's median; a month that also holds a late payroll does not
ALIKE = 0.4  # of a sum: as much at the same time of another year shows that it recurs
SAME_WITHIN = 0.12  # sums as close as this are instalments of one arrangement
WITH_TAX = (0.75, 1.3)  # what the bank shows of a sum in the accounts, or a new sponsor of an old one's
FEWEST_PERIODS = 4
YEARS_SEARCHED = 6  # no forecast looks further back
_RECURRING_KINDS = ("season tickets", "sponsorship", "non-cash", "transfer")


def turnover(lines: pd.DataFrame, history: np.ndarray, season: int) -> float:
    """A year's income or costs, whichever is larger, over the last two years."""
    recent = np.abs(known_mean(history[:, -2 * season :]))
    signs = weights(lines, "result")
    return season * float(max(recent[signs > 0].sum(), recent[signs < 0].sum()))


def find_one_offs(
    lines: pd.DataFrame, history: np.ndarray, season: int, known: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Lines × periods of the sums that stand out and have not recurred, and which of them will recur.

    Those take the place of another payer's sum a year before, as a new sponsor does. `known` marks the cells
    that are like a one-off in the club's other books.
    """
    amounts = np.nan_to_num(history)
    names = lines.indicator.map(plain_words)
    is_seldom_used = 2 * np.count_nonzero(amounts, axis=1) <= (~np.isnan(history)).sum(axis=1)
    can_be = is_money(lines) & ~lines.kind.isin(_RECURRING_KINDS).to_numpy()
    is_loan = ((lines.kind == "cash only") & (lines.side == "income")).to_numpy()
    by_name = can_be & (is_loan | (says(names, "one_off").to_numpy() & is_seldom_used))
    found = amounts * by_name[:, None]
    if season == 1 or history.shape[1] < FEWEST_PERIODS:
        return found, np.zeros(found.shape, bool)
    year = turnover(lines, history, season)
    is_suspect = says(line_paths(lines), "seldom").to_numpy()
    is_odd_cost = ((lines.side == "cost") & ~says(names, "yearly")).to_numpy()
    for row in np.flatnonzero(can_be & ~by_name & (np.abs(amounts).max(axis=1) >= MATERIAL * year)):
        for run, excess, is_proven in _lone_sums(history[row], season, MATERIAL * year):
            is_large = is_odd_cost[row] and np.abs(excess).max() >= LARGE * year
            if is_proven or is_large or is_suspect[row] or known[row, run].any():
                found[row, run] = excess.round(2)
    will_recur = _successors(found * (~by_name & ~is_suspect)[:, None] * ~known, lines, season)
    is_billed = can_be & (lines.side == "cost").to_numpy() & (weights(lines, "wages") == 0)
    for row in np.flatnonzero(is_billed):
        found[row] += _refunds(history[row] - found[row], season, SMALLEST_DIP * year)
    return found, will_recur


def like_sums(flows: np.ndarray, months: np.ndarray, others: pd.DataFrame) -> np.ndarray:
    """Which cash flows, of lines × periods, could be one of the `others` (month and flow) being paid."""
    alike = np.zeros(flows.shape, bool)
    for month, flow in zip(others.month, others.flow, strict=True):
        is_near = (months >= month - 1) & (months <= month + 2)
        alike |= is_near & (flows / flow >= WITH_TAX[0]) & (flows / flow <= WITH_TAX[1])
    return alike


def _lone_sums(line: np.ndarray, season: int, least: float) -> Iterator[tuple[np.ndarray, np.ndarray, bool]]:
    """Each short run far above the usual: its periods, its excess, and whether another year lacks it."""
    around = np.pad(line, season, constant_values=np.nan)
    usual = known_median(np.lib.stride_tricks.sliding_window_view(around, 2 * season + 1), axis=1)
    excess = np.nan_to_num(line - usual)
    stands_out = (np.abs(excess) >= least) & (np.abs(line) > STANDS_OUT * np.abs(usual))
    stands_out[: -YEARS_SEARCHED * season] = False
    for run in _runs(stands_out):
        peak = excess[run][np.abs(excess[run]).argmax()]
        is_level = len(run) > 1 and np.ptp(excess[run]) <= SAME_WITHIN * abs(peak)
        if len(run) > max(1, season // 4) or (is_level and run[-1] == len(line) - 1):
            continue  # a season's work, or a new regular payment
        distance = np.abs(np.arange(len(line))[:, None] - run)
        is_like = (excess / peak >= ALIKE) & (distance.min(axis=1) > 0) & (distance.min(axis=1) <= 2 * season)
        is_yearly = (is_like & (np.abs(distance - season) <= 1).any(axis=1)).any()
        is_repeated = (is_like & (np.abs(excess / peak - 1) <= SAME_WITHIN)).any()
        is_arrears = usual[run[0]] != 0 and (line[max(0, run[0] - 2) : run[-1] + 3] == 0).any()
        is_usual = (
            len(_runs(is_like)) > 1 or len(_runs(stands_out & (distance.min(axis=1) <= 2 * season))) > 2
        )
        if is_yearly or is_repeated or is_usual or (is_arrears and abs(peak) <= 2 * abs(usual[run[0]])):
            continue
        other_years = np.array([around[run], around[run + 2 * season]])
        same_time = np.nan_to_num(np.fmax.reduce(other_years * np.sign(peak))) * np.sign(peak)
        base = np.where(np.abs(same_time) > np.abs(usual[run]), same_time, usual[run])
        yield run, line[run] - base, bool((~np.isnan(other_years)).all(axis=1).any())


def _refunds(line: np.ndarray, season: int, least: float) -> np.ndarray:
    """By period, the negative sum that took a steady cost far below its usual amount, just that once.

    A cost that stays above nothing may be a new price or a quiet month, until the next period and another
    year show otherwise. A period with nothing at all is a late bill.
    """
    refunds = np.zeros(len(line))
    padded = np.pad(line, 1, constant_values=np.nan)
    neighbours = np.array([padded[:-2], padded[2:]])
    is_dip = (line != 0) & (line < np.fmin.reduce(neighbours) / USUAL_WITHIN)
    for period in np.flatnonzero(is_dip).tolist():
        usual = steady_amount(line, period, season)
        low = usual / USUAL_WITHIN
        beside = neighbours[:, period]
        same_time = in_other_years(line, period, season)
        is_yearly = (same_time < low).any()
        is_made_up = (beside >= CAUGHT_UP * usual).any()
        is_proven = len(same_time) > 0 and (beside >= low).all() and usual - line[period] >= least
        is_refund = line[period] < (low if is_proven else 0)
        if usual > 0 and is_refund and not (is_yearly or is_made_up):
            refunds[period] = round(line[period] - usual, 2)
    return refunds


def _runs(marked: np.ndarray) -> list[np.ndarray]:
    places = np.flatnonzero(marked)
    return np.split(places, np.flatnonzero(np.diff(places) > 1) + 1) if len(places) else []


def _successors(found: np.ndarray, lines: pd.DataFrame, season: int) -> np.ndarray:
    """The last year's sums that follow a like sum on the same side a year before."""
    follows = np.zeros(found.shape, bool)
    sides = lines.side.to_numpy()
    for row, period in np.argwhere(found):
        if period >= max(season, found.shape[1] - season):
            before = found[sides == sides[row], max(0, period - season - 1) : period - season + 2]
            ratios = before / found[row, period]
            follows[row, period] = ((ratios >= WITH_TAX[0]) & (ratios <= WITH_TAX[1])).any()
    return follows
