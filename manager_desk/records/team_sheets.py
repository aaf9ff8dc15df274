"""The manager's say in picking a team, and the team sheets saved for matches."""

from collections.abc import Collection
from datetime import date
from typing import Annotated

import pandas as pd
from msgspec import Meta

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.football import BENCH, FORMATIONS
from manager_desk.engine.squad.shirts import SHIRTS
from manager_desk.formats import counted
from manager_desk.records.edits import Edit, amend
from manager_desk.records.matches import MATCH_ID
from manager_desk.storage.change import Change
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, from_day

LARGEST_BENCH = 12
TEAM_SHEETS = Stored(
    "team_sheets",
    (MATCH_ID, *SHIRTS.columns, Column("saved_on", Kind.DATE)),
    "team sheet",
    known=from_day("saved_on"),
)


class Selection(Document, frozen=True, tag="squad_selection"):
    formation: str | None = None  # None is the best for the players who are available
    pins: dict[int, str] = {}  # a place or BENCH, by player  # noqa: RUF012 - msgspec copies it
    bench: Annotated[int, Meta(ge=0, le=LARGEST_BENCH)] = 5


def set_formation(formation: str | None) -> Edit:
    """Pins stay wherever the new formation has their place."""

    def save(change: Change) -> None:
        places = [*FORMATIONS[formation], BENCH] if formation else []
        pins = {who: at for who, at in change.document(Selection).pins.items() if at in places}
        change.amend(Selection, formation=formation, pins=pins)

    return Edit("Change formation", save)


def set_bench(size: int) -> Edit:
    return amend(Selection, "Change the size of the bench", {"bench": size})


def pin(player: int, place: str, formation: str) -> Edit:
    """Hold the player at that place or on the bench, which holds the formation too."""

    def save(change: Change) -> None:
        pins = change.document(Selection).pins
        others = {who: at for who, at in pins.items() if at != place or at == BENCH}
        change.amend(Selection, formation=formation, pins=others | {player: place})

    return Edit("Pin a player", save)


def unpin(players: Collection[int]) -> Edit:
    def save(change: Change) -> None:
        pins = change.document(Selection).pins
        change.amend(Selection, pins={who: at for who, at in pins.items() if who not in players})

    return Edit(f"Unpin {counted(len(players), 'player')}", save)


def unpin_all() -> Edit:
    return amend(Selection, "Unpin everyone", {"pins": {}})


def save_sheet(match: int, shirts: pd.DataFrame, day: date) -> Edit:
    """`shirts` is as SHIRTS. `day` is the one being viewed, from which the sheet is known."""

    def save(change: Change) -> None:
        change.delete_where(TEAM_SHEETS, "match_id", match)
        change.add(TEAM_SHEETS, shirts.assign(match_id=match, saved_on=min(day, change.today)))

    return Edit("Save the team sheet", save)


def discard_sheet(match: int) -> Edit:
    return Edit("Discard the team sheet", lambda change: change.delete_where(TEAM_SHEETS, "match_id", match))


def transfer_picks(change: Change, *, keep: int, drop: int) -> None:
    """Give one player's pin and shirts to another, except where that one already has them."""
    sheets = change.read(TEAM_SHEETS)
    has_shirt = sheets.match_id.isin(sheets.match_id[sheets.player_id == keep])
    change.update(TEAM_SHEETS, sheets.loc[(sheets.player_id == drop) & ~has_shirt, []].assign(player_id=keep))
    pins = dict(change.document(Selection).pins)
    if drop in pins:
        pins.setdefault(keep, pins.pop(drop))
        change.amend(Selection, pins=pins)
