"""The list of players with their verdicts."""

from dataclasses import dataclass, replace

import pandas as pd

from manager_desk.charts.canvas import Chart
from manager_desk.charts.squad.players import ranking
from manager_desk.controllers.answers import Figure, Headline, Notice
from manager_desk.controllers.pages import Link, PageId
from manager_desk.controllers.squad.absences import statuses, yet_to_join
from manager_desk.controllers.squad.contracts import TERMS
from manager_desk.controllers.squad.wording import (
    CLASS_AND_VERDICT,
    NOT_YET,
    READY,
    REJECT,
    SELECT,
    is_youth,
    with_verdicts,
)
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.squad.football import ALL_MARKS
from manager_desk.engine.squad.ratings import RATING
from manager_desk.engine.squad.standard import SelectionStandard
from manager_desk.engine.tables import MARKS
from manager_desk.formats import counted
from manager_desk.queries.squad.assessment import SquadAssessment, assess, player_edits
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS, PlayerEdits, on_scale
from manager_desk.records.squad import Judging

VERDICTS = Table(
    "players",
    (
        *PLAYERS.only("name", "positions").columns,
        RATING,
        *CLASS_AND_VERDICT,
        Column("availability"),
    ),
    "player",
)
CONTRACTS = Table(
    "contracts", (PLAYERS["name"], replace(PLAYERS["shirt"], label="No."), *TERMS.columns), "player"
)
TYPED_IN_THE_TABLE = ("positions", "shirt", *TERMS.names, *ALL_MARKS)
THRESHOLD = Column(
    "threshold", Kind.NUMBER, "Select from", "A rating; blank suits it to the squad", low=0, high=100
)
POSITION_IGNORED = Notice(
    "These ratings take no account of position, because of the method that you chose.",
    "warning",
    PageId.SQUAD_ACCURACY,
)


@dataclass(frozen=True)
class PlayerList:
    headline: Headline
    chart: Chart | None
    rows: pd.DataFrame  # with marks on the club's scale
    edits: PlayerEdits
    judging: Judging
    standard: SelectionStandard


def mark_column(name: str, scale: int) -> Column:
    return replace(PLAYERS[name], high=scale, help=f"A mark from 0 to {scale}")


def marks_table(scale: int) -> Table:
    details = (*VERDICTS.only("name", "positions", "rating").columns, PLAYERS["age"])
    return replace(VERDICTS, columns=(*details, *(mark_column(name, scale) for name in ("overall", *MARKS))))


def verdicts(club: Club) -> PlayerList:
    squad = assess(club)
    judging = club.document(Judging)
    rows = with_verdicts(squad.everyone).sort_values(["here", "rating"], ascending=False, kind="stable")
    rows = rows.assign(availability=statuses(club), tone=rows.here.map({False: "muted"}))
    chart = ranking(squad.rated, squad.standard.threshold) if len(squad.rated) else None
    shown = on_scale(rows, judging.scale)
    return PlayerList(_headline(club, squad), chart, shown, player_edits(club), judging, squad.standard)


def _headline(club: Club, squad: SquadAssessment) -> Headline:
    number = club.formats.number
    rated = squad.rated
    standard = squad.standard
    notices = yet_to_join(club, club.today)
    if rated.empty:
        sentence = "Nobody in the squad is rated yet. Open a player and type one overall mark to start."
        return Headline(sentence, notices=notices)
    selected = rated.selected.sum()
    best = rated.iloc[0]
    unrated = len(squad.players) - len(rated)
    sentence = (
        f"{number(selected)} of your {counted(len(squad.players), 'player')} "
        f"{'is' if selected == 1 else 'are'} good enough to select, and {best['name']} is the best."
    )
    if len(squad.players) == 1:
        sentence = f"{best['name']} rates {number(best.rating, 1)}. Add the rest of the squad to pick a team."
    yes, no = (READY, NOT_YET) if is_youth(rated).mean() > 0.5 else (SELECT, REJECT)
    figures = (
        Figure(yes, number(selected), f"rated {number(standard.threshold, None)} or more", "good"),
        Figure(no, number(len(rated) - selected), f"and {unrated:,} not rated" if unrated else "for now"),
        Figure(
            "Best rating", number(best.rating, 1), best["name"], link=Link(PageId.PLAYER, int(rated.index[0]))
        ),
        Figure(
            "Middle rating",
            number(rated.rating.median(), 1),
            f"very good begins at {number(standard.method.par)}",
        ),
    )
    if club.desk.as_of and (later := int((rated.marked_on > club.today).sum())):
        notices += (
            Notice(f"For {counted(later, 'player')} not yet marked by this day, the first marks are used."),
        )
    if standard.method.paper:
        notices += (POSITION_IGNORED,)
    return Headline(sentence, figures, notices)
