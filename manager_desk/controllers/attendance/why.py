"""Why this number: the steps from the usual crowd to one match's forecast."""

import pandas as pd

from manager_desk.charts.attendance.planning import waterfall_chart
from manager_desk.controllers.answers import Headline
from manager_desk.controllers.attendance.view import DIVISION_CHANGES, CrowdView
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.attendance.terms import Cause
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.formats import is_blank
from manager_desk.queries.attendance.forecasts import crowd_evidence, crowd_had_it_stayed, usual, usual_crowd
from manager_desk.queries.attendance.one_match import (
    HomeFixture,
    crowd_steps,
    form_in_points,
    home_fixture,
    starting_crowd,
)
from manager_desk.records.club import Club

KINDS = {"cup": "Cup tie", "play-off": "Play-off", "friendly": "Friendly"}
_HAD_IT_STAYED = "Had you stayed in the old division"
Step = tuple[float, str, str]  # the crowd after it, its name and its note
STEPS = Table(
    "reasons",
    (
        Column("step"),
        Column("change", Kind.INTEGER),
        Column("crowd", Kind.INTEGER),
        Column("note", label="Because"),
    ),
)


def why_view(club: Club, match_id: int | None) -> CrowdView:
    match = home_fixture(club, match_id)
    move = DIVISION_CHANGES.get(match.features.climb[0])
    return _view(club, _steps(club, match), move)


def division_view(club: Club) -> CrowdView | None:
    """While no home match is listed: what a promotion or a relegation does to the usual crowd, if either."""
    if not (move := DIVISION_CHANGES.get(usual(club).features.climb[0])):
        return None
    crowd = usual_crowd(club).expected
    rows = [
        (crowd_had_it_stayed(club), "Usual crowd", _HAD_IT_STAYED),
        (crowd, move, "The rest needs a home fixture"),
        (crowd, "Forecast", "At an ordinary league match"),
    ]
    return _view(club, rows, move)


def _view(club: Club, rows: list[Step], move: str | None) -> CrowdView:
    steps = pd.DataFrame(rows, columns=["crowd", "step", "note"])
    steps = steps.assign(change=steps.crowd.diff()[:-1])
    gap = rows[-1][0] - rows[0][0]
    than = f"than before {move.lower()}" if move else "than usual"
    size = club.formats.number(abs(gap))
    title = f"Why {size} {'more' if gap > 0 else 'fewer'} {than}" if gap else "Why the usual crowd"
    return CrowdView(Headline(title), waterfall_chart(title, steps), TitledTable(title, STEPS, steps))


def _steps(club: Club, match: HomeFixture) -> list[Step]:
    wording = _wording(club, match)
    basis = _HAD_IT_STAYED if match.features.climb[0] else "At an ordinary league match these days"
    rows = [(starting_crowd(club, match), "Usual crowd", basis)]
    rows += [(crowd, *wording[cause]) for cause, crowd in crowd_steps(club, match).items()]
    if match.before_sales == match.modelled_limit:
        rows.append((match.before_sales, "Ground's limit", "No more can come in"))
    elif not crowd_evidence(club).default_method:
        rows.append((match.before_sales, "Your chosen method", "The steps above are the default's"))
    if match.sales and match.sales.is_used:
        sold = club.formats.number(match.sales.sold)
        rows.append((match.before_plans, "Advance sales", f"{sold} sold so far"))
    if match.modelled != match.before_plans:
        rows.append((match.modelled, "Adopted plans", "As they promised"))
    if match.own is not None:
        rows.append((match.own, "Your figure", match.reason or ""))
    rows.append((match.crowd.expected, "Forecast", ""))
    return rows


def _wording(club: Club, match: HomeFixture) -> dict[Cause, tuple[str, str]]:
    """The name of each cause, and how it stands for this match."""
    date, kickoff, visitors, _ = match.arrangement
    m = match.features
    day = f"{date:%A} at {kickoff}" if kickoff else f"{date:%A}"
    stage = "First home match" if m.opener[0] else "Last home match" if m.finale[0] == 1 else f"{date:%B}"
    return {
        Cause.DIVISION: (
            DIVISION_CHANGES.get(m.climb[0], ""),
            "A higher division than last season" if m.climb[0] > 0 else "A lower division than last season",
        ),
        Cause.OPPONENT: ("Opponent", visitors),
        Cause.DAY: ("Day and time", f"{day}, a holiday" if m.holiday[0] else day),
        Cause.FORM: ("Form", _form(club, match)),
        Cause.DISTANCE: (
            "Distance",
            "Not given" if is_blank(m.km[0]) else f"{club.formats.number(m.km[0])} km",
        ),
        Cause.SEASON: ("Point in the season", stage),
        Cause.COMPETITION: (KINDS.get(match.kind, "Competition"), match.competition or ""),
        Cause.GROUND: ("Another ground", match.venue or ""),
        Cause.LEVEL: ("Ground and trend", match.venue or ""),
        Cause.LIMIT: ("Room in the ground", "Close to the recent record"),
    }


def _form(club: Club, match: HomeFixture) -> str:
    points = form_in_points(club, match)
    number = club.formats.number
    if is_blank(points.own):
        return "No results yet this season"
    text = f"{number(points.own, 1)} points a match"
    if not is_blank(points.usual):
        text += f", usually {number(points.usual, 1)}"
    if not is_blank(points.visitors):
        text += f"; visitors {number(points.visitors, 1)}"
    return text
