"""What the user chooses of a board pack, and what each of its sections gives it."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum
from typing import TYPE_CHECKING

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.controllers.answers import Figure, Notice
from manager_desk.records.club import Club
from manager_desk.records.packs import LastPack

if TYPE_CHECKING:
    from manager_desk.charts.pdf.flow import Parts

REDRAFT_WITHIN = timedelta(days=6)  # a pack saved again so soon is taken to be for the same meeting
LONGEST_COMMENT = 2000


class PackSection(Enum):
    """In the order in which they are printed."""

    ACCOUNTS = "Management accounts"
    FORECAST = "The year's forecast"
    CASH = "Cash"
    RESULTS = "Results and the league"
    CROWDS = "Crowds"
    SQUAD = "Squad"
    FANS = "Supporters"
    PLANS = "Plans"


@dataclass(frozen=True)
class PackChoices:
    sections: tuple[PackSection, ...] = tuple(PackSection)
    since: date | None = None  # the first day of the results; None for `usual_since`
    to_decide: str = ""  # the user's own matters, one a line
    comment: str = ""
    confidential: bool = False  # named players' wages and verdicts


@dataclass(frozen=True)
class Chapter:
    """Its own `parts`, and what it gives the first page."""

    parts: "Parts"
    summary: str = ""
    figure: Figure | None = None
    to_decide: tuple[Notice, ...] = ()
    chart: Chart | None = None


def usual_since(club: Club) -> date:
    """The day of the last pack or, before there has been one, a month ago."""
    last = club.document(LastPack)
    today = club.today.date()
    if last.day is None or last.since is None or last.day > today:
        return (club.today - pd.DateOffset(months=1)).date()
    return last.since if today - last.day <= REDRAFT_WITHIN else last.day
