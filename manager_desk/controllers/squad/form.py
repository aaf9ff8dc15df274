"""One player's form: what it opens with, and the verdict as it is filled in."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from manager_desk.controllers.answers import Figure
from manager_desk.controllers.squad.contracts import TERMS
from manager_desk.controllers.squad.wording import NOT_RATED, with_verdict
from manager_desk.engine.squad.football import KEEPING_MARKS, OUTFIELD_GROUPS, ROLE_NAMES
from manager_desk.engine.squad.ratings import is_provisional
from manager_desk.formats import Formats, is_blank
from manager_desk.queries.squad.assessment import player_edits
from manager_desk.queries.squad.player import player_details
from manager_desk.records.club import Club
from manager_desk.records.players import PLAYERS, PlayerEdits

MARK_PAGES = {
    **{
        "Summary" if group == "base" else group.capitalize(): marks
        for group, marks in OUTFIELD_GROUPS.items()
    },
    "Goalkeeping": KEEPING_MARKS,
}
KEEPERS_PAGE = list(MARK_PAGES.values()).index(KEEPING_MARKS)
DETAILS = PLAYERS.only("age", "born", "shirt", "foot", "joined", "left").columns
CONTRACT = (*TERMS.columns, PLAYERS["notes"])


@dataclass(frozen=True)
class PlayerDraft:
    edits: PlayerEdits
    values: dict[str, Any]


def player_draft(club: Club, player: int | None, pool: str) -> PlayerDraft:
    """With no id, of a new player."""
    values = {"pool": pool} if player is None else player_details(club, player, pool)
    return PlayerDraft(player_edits(club), values)


def verdict_figure(own: pd.Series, formats: Formats) -> Figure:
    """Of a row of JUDGED."""
    if is_blank(own.rating):
        return Figure("Verdict", NOT_RATED, "One overall mark is enough to start")
    own = with_verdict(own)
    role = ROLE_NAMES[own.role]
    return Figure(
        f"Provisional rating at {role}" if is_provisional(own) else f"Rating at {role}",
        f"{formats.number(own.rating, 1)} · {own.verdict}",
        f"{own.grade}; likely {formats.number(own.low)} to {formats.number(own.high)}",
        "good" if own.selected else "warning",
    )
