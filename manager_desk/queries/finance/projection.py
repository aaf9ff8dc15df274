"""The projection of the books, from which the year's figures come, and what it was learnt from."""

import numpy as np
import pandas as pd
from msgspec.structs import asdict

from manager_desk.engine.finance.books import Books, first_day, month_number
from manager_desk.engine.finance.forecasting import (
    EarlierBooks,
    backtest_projection,
    earlier_books,
    earlier_forecasts,
    project,
)
from manager_desk.engine.finance.history import CleanHistory, clean_history, learnable, pool_payees
from manager_desk.engine.finance.learners import STANDARD_BOOSTING
from manager_desk.engine.finance.match_days import with_repeated_matches
from manager_desk.engine.finance.match_lines import HomeMatches
from manager_desk.engine.finance.methods import Backtest, Method
from manager_desk.engine.finance.prices import price_levels
from manager_desk.engine.finance.projection import Projection, with_known_changes
from manager_desk.engine.finance.ranges import Forecaster, fit_forecaster
from manager_desk.engine.models.boosting import Boosting
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import (
    LONGEST_LAG,
    accounts,
    bank_books,
    calendar,
    present_day,
    statement_coverage,
    statement_sums,
)
from manager_desk.queries.finance.by_value import ByValue
from manager_desk.queries.finance.home_matches import crowds, economics, home_matches
from manager_desk.queries.finance.new_division import new_division
from manager_desk.records.club import Club, remembered
from manager_desk.records.finance import PRICES
from manager_desk.records.forecasting import KNOWN_CHANGES, OVERRULED, ForecastSettings, TreeSettings

MONTHS_AHEAD = 24  # from today: the rest of this financial year and all of the next


def boosting(club: Club) -> Boosting:
    chosen = {name: value for name, value in asdict(club.document(TreeSettings)).items() if value is not None}
    return Boosting(**(vars(STANDARD_BOOSTING) | chosen))


@remembered
def projected_matches(club: Club) -> pd.DataFrame:
    """HOME_MATCHES, to the end of the projection."""
    home = home_matches(club)
    open_from = calendar(club).open_from
    if len(home) and month_number(home.date.max()) >= open_from - 12:
        crowd = crowds(club).mean if new_division(club) else None  # last year's were in another division
        home = with_repeated_matches(home, first_day(open_from + LONGEST_LAG + MONTHS_AHEAD), crowd)
    return home.assign(price_level=price_levels(club.table(PRICES), home.date, club.today))


@remembered
def history(club: Club) -> CleanHistory:
    """The books without their one-offs and with no payroll missing, and the list of both."""
    books = accounts(club)
    return history_of_books(club, books, bank_books(club) if books.stand_in.any() else None)


def history_of_books(
    club: Club, books: Books, bank: Books | None, in_accounts: pd.DataFrame | None = None
) -> CleanHistory:
    covered = statement_coverage(club)
    books, figures = learnable(books, bank, covered.first if covered else 0)
    if np.isnan(figures).all():
        raise NeedsData(f"A forecast needs one whole {books.period_name} of books that has ended.", "ledger")
    changes = club.table(KNOWN_CHANGES)
    has_own = [*club.ledger.dropna(subset="value").line_id.unique(), *changes.line_id]
    payees = pd.Index(statement_sums(club).line_id.unique()).difference(has_own)
    books, figures = pool_payees(books, figures, payees)
    return clean_history(books, figures, _home(club), changes, club.table(OVERRULED), in_accounts)


def projection_of(club: Club, past: CleanHistory) -> Projection:
    """As the models see it, before the known changes."""
    books = past.books
    lag = max(0, month_number(present_day(club)) - books.month_of(books.closed))
    horizon = max(3, -(-(lag + MONTHS_AHEAD) // books.step))
    fitted = _forecaster(club, ByValue(past.underlying), books.season, horizon)
    method = club.document(ForecastSettings).method
    return project(past, fitted, method, _home(club), calendar(club).year_starts)


@remembered
def modelled_projection(club: Club) -> Projection:
    return projection_of(club, history(club))


@remembered
def projection(club: Club) -> Projection:
    return with_known_changes(modelled_projection(club), club.table(KNOWN_CHANGES))


def underlying_amounts(club: Club, year: int) -> pd.DataFrame:
    """Line ids × the months that start that year's periods: booked or forecast, without one-offs."""
    projected = projection(club)
    step = projected.books.step
    starts = year + np.arange(0, 12, step)
    amounts = (projected.amounts - projected.one_offs) @ projected.spans(starts, starts + step)
    return pd.DataFrame(amounts.round(2), projected.books.lines.index, starts)


@remembered
def backtest(club: Club) -> Backtest:
    """Of the forecast that the pages show, under each method."""
    past = history(club)
    origins = earlier_books(past, _home(club))
    runs = []
    for number, earlier in enumerate(origins):
        club.progress(number / len(origins))
        books, booked, home = earlier
        parts = books.lines, books.first, books.step, books.values, books.stand_in, booked
        known = ByValue(earlier, *parts, home.rows, home.economics)
        horizon = past.books.closed - books.closed
        runs.append(_earlier_forecasts(club, known, horizon, calendar(club).year_starts))
    return backtest_projection(past, runs)


def financial_years(club: Club) -> dict[int, str]:
    """By first month: next year, this year, then those in the books."""
    months = calendar(club)
    first = months.start_of(accounts(club).first, 12)
    return {year: months.name(year, 12) for year in range(months.year + 12, first - 1, -12)}


@remembered
def _home(club: Club) -> HomeMatches:
    return HomeMatches(projected_matches(club), economics(club), crowds(club).draws)


@remembered
def _earlier_forecasts(
    club: Club, earlier: ByValue[EarlierBooks], horizon: int, year_starts: int
) -> dict[Method, np.ndarray]:
    no_changes = club.table(KNOWN_CHANGES).iloc[:0], club.table(OVERRULED).iloc[:0]
    return earlier_forecasts(earlier.value, horizon, no_changes, year_starts, boosting(club))


@remembered
def _forecaster(club: Club, underlying: ByValue[np.ndarray], season: int, horizon: int) -> Forecaster:
    return fit_forecaster(underlying.value, season, horizon, boosting(club), club.progress)
