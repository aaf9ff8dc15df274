"""A budget's yearly figures, shared among the months as each line's money fell in an earlier year."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import HALF_A_PENNY, Books
from manager_desk.engine.finance.budget_matching import BudgetMatch
from manager_desk.engine.finance.lines import is_money
from manager_desk.engine.finance.management_accounts import amounts_by_period, own_periods


@dataclass(frozen=True)
class Phasing:
    """What was done with the yearly figures of one financial year. Lines are the budget's own."""

    pattern_year: int | None  # the first month of the last full year before it, if the books have one
    patterned: tuple[int, ...]
    even: tuple[int, ...]  # left in twelfths


def phase_budget(
    books: Books, matches: Mapping[int, Sequence[BudgetMatch]]
) -> tuple[Books, dict[int, Phasing]]:
    """`matches` has the first month of each financial year to phase.

    Months that were given a figure of their own keep it, and each year's total stays as it was.
    """
    if books.step == 12:
        return books, {}
    budget = books.budget.copy()
    is_yearly = books.from_yearly.reindex(index=books.lines.index[is_money(books.lines)], fill_value=False)
    phasings = {}
    for year, matched in matches.items():
        months = np.arange(year, year + 12)
        cells = is_yearly.reindex(columns=months, fill_value=False)
        pattern_year = _last_full_year(books, year)
        earlier = _by_month(books, pattern_year)
        stands_for = {line: list(match.lines) for match in matched for line in match.budget_lines}
        patterned: list[int] = []
        even: list[int] = []
        for line, is_free in zip(cells.index, cells.to_numpy(bool), strict=True):
            total = budget.loc[line, months[is_free]].sum()
            if not total:
                continue
            weights = _pattern(earlier.loc[stands_for.get(line, [line])].sum().to_numpy())[is_free]
            if weights.any():
                budget.loc[line, months[is_free]] = _shared_out(total, weights)
                patterned.append(line)
            else:
                even.append(line)
        if patterned or even:
            phasings[year] = Phasing(pattern_year, tuple(patterned), tuple(even))
    return replace(books, budget=budget), phasings


def _last_full_year(books: Books, before: int) -> int | None:
    """All from the accounts or all from bank statements, since those two name their lines differently."""
    finished = books.month_of(books.closed)
    own = own_periods(books)
    stand_ins = books.month_of(np.flatnonzero(books.stand_in))
    for year in range(before - 12, books.first - 1, -12):
        starts = np.arange(year, year + 12, books.step)
        has_one_source = len(set(np.isin(starts, stand_ins))) == 1
        if year + 12 <= finished and np.isin(starts, own).all() and has_one_source:
            return year
    return None


def _by_month(books: Books, year: int | None) -> pd.DataFrame:
    """Lines × that year's months, with a quarter in thirds. All nothing if there is no year."""
    if year is None:
        return pd.DataFrame(0.0, books.lines.index, range(12))
    amounts = amounts_by_period(books, np.arange(year, year + 12, books.step)).fillna(0).to_numpy()
    return pd.DataFrame(amounts.repeat(books.step, axis=1) / books.step, books.lines.index)


def _pattern(amounts: np.ndarray) -> np.ndarray:
    """Weights by month. Nobody budgets for a refund, so a month that one reversed counts as a usual month."""
    if abs(amounts.sum()) < HALF_A_PENNY:
        return np.zeros(len(amounts))
    amounts = amounts * np.sign(amounts.sum())
    return np.where(amounts < 0, np.median(amounts[amounts >= 0]), amounts)


def _shared_out(total: float, weights: np.ndarray) -> np.ndarray:
    """In whole pence that add up to the total."""
    running = (total * weights.cumsum() / weights.sum()).round(2)
    return np.diff(running, prepend=0).round(2)
