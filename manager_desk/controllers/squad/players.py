"""The list of players with their verdicts, and typing into it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.players import ranking
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.absences import statuses, yet_to_join
from manager_desk.controllers.squad.assessment import SELECT, Assessment, assess, suited_level
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.squad.football import ALL_MARKS
from manager_desk.engine.tables import MARKS
from manager_desk.formats import counted
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.players import PLAYERS
from manager_desk.records.squad import RATING, Judging, SuitedLevel
from manager_desk.storage.change import Change, Record

VERDICTS = Table(
    "players",
    (
        *PLAYERS.only("name", "positions").columns,
        RATING,
        Column("grade", label="Class"),
        Column("verdict"),
        Column("status", label="Availability"),
    ),
    "player",
)
TYPED_IN_THE_TABLE = ("name", "positions", "wage", *ALL_MARKS)


@dataclass(frozen=True)
class PlayerEdits(RowEdits):
    """Takes marks on the club's scale."""

    table: Table = PLAYERS
    can_add: bool = False  # in a table: a new player has the form
    scale: int = 100
    level: SuitedLevel | None = None

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        if changed and self.level:
            change.save(self.level)
        changed = {player: out_of_100(cells, self.scale) for player, cells in changed.items()}
        return super().save(change, changed, [out_of_100(cells, self.scale) for cells in added])


@dataclass(frozen=True)
class Verdicts:
    headline: Headline
    chart: Chart | None
    rows: pd.DataFrame  # with marks on the club's scale
    edits: PlayerEdits
    judging: Judging
    par: float
    threshold: float


def player_edits(club: Club) -> PlayerEdits:
    return PlayerEdits(scale=club.document(Judging).scale, level=suited_level(club))


def out_of_100(cells: Record, scale: int) -> dict[str, Any]:
    marks = {name: cells[name] for name in ALL_MARKS if cells.get(name) is not None}
    return {**cells, **{name: round(mark * 100 / scale, 6) for name, mark in marks.items()}}


def on_scale(players: pd.DataFrame, scale: int) -> pd.DataFrame:
    return players.assign(**players[ALL_MARKS] * scale / 100) if scale != 100 else players


def mark_column(name: str, scale: int) -> Column:
    return replace(PLAYERS[name], high=scale, help=f"A mark from 0 to {scale}")


def marks_table(scale: int) -> Table:
    marks = (mark_column(name, scale) for name in ("overall", *MARKS))
    return Table(
        "players",
        (*VERDICTS.only("name", "positions", "rating").columns, *PLAYERS.only("age", "wage").columns, *marks),
        "player",
    )


def verdicts(club: Club) -> Verdicts:
    squad = assess(club)
    judging = club.document(Judging)
    rows = squad.everyone.sort_values(["here", "rating"], ascending=False, kind="stable")
    rows = rows.assign(status=statuses(club), tone=rows.here.map({False: "muted"}))
    rated = squad.rated
    standard = squad.standard
    chart = (
        ranking(rated.assign(selected=rated.verdict == SELECT), standard.threshold) if len(rated) else None
    )
    return Verdicts(
        _headline(club, squad),
        chart,
        on_scale(rows, judging.scale),
        player_edits(club),
        judging,
        standard.method.par,
        standard.threshold,
    )


def _headline(club: Club, squad: Assessment) -> Headline:
    number = club.formats.number
    players = squad.players
    rated = squad.rated
    standard = squad.standard
    notices = yet_to_join(club, club.today)
    if rated.empty:
        return Headline(
            "Nobody in the squad is rated yet. Open a player and type one overall mark to start.",
            notices=notices,
        )
    selected = (rated.verdict == SELECT).sum()
    best = rated.iloc[0]
    unrated = len(players) - len(rated)
    sentence = (
        f"{number(selected)} of your {counted(len(players), 'player')} "
        f"{'is' if selected == 1 else 'are'} good enough to select, and {best['name']} is the best."
    )
    if len(players) == 1:
        sentence = f"{best['name']} rates {number(best.rating, 1)}. Add the rest of the squad to pick a team."
    figures = (
        Figure("Select", number(selected), f"rated {number(standard.threshold, None)} or more", "good"),
        Figure(
            "Reject", number(len(rated) - selected), f"and {unrated:,} not rated" if unrated else "for now"
        ),
        Figure("Best rating", number(best.rating, 1), best["name"]),
        Figure(
            "Middle rating",
            number(rated.rating.median(), 1),
            f"very good begins at {number(standard.method.par)}",
        ),
    )
    if standard.method.paper:
        blind = "These ratings take no account of position, because of the method that you chose."
        notices += (Notice(blind, "warning", PageId.SQUAD_ACCURACY),)
    return Headline(sentence, figures, notices)
