"""Each line of the books continued by the model that suits it, and how that would have done in the past."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.finance.books import Books, first_day
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.finance.history import CleanHistory, clean_history
from manager_desk.engine.finance.instalments import forecast_instalments
from manager_desk.engine.finance.lines import is_money, weights
from manager_desk.engine.finance.match_days import SEASON
from manager_desk.engine.finance.match_lines import HomeMatches, follow_matches
from manager_desk.engine.finance.methods import METHODS, Backtest, Method, backtest_origins, every_method
from manager_desk.engine.finance.one_offs import turnover
from manager_desk.engine.finance.payroll import forecast_payroll, pay_day_shares, runs_at_a_rate
from manager_desk.engine.finance.projection import LineEstimates, LineModel, Projection, rounded
from manager_desk.engine.finance.ranges import Forecast, Forecaster
from manager_desk.engine.finance.series import known_mean, last_periods
from manager_desk.engine.models.boosting import Boosting

PERSISTENCE = 0.5  # the correlation of a statistical forecast's errors in any two periods
LASTING_AT_MOST = 0.5  # of a line's size: the standard deviation of the part of its error that lasts
UNFORESEEN = 0.005  # of a year's turnover, in a month
YEARLY_DOUBT = 0.3  # of a lone sum that is taken to come every year


class EarlierBooks(NamedTuple):
    """What was known at the origin of a backtest."""

    books: Books
    booked: np.ndarray  # lines × periods, one-offs included
    home: HomeMatches


def project(
    history: CleanHistory, forecaster: Forecaster, method: Method, home: HomeMatches, year_starts: int
) -> Projection:
    """`year_starts` is 0 for January.

    Under the blend, payroll and instalments have their own models, and only the uncertain lines are left to
    it. Any other method forecasts those lines too. Match-day lines always follow the matches.
    """
    books = history.books
    underlying = history.underlying
    forecast = forecaster.forecast(method)
    horizon = forecast.mean.shape[1]
    estimates = {LineModel.STATISTICAL: _statistical(forecast, underlying, books.season)}
    if method == "blend":
        years = (books.month_of(books.closed + np.arange(-1, horizon)) - year_starts) // 12
        estimates |= _by_calendar(history, years[1:] - years[0])
    models = np.full(len(underlying), LineModel.NONE, object)
    ahead = np.zeros((3, len(underlying), horizon))
    for model, estimate in estimates.items():
        fits = estimate.fits & np.nan_to_num(underlying).any(axis=1)
        models[fits] = model
        ahead[:, fits] = np.array(estimate[1:])[:, fits]
    past = _estimated_past(history)
    amounts, passing, lasting = (np.hstack([0 * past, each]) for each in (rounded(ahead[0]), *ahead[1:]))
    amounts[:, : books.closed] = past
    is_statistical = (models == LineModel.STATISTICAL)[:, None]
    below, above = (
        np.hstack([past * np.nan, np.where(is_statistical, reach.clip(0), np.nan)])
        for reach in (forecast.mean - forecast.low, forecast.high - forecast.mean)
    )
    projection = Projection(
        books,
        models,
        amounts,
        one_offs=np.pad(history.one_offs, ((0, 0), (0, horizon))),
        from_matches=np.zeros_like(amounts),
        passing=passing,
        lasting=lasting,
        below=below,
        above=above,
        unforeseen=UNFORESEEN * turnover(books.lines, underlying, books.season) * books.step**0.5,
        drivers=history.drivers.iloc[:0],
        per_spectator=np.zeros((len(amounts), home.crowds.shape[1])),
        crowds=home.crowds,
        match_periods=np.zeros(home.crowds.shape[1], int),
    )
    return _with_yearly_sums(follow_matches(projection, underlying, history.drivers, home), history.yearly)


def earlier_books(history: CleanHistory, home: HomeMatches) -> list[EarlierBooks]:
    """At each origin of the backtest. Each knows the league's fixtures, but no later crowd or cup tie."""
    books = history.books
    booked = history.underlying + history.one_offs + history.yearly
    return [
        EarlierBooks(
            replace(books, values=books.values[:, :origin], closed=origin),
            booked[:, :origin],
            _as_known_on(first_day(books.month_of(origin)), home),
        )
        for origin in _origins(books)
    ]


def earlier_forecasts(
    earlier: EarlierBooks,
    horizon: int,
    no_changes: tuple[pd.DataFrame, pd.DataFrame],
    year_starts: int,
    boosting: Boosting,
) -> dict[Method, np.ndarray]:
    """What `project` would have said then under each method, having found its own one-offs."""
    books, booked, home = earlier
    then = clean_history(books, booked, home, *no_changes)
    answers = every_method(then.underlying, books.season, horizon, boosting)
    forecaster = Forecaster(then.underlying, books.season, answers, Backtest.of(then.underlying, [], {}))
    is_new = np.isnan(then.underlying).all(axis=1, keepdims=True)
    amounts = {method: project(then, forecaster, method, home, year_starts).amounts for method in METHODS}
    return {method: np.where(is_new, np.nan, amounts[method][:, books.closed :]) for method in METHODS}


def backtest_projection(history: CleanHistory, runs: list[dict[Method, np.ndarray]]) -> Backtest:
    """The `earlier_forecasts` of each origin, against what was then booked.

    Later one-offs are left out of what they are held to, since no forecast claims to foresee them.
    """
    origins = _origins(history.books)
    by_method = {method: [run[method] for run in runs] for method in METHODS}
    return Backtest.of(history.underlying + history.yearly, origins, by_method)


