"""The club's books and the one projection of them from which every finance figure comes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from msgspec.structs import asdict

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.club import Club, remembered
from manager_desk.controllers.finance.home_matches import crowds, economics, home_matches
from manager_desk.controllers.finance.settings import TAB, FinanceSettings, ForecastSettings, TreeSettings
from manager_desk.controllers.finance.transactions import begins_within, ledger_so_far, written_up_to
from manager_desk.engine.finance.books import Books, first_day, month_number, tabulate
from manager_desk.engine.finance.learners import STANDARD_BOOSTING
from manager_desk.engine.finance.lines import as_accounts, describe_lines, is_unplaced
from manager_desk.engine.finance.match_days import follow_matches, with_later_seasons
from manager_desk.engine.finance.prices import price_levels
from manager_desk.engine.finance.projection import Projection, ordinary_history, project, with_what_is_known
from manager_desk.engine.finance.ranges import Forecaster, fit_forecaster
from manager_desk.engine.finance.tables import KNOWN_CHANGES, LINE_KINDS, PRICES
from manager_desk.engine.models.boosting import Boosting
from manager_desk.errors import NeedsData
from manager_desk.formats import Formats, counted
from manager_desk.storage.ledger import LINES

MONTHS_AHEAD = 24  # from today: the rest of this financial year and all of the next
LONGEST_LAG = 24  # months; older books are read as of their own last day
STALE_AFTER = 3  # months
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


def boosting(club: Club) -> Boosting:
    chosen = {name: value for name, value in asdict(club.document(TreeSettings)).items() if value is not None}
    return Boosting(**(vars(STANDARD_BOOSTING) | chosen))


@remembered
def forecaster(club: Club) -> Forecaster:
    books = accounts(club)
    part_periods = int(begins_within(club, books.first))
    if books.closed <= part_periods:
        raise NeedsData(f"A forecast needs one whole {books.period_name} of books that has ended.", "ledger")
    lag = max(0, month_number(present_day(club)) - books.month_of(books.closed))
    horizon = max(3, -(-(lag + MONTHS_AHEAD) // books.step))
    history = ordinary_history(books, club.table(KNOWN_CHANGES))
    history[:, :part_periods] = np.nan
    return fit_forecaster(history, books.season, horizon, boosting(club), club.progress)


@remembered
def projected_matches(club: Club) -> pd.DataFrame:
    """The home matches to the end of the projection, each with its price level."""
    home, open_from = home_matches(club), calendar(club).open_from
    if len(home) and month_number(home.date.max()) >= open_from - 12:
        home = with_later_seasons(home, first_day(open_from + LONGEST_LAG + MONTHS_AHEAD))
    return home.assign(price_level=price_levels(club.table(PRICES), home.date, club.today))


@remembered
def projection(club: Club) -> Projection:
    fitted, home = forecaster(club), projected_matches(club)
    forecast = fitted.forecast(club.document(ForecastSettings).method)
    projected = project(accounts(club), forecast, crowds(club).draws)
    if len(home):
        projected = follow_matches(projected, fitted.history, home, economics(club))
    return with_what_is_known(projected, club.table(KNOWN_CHANGES))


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
    return (Notice(text, "warning" if unplaced else "plain", TAB, "Books"),)
