"""The Coming matches page: the list of home matches, and one aspect of the chosen one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from manager_desk.controllers.answers import Notice
from manager_desk.controllers.attendance.plan import plan_view
from manager_desk.controllers.attendance.season import season_view, total_workings
from manager_desk.controllers.attendance.view import VISITORS, CrowdView
from manager_desk.controllers.attendance.what_if import what_if_view
from manager_desk.controllers.attendance.why import division_view, why_view
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.errors import DeskError
from manager_desk.records.club import Club


class Aspect(Enum):
    WHY = "Why this number"
    WHAT_IF = "What if"
    PLAN = "Match-day plan"
    SEASON = "Whole season"


SHORT_LIST = Table("coming crowds", (Column("date", Kind.DATE), VISITORS, Column("forecast", Kind.INTEGER)))


@dataclass(frozen=True)
class ComingView(CrowdView):
    """Its chart is the season's, and its sheet the list of matches."""

    aspect: Aspect = Aspect.SEASON
    aspects: tuple[Aspect, ...] = ()  # those on offer
    detail: CrowdView | None = None  # of any aspect but the season
    workings: str = ""  # of the season's total


def coming_view(club: Club, match_id: int | None, aspect: Aspect, changes: Mapping[str, Any]) -> ComingView:
    """About that match, or else the next. `changes` are for What if."""
    season = season_view(club, match_id)
    if season.match is None:
        return _without_fixtures(club, season, aspect)
    view = ComingView(**vars(season), aspect=aspect, aspects=tuple(Aspect), workings=total_workings(club))
    if aspect is Aspect.SEASON:
        return view
    view = replace(view, sheet=TitledTable(season.sheet.title, SHORT_LIST, season.sheet.rows))
    if aspect is Aspect.WHY:
        return replace(view, detail=why_view(club, season.match))
    detail = plan_view(club, season.match) if aspect is Aspect.PLAN else _what_if(club, match_id, changes)
    return replace(view, headline=detail.headline, detail=detail)


def _without_fixtures(club: Club, season: CrowdView, aspect: Aspect) -> ComingView:
    """A promotion or a relegation still has its reasons."""
    reasons = division_view(club)
    view = ComingView(**vars(season), workings=total_workings(club))
    if reasons is None:
        return view
    view = replace(view, aspects=(Aspect.WHY, Aspect.SEASON))
    return view if aspect is Aspect.SEASON else replace(view, aspect=Aspect.WHY, detail=reasons)


def _what_if(club: Club, match_id: int | None, changes: Mapping[str, Any]) -> CrowdView:
    """A change that cannot be supposed is refused in a notice, and stays in its field to be corrected."""
    try:
        return what_if_view(club, match_id, changes)
    except DeskError as refusal:
        planned = what_if_view(club, match_id, {})
        headline = replace(planned.headline, notices=(Notice(str(refusal), "bad"),))
        return replace(planned, headline=headline, inputs=planned.inputs | dict(changes))