def year_before(books: Books, periods: np.ndarray) -> np.ndarray:
    """Lines × those periods: what was booked a year earlier, which is the rule of thumb to beat."""
    return np.pad(books.values, ((0, 0), (books.season, 0)), constant_values=np.nan)[:, periods]


def _origins(books: Books) -> list[int]:
    """Once the books hold over a year, so must each origin's, or it would test a blinder forecast."""
    origins = backtest_origins(books.closed, books.season)
    if books.closed <= books.season or origins[0] >= books.season:
        return origins
    return np.unique(np.linspace(books.season, books.closed, len(origins), False, dtype=int)).tolist()


def _statistical(forecast: Forecast, history: np.ndarray, season: int) -> LineEstimates:
    """A lumpy line's errors are mostly of timing, and those do not last."""
    last_year = known_mean(np.abs(history[:, -season:]))
    size = np.maximum(last_year, np.abs(forecast.mean[:, :season]).mean(axis=1))
    share = LASTING_AT_MOST * size / forecast.spread[:, :season].mean(axis=1).clip(1e-9)
    persistence = np.minimum(share**2, PERSISTENCE)[:, None]
    passing = (1 - persistence) ** 0.5 * forecast.spread
    return LineEstimates(
        np.ones(len(history), bool), forecast.mean, passing, persistence**0.5 * forecast.spread
    )


def _by_calendar(history: CleanHistory, new_years: np.ndarray) -> dict[LineModel, LineEstimates]:
    books = history.books
    is_contract = books.lines.kind.isin(["sponsorship", "season tickets"]).to_numpy()
    instalments = forecast_instalments(history.underlying, books.season, new_years, is_contract)
    estimates = {LineModel.INSTALMENTS: instalments._replace(fits=instalments.fits & is_money(books.lines))}
    if books.step == 1:
        underlying = history.underlying
        pay_days = pay_day_shares(underlying, books.first, books.closed + len(new_years))
        even = underlying / pay_days[:, : books.closed]
        is_unnamed = (books.lines.side == "cost") & (books.lines.kind == "ordinary")
        is_payroll = weights(books.lines, "wages") > 0
        is_payroll |= is_unnamed.to_numpy() & runs_at_a_rate(
            even + history.one_offs, turnover(books.lines, underlying, books.season)
        )
        fits, *parts = forecast_payroll(np.where(is_payroll[:, None], even, np.nan), new_years)
        estimates[LineModel.PAYROLL] = LineEstimates(
            fits, *(part * pay_days[:, books.closed :] for part in parts)
        )
    return estimates


def _estimated_past(history: CleanHistory) -> np.ndarray:
    """What was booked, with missing payroll added and any skipped period taken from the year before."""
    books = history.books
    booked = books.values[:, : books.closed]
    earlier = year_before(replace(books, values=history.underlying), np.arange(books.closed))
    usual = np.where(np.isnan(earlier), known_mean(history.underlying)[:, None], earlier)
    return np.where(np.isnan(booked), usual.round(2), booked) + history.missing


def _with_yearly_sums(projection: Projection, yearly: np.ndarray) -> Projection:
    """Each comes again at the same time of year, at its latest amount."""
    books = projection.books
    latest = np.zeros((len(yearly), books.season))
    for years_back in range(-(-books.closed // books.season) - 1, -1, -1):
        year = last_periods(yearly[:, : books.closed - years_back * books.season], books.season)
        latest = np.where(np.nan_to_num(year) != 0, year, latest)
    sums = latest[:, (projection.periods - books.closed) % books.season] * (
        projection.periods >= books.closed
    )
    return replace(
        projection,
        models=np.where(
            (projection.models == LineModel.NONE) & sums.any(axis=1), LineModel.INSTALMENTS, projection.models
        ),
        amounts=projection.amounts + sums,
        passing=np.hypot(projection.passing, YEARLY_DOUBT * sums),
    )


def _as_known_on(day: pd.Timestamp, home: HomeMatches) -> HomeMatches:
    """The league's later matches are listed, at the last year's mean crowd and takings a head."""
    is_league = ~(home.rows.cup | home.rows.play_off | home.rows.friendly)
    rows = home.rows[(home.rows.date < day) | is_league]
    is_later = rows.date >= day
    last_year = rows[~is_later & (rows.date >= day - SEASON) & is_league[rows.index] & ~rows.free]
    if last_year.empty:
        return HomeMatches(rows.iloc[:0], home.economics, np.zeros((1, 0)))
    taken = last_year[last_year.revenue > 0]
    economics = MatchEconomics(
        ticket=float(taken.revenue.sum() / taken.crowd.sum()) if taken.crowd.any() else 0,
        fixed_cost=float(np.nan_to_num(last_year.expenses.mean())),
    )
    rows = rows.assign(
        crowd=rows.crowd.mask(is_later, last_year.crowd.mean()),
        revenue=rows.revenue.mask(is_later),
        expenses=rows.expenses.mask(is_later),
        price_level=1.0,
        coming=is_later & ~rows.assumed,
    )
    return HomeMatches(rows, economics, rows.crowd[rows.coming].to_numpy()[None])
