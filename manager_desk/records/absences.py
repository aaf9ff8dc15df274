"""When players cannot play, and the rules by which cards become bans."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Annotated

import numpy as np
import pandas as pd
from msgspec import Meta

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.availability import (
    ABSENCE_LIST,
    LONGEST_BAN,
    ONE_DAY,
    PATTERNS,
    SUSPENDED,
    is_reply,
)
from manager_desk.errors import BadValue
from manager_desk.records.edits import Edit, amend
from manager_desk.storage.change import Change, Record
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored

MOST_BOOKINGS = 99


class Discipline(Document, frozen=True, tag="squad_discipline"):
    """The nth threshold of `bookings` in a season brings a ban of n matches."""

    red_card_matches: Annotated[int, Meta(ge=0, le=LONGEST_BAN)] = 1
    bookings: tuple[Annotated[int, Meta(ge=1, le=MOST_BOOKINGS)], ...] = (5, 10, 15)


def _absences_known_on(absences: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """One is known from its first day, or from when it was noted if earlier. An early end is known later."""
    known = absences[~(absences[["since", "noted_on"]].min(axis="columns") > day)]
    return known.assign(ended_on=known.ended_on.where(known.ended_on <= day))


ABSENCES = Stored(
    "absences",
    (
        Column("player_id", Kind.INTEGER, required=True),
        *ABSENCE_LIST.only("reason", "since", "back", "matches").columns,
        Column("competition_id", Kind.INTEGER, "Competition"),  # blank for all
        Column("pattern", Kind.CHOICE, "Misses", "For a standing absence", choices=PATTERNS),
        Column("card_on", Kind.DATE),  # the day of the card, if this is the ban for one
        Column("noted_on", Kind.DATE),
        Column("ended_on", Kind.DATE),  # when it was cleared, if that was before `back`
    ),
    "absence",
    known=_absences_known_on,
)


def rule_out(players: int | Collection[int], values: Record, day: date) -> Edit:
    """`values` holds the absence's cells. `day` is the one being viewed."""
    _check_dates(values)
    ids = [players] if isinstance(players, int | np.integer) else players

    def save(change: Change) -> None:
        noted = {**values, "noted_on": min(day, change.today)}
        change.add(ABSENCES, [{**noted, "player_id": player} for player in ids])

    return Edit("Rule a player out" if len(ids) == 1 else "Rule players out", save)


def change_absence(absence: int, values: Record) -> Edit:
    _check_dates(values)
    return Edit("Change an absence", lambda change: change.update(ABSENCES, {absence: values}))


def clear_absence(absence: int, day: date) -> Edit:
    """End it on that day. It stays on record for the days before."""
    return Edit("Clear an absence", lambda change: change.update(ABSENCES, {absence: {"ended_on": day}}))


def note_replies(replies: Mapping[tuple[int, pd.Timestamp], str | None], day: date) -> Edit:
    """By player and match day: one of REPLIES in place of any earlier reply, or None to withdraw it."""

    def save(change: Change) -> None:
        today = pd.Timestamp(min(day, change.today))
        stored = change.read(ABSENCES)
        earlier = stored[is_reply(stored) & stored.ended_on.isna()]
        earlier = earlier.loc[
            [cell in replies for cell in zip(earlier.player_id, earlier.since, strict=True)]
        ]
        is_a_slip = earlier.noted_on == today  # and so not worth keeping for View > As of
        change.delete(ABSENCES, earlier.index[is_a_slip])
        change.update(ABSENCES, earlier.loc[~is_a_slip, []].assign(ended_on=today))
        rows = [
            {"player_id": player, "reason": reply, "since": when, "back": when + ONE_DAY, "noted_on": today}
            for (player, when), reply in replies.items()
            if reply
        ]
        change.add(ABSENCES, rows)

    return Edit("Change who is available", save)


def settle_ban(change: Change, player: int, card_on: date, matches: int) -> None:
    """Say how long the ban for that day's card is, in place of the suggestion. 0 is no ban."""
    card_day = pd.Timestamp(card_on)
    stored = change.read(ABSENCES)
    change.delete(ABSENCES, stored.index[(stored.player_id == player) & (stored.card_on == card_day)])
    ban = {"reason": SUSPENDED, "since": card_day + ONE_DAY, "matches": matches, "card_on": card_day}
    change.add(ABSENCES, [{**ban, "player_id": player, "noted_on": change.today}])


def confirm_ban(player: int, card_on: date, matches: int) -> Edit:
    label = "Confirm a ban" if matches else "Clear a ban"
    return Edit(label, lambda change: settle_ban(change, player, card_on, matches))


def set_discipline(red_card_matches: int, bookings: Collection[int]) -> Edit:
    rules = {"red_card_matches": red_card_matches, "bookings": tuple(sorted(set(bookings)))}
    return amend(Discipline, "Change the rules for bans", rules)


def _check_dates(values: Record) -> None:
    since = values.get("since")
    back = values.get("back")
    if since and back and back <= since:
        raise BadValue("“Back on” must come after “Out from”.", "back")
