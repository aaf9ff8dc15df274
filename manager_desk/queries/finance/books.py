"""The club's books, and the calendar that they follow."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from manager_desk.engine.finance.books import Books, first_day, month_number, tabulate
from manager_desk.engine.finance.lines import as_accounts, describe_lines
from manager_desk.formats import Formats
from manager_desk.queries.finance.transactions import ledger_so_far, written_up_to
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


def has_books(club: Club) -> bool:
    return bool(ledger_so_far(club).value.notna().any())


@remembered
def stated_books(club: Club) -> Books:
    return tabulate(ledger_so_far(club), written_up_to(club))


@remembered
def described_lines(club: Club) -> pd.DataFrame:
    """Every line by id, with what it is known or guessed to be."""
    lines, values = club.table(LINES), pd.DataFrame()
    if has_books(club):
        values = pd.DataFrame(stated_books(club).values, stated_books(club).lines.index)
    kinds = club.table(LINE_KINDS).set_index("line_id").kind
    return describe_lines(lines, values.reindex(lines.index).to_numpy(float), kinds)


@remembered
def accounts(club: Club) -> Books:
    books = stated_books(club)
    return as_accounts(books, described_lines(club).loc[books.lines.index])


@remembered
def calendar(club: Club) -> Calendar:
    """Yearly accounts fix the year's start, and quarterly ones move it to the start of a quarter."""
    starts = club.document(FinanceSettings).year_starts
    if not has_books(club):
        return Calendar(club.formats, (starts or JULY) - 1, 1, month_number(club.today))
    books = stated_books(club)
    budgeted = books.budget.columns
    start = (starts or (budgeted[0] + 1 if len(budgeted) and len(budgeted) % 12 == 0 else JULY)) - 1
    start -= (start - books.first) % books.step
    return Calendar(club.formats, int(start % 12), books.step, books.month_of(books.closed))


def present_day(club: Club) -> pd.Timestamp:
    """Today, unless the books ended too long ago to say anything about it."""
    open_from = calendar(club).open_from
    return club.today if month_number(club.today) - open_from <= LONGEST_LAG else first_day(open_from)
