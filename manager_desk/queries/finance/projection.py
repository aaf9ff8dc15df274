"""The projection of the books, from which the year's figures come, and what it was learnt from."""

from itertools import chain

import numpy as np
import pandas as pd
from msgspec.structs import asdict

from manager_desk.engine.finance.books import Books, first_day, month_number
from manager_desk.engine.finance.divisions import in_new_division
from manager_desk.engine.finance.forecasting import (
    EarlierBooks,
    backtest_projection,
    earlier_books,
    earlier_forecasts,
    project,
)
from manager_desk.engine.finance.history import (
    CleanHistory,
    clean_history,
    learnable,
    pool_payees,
    with_planned_one_offs,
)
from manager_desk.engine.finance.learners import STANDARD_BOOSTING
from manager_desk.engine.finance.match_days import with_planned_crowds, with_repeated_matches
from manager_desk.engine.finance.match_lines import HomeMatches
from manager_desk.engine.finance.methods import Backtest, Method
from manager_desk.engine.finance.prices import (
    price_charged,
    price_levels,
    with_match_prices,
    with_season_prices,
)
from manager_desk.engine.finance.projection import Projection, with_known_changes
from manager_desk.engine.finance.ranges import Forecaster, fit_forecaster
from manager_desk.engine.models.boosting import Boosting
from manager_desk.engine.plans.costing import payments_table
from manager_desk.engine.plans.payments import PAYMENTS
from manager_desk.engine.plans.spectators import added_at
from manager_desk.engine.plans.takings import Takings
from manager_desk.errors import NeedsData
from manager_desk.queries.attendance.adopted import adopted_crowds
from manager_desk.queries.finance.adopted import with_adopted, without_adopted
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
from manager_desk.queries.finance.home_matches import crowds, economics, home_matches, price_elasticity
from manager_desk.queries.finance.new_division import new_division, unbooked_division
from manager_desk.queries.finance.on_budget import with_budgets
from manager_desk.queries.finance.prices import TrialPrices, as_trial, price_lists
from manager_desk.records.club import Club, remembered
from manager_desk.records.forecasting import KNOWN_CHANGES, OVERRULED, ForecastSettings, TreeSettings

MONTHS_AHEAD = 24  # from today: the rest of this financial year and all of the next


def boosting(club: Club) -> Boosting:
    chosen = {name: value for name, value in asdict(club.document(TreeSettings)).items() if value is not None}
    return Boosting(**(vars(STANDARD_BOOSTING) | chosen))


def projected_matches(club: Club) -> pd.DataFrame:
    """HOME_MATCHES to the end of the projection, with the spectators of adopted plans in their crowds."""
    return with_planned_crowds(_home(club, ()).rows)


def home_at_prices(club: Club, prices: pd.DataFrame) -> HomeMatches:
    """The matches behind `projection_at_prices`."""
    return _home(club, as_trial(prices))


@remembered
def history(club: Club) -> CleanHistory:
    """The books without their one-offs and with no payroll missing, and the list of both."""
    books = accounts(club)
    return history_of_books(club, books, bank_books(club) if books.stand_in.any() else None)


def history_of_books(
    club: Club,
    books: Books,
    bank: Books | None,
    in_accounts: pd.DataFrame | None = None,
) -> CleanHistory:
    covered = statement_coverage(club)
    books, figures = learnable(books, bank, covered.first if covered else 0)
    if np.isnan(figures).all():
        raise NeedsData(f"A forecast needs one whole {books.period_name} of books that has ended.", "ledger")
    changes = club.table(KNOWN_CHANGES)
    has_own = [*club.ledger.dropna(subset="value").line_id.unique(), *changes.line_id]
    payees = pd.Index(statement_sums(club).line_id.unique()).difference(has_own)
    books, figures = pool_payees(books, figures, payees)
    figures, planned = without_adopted(club, books, figures, is_bank=in_accounts is not None)
    past = clean_history(books, figures, _home(club, ()), changes, club.table(OVERRULED), in_accounts)
    return past if in_accounts is not None else with_planned_one_offs(past, planned)


