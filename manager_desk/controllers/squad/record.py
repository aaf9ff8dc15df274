"""The record of a match in words: who played, and what they did."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import pandas as pd

from manager_desk.charts.squad.names import surnames
from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.columns import Column, Table
from manager_desk.engine.tables import APPEARANCES, PLAYERS
from manager_desk.formats import is_blank
from manager_desk.queries.squad.record import own_appearances
from manager_desk.records.club import Club

CARDS = Column("cards")
MARK = replace(APPEARANCES["rating"], label="Mark")
LINE_UP = Table(
    "line-up",
    (
        replace(PLAYERS["shirt"], label="No."),
        APPEARANCES["player"],
        Column("part", label="Played"),
        *APPEARANCES.only("minutes", "goals", "assists").columns,
        CARDS,
        MARK,
    ),
)


def line_up(club: Club, match_id: int) -> TitledTable | None:
    """As `LINE_UP`, starters first. The index is `player_id`, blank for anyone who is not listed."""
    rows = own_appearances(club)
    rows = rows[rows.match_id == match_id].sort_values(["started", "played"], ascending=False, kind="stable")
    if rows.empty:
        return None
    shown = in_words(rows, club.squad.name).assign(
        shirt=rows.player_id.map(club.squad.shirt),
        player=rows.player.mask(rows.captain, rows.player + " (c)"),
        player_id=rows.player_id.astype("Int64"),
    )
    return TitledTable("Who played", LINE_UP, shown.set_index("player_id", drop=False))


def in_words(rows: pd.DataFrame, names: pd.Series) -> pd.DataFrame:
    """The club's own appearances with `part`, `cards` and a `tone`, and with blanks for noughts."""
    cells = rows.assign(replaced=rows.replaced_id.map(names.map(surnames(names)))).to_dict("records")
    return rows.assign(
        part=[_part(row) for row in cells],
        cards=[_cards(row["yellow"], row["red"]) for row in cells],
        tone=rows.played.map({False: "muted"}),
        **{name: rows[name].where(rows[name] > 0) for name in ("minutes", "goals", "assists")},
    )


def _part(row: dict[Hashable, Any]) -> str:
    if row["started"] == 1:
        return "Started"
    if not row["played"]:
        return "Unused"
    if is_blank(row["started"]):
        return "Played"
    when = "" if is_blank(row["came_on"]) else f" {row['came_on']:.0f}′"
    if is_blank(replaced := row["replaced"]):
        return f"On{when}" if when else "Came on"
    return f"On{when} for {replaced}"


def _cards(yellow: float, red: float) -> str:
    if yellow == 2:
        return "Two yellows"
    return " and ".join(card for card, count in (("yellow", yellow), ("red", red)) if count == 1).capitalize()
