"""The scouting list, ranked by what each player would add to the best eleven."""

from dataclasses import dataclass

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.planning import rating_against_wage
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.squad.assessment import assess_anyone, pool_ratings
from manager_desk.controllers.squad.selection import strongest_team
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.availability import ages
from manager_desk.engine.squad.football import PLACES, POSITION_NAMES, positions_in
from manager_desk.engine.squad.lineup import candidates
from manager_desk.engine.squad.planning import gains
from manager_desk.formats import counted
from manager_desk.records.club import Club, remembered
from manager_desk.records.edits import Edit
from manager_desk.records.players import PLAYERS
from manager_desk.records.squad import RATING, Judging
from manager_desk.storage.change import Change

CHARTED = 200
SMALLEST_GAIN = 0.05  # less would read 0.0
WAGE_LIMIT = Column(
    "wage", Kind.MONEY, "Weekly wage up to", "Players whose wage is unknown stay listed", low=0
)
AGE_LIMIT = Column(
    "age", Kind.INTEGER, "Age up to", "Players whose age is unknown stay listed", low=0, high=99
)
TARGETS = Table(
    "scouted players",
    (
        *PLAYERS.only("name", "positions", "age").columns,
        Column("wage", Kind.MONEY, decimals=0),
        RATING,
        Column("adds", Kind.NUMBER, help="Points on the best XI's total; below 0 is no starter", decimals=1),
        Column("place", label="At"),
        Column("replaces", label="In place of"),
        PLAYERS["club"],
    ),
    "player",
)


@dataclass(frozen=True)
class Shortlist:
    headline: Headline
    rows: pd.DataFrame
    chart: Chart | None = None


def shortlist(
    club: Club, position: str | None = None, wage: float | None = None, age: float | None = None
) -> Shortlist:
    if club.scouted.empty:
        sentence = (
            "Import a list of players as your scouting list, or add one, to see who would improve the team."
        )
        return Shortlist(Headline(sentence), pd.DataFrame())
    pool = _ranked(club)
    formats = club.formats
    rows = _within(pool, position, wage, age)
    useful = rows[rows.adds >= SMALLEST_GAIN]
    figures = [
        Figure("Within your limits", formats.number(len(rows)), f"of {counted(len(pool), 'scouted player')}"),
        Figure(
            "Would start", formats.number(len(useful)), f"in your best {strongest_team(club)[1].formation}"
        ),
    ]
    if useful.empty:
        return Shortlist(
            Headline("Nobody within these limits would improve your best XI.", tuple(figures)), rows
        )
    best = useful.iloc[0]
    cost = f"for {formats.money(best.wage)} a week" if pd.notna(best.wage) else "wage unknown"
    figures.append(
        Figure("Biggest gain", formats.number(best.adds, 1, signed=True), f"points, {cost}", "good")
    )
    instead = f", in place of {best.replaces}" if pd.notna(best.replaces) else ""
    sentence = f"{best['name']} would add most, at {POSITION_NAMES[PLACES[best.place].position]}{instead}."
    priced = useful.dropna(subset="wage").head(CHARTED)
    priced = priced.assign(tone=pd.Series("good", priced.index[:1]))
    chart = rating_against_wage("Gain against wage", priced, "adds", "Points added") if len(priced) else None
    return Shortlist(Headline(sentence, tuple(figures)), rows, chart)


def sign(player: int) -> Edit:
    def join(change: Change) -> None:
        signed = {"pool": "squad", "club": None, "joined": change.today, "left": None}
        change.update(PLAYERS, {player: signed})

    return Edit("Sign a player", join)


def _within(pool: pd.DataFrame, position: str | None, wage: float | None, age: float | None) -> pd.DataFrame:
    """An unknown wage or age is within any limit."""
    for name, limit in (("wage", wage), ("age", age)):
        if limit is not None:
            pool = pool[~(pool[name] > limit)]
    if position is None:
        return pool
    lists = [listed for listed in pool.positions.dropna().unique() if position in positions_in(listed)]
    return pool[pool.positions.isin(lists)]


@remembered
def _ranked(club: Club) -> pd.DataFrame:
    squad = assess_anyone(club)
    pool = club.scouted
    ratings = pool_ratings(club, "scouted", squad.standard.method)
    added = gains(*strongest_team(club), candidates(pool, ratings, club.document(Judging).keep_positions))
    starts = added.adds >= SMALLEST_GAIN
    rows = pool[["name", "positions", "wage", "club"]].assign(
        age=ages(pool, club.today),
        rating=ratings.own.rating,
        adds=added.adds,
        place=added.place,
        replaces=added.replaces.map(squad.everyone.name).where(starts),
        tone=starts.map({False: "muted"}),
    )
    return rows.sort_values("adds", ascending=False, kind="stable")