def projection_of(club: Club, past: CleanHistory, trial: TrialPrices) -> Projection:
    """As the models see it, before anything that the club has said of its future."""
    books = past.books
    lag = max(0, month_number(present_day(club)) - books.month_of(books.closed))
    horizon = max(3, -(-(lag + MONTHS_AHEAD) // books.step))
    fitted = _forecaster(club, ByValue(past.underlying), books.season, horizon)
    method = club.document(ForecastSettings).method
    return project(past, fitted, method, _home(club, trial), calendar(club).year_starts)


@remembered
def modelled_projection(club: Club, trial: TrialPrices) -> Projection:
    return projection_of(club, history(club), trial)


def foreseen_projection(club: Club, trial: TrialPrices) -> Projection:
    """With the season tickets' prices, the division and the budget, but before known changes and plans."""
    return with_budgets(club, _before_the_budget(club, trial))


def projection(club: Club) -> Projection:
    return _projection(club, ())


def projection_at_prices(club: Club, prices: pd.DataFrame) -> Projection:
    """What `projection` would be with these further rows of the price list: ticket, price and since."""
    return _projection(club, as_trial(prices))


def underlying_amounts(club: Club, year: int) -> pd.DataFrame:
    """Line ids × the months that start that year's periods: booked or forecast, without one-offs.

    A budget is made from these, so they take none.
    """
    projected = unbudgeted_projection(club)
    step = projected.books.step
    starts = year + np.arange(0, 12, step)
    amounts = (projected.amounts - projected.one_offs) @ projected.spans(starts, starts + step)
    return pd.DataFrame(amounts.round(2), projected.books.lines.index, starts)


@remembered
def backtest(club: Club) -> Backtest:
    """Of the forecast that the pages show, under each method."""
    past = history(club)
    origins = earlier_books(past, _home(club, ()))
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
def unbudgeted_projection(club: Club) -> Projection:
    """What `projection` would be if no year had a budget."""
    known = with_known_changes(_before_the_budget(club, ()), club.table(KNOWN_CHANGES))
    return with_adopted(club, known, adopted_takings(club, ()), has_budgets=False)


@remembered
def adopted_takings(club: Club, trial: TrialPrices) -> pd.DataFrame:
    """PAYMENTS: what the spectators of adopted plans bring in and cost, at those prices."""
    if not (causes := adopted_crowds(club)):
        return PAYMENTS.conform(pd.DataFrame())
    takings = Takings.of(modelled_projection(club, trial), _home(club, trial))
    return payments_table(chain.from_iterable(map(takings.from_crowds, causes)), present_day(club))


@remembered
def _projection(club: Club, trial: TrialPrices) -> Projection:
    known = with_known_changes(foreseen_projection(club, trial), club.table(KNOWN_CHANGES))
    return with_adopted(club, known, adopted_takings(club, trial))


@remembered
def _before_the_budget(club: Club, trial: TrialPrices) -> Projection:
    modelled = modelled_projection(club, trial)
    if new := unbooked_division(club):
        modelled = in_new_division(modelled, new.move, new.since)
    return with_season_prices(modelled, price_lists(club, trial).season, price_elasticity(club))


@remembered
def _unpriced_matches(club: Club) -> pd.DataFrame:
    home = home_matches(club)
    open_from = calendar(club).open_from
    if len(home) and month_number(home.date.max()) >= open_from - 12:
        crowd = crowds(club).mean if new_division(club) else None  # last year's were in another division
        home = with_repeated_matches(home, first_day(open_from + LONGEST_LAG + MONTHS_AHEAD), crowd)
    return home


@remembered
def _home(club: Club, trial: TrialPrices) -> HomeMatches:
    """Price levels are against today's in the stored list, at which the match's economics are stated."""
    home = _unpriced_matches(club)
    prices = price_lists(club, trial).match
    levels = price_levels(prices, home.date, club.today)
    if trial and (stored := price_charged(price_lists(club).match, club.today)):
        levels = levels * price_charged(prices, club.today) / stored
    match = economics(club)
    rows = with_match_prices(home, levels, match.season_tickets, price_elasticity(club))
    rows = rows.assign(from_plans=added_at(adopted_crowds(club), rows))
    return HomeMatches(rows, match, crowds(club).draws)


@remembered
def _earlier_forecasts(
    club: Club, earlier: ByValue[EarlierBooks], horizon: int, year_starts: int
) -> dict[Method, np.ndarray]:
    no_changes = club.table(KNOWN_CHANGES).iloc[:0], club.table(OVERRULED).iloc[:0]
    return earlier_forecasts(earlier.value, horizon, no_changes, year_starts, boosting(club))


@remembered
def _forecaster(club: Club, underlying: ByValue[np.ndarray], season: int, horizon: int) -> Forecaster:
    return fit_forecaster(underlying.value, season, horizon, boosting(club), club.progress)
