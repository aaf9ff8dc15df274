"""The one projection of the books from which every finance figure comes."""

import numpy as np
import pandas as pd
from msgspec.structs import asdict

from manager_desk.engine.finance.books import first_day, month_number
from manager_desk.engine.finance.learners import STANDARD_BOOSTING
from manager_desk.engine.finance.match_days import follow_matches, with_later_seasons
from manager_desk.engine.finance.prices import price_levels
from manager_desk.engine.finance.projection import Projection, ordinary_history, project, with_what_is_known
from manager_desk.engine.finance.ranges import Forecaster, fit_forecaster
from manager_desk.engine.models.boosting import Boosting
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import LONGEST_LAG, accounts, calendar, present_day
from manager_desk.queries.finance.home_matches import crowds, economics, home_matches
from manager_desk.queries.finance.transactions import begins_within
from manager_desk.records.club import Club, remembered
from manager_desk.records.finance import PRICES
from manager_desk.records.forecasting import KNOWN_CHANGES, ForecastSettings, TreeSettings

MONTHS_AHEAD = 24  # from today: the rest of this financial year and all of the next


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


def financial_years(club: Club) -> dict[int, str]:
    """By first month: next year, this year, then those in the books."""
    months = calendar(club)
    first = months.start_of(projection(club).books.first, 12)
    return {year: months.name(year, 12) for year in range(months.year + 12, first - 1, -12)}
