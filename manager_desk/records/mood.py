"""The fans' votes, the manager's notes on them, and the mood model's settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Any, Literal

import pandas as pd
from msgspec import Meta

from manager_desk.engine import tables
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.tables import MOODS
from manager_desk.errors import BadValue, DeskError
from manager_desk.records.edits import Edit, RowEdits, amend
from manager_desk.storage.change import Change, Record
from manager_desk.storage.documents import Document
from manager_desk.storage.identities import CLUB_NAMES, label_key
from manager_desk.storage.stored import Stored, from_day

WIDEST_ROUT = 9
LARGEST_ZONE = 20
ZoneSize = Annotated[int, Meta(ge=1, le=LARGEST_ZONE)]

VOTES = Stored.of(tables.VOTES, known=from_day("date"))
NOTES = Stored(
    "mood_notes",
    (
        Column("date", Kind.DATE, help="When it happened", required=True),
        Column("note", help="Such as a sacking or a price rise", required=True),
    ),
    "note",
    known=from_day("date"),
)


class MoodSettings(Document, frozen=True, tag="mood"):
    model: Literal["Surprise", "M1", "M2", "M3", "HMM2", "HMM2Z"] = "Surprise"
    rout: Annotated[int, Meta(ge=2, le=WIDEST_ROUT)] = 3  # goals, as in the paper
    top_zone: ZoneSize | None = None  # None follows the league's rules
    bottom_zone: ZoneSize | None = None
    allow_for_wins: bool = True


class Derbies(Document, frozen=True, tag="derbies"):
    """The club's rivals, once the user has named them. Until then they are its near neighbours."""

    rivals: tuple[str, ...] | None = None


def set_rivals(rivals: Mapping[str, str | None]) -> Edit:
    """By the field in which each was typed."""

    def save(change: Change) -> None:
        known = change.known_names(CLUB_NAMES)
        for field, name in rivals.items():
            if name and label_key((name,)) not in known:
                raise BadValue(f"There is no club called {name} among your matches.", field)
        change.save(Derbies(rivals=tuple(filter(None, rivals.values()))))

    return Edit("Change the derbies", save)


def change_setting(name: str, value: Any) -> Edit:
    value = int(value) if isinstance(value, float) else value
    return amend(MoodSettings, "Change mood settings", {name: value})


def with_poll_ids(votes: pd.DataFrame) -> pd.DataFrame:
    """Adds `poll`, which is the same for one club's votes on one day: the lowest of their ids."""
    ids = votes.index.to_series()
    return votes.assign(poll=ids.groupby([votes.date, votes.club.fillna("")]).transform("min"))


@dataclass(frozen=True)
class PollEdits(RowEdits):
    """A row on screen is a `poll`, with its date, its club and a count for each mood."""

    table: Stored = replace(VOTES, row_name="poll")  # noqa: RUF009 - it is frozen
    can_add: bool = False

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        stored = with_poll_ids(change.read(VOTES))
        for poll, cells in changed.items():
            _update_poll(change, _votes_of(stored, [poll]), cells)
        if with_poll_ids(change.read(VOTES)).poll.nunique() < stored.poll.nunique():
            raise DeskError("There is already a poll for that day. Correct its counts instead.")
        return []

    def delete(self, ids: Sequence[int]) -> Edit:
        def delete(change: Change) -> None:
            change.delete(VOTES, _votes_of(with_poll_ids(change.read(VOTES)), ids).index)

        return replace(super().delete(ids), action=delete)


def save_poll(poll: Record, club_name: str, today: date) -> Edit:
    """One day's counts, which are added to any that the club has for that day."""
    day: pd.Timestamp = pd.to_datetime(poll["date"])
    counts = {mood: poll[mood] for mood in MOODS if poll.get(mood)}
    _refuse_future(day, today)
    if not counts:
        raise DeskError("Type how many fans gave at least one of the answers.")

    def save(change: Change) -> None:
        stored = change.read(VOTES)
        ours = stored.club.fillna(club_name) == club_name
        earlier = stored[ours & (stored.date == day)]
        if earlier.empty:
            change.add(VOTES, [{"date": day, "mood": mood, "votes": votes} for mood, votes in counts.items()])
        else:
            before = dict(zip(earlier.mood, earlier.votes, strict=True))
            _update_poll(
                change, earlier, {mood: votes + before.get(mood, 0) for mood, votes in counts.items()}
            )

    return Edit("Enter a poll", save)


def _update_poll(change: Change, votes: pd.DataFrame, cells: Record) -> None:
    if cells.get("date"):
        _refuse_future(cells["date"], change.today)
    shared = {name: cells.get(name, votes[name].iloc[0]) for name in ("date", "club")}
    typed = {mood: cells[mood] or 0 for mood in MOODS if mood in cells}
    rows = dict(zip(votes.mood, votes.index, strict=True))
    counts = dict(zip(votes.mood, votes.votes, strict=True)) | typed
    change.update(VOTES, {row: {**shared, "votes": counts[mood]} for mood, row in rows.items()})
    change.add(VOTES, [{**shared, "mood": mood, "votes": n} for mood, n in typed.items() if mood not in rows])


def _votes_of(votes: pd.DataFrame, polls: Sequence[int]) -> pd.DataFrame:
    if not set(polls) <= set(votes.poll):
        raise DeskError("That poll has been deleted.")
    return votes[votes.poll.isin(polls)]


def _refuse_future(day: date, today: date) -> None:
    if pd.Timestamp(day) > pd.Timestamp(today):
        raise BadValue("That day has not come yet.", "date")
