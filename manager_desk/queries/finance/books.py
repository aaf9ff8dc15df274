"""The club's books: its accounts, with bank statements standing in for the months that those lack."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from manager_desk.engine.finance.books import Books, first_day, month_number, tabulate
from manager_desk.engine.finance.lines import as_accounts, describe_lines, describe_payees, may_be_money
from manager_desk.engine.finance.transactions import (
    Coverage,
    coverage,
    match_transfers,
    monthly_sums,
    with_statements,
)
from manager_desk.formats import Formats
from manager_desk.queries.finance.by_value import ByValue
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.club import Club, remembered
from manager_desk.records.finance import FinanceSettings
from manager_desk.records.forecasting import LINE_KINDS
from manager_desk.records.ledger import LINES

LONGEST_LAG = 24  # months; older books are read as of their own last day
JULY = 7


@dataclass(frozen=True)
class Calendar:
    """Months are numbered as in the engine."""

    formats: Formats
    year_starts: int  # 0 for January
    step: int
    open_from: int  # the first month that is not in the books

    @property
    def year(self) -> int:
        """The first month of the financial year that is under way in the books."""
        return self.start_of(self.open_from, 12)

    def start_of(self, month: Any, length: int) -> Any:
        return month - (month - self.year_starts) % length

    def month(self, month: Any) -> str:
        return self.formats.month(first_day(month))

    def name(self, start: Any, length: int) -> str:
        """Such as "Mar 2027", "Jan–Mar 2027", "2027" and "2026-27"."""
        day = first_day(start)
        if length == 12:
            return f"{day.year}" if day.month == 1 else f"{day.year}-{(day.year + 1) % 100:02}"
        return self.month(start) if length == 1 else f"{day:%b}–{self.month(start + length - 1)}"


@remembered
def described_lines(club: Club) -> pd.DataFrame:
    """Every line by id, with what it is known or guessed to be."""
    lines = club.table(LINES)
    kinds = club.table(LINE_KINDS).set_index("line_id").kind
    flows = _net_flows(club)
    payees = lines.index.isin(flows.index) & ~lines.index.isin(club.ledger.dropna(subset="value").line_id)
    values = club.ledger.groupby(["line_id", "period"]).value.sum().unstack().reindex(lines.index[~payees])
    own = describe_lines(lines[~payees], values.to_numpy(float), kinds)
    return pd.concat([own, describe_payees(lines[payees], flows, kinds, _internal_lines(club))]).loc[
        lines.index
    ]


def transactions(club: Club) -> pd.DataFrame:
    """TRANSACTIONS with `line_id`, and `is_transfer` where money only moved between the club's accounts.

    A line that the treasurer has confirmed as something in particular, such as wages, holds no transfers.
    """
    return _transactions(club, _statement_lines(club))


@remembered
def statement_coverage(club: Club) -> Coverage | None:
    rows = club.table(TRANSACTIONS)
    return coverage(rows, club.today) if len(rows) else None


def statement_sums(club: Club) -> pd.DataFrame:
    """Every month of the statements as ledger rows, without transfers."""
    return _statement_sums(club, _statement_lines(club))


@remembered
def books_ledger(club: Club) -> pd.DataFrame:
    """LEDGER rows with `line_id`. Those that are `from_statements` are not stored, and have negative ids."""
    covered = statement_coverage(club)
    if covered is None:
        return club.ledger.assign(from_statements=False)
    return with_statements(club.ledger, statement_sums(club), covered, money_lines(club))


def money_lines(club: Club) -> pd.Index:
    lines = described_lines(club)
    return lines.index[may_be_money(lines)]


def has_books(club: Club) -> bool:
    return bool(books_ledger(club).value.notna().any())


@remembered
def stated_books(club: Club) -> Books:
    """With their own totals, and their costs signed as they were printed."""
    ledger = books_ledger(club)
    covered = statement_coverage(club)
    in_money = ledger[ledger.value.notna() & ledger.line_id.isin(money_lines(club))]
    ends_with_statement = in_money.from_statements[in_money.period == in_money.period.max()].any()
    sides = ledger.line_id.map(described_lines(club).side)
    return tabulate(
        ledger.assign(side=sides), covered.until if covered and ends_with_statement else club.today
    )


@remembered
def accounts(club: Club) -> Books:
    books = stated_books(club)
    return as_accounts(books, described_lines(club).loc[books.lines.index])


def bank_books(club: Club) -> Books | None:
    """Every month of the statements, whether or not the accounts cover it too."""
    return _bank_books(club, _statement_lines(club))


@remembered
def calendar(club: Club) -> Calendar:
    """Yearly accounts fix the year's start, and quarterly ones move it to the start of a quarter."""
    starts = club.document(FinanceSettings).year_starts
    if not has_books(club):
        return Calendar(club.formats, (starts or JULY) - 1, 1, month_number(club.today))
    books = stated_books(club)
    start = (starts or _stated_year_start(club) or JULY) - 1
    start -= (start - books.first) % books.step
    return Calendar(club.formats, int(start % 12), books.step, books.month_of(books.closed))


def present_day(club: Club) -> pd.Timestamp:
    """Today, unless the books ended too long ago to say anything about it."""
    open_from = calendar(club).open_from
    return club.today if month_number(club.today) - open_from <= LONGEST_LAG else first_day(open_from)


def _stated_year_start(club: Club) -> int | None:
    """The month, from 1 to 12, in which a budget of whole years begins, or else the latest annual report."""
    budgeted = stated_books(club).budget.columns
    if len(budgeted) and len(budgeted) % 12 == 0:
        return int(budgeted[0]) % 12 + 1
    years = club.ledger.period[club.ledger.months == 12]
    return years.max().month if len(years) else None


@remembered
def _net_flows(club: Club) -> pd.Series:
    return club.table(TRANSACTIONS).groupby("line_id").value.sum()


@remembered
def _matched_transfers(club: Club) -> pd.Series:
    return match_transfers(club.table(TRANSACTIONS), club.name)


@remembered
def _internal_lines(club: Club) -> pd.Index:
    """Those whose every transaction has its other side in another of the club's accounts."""
    line_ids = club.table(TRANSACTIONS).line_id
    if line_ids.empty:
        return pd.Index([])
    return pd.Index(line_ids.unique()).difference(line_ids[~_matched_transfers(club)].unique().tolist())


@remembered
def _statement_lines(club: Club) -> ByValue[pd.DataFrame]:
    return ByValue(described_lines(club).loc[_net_flows(club).index])


@remembered
def _transactions(club: Club, described: ByValue[pd.DataFrame]) -> pd.DataFrame:
    rows = club.table(TRANSACTIONS)
    lines = described.value
    is_marked = rows.line_id.isin(lines.index[lines.kind == "transfer"])
    is_denied = rows.line_id.isin(lines.index[lines.confirmed & ~lines.kind.isin(["transfer", "ordinary"])])
    return rows.assign(is_transfer=is_marked | (_matched_transfers(club) & ~is_denied))


@remembered
def _statement_sums(club: Club, lines: ByValue[pd.DataFrame]) -> pd.DataFrame:
    rows = _transactions(club, lines)
    return monthly_sums(rows[~rows.is_transfer], lines.value)


@remembered
def _bank_books(club: Club, lines: ByValue[pd.DataFrame]) -> Books | None:
    covered = statement_coverage(club)
    sums = _statement_sums(club, lines)
    if covered is None or sums.empty:
        return None
    books = tabulate(sums, covered.until)
    return replace(books, lines=lines.value.loc[books.lines.index])
