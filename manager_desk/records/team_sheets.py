"""The manager's say in picking a team, and the team sheets saved for matches."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated

import pandas as pd
from msgspec import Meta, structs

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.shirts import SHIRTS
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
    bench: Annotated[int, Meta(ge=0, le=LARGEST_BENCH)] = 5
    captains: tuple[int, ...] = ()  # the first of them who starts wears the armband


class Pins(Document, frozen=True, tag="squad_pins"):
    """Players whom the best available side must have at certain places, in one match. See `pins_key`."""

    formation: str | None = None
    places: dict[int, str] = {}  # a place or BENCH, by player  # noqa: RUF012 - msgspec copies it
    made_on: date = date(2000, 1, 1)


def pins_key(match: int | None) -> str:
    return "" if match is None else str(match)


def set_formation(formation: str | None) -> Edit:
    return amend(Selection, "Change formation", {"formation": formation})


def set_bench(size: int) -> Edit:
    return amend(Selection, "Change the size of the bench", {"bench": size})


def make_captain(player: int) -> Edit:
    """Earlier captains stay in line for when this one does not start."""

    def save(change: Change) -> None:
        captains = dict.fromkeys([player, *change.document(Selection).captains])
        change.amend(Selection, captains=tuple(captains))

    return Edit("Choose the captain", save)


def set_pins(match: int | None, formation: str | None, places: Mapping[int, str], day: date) -> Edit:
    pins = Pins(formation=formation, places=dict(places), made_on=day)
    return Edit("Change who is pinned", lambda change: change.save(pins, pins_key(match)))


def save_sheet(match: int, shirts: pd.DataFrame, day: date) -> Edit:
    """`shirts` is as SHIRTS. `day` is the one being viewed, from which the sheet is known."""

    def save(change: Change) -> None:
        change.delete_where(TEAM_SHEETS, "match_id", match)
        change.add(TEAM_SHEETS, shirts.assign(match_id=match, saved_on=min(day, change.today)))

    return Edit("Save the team sheet", save)


def discard_sheet(match: int) -> Edit:
    return Edit("Discard the team sheet", lambda change: change.delete_where(TEAM_SHEETS, "match_id", match))


def transfer_picks(change: Change, *, keep: int, drop: int) -> None:
    """Give one player's pins, shirts and armband to another, except where that one already has them."""
    sheets = change.read(TEAM_SHEETS)
    has_shirt = sheets.match_id.isin(sheets.match_id[sheets.player_id == keep])
    change.update(TEAM_SHEETS, sheets.loc[(sheets.player_id == drop) & ~has_shirt, []].assign(player_id=keep))
    for key, pins in change.documents(Pins).items():
        if drop in pins.places:
            places = dict(pins.places)
            places.setdefault(keep, places.pop(drop))
            change.save(structs.replace(pins, places=places), key)
    captains = change.document(Selection).captains
    if drop in captains:
        change.amend(Selection, captains=tuple(keep if player == drop else player for player in captains))
