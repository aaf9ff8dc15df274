"""The How good is this? page: every method's backtest on the club's own books, and tuning."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.finance.bars import error_chart
from manager_desk.charts.finance.paths import search_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.finance.accounts import account_names
from manager_desk.controllers.finance.wording import about
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.forecasting import year_before
from manager_desk.engine.finance.lines import is_money
from manager_desk.engine.finance.methods import Method
from manager_desk.engine.finance.tuning import tune
from manager_desk.engine.models import measures
from manager_desk.engine.models.boosting import Boosting
from manager_desk.errors import NeedsData
from manager_desk.formats import Formats, counted, listed
from manager_desk.queries.finance.projection import backtest, boosting, history
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, amend
from manager_desk.records.forecasting import TREE_SETTINGS, ForecastSettings, TreeSettings

METHOD_NAMES: dict[Method, str] = {
    "blend": "Blend (recommended)",
    "ensemble": "LightGBM and network",
    "lightgbm": "LightGBM",
    "network": "Network",
    "ets": "Exponential smoothing",
    "theta": "Theta",
    "last year": "Last year, less one-offs",
}
_MEASURES = {
    Column("mae", Kind.NUMBER, "MAE", "Mean absolute error", decimals=1): measures.mean_absolute_error,
    Column("mse", Kind.NUMBER, "MSE", "Mean square error", decimals=0): measures.mean_squared_error,
    Column("rmse", Kind.NUMBER, "RMSE", "Root of the MSE", decimals=1): measures.root_mean_squared_error,
    Column("msle", Kind.NUMBER, "MSLE", "Mean square log error", decimals=3): measures.mean_squared_log_error,
    Column("median", Kind.NUMBER, "Median error", decimals=1): measures.median_absolute_error,
    Column("r2", Kind.NUMBER, "R²", "1 is perfect", decimals=3): measures.r_squared,
    Column("relative", Kind.SHARE, "Relative error", "Of the amounts that are not zero", decimals=1): (
        lambda actual, forecast: measures.mean_relative_error(actual[actual != 0], forecast[actual != 0])
    ),
}
_SCOPE = "These are the forecasts that the pages would have shown. One-offs that came later are left out."
_UNDEFINED_WHEN = {
    "msle": "some amounts are negative",
    "r2": "the amounts never vary",
    "relative": "every amount is zero",
}
MEASURES = Table("backtest", (Column("method"), *_MEASURES))


@dataclass(frozen=True)
class Accuracy:
    headline: Headline
    chart: Chart
    sheet: TitledTable
    lines: dict[int | None, str]
    method: Method
    trees: Boosting


class Tuned(NamedTuple):
    outcome: str
    chart: Chart
    edit: Edit | None  # None if the settings found are not worth keeping


def accuracy(club: Club, line_id: int | None = None) -> Accuracy:
    """Of one line, or of all income and cost lines together."""
    past = history(club)
    books = past.books
    tried = backtest(club)
    method = club.document(ForecastSettings).method
    tested = np.isfinite(tried.actual + tried.forecasts[method])
    if not tested.any():
        raise NeedsData(f"It takes at least two {books.period_name}s of books to test a forecast.", "ledger")
    chosen = books.lines.index == line_id if line_id in books.lines.index else _main_lines(books.lines)
    cells = tested & chosen[:, None]
    actual = tried.actual[cells]
    rows = pd.DataFrame({"method": METHOD_NAMES, "tone": {method: "good"}})
    for column, measure in _MEASURES.items():
        rows[column.name] = [measure(actual, tried.forecasts[each][cells]) for each in rows.index]
    if books.closed <= books.season:  # there was no last year to repeat
        rows.loc["last year", MEASURES.names[1:]] = np.nan
    money = bool(is_money(books.lines)[chosen].all())
    last_year = year_before(books, tried.periods)[cells]
    headline = _headline(
        club.formats, actual, tried.forecasts[method][cells], last_year, books.period_name, money
    )
    return Accuracy(
        replace(headline, notices=(Notice(_SCOPE), *_gaps_in_the_measures(rows.T[method], actual))),
        error_chart("Average miss of each method", rows.set_index("method").mae, METHOD_NAMES[method], money),
        TitledTable("Backtest, from three dates in the past", MEASURES, rows),
        {None: "All income and costs", **account_names(club, books.lines)[tested.any(axis=1)].to_dict()},
        method,
        boosting(club),
    )


def _headline(
    formats: Formats,
    actual: np.ndarray,
    forecast: np.ndarray,
    last_year: np.ndarray,
    period: str,
    money: bool,
) -> Headline:
    """`last_year` has the figures as they stand. Where it has any, both are judged on those alone."""
    if not len(actual):
        return Headline("This line is too new to have been tested.")
    if (known := ~np.isnan(last_year)).any():
        actual = actual[known]
        forecast = forecast[known]
        last_year = last_year[known]
    count = len(actual)
    repeated = measures.mean_absolute_error(actual, last_year)
    ours = measures.mean_absolute_error(actual, forecast)
    ratio = formats.percent(ours / repeated - 1, signed=True) if repeated > 0 else "–"
    figures = (
        Figure("Average miss", about(formats, ours, money=money), f"over {counted(count, 'past forecast')}"),
        Figure("Repeating last year", about(formats, repeated, money=money) or "–", "its average miss"),
        Figure("Our miss against that", ratio, "lower is better", "good" if ours < repeated else "plain"),
    )
    used = (actual != 0) | ~actual.any()  # an empty period is too easy to forecast to count
    within = about(formats, measures.median_absolute_error(actual[used], forecast[used]), money=money)
    sentence = f"Half of the time, a line's forecast for a {period} was within {within}"
    return Headline(f"{sentence}." if used.all() else f"{sentence}, not counting empty {period}s.", figures)


def _gaps_in_the_measures(measured: pd.Series, actual: np.ndarray) -> tuple[Notice, ...]:
    zeros = int((actual == 0).sum()) if actual.any() else 0
    undefined = [
        f"{MEASURES[name].title} ({why})" for name, why in _UNDEFINED_WHEN.items() if pd.isna(measured[name])
    ]
    notes = [f"Undefined here, and so left blank: {listed(undefined)}."] if undefined else []
    notes += [f"Relative error leaves out {counted(zeros, 'amount')} of zero."] if zeros else []
    return (Notice(" ".join(notes)),) if notes else ()


def tune_trees(club: Club) -> Tuned:
    past = history(club)
    books = past.books
    formats = club.formats
    tuning = tune(past.underlying[_main_lines(books.lines)], books.season, boosting(club).goss, club.progress)
    earlier, later = (
        f"{formats.percent(abs(error - 1), 1)} {'less' if error < 1 else 'more'}"
        for error in (tuning.curve[-1], tuning.later_error)
    )
    outcome = (
        f"The best settings found missed by {earlier} than the standard ones in the search, "
        f"and by {later} on later {books.period_name}s."
    )
    chart = search_chart("The search for better settings", tuning.curve)
    if not tuning.wins:
        return Tuned(f"{outcome} That is no clear win, so nothing was changed.", chart, None)
    found = {column.name: getattr(tuning.settings, column.name) for column in TREE_SETTINGS}
    return Tuned(f"{outcome} They are now in use.", chart, amend(TreeSettings, "Tune LightGBM", found))


def _main_lines(lines: pd.DataFrame) -> np.ndarray:
    """Those of money, or every line if none is known to be."""
    return is_money(lines) | ~is_money(lines).any()
