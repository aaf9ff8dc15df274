"""Why this number: the steps from the usual crowd to one match's forecast."""

import numpy as np
import pandas as pd

from manager_desk.charts.attendance.planning import waterfall_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.attendance.view import View, against, chosen_match, likely, more_or_fewer
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.attendance.form import WELL_KNOWN
from manager_desk.engine.attendance.occasions import Occasions
from manager_desk.engine.attendance.reasons import steps_from_usual
from manager_desk.engine.attendance.terms import Cause
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.formats import is_blank, roughly
from manager_desk.queries.attendance.forecasts import coming, forecaster, usual, usual_crowd
from manager_desk.records.club import Club

STEPS = Table(
    "reasons",
    (
        Column("step"),
        Column("change", Kind.INTEGER),
        Column("crowd", Kind.INTEGER),
        Column("note", label="Because"),
    ),
)
NAMES = {
    Cause.OPPONENT: "Opponent",
    Cause.DAY: "Day and time",
    Cause.FORM: "Form",
    Cause.DISTANCE: "Distance",
    Cause.SEASON: "Point in the season",
    Cause.COMPETITION: "Cup or friendly",
    Cause.LEVEL: "Ground and trend",
    Cause.LIMIT: "Room in the ground",
}
OCCASIONAL = (Cause.COMPETITION, Cause.LEVEL, Cause.LIMIT)
NOTICEABLE = 0.03  # in logs. An occasional cause that does less is counted with the point in the season


def why_view(club: Club, match_id: int | None) -> View:
    match, names = chosen_match(club, match_id)
    rows, formats = _steps(club, match), club.formats
    moves = rows.dropna(subset="change").sort_values("change")
    start, most, least = rows.crowd.iloc[0], moves.iloc[-1], moves.iloc[0]
    figures = [Figure("Usual crowd", formats.number(start), "at an ordinary league match")]
    if most.change > 0:
        figures.append(Figure("Adds most", formats.number(most.change, signed=True), most.step))
    if least.change < 0:
        figures.append(Figure("Takes most", formats.number(least.change, signed=True), least.step))
    figures.append(
        Figure("Expected crowd", formats.number(match.forecast), likely(formats, match.low, match.high))
    )
    gap = match.forecast - start
    compared = f"{more_or_fewer(formats, gap)} than usual" if gap else "the usual crowd"
    headline = Headline(f"Expect {compared} {against(club, match)}.", tuple(figures))
    return View(headline, waterfall_chart(rows), Sheet("Step by step", STEPS, rows), match.name, names)


def _steps(club: Club, match: pd.Series) -> pd.DataFrame:
    """Round numbers, which add up from the usual crowd to the forecast that the other pages show."""
    fitted, occasion = forecaster(club), coming(club).occasions.among(pd.Index([match.name]))
    logs, start = steps_from_usual(fitted.model, usual(club), occasion), usual_crowd(club).forecast
    if match.kind == "league":
        logs[Cause.LEVEL] += logs.pop(Cause.COMPETITION)
    for cause in OCCASIONAL:
        if abs(logs.get(cause, np.inf)) < NOTICEABLE:
            logs[Cause.SEASON] += logs.pop(cause)
    causes, notes = [cause for cause in NAMES if cause in logs], _notes(club, match, occasion)
    crowds = list(map(roughly, max(start, 1) * np.exp(np.cumsum([logs[cause] for cause in causes]))))
    rows = [(NAMES[cause], crowd, notes[cause]) for cause, crowd in zip(causes, crowds, strict=True)]
    if match.modelled == fitted.crowds(occasion).limit[0]:
        rows.append(("Ground's limit", match.modelled, "No more can come in"))
    elif fitted.alternative:
        rows.append(("Your chosen method", match.modelled, "The steps above are the default's"))
    else:  # the rounding goes into the largest step, where it shows least
        largest = int(np.argmax([abs(logs[cause]) for cause in causes]))
        rows[largest:] = [(step, n + match.modelled - crowds[-1], note) for step, n, note in rows[largest:]]
    if not is_blank(match.own):
        rows.append(("Your figure", match.own, match.reason))
    steps = pd.DataFrame(
        [
            ("Usual crowd", start, "The last year's home matches, on average"),
            *rows,
            ("Forecast", match.forecast, ""),
        ],
        columns=["step", "crowd", "note"],
    )
    return steps.assign(change=steps.crowd.diff()[:-1])


def _notes(club: Club, match: pd.Series, o: Occasions) -> dict[Cause, str]:
    formats, usual_points = club.formats, usual(club).points
    at = "" if is_blank(match.kickoff) else f" at {match.kickoff}"
    stage = "First home match" if o.opener[0] else "Last home match" if o.finale[0] == 1 else ""
    points = f"{formats.number(3 * o.own_ratio[0], 1)} points a match"
    if not is_blank(usual_points):
        points += f", usually {formats.number(usual_points, 1)}"
    if o.rival_known[0] > WELL_KNOWN and o.rival_matches[0]:
        points += f"; visitors {formats.number(3 * o.rival_ratio[0], 1)}"
    return {
        Cause.OPPONENT: match.away,
        Cause.DAY: f"{match.date:%A}{at}{', a holiday' if o.holiday[0] else ''}",
        Cause.FORM: points if o.own_matches[0] > o.unplayed[0] else "No results yet this season",
        Cause.DISTANCE: "Not given" if is_blank(o.km[0]) else f"{formats.number(o.km[0])} km",
        Cause.SEASON: stage or f"{match.date:%B}",
        Cause.COMPETITION: match.kind.capitalize(),
        Cause.LEVEL: "" if is_blank(match.venue) else match.venue,
        Cause.LIMIT: "Close to the recent record",
    }
