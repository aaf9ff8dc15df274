"""The scouting list, ranked by what each player would add to the best eleven."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.planning import rating_against_wage
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.football import PLACES, POSITION_NAMES
from manager_desk.engine.squad.scouting import within_limits
from manager_desk.formats import counted
from manager_desk.queries.squad.planning import scouting_targets
from manager_desk.queries.squad.team import strongest_team
from manager_desk.records.club import Club

CHARTED = 200
WAGE_LIMIT = Column(
    "wage", Kind.MONEY, "Weekly wage up to", "Players whose wage is unknown stay listed", low=0
)
AGE_LIMIT = Column(
    "age", Kind.INTEGER, "Age up to", "Players whose age is unknown stay listed", low=0, high=99
)
NOBODY_SCOUTED = Headline(
    "Import a list of players as your scouting list, or add one, to see who would improve the team."
)


@dataclass(frozen=True)
class Shortlist:
    headline: Headline
    rows: pd.DataFrame  # as TARGETS
    chart: Chart | None = None


def shortlist(
    club: Club, position: str | None = None, wage: float | None = None, age: float | None = None
) -> Shortlist:
    if club.scouted.empty:
        return Shortlist(NOBODY_SCOUTED, pd.DataFrame())
    pool = scouting_targets(club)
    formats = club.formats
    rows = within_limits(pool, position, wage, age)
    rows = rows.assign(tone=rows.starts.map({False: "muted"}))
    useful = rows[rows.starts]
    formation = strongest_team(club)[1].formation
    figures = (
        Figure("Within your limits", formats.number(len(rows)), f"of {counted(len(pool), 'scouted player')}"),
        Figure("Would start", formats.number(len(useful)), f"in your best {formation}"),
    )
    if useful.empty:
        return Shortlist(Headline("Nobody within these limits would improve your best XI.", figures), rows)
    best = useful.iloc[0]
    cost = f"for {formats.money(best.wage)} a week" if pd.notna(best.wage) else "wage unknown"
    gain = Figure("Biggest gain", formats.number(best.adds, 1, signed=True), f"points, {cost}", "good")
    instead = f", in place of {best.replaces}" if pd.notna(best.replaces) else ""
    sentence = f"{best['name']} would add most, at {POSITION_NAMES[PLACES[best.place].position]}{instead}."
    priced = useful.dropna(subset="wage").head(CHARTED)
    priced = priced.assign(tone=pd.Series("good", priced.index[:1]))
    chart = rating_against_wage("Gain against wage", priced, "adds", "Points added") if len(priced) else None
    return Shortlist(Headline(sentence, (*figures, gain)), rows, chart)
