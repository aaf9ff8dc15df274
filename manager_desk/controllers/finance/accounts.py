"""The names of the books' lines, and what to be wary of in them."""

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column
from manager_desk.engine.finance.books import month_number
from manager_desk.engine.finance.lines import is_unplaced
from manager_desk.formats import counted, listed
from manager_desk.queries.finance.books import accounts, calendar, described_lines, stated_books
from manager_desk.queries.finance.management_accounts import aliases
from manager_desk.queries.finance.year import missing_payroll
from manager_desk.records.club import Club
from manager_desk.records.ledger import LINES

TREND = Column("trend", help="The last twelve periods in the books")
TREND_PERIODS = 12
STALE_AFTER = 3  # months


def line_names(lines: pd.DataFrame) -> pd.Series:
    """Each line's name, with its headings and side only where it takes those to tell it from another."""
    names = lines.indicator
    for detail in (lines.group, lines.side):
        names = names.where(~names.duplicated(keep=False) | detail.isna(), names + " (" + detail + ")")
    return names


def account_names(club: Club, lines: pd.DataFrame) -> pd.Series:
    """The same, but a line of the accounts need not be told from the budget's name for it."""
    return line_names(lines.drop(aliases(club), errors="ignore")).combine_first(line_names(lines))


def stored_line_names(lines: pd.DataFrame) -> dict[int, str]:
    """By id, for a choice among them. Lines that only a forecast has, with negative ids, are left out."""
    names = line_names(lines[lines.index > 0]).sort_values()
    return dict(zip(names.index.tolist(), names, strict=True))


def line_trends(club: Club) -> pd.Series:
    """By line id, the amounts of its latest finished periods, with spaces between."""
    books = accounts(club)
    latest = books.values[:, : books.closed][:, -TREND_PERIODS:]
    texts = [" ".join(f"{amount:.0f}" for amount in line[~np.isnan(line)]) for line in latest]
    return pd.Series(texts, books.lines.index, "str")


def cautions(club: Club) -> tuple[Notice, ...]:
    """The most important thing, if any, that the treasurer should know about the books behind a figure."""
    books = accounts(club)
    months = calendar(club)
    lines = described_lines(club).loc[stated_books(club).lines.index]
    if unplaced := int(is_unplaced(lines).sum()):
        text = f"Left out of the sums, until marked as income, cost or other: {counted(unplaced, 'line')}."
        return (Notice(text, "warning", PageId.BOOKS),)
    if absent := missing_payroll(club):
        when = listed([months.month(month) for month in absent])
        amount = about(club.formats, sum(absent.values()))
        text = f"Payroll is missing from the books for {when}, so {amount} is estimated."
        return (Notice(text, "warning", PageId.BOOKS),)
    skipped = np.flatnonzero(np.isnan(books.values[:, : books.closed]).all(axis=0))
    skipped = skipped[skipped >= books.closed - books.season]
    if month_number(club.today) - months.open_from >= max(STALE_AFTER, 2 * books.step):
        text = f"The books end in {months.month(months.open_from - 1)}. Everything after that is forecast."
    elif books.closed and books.stand_in[books.closed - 1] and not books.stand_in[0]:
        text = f"The bank statements stand in until the accounts reach {months.month(months.open_from - 1)}."
    elif guessed := int((~lines.confirmed & club.table(LINES).side.isna()[lines.index]).sum()):
        text = f"Please check {counted(guessed, 'line')} of the books: what is income, cost or match money."
    elif len(skipped):
        text = f"The books skip {months.name(books.month_of(skipped[-1]), books.step)}, so it is estimated."
    elif books.closed < books.values.shape[1]:
        text = f"{months.name(months.open_from, books.step)} looks unfinished, so it is still forecast."
    elif books.closed < 2 * books.season:
        text = (
            f"This rests on only {counted(books.closed, books.period_name)} of books, so treat it as rough."
        )
    else:
        return ()
    return (Notice(text, "plain", PageId.BOOKS),)
