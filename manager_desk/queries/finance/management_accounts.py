"""The management accounts of a period, and the rows behind each of their figures."""

from dataclasses import replace

import numpy as np
import pandas as pd

from manager_desk.engine.finance import management_accounts as engine
from manager_desk.engine.finance.books import month_number
from manager_desk.engine.finance.budget_matching import BudgetMatch, match_budget, with_matched_budget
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
    """Whether neither the user, yearly accounts nor a year's budget says when the financial year starts."""
    books = accounts(club)
    budgeted = len(books.budget.columns)
    is_shown = books.step == 12 or (budgeted > 0 and budgeted % 12 == 0)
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


@remembered
def matched_budget(club: Club) -> pd.DataFrame:
    """As `Books.budget`, with every year's budget on the lines of the accounts that it stands for."""
    books = accounts(club)
    for year in np.unique(calendar(club).start_of(books.budget.columns, 12)).tolist():
        books = with_matched_budget(books, year, budget_matches(club, year))
    return books.budget


def aliases(club: Club) -> pd.Index:
    """The lines that are only a budget's names for lines of the accounts."""
    books = accounts(club)
    is_passed_on = books.budget.notna().any(axis=1) & matched_budget(club).isna().all(axis=1)
    return books.lines.index[is_passed_on & ~np.nan_to_num(books.values).any(axis=1)]


@remembered
def management_accounts(club: Club, month: int) -> ManagementAccounts:
    books = accounts(club)
    if not weights(books.lines, "result").any():
        raise NeedsData("No line is income or a cost yet. Say what each line is on the Books page.", "ledger")
    year = calendar(club).start_of(month, 12)
    return engine.management_accounts(books, year, month, budget_matches(club, year))


def seasonal_variance(club: Club, month: int) -> float | None:
    """The result to date against a budget in equal parts, had those followed last year's pattern.

    None unless that makes a material difference.
    """
    found = management_accounts(club, month)
    books = replace(accounts(club), budget=matched_budget(club))
    gain = engine.seasonal_gain(books, found.year, month)
    income = found.figures.to_date_actual.get("income", 0)
    if gain is None or abs(gain) <= engine.MATERIAL_SHARE_OF_INCOME * income:
        return None
    return float(found.result.to_date_variance - gain)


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
