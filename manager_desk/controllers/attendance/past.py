"""The crowds on record, with those that look wrong pointed out."""

import pandas as pd

from manager_desk.charts.attendance.crowds import past_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.attendance.view import DATE, OCCASION, VISITORS, CrowdView, occasions
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.attendance.outliers import OutlierKind
from manager_desk.engine.attendance.totals import season_averages
from manager_desk.engine.columns import Column, Table
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, roughly
from manager_desk.queries.attendance.forecasts import usual_crowd
from manager_desk.queries.attendance.past import has_crowds, outliers, past_homes
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES

PAST = Table(
    "past crowds",
    (DATE, VISITORS, OCCASION, MATCHES["attendance"], MATCHES["special"], MATCHES["venue"], Column("note")),
)
SUSPICIONS = {
    OutlierKind.DIGIT_MISSING: "A typing error?",
    OutlierKind.TENFOLD: "A bigger ground, or an extra digit?",
    OutlierKind.PANDEMIC: "Restricted?",
    OutlierKind.TOO_SMALL: "Restricted, or mistyped?",
    OutlierKind.TOO_LARGE: "A big day, a bigger ground, or free entry?",
}


def past_view(club: Club) -> CrowdView:
    rows = past_homes(club)
    if rows.empty:
        raise NeedsData("No home match has been played yet. Bring in earlier crowds if you can.", "matches")
    notes = {
        match: f"Expected {club.formats.number(roughly(odd.expected, 2))}. {SUSPICIONS[odd.kind]}"
        for match, odd in outliers(club).items()
    }
    rows = rows.assign(
        occasion=occasions(rows),
        suspect=rows.index.isin(notes),
        note=pd.Series(notes, dtype="str"),
        tone=pd.Series("warning", list(notes)),
    )
    crowds = rows[rows.attendance > 0]
    odd_first = rows[::-1].sort_values("suspect", ascending=False, kind="stable")
    headline = Headline(_sentence(len(crowds), len(notes)), _figures(club, crowds))
    return CrowdView(headline, past_chart(crowds), TitledTable("Past crowds", PAST, odd_first))


def _sentence(crowds: int, odd: int) -> str:
    if not crowds:
        return "No home crowd is on record yet. Type them into the table."
    recorded = f"{counted(crowds, 'home crowd is', 'home crowds are')} on record."
    if odd:
        return f"{recorded} {counted(odd, 'looks', 'look')} odd: correct it, or say why."
    return f"{recorded} None of the recent ones looks wrong."


def _figures(club: Club, crowds: pd.DataFrame) -> tuple[Figure, ...]:
    if not has_crowds(club):
        return ()
    number = club.formats.number
    largest = crowds.nlargest(1, "attendance").iloc[0]
    return (
        Figure("Usual crowd", number(usual_crowd(club).expected), "at an ordinary league match"),
        *(
            Figure(f"Average in {each.season}", number(each.crowd), counted(each.matches, "league match"))
            for each in season_averages(crowds)[:2]
        ),
        Figure("Largest", number(largest.attendance), f"{largest.away}, {club.formats.month(largest.date)}"),
    )
