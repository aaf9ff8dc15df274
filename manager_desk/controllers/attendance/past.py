"""The crowds on record, with those that look wrong pointed out."""

import numpy as np
import pandas as pd

from manager_desk.charts.attendance.crowds import past_chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.attendance.view import DATE, VISITORS, View
from manager_desk.controllers.sections import Sheet
from manager_desk.engine.attendance.terms import in_pandemic
from manager_desk.engine.columns import Column, Table
from manager_desk.errors import NeedsData
from manager_desk.formats import counted, roughly
from manager_desk.queries.attendance.forecasts import forecaster, homes, occasions, usual_crowd
from manager_desk.records.club import Club, remembered
from manager_desk.records.matches import MATCHES

PAST = Table("past crowds", (DATE, VISITORS, MATCHES["attendance"], MATCHES["special"], Column("note")))
SLIP = 0.3  # in logs: a crowd this close to ten times or a tenth of the expected has a digit too many or few


@remembered
def suspect_crowds(club: Club) -> pd.Series:
    """What is odd about each crowd that the forecast distrusts, by match id."""
    if not occasions(club).counted:
        return pd.Series(dtype="str")
    model = forecaster(club).model
    odd, misses = model.past[model.suspect], model.posterior.misses[model.suspect]
    causes = np.select(
        [np.abs(np.abs(misses) - np.log(10)) < SLIP, in_pandemic(odd.day) & (misses < 0), misses < 0],
        ["A typing error?", "Restricted?", "Restricted, or mistyped?"],
        "Free entry, or mistyped?",
    )
    expected = (club.formats.number(roughly(crowd, 2)) for crowd in odd.crowd / np.exp(misses))
    return pd.Series(
        [f"Expected {n}. {why}" for n, why in zip(expected, causes, strict=True)], odd.match, "str"
    )


def past_view(club: Club) -> View:
    notes, matches = suspect_crowds(club), homes(club)
    rows = matches[matches.played | matches.attendance.notna() | (matches.date < club.today)]
    if rows.empty:
        raise NeedsData("No home match has been played yet. Bring in earlier crowds if you can.", "matches")
    rows = rows.assign(note=notes, tone=pd.Series("warning", notes.index))
    crowds = rows[rows.attendance > 0]
    sentence = f"{counted(len(crowds), 'home crowd is', 'home crowds are')} on record."
    if len(notes):
        sentence += f" {counted(len(notes), 'looks', 'look')} odd: correct a slip, or mark a special match."
    elif len(crowds):
        sentence += " None of the recent ones looks wrong."
    else:
        sentence = "No home crowd is on record yet. Type them into the table."
    odd_first = rows[::-1].sort_values("tone", kind="stable")
    return View(
        Headline(sentence, _figures(club, crowds)), past_chart(crowds), Sheet("Past crowds", PAST, odd_first)
    )


def _figures(club: Club, crowds: pd.DataFrame) -> tuple[Figure, ...]:
    if not occasions(club).counted:
        return ()
    number = club.formats.number
    figures = [Figure("Usual crowd", number(usual_crowd(club).forecast), "at an ordinary league match")]
    ordinary = crowds[crowds.special.isna() & (crowds.kind == "league")]
    for season in ordinary.season.unique()[::-1][:2]:
        gates = ordinary.attendance[ordinary.season == season]
        figures.append(
            Figure(f"Average in {season}", number(gates.mean()), counted(len(gates), "league match"))
        )
    for best in crowds.nlargest(1, "attendance").itertuples():
        figures.append(
            Figure("Largest", number(best.attendance), f"{best.away}, {club.formats.month(best.date)}")
        )
    return tuple(figures)
