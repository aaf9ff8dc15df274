"""The books as a grid of lines and periods, as they are typed."""

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import month_number
from manager_desk.engine.finance.management_accounts import amounts_by_period, budget_by_period, side_totals
from manager_desk.engine.finance.match_days import entries_against_books
from manager_desk.queries.finance.books import (
    accounts,
    books_ledger,
    calendar,
    described_lines,
    has_books,
    stated_books,
    transactions,
)
from manager_desk.queries.finance.home_matches import economics, home_matches
from manager_desk.queries.finance.management_accounts import phased_accounts
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER, LINES, ledger_cells

YEARS_OFFERED = 5  # before this one, at the least


def ledger_years(club: Club) -> range:
    """The first month of each financial year that can be typed into, from next year back."""
    year = calendar(club).year
    earliest = np.nanmin([month_number(books_ledger(club).period).min(), year - 12 * YEARS_OFFERED])
    return range(year + 12, int(earliest) - 12, -12)


def last_entered(club: Club) -> int:
    """The month that ends the finished books, or else starts the period under way, if it has amounts."""
    open_from = calendar(club).open_from
    is_begun = has_books(club) and stated_books(club).closed < stated_books(club).values.shape[1]
    return open_from if is_begun else open_from - 1


def has_hidden_amounts(club: Club) -> bool:
    """Whether View > As of hides amounts of a period that had begun by then."""
    stored = club.stored(LEDGER)
    begun = stored.value[stored.period <= club.today].dropna()
    return not begun.index.isin(club.ledger.value.dropna().index).all()


def amounts_grid(club: Club, figure: str, starts: list[int], step: int) -> pd.DataFrame:
    """Lines × the periods with those starts, of "value" or "budget", signed as it was entered.

    A line that only bank statements have is left out unless it has a figure here.
    """
    if figure == "budget" and step == 1 and has_books(club):
        grid = _budget_as_signed(club)
    else:
        grid = pd.DataFrame(ledger_cells(books_ledger(club), step)[figure].unstack())
    grid = grid.reindex(index=described_lines(club).index, columns=starts)
    return grid[~grid.index.isin(bank_only_lines(club)) | grid.notna().any(axis=1)]


def bank_only_lines(club: Club) -> pd.Index:
    """Those that transactions have, and the accounts and budgets do not."""
    return pd.Index(transactions(club).line_id.dropna().unique()).difference(club.ledger.line_id)


def guessed_sides(club: Club) -> int:
    """How many lines of the books are taken for income or cost on no word from a sheet or the treasurer."""
    lines = accounts(club).lines
    is_unstated = club.table(LINES).side.reindex(lines.index).isna()
    return int((lines.confirmed.eq(False) & is_unstated & lines.side.notna()).sum())


def grid_totals(club: Club, figure: str, starts: list[int]) -> pd.DataFrame:
    """Income, cost and result × those periods, as the management accounts have them. Empty with no books."""
    if not has_books(club):
        return pd.DataFrame(columns=starts, dtype=float)
    books = phased_accounts(club)
    by_period = amounts_by_period if figure == "value" else budget_by_period
    return side_totals(books.lines, by_period(books, np.array(starts)))


def matches_against_books(club: Club) -> pd.DataFrame:
    """What was entered for matches beside the books' match-day lines, by a period's first month."""
    if not has_books(club):
        return pd.DataFrame()
    books = accounts(club)
    rows = entries_against_books(books, home_matches(club), economics(club))[::-1]
    return rows.set_axis(books.month_of(rows.index))


def _budget_as_signed(club: Club) -> pd.DataFrame:
    """The phased budget, with the signs that it was entered with, and with any totals of its own."""
    stated = stated_books(club).budget
    is_turned = stated * accounts(club).budget.reindex_like(stated) < 0
    phased = phased_accounts(club).budget.reindex_like(stated)
    return phased.mask(is_turned, -phased).fillna(stated) + 0.0  # never −0
