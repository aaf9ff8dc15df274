"""The names of the books' lines, and what to be wary of in them."""

import numpy as np
import pandas as pd

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.pages import PageId
from manager_desk.engine.finance.books import month_number
from manager_desk.engine.finance.lines import is_unplaced
from manager_desk.formats import counted
from manager_desk.queries.finance.books import accounts, calendar, described_lines
from manager_desk.records.club import Club

STALE_AFTER = 3  # months


def line_names(lines: pd.DataFrame) -> pd.Series:
    """Each line's name, with its headings and side only where it takes those to tell it from another."""
    names = lines.indicator
    for detail in (lines.group, lines.side):
        names = names.where(~names.duplicated(keep=False) | detail.isna(), names + " (" + detail + ")")
    return names


def cautions(club: Club) -> tuple[Notice, ...]:
    """The most important thing, if any, that the manager should know about the books behind a figure."""
    books, months, lines = accounts(club), calendar(club), described_lines(club)
    guessed, unplaced = int((~lines.confirmed).sum()), int(is_unplaced(lines).sum())
    missing = np.flatnonzero(np.isnan(books.values[:, : books.closed]).all(axis=0))
    missing = missing[missing >= books.closed - books.season]
    if unplaced:
        text = f"Left out of the sums, until marked as income, cost or other: {counted(unplaced, 'line')}."
    elif guessed:
        text = f"Please check {counted(guessed, 'line')} of the books: what is income, cost or match money."
    elif month_number(club.today) - months.open_from >= max(STALE_AFTER, 2 * books.step):
        text = f"The books end in {months.month(months.open_from - 1)}. Everything after that is forecast."
    elif len(missing):
        text = f"The books skip {months.name(books.month_of(missing[-1]), books.step)}, so it is estimated."
    elif books.closed < books.values.shape[1]:
        text = f"{months.name(months.open_from, books.step)} looks unfinished, so it is still forecast."
    elif books.closed < 2 * books.season:
        text = (
            f"This rests on only {counted(books.closed, books.period_name)} of books, so treat it as rough."
        )
    else:
        return ()
    return (Notice(text, "warning" if unplaced else "plain", PageId.BOOKS),)
