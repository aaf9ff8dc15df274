"""What an Attendance page shows, and the wording that the pages share."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.controllers.answers import Headline
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.interval import Interval
from manager_desk.formats import Formats
from manager_desk.queries.attendance.one_match import HomeFixture
from manager_desk.records.club import Club

DIVISION_CHANGES = {1: "Promotion", -1: "Relegation"}
DATE = Column("date", Kind.DATE)
VISITORS = Column("away", Kind.CLUB, "Visitors")
OCCASION = Column("occasion", label="Competition")


@dataclass(frozen=True)
class CrowdView:
    headline: Headline
    chart: Chart
    sheet: TitledTable
    match: int | None = None  # the one that it is about
    inputs: dict[str, Any] = field(default_factory=dict)  # what the side panel should hold


def occasions(matches: pd.DataFrame) -> pd.Series:
    """For OCCASION."""
    return matches.competition.fillna(matches.kind.str.capitalize())


def likely(formats: Formats, crowd: Interval[float]) -> str:
    """A crowd's range, as its query has rounded it. Blank where there is no doubt."""
    is_exact = crowd.low == crowd.high
    return "" if is_exact else f"likely {formats.number(crowd.low)} to {formats.number(crowd.high)}"


def against(club: Club, match: HomeFixture) -> str:
    """Such as "against Eastby on Sat 9 Jan"."""
    date = match.arrangement.date
    day = club.formats.day(date, weekday=True, year=(date - club.today).days > 300)
    return f"against {match.arrangement.away} on {day}"
