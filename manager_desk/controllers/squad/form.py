"""One player's form: what it opens with, and the verdict as it is filled in."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from manager_desk.controllers.answers import Figure
from manager_desk.controllers.squad.assessment import NOT_RATED, SELECT, selection_standard
from manager_desk.controllers.squad.players import PlayerEdits, on_scale, out_of_100, player_edits
from manager_desk.engine.squad.availability import ages
from manager_desk.engine.squad.explanation import next_mark
from manager_desk.engine.squad.football import ALL_MARKS, KEEPING_MARKS, OUTFIELD_GROUPS, ROLE_NAMES
from manager_desk.engine.squad.ratings import rate
from manager_desk.engine.tables import MARKS
from manager_desk.errors import DeskError
from manager_desk.formats import Formats
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS
from manager_desk.storage.change import Record

GOALKEEPING = "Goalkeeping"
MARK_PAGES = {
    **{
        "Summary" if group == "base" else group.capitalize(): marks
        for group, marks in OUTFIELD_GROUPS.items()
    },
    GOALKEEPING: KEEPING_MARKS,
}
DETAILS = PLAYERS.only("age", "born", "wage", "joined", "left").columns
PROVISIONAL_RANGE = 3.5  # points from low to high; full marks give two


@dataclass(frozen=True)
class Opening:
    edits: PlayerEdits
    values: dict[str, Any]


@dataclass(frozen=True)
class Preview:
    figure: Figure
    next_mark: str | None
    estimates: dict[str, int]  # of the marks, on the club's scale


def opening(club: Club, player: int | None, pool: str) -> Opening:
    edits = player_edits(club)
    stored = club.table(PLAYERS, pool)
    if player is None:
        return Opening(edits, {"pool": pool})
    if player not in stored.index:
        raise DeskError("That player has been deleted.")
    row = on_scale(stored.loc[[player]], edits.scale)
    return Opening(edits, row.assign(age=ages(row, club.today)).iloc[0].to_dict())


def preview(club: Club, values: Record, scale: int) -> Preview:
    """From the positions and marks, judged by the club's present level and threshold."""
    given = out_of_100(values, scale)
    standard = selection_standard(club)
    player = pd.DataFrame([[given.get(mark) for mark in ALL_MARKS]], columns=ALL_MARKS, dtype=float)
    player["positions"] = pd.array([given.get("positions")], "str")
    ratings = rate(player, standard.method)
    own = standard.judge(ratings.own).iloc[0]
    if own.verdict == NOT_RATED:
        return Preview(verdict_figure(own, club.formats), "overall", {})
    estimates = {
        mark: round(value * scale / 100) for mark, value in zip(MARKS, ratings.marks.iloc[0], strict=True)
    }
    return Preview(verdict_figure(own, club.formats), next_mark(player, own.role, standard.method), estimates)


def verdict_figure(own: pd.Series, formats: Formats) -> Figure:
    if own.verdict == NOT_RATED:
        return Figure("Verdict", NOT_RATED, "One overall mark is enough to start")
    kind = "Provisional rating" if own.high - own.low > PROVISIONAL_RANGE else "Rating"
    return Figure(
        f"{kind} at {ROLE_NAMES[own.role]}",
        f"{formats.number(own.rating, 1)} · {own.verdict}",
        f"{own.grade}; likely {formats.number(own.low)} to {formats.number(own.high)}",
        "good" if own.verdict == SELECT else "bad",
    )
