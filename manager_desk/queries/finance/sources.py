"""The rows behind a figure of the management accounts, each with the sheet that it came from."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import first_day, month_number
from manager_desk.engine.finance.management_accounts import (
    ManagementAccounts,
    amounts_by_period,
    budget_by_period,
)
from manager_desk.engine.finance.statement import AccountsRow
from manager_desk.queries.finance.books import accounts, calendar, transactions
from manager_desk.queries.finance.management_accounts import budget_matches, phased_accounts
from manager_desk.queries.imports import origins
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.club import Club, remembered
from manager_desk.records.imports import IMPORTS, origins_of
from manager_desk.records.ledger import LEDGER

SOURCE_ROWS = Table(
    "source rows",
    (
        Column("date", Kind.DATE),  # of a transaction, or the first day of a period
        Column("is_transaction", Kind.FLAG),
        Column("line"),
        Column("side", Kind.CHOICE),
        Column("description"),
        Column("amount", Kind.MONEY),  # costs are positive
        Column("sheet"),  # blank if it was typed
        Column("sheet_row", Kind.INTEGER),
    ),
)


def rows_behind(club: Club, found: ManagementAccounts, row: AccountsRow, column: str) -> pd.DataFrame:
    """SOURCE_ROWS with `actual`, `budget` or both and `variance` for their amount. They add up to the figure.

    Behind a profit, costs are negative.
    """
    months = found.months_behind(column)
    actual = actual_rows(club, row.lines, months).rename(columns={"amount": "actual"})
    if column.endswith(("budget", "variance")):
        budget = budget_rows(club, row.lines, months).rename(columns={"amount": "budget"})
        budget = budget[~month_number(budget.date).isin(found.missing_months)]
        rows = budget if column.endswith("budget") else _with_variances(actual, budget)
    else:
        rows = actual
    if row.is_profit:
        rows.loc[rows.side == "cost", rows.columns.intersection(["actual", "budget"])] *= -1
    return rows.sort_values("date", kind="stable", ignore_index=True)


def _with_variances(actual: pd.DataFrame, budget: pd.DataFrame) -> pd.DataFrame:
    """A line's amount and its budget for a period share a row, which keeps the amount's source."""
    both = pd.concat([actual, budget], ignore_index=True)
    cell = ["date", "line", "side", "is_transaction"]
    repeat = both.groupby([*cell, both.actual.isna()], dropna=False).cumcount()
    cells = both.groupby([*cell, repeat], dropna=False, sort=False).ngroup()
    rows = both.assign(budget=both.budget.groupby(cells).transform("first"))[~cells.duplicated()]
    gains = rows.actual.sub(rows.budget, fill_value=0).round(2)
    return rows.assign(variance=gains.where(rows.side != "cost", -gains) + 0.0)


def actual_rows(club: Club, lines: Sequence[int], months: range) -> pd.DataFrame:
    """SOURCE_ROWS: the accounts' amounts, or the transactions where statements stand in for them."""
    books = accounts(club)
    starts = np.array(months[:: books.step])
    is_stand_in = np.isin(starts, books.month_of(np.flatnonzero(books.stand_in)))
    booked = _cells(club, amounts_by_period(books, starts[~is_stand_in]).loc[list(lines)], "value")
    rows = transactions(club)
    period = books.month_of(books.period_of(rows.date))
    rows = rows[rows.line_id.isin(lines) & period.isin(starts[is_stand_in]) & ~rows.is_transfer]
    sides = rows.line_id.map(books.lines.side)
    banked = rows.assign(
        is_transaction=True, side=sides, amount=rows.value.where(sides == "income", -rows.value)
    )
    both = [
        booked,
        SOURCE_ROWS.conform(banked.assign(sheet=origins(club, TRANSACTIONS).sheet.reindex(rows.index))),
    ]
    return pd.concat(both).sort_values("date", kind="stable", ignore_index=True)


def budget_rows(club: Club, lines: Sequence[int], months: range) -> pd.DataFrame:
    """SOURCE_ROWS, under the budget's own names for those lines."""
    books = phased_accounts(club)
    matches = budget_matches(club, calendar(club).start_of(months.start, 12))
    matched = [line for match in matches if set(match.lines) & set(lines) for line in match.budget_lines]
    budget = budget_by_period(books, np.array(months[:: books.step]))
    return _cells(club, budget.loc[[*lines, *matched]], "budget")


def _cells(club: Club, amounts: pd.DataFrame, figure: str) -> pd.DataFrame:
    """A row for each of the lines × periods that is not nothing."""
    cells = (
        amounts.rename_axis(index="line_id")
        .reset_index()
        .melt("line_id", var_name="month", value_name="amount")
    )
    cells = cells[cells.amount.fillna(0) != 0].astype({"month": int})
    stored = club.ledger.dropna(subset=figure).join(_sheets_of(club, figure))
    stored = stored.assign(month=month_number(stored.period))[["line_id", "month", "sheet", "sheet_row"]]
    cells = cells.merge(stored.drop_duplicates(["line_id", "month"]), "left")
    cells = cells.join(accounts(club).lines[["indicator", "side"]], on="line_id")
    return SOURCE_ROWS.conform(cells.assign(date=cells.month.map(first_day), line=cells.indicator))


@remembered
def _sheets_of(club: Club, figure: str) -> pd.DataFrame:
    """The sheet and sheet_row of each ledger row's "value" or "budget", unless it has been retyped."""
    given = club.stored(origins_of(LEDGER, with_cells=True)).dropna(subset=figure)
    given = given.drop_duplicates("row_id", keep="last").set_index("row_id")
    stands = np.isclose(
        given[figure].abs(), club.ledger[figure].reindex(given.index).abs(), rtol=0, atol=0.01
    )
    return given.assign(sheet=given.import_id.map(club.stored(IMPORTS).title))[stands][["sheet", "sheet_row"]]
