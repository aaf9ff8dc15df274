"""The management accounts of a period, and the rows behind each of their figures."""

import numpy as np
import pandas as pd

from manager_desk.engine.finance import management_accounts as engine
from manager_desk.engine.finance.books import Books, month_number
from manager_desk.engine.finance.budget_matching import BudgetMatch, match_budget, with_matched_budget
from manager_desk.engine.finance.budget_phasing import Phasing, phase_budget
from manager_desk.engine.finance.lines import weights
from manager_desk.engine.finance.management_accounts import ManagementAccounts
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import accounts, calendar
from manager_desk.records.budget import BUDGET_MATCHES
from manager_desk.records.closing import COMMENTS
from manager_desk.records.club import Club, remembered
from manager_desk.records.finance import FinanceSettings


def booked_periods(club: Club) -> list[int]:
    """The month in which each period with amounts of its own starts, the latest first."""
    return engine.own_periods(accounts(club))[::-1].tolist()


def latest_period(club: Club) -> int:
    """The last that is finished, or else the one under way."""
    periods = booked_periods(club)
    return next((month for month in periods if month < calendar(club).open_from), periods[0])


def year_start_is_assumed(club: Club) -> bool:
    """Whether neither the settings, yearly accounts nor a budget's months say when the year starts.

    A budget of one figure a line does not: its "2026/27" was only taken to start in July.
    """
    books = accounts(club)
    budgeted = len(books.budget.columns)
    names_months = club.ledger.budget[club.ledger.months < 12].notna().any()
    is_shown = books.step == 12 or (names_months and budgeted % 12 == 0)
    return club.document(FinanceSettings).year_starts is None and not is_shown


def has_budget(club: Club, year: int) -> bool:
    return bool(accounts(club).budget.reindex(columns=range(year, year + 12)).notna().to_numpy().any())


@remembered
def budget_matches(club: Club, year: int) -> list[BudgetMatch]:
    stored = club.table(BUDGET_MATCHES).astype({"budget_line_id": int})
    chosen = {
        budget_line: stored.line_id[stored.budget_line_id == budget_line].dropna().astype(int).tolist()
        for budget_line in stored.budget_line_id.unique()
    }
    return match_budget(accounts(club), year, chosen)


def phased_accounts(club: Club) -> Books:
    """The accounts with their budget's yearly figures phased. Every month's budget is read from these."""
    return _phased(club)[0]


def budget_phasing(club: Club, year: int) -> Phasing | None:
    """None if that year's budget has no yearly figures to share out."""
    return _phased(club)[1].get(year)


@remembered
def matched_budget(club: Club) -> pd.DataFrame:
    """As `Books.budget`, with every year's budget on the lines of the accounts that it stands for."""
    books = phased_accounts(club)
    for year, matches in _matches_by_year(club).items():
        books = with_matched_budget(books, year, matches)
    return books.budget


def aliases(club: Club) -> pd.Index:
    """The lines that are only a budget's names for lines of the accounts."""
    books = accounts(club)
    is_passed_on = books.budget.notna().any(axis=1) & matched_budget(club).isna().all(axis=1)
    return books.lines.index[is_passed_on & ~np.nan_to_num(books.values).any(axis=1)]


@remembered
def management_accounts(club: Club, month: int) -> ManagementAccounts:
    books = phased_accounts(club)
    if not weights(books.lines, "result").any():
        raise NeedsData("No line is income or a cost yet. Say what each line is on the Books page.", "ledger")
    year = calendar(club).start_of(month, 12)
    return engine.management_accounts(books, year, month, budget_matches(club, year))


def comments(club: Club, month: int) -> pd.DataFrame:
    """The `comment` on each row of that period's accounts, by its key, and the `month` that it was made for.

    An earlier one of the year still stands for a large variance to which this period added little.
    """
    found = management_accounts(club, month)
    rows = club.table(COMMENTS).sort_values("period")
    rows = rows.assign(month=month_number(rows.period))
    is_settled = rows.subject.isin(set(found.material("to_date")) - set(found.material("period")))
    rows = rows[(rows.month == month) | (is_settled & rows.month.between(found.year, month))]
    return rows.drop_duplicates("subject", keep="last").set_index("subject")[["comment", "month"]]


@remembered
def _phased(club: Club) -> tuple[Books, dict[int, Phasing]]:
    return phase_budget(accounts(club), _matches_by_year(club))


def _matches_by_year(club: Club) -> dict[int, list[BudgetMatch]]:
    years = np.unique(calendar(club).start_of(accounts(club).budget.columns, 12))
    return {year: budget_matches(club, year) for year in years.tolist()}
