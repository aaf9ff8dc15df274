"""What an Attendance page shows, and the wording that the pages share."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.controllers.answers import Headline
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.columns import Column, Kind
from manager_desk.errors import NeedsData
from manager_desk.formats import Formats
from manager_desk.queries.attendance.forecasts import crowds_in_view
from manager_desk.records.attendance import crowd_column
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit

TAB = "Attendance"
DATE, VISITORS = Column("date", Kind.DATE), Column("away", Kind.CLUB, "Visitors")
FORECAST = crowd_column("forecast")
RANGE = (
    crowd_column("low", help="One crowd in ten should be smaller"),
    crowd_column("high", help="One crowd in ten should be larger"),
)
SHARE = Column("share", Kind.SHARE, "Full", "The forecast as a share of what the ground admits")


@dataclass(frozen=True)
class View:
    headline: Headline
    chart: Chart
    sheet: Sheet
    match: int | None = None  # the one that it is about
    matches: dict[int, str] = field(default_factory=dict)  # those that it could be about
    inputs: dict[str, Any] = field(default_factory=dict)  # what the side panel should hold
    note: Edit | None = None  # what the program should keep, now that this has been shown


def chosen_match(club: Club, wanted: int | None) -> tuple[pd.Series, dict[int, str]]:
    """That row of `coming_crowds` or else the first, and the name of each."""
    crowds, formats = crowds_in_view(club), club.formats
    if crowds.empty:
        raise NeedsData("No home match is coming up. Add the next fixtures to see their crowds.", "matches")
    names = {int(m.Index): f"{formats.day(m.date, year=False)}, {m.away}" for m in crowds.itertuples()}
    return crowds.loc[wanted if wanted in names else crowds.index[0]], names


def more_or_fewer(formats: Formats, gap: float) -> str:
    return f"{formats.number(abs(gap))} {'more' if gap > 0 else 'fewer'}"


def likely(formats: Formats, low: float, high: float) -> str:
    return f"likely {formats.number(low)} to {formats.number(high)}"


def against(club: Club, match: pd.Series) -> str:
    """Such as "against Eastby on Sat 9 Jan"."""
    day = club.formats.day(match.date, weekday=True, year=(match.date - club.today).days > 300)
    return f"against {match.away} on {day}"
