"""How good is this: every method tried on past matches, and the record of the forecasts really made."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from manager_desk.charts.attendance.crowds import record_chart
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.attendance.view import DATE, FORECAST, RANGE, VISITORS, View
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.attendance.alternatives import Method
from manager_desk.engine.attendance.backtest import TESTED_CROWDS, accuracy, backtest
from manager_desk.engine.attendance.elsewhere import ordinary_crowd
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.errors import NeedsData
from manager_desk.formats import Formats, counted, roughly
from manager_desk.queries.attendance.forecasts import forecaster, homes, occasions
from manager_desk.queries.attendance.kept import kept_forecasts
from manager_desk.records.attendance import (
    METHOD_NAMES,
    OWN_FIGURE,
    CrowdSettings,
    PaperModels,
    method_settings,
)
from manager_desk.records.club import Club, remembered
from manager_desk.records.matches import MATCHES

COMPARISON = Table(
    "methods",
    (
        Column("name", label="Method"),
        Column("mape", Kind.SHARE, "MAPE", "The average miss, as a share of the crowd", decimals=1),
        Column("mad", Kind.INTEGER, "MAD", "The average miss, in people"),
        Column("covered", Kind.SHARE, "In range", "How often the crowd fell inside the range. 80% is right"),
    ),
)
RECORD = Table(
    "track record",
    (DATE, VISITORS, MATCHES["attendance"], FORECAST, *RANGE, Column("made_on", Kind.DATE), *OWN_FIGURE),
)


@remembered
def backtested(club: Club) -> pd.DataFrame:
    tried = backtest(occasions(club), club.document(PaperModels).settings, club.progress)
    return tried.join(homes(club)[["date", "away"]], on="match")


def accuracy_view(club: Club, wanted: Callable[[Club], View]) -> View:
    """That view, with the methods' settings. A club with too few crowds for it still has its track record."""
    forecaster(club)  # with nothing to forecast from, there is no record either
    try:
        view = wanted(club)
    except NeedsData as need:
        view = record_view(club)
        view = replace(view, headline=replace(view.headline, notices=(Notice(str(need)),)))
    return replace(view, inputs=method_settings(club))


def comparison_view(club: Club, shown: Method | None = None) -> View:
    """The chart is of the method `shown`, or else of the one in use."""
    chosen, formats = club.document(CrowdSettings), club.formats
    tried = backtested(club)
    scores = tried.groupby("method").apply(accuracy).sort_values("mape")
    ours, guess = scores.loc[chosen.method], scores.loc[["last five", "last season"]].mape.idxmin()
    figures = (
        *_figures(formats, ours),
        Figure("Best rule of thumb", formats.percent(scores.mape[guess], 1), METHOD_NAMES[guess].lower()),
    )
    forecasts = tried[tried.method == (shown or chosen.method)]
    verdict = _verdict(formats, tried[tried.method == chosen.method])
    sentence = f"Tried on your last {counted(len(forecasts), 'home match')}, {verdict}"
    rows = scores.assign(name=scores.index.map(METHOD_NAMES), tone=pd.Series({chosen.method: "good"}))
    return View(
        Headline(sentence, figures),
        record_chart(f"{METHOD_NAMES[shown or chosen.method]} against the crowds", forecasts),
        Sheet("Every method", COMPARISON, rows),
    )


def record_view(club: Club) -> View:
    rows, formats = homes(club).join(kept_forecasts(club), how="inner"), club.formats
    judged = rows[ordinary_crowd(rows)]
    headline = Headline("Forecasts are kept as they are made. Each is judged here once you record its crowd.")
    if len(judged):
        headline = Headline(
            f"Over {counted(len(judged), 'match')} since you began, {_verdict(formats, judged)}",
            _figures(formats, accuracy(judged)),
        )
    if len(overruled := judged.dropna(subset="own")):
        misses = overruled[["own", "forecast"]].sub(overruled.attendance, axis="index").abs()
        closer = f"{(misses.own < misses.forecast).sum()} of {len(misses)}"
        yours = Figure("Your own figure was closer", closer, "times that you gave one")
        headline = replace(headline, figures=(*headline.figures, yours))
    if club.desk.as_of:
        headline = replace(headline, notices=(Notice("No forecast is kept while View > As of is set."),))
    return View(
        headline,
        record_chart("Kept forecasts against the crowds", rows.tail(TESTED_CROWDS)),
        Sheet("Kept forecasts", RECORD, rows),
    )


def _figures(formats: Formats, scores: pd.Series) -> tuple[Figure, ...]:
    miss = roughly(scores.mad)
    people = f"or {formats.number(miss)} {'person' if miss == 1 else 'people'}"
    return (
        Figure("Average miss", formats.percent(scores.mape, 1), people),
        Figure("Inside the range", formats.percent(scores.covered), "the aim is 80%"),
    )


def _verdict(formats: Formats, forecasts: pd.DataFrame) -> str:
    miss = roughly((forecasts.forecast - forecasts.attendance).abs().quantile(0.75), 2)
    return f"the forecast was usually within {formats.number(miss)} of the crowd."
