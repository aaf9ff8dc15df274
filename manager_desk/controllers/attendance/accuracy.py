"""How good is this: every method tried on past matches, and the forecasts match by match."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd
from msgspec import structs

from manager_desk.charts.attendance.crowds import record_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.attendance.view import DATE, VISITORS, CrowdView
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.attendance.alternatives import CrowdMethod
from manager_desk.engine.attendance.backtest import (
    RULES_OF_THUMB,
    TESTED_CROWDS,
    CrowdErrors,
    crowd_errors,
    own_figure_wins,
)
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.errors import NeedsData
from manager_desk.formats import Formats, counted, roughly
from manager_desk.queries.attendance.forecasts import forecaster
from manager_desk.queries.attendance.track_record import TRACK_RECORD, backtested, method_errors, track_record
from manager_desk.records.attendance import CrowdSettings, PaperModels
from manager_desk.records.club import Club

METHOD_NAMES: dict[CrowdMethod, str] = {
    "default": "Gaussian process",
    "network": "Neural network",
    "anfis": "ANFIS",
    "lightgbm": "LightGBM",
    "last five": "Last five crowds",
    "last season": "Last season's average",
}
COMPARISON = Table(
    "methods",
    (
        Column("name", label="Method"),
        Column("mape", Kind.SHARE, "MAPE", "The average miss, as a share of the crowd", decimals=1),
        Column("mad", Kind.INTEGER, "MAD", "The average miss, in people"),
        Column("covered", Kind.SHARE, "In range", "How often the crowd fell inside the range. 80% is right"),
    ),
)
RECORD = replace(TRACK_RECORD, columns=(DATE, VISITORS, *TRACK_RECORD.columns[2:]))


def accuracy_view(club: Club, wanted: Callable[[Club], CrowdView]) -> CrowdView:
    """That view, with the methods' settings. A club with too few crowds for it still has its track record."""
    forecaster(club)  # with nothing to forecast from, there is no record either
    try:
        view = wanted(club)
    except NeedsData as need:
        view = record_view(club)
        view = replace(view, headline=replace(view.headline, notices=(Notice(str(need)),)))
    settings = structs.asdict(club.document(PaperModels).settings)
    return replace(view, inputs={"method": club.document(CrowdSettings).method, **settings})


def comparison_view(club: Club, shown: CrowdMethod | None = None) -> CrowdView:
    """The chart is of the method `shown`, or else of the one in use."""
    in_use = club.document(CrowdSettings).method
    shown = shown or in_use
    formats = club.formats
    errors = method_errors(club)
    forecasts = backtested(club).loc[lambda rows: rows.method == shown]
    sentence = (
        f"Tried on your last {counted(len(forecasts), 'home match')}, "
        f"the forecast was usually within {_usual_miss(formats, errors[in_use])} of the crowd."
    )
    rule = next(method for method in errors if method in RULES_OF_THUMB)
    figures = (
        *_figures(formats, errors[in_use]),
        Figure("Best rule of thumb", formats.percent(errors[rule].mape, 1), METHOD_NAMES[rule].lower()),
    )
    rows = pd.DataFrame(list(errors.values()), list(errors))
    rows = rows.assign(name=pd.Series(METHOD_NAMES), tone=pd.Series({in_use: "good"}))
    return CrowdView(
        Headline(sentence, figures),
        record_chart(f"{METHOD_NAMES[shown]} against the crowds", forecasts),
        TitledTable("Every method", COMPARISON, rows),
    )


def record_view(club: Club) -> CrowdView:
    rows = track_record(club)
    return CrowdView(
        _record_headline(club.formats, rows),
        record_chart("Forecasts against the crowds", rows.tail(TESTED_CROWDS)),
        TitledTable("Each forecast, as it stood that morning", RECORD, rows[::-1]),
    )


def _record_headline(formats: Formats, rows: pd.DataFrame) -> Headline:
    if rows.empty:
        return Headline("Each forecast is judged here once you record its crowd.")
    errors = crowd_errors(rows)
    sentence = (
        f"Over {counted(len(rows), 'home match')}, "
        f"the forecast was usually within {_usual_miss(formats, errors)} of the crowd."
    )
    figures = _figures(formats, errors)
    closer, given = own_figure_wins(rows)
    if given:
        figures += (Figure("Your own figure was closer", f"{closer} of {given}", "times that you gave one"),)
    return Headline(sentence, figures)


def _figures(formats: Formats, errors: CrowdErrors) -> tuple[Figure, ...]:
    miss = roughly(errors.mad)
    people = "or 1 person" if miss == 1 else f"or {formats.number(miss)} people"
    return (
        Figure("Average miss", formats.percent(errors.mape, 1), people),
        Figure("Inside the range", formats.percent(errors.covered), "the aim is 80%"),
    )


def _usual_miss(formats: Formats, errors: CrowdErrors) -> str:
    return formats.number(roughly(errors.upper_quartile, 2))
