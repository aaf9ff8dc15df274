"""The manager's say in picking a team, and the team sheets saved for matches."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import Annotated

import pandas as pd
from msgspec import Meta, structs

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.shirts import SHIRTS
from manager_desk.records.edits import Edit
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
    """One is kept for each day on which it changed. See `selection_on`."""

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


def selection_on(day: date | None, selections: Mapping[str, Selection]) -> Selection:
    """The last that had been made by that day, or else of all. They are keyed by their ISO days."""
    made = [key for key in selections if day is None or key <= day.isoformat()]
    return selections[max(made)] if made else Selection()


def set_formation(formation: str | None, day: date) -> Edit:
    return _select("Change formation", day, lambda old: structs.replace(old, formation=formation))


def set_bench(size: int, day: date) -> Edit:
    return _select("Change the size of the bench", day, lambda old: structs.replace(old, bench=size))


def make_captain(player: int, day: date) -> Edit:
    """Earlier captains stay in line for when this one does not start."""

    def with_captain(old: Selection) -> Selection:
        return structs.replace(old, captains=tuple(dict.fromkeys([player, *old.captains])))

    return _select("Choose the captain", day, with_captain)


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
    for key, selection in change.documents(Selection).items():
        if drop in selection.captains:
            captains = tuple(keep if player == drop else player for player in selection.captains)
            change.amend(Selection, key, captains=captains)


def _select(label: str, day: date, altered: Callable[[Selection], Selection]) -> Edit:
    """`day` is the one being viewed. Earlier days keep the selection that they had."""

    def save(change: Change) -> None:
        since = min(day, change.today)
        change.save(altered(selection_on(since, change.documents(Selection))), since.isoformat())

    return Edit(label, save)
