"""Players' rows, whose ages and marks are dated, and whose earlier marks are kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import pandas as pd

from manager_desk.engine import tables
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.football import ALL_MARKS
from manager_desk.errors import DeskError
from manager_desk.records.absences import ABSENCES
from manager_desk.records.appearances import transfer_record
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.imports import transfer_origins
from manager_desk.records.linking import follow_players
from manager_desk.records.squad import Judging, SuitedLevel
from manager_desk.records.team_sheets import transfer_picks
from manager_desk.storage.change import Change, Record
from manager_desk.storage.rows import Rows
from manager_desk.storage.stored import Stored, from_day

DATED_MARKS = ["marked_on", *ALL_MARKS]
PAST_MARKS = Stored(
    "past_marks",
    (Column("player_id", Kind.INTEGER), *tables.PLAYERS.only(*DATED_MARKS).columns),
    known=from_day("marked_on"),
)


class PlayerRows(Rows):
    def add(self, frame: pd.DataFrame, today: date) -> list[int]:
        players = PLAYERS.conform(frame)
        day = pd.Timestamp(today)
        marked = players[ALL_MARKS].notna().any(axis="columns")
        dated = players.assign(
            pool=players.pool.fillna("squad"),
            age_on=players.age_on.fillna(day).where(players.age.notna()),
            marked_on=players.marked_on.fillna(day).where(marked),
        )
        return super().add(dated.dropna(axis="columns", how="all"), today)

    def update(self, frame: pd.DataFrame, today: date) -> None:
        new = self.checked(frame)
        old = self.read_ids(frame.index)
        if "name" in new:
            follow_players(self, new.name[new.name != old.name], today)
        if "pool" in new:
            new["pool"] = new.pool.fillna("squad")
        for dated_by, names in (("age_on", ["age"]), ("marked_on", ALL_MARKS)):
            given = [name for name in names if name in new]
            before = old[given].fillna(-1)
            after = new[given].fillna(-1)
            changed = (before != after).any(axis="columns")
            day = new.get(dated_by, old[dated_by])
            undated = changed & (day.isna() | (day == old[dated_by]))
            new[dated_by] = day.mask(undated, pd.Timestamp(today))
        superseded = old[changed & (old.marked_on < new.marked_on)]
        if len(superseded):
            Rows(self.db, PAST_MARKS).add(superseded.assign(player_id=superseded.index), today)
        super().update(new, today)


def _players_known_on(players: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """A signing is known from its day, and so is a departure. For marks, see `with_marks_of`."""
    known = players[~(players.joined > day) | (players.pool == "scouted")]
    return known.assign(left=known.left.where(known.left <= day))


PLAYERS = Stored.of(tables.PLAYERS, known=_players_known_on, rows=PlayerRows)


def with_marks_of(day: pd.Timestamp, players: pd.DataFrame, past_marks: pd.DataFrame) -> pd.DataFrame:
    """The players with the last marks that each had been given by that day.

    One who had none yet has the first that were given. Marks are dated when they are brought in, so hiding
    those would leave an old list of players without any.
    """
    past = past_marks[past_marks.player_id.isin(players.index[players.marked_on > day])]
    past = past.sort_values("marked_on", kind="stable")
    in_force = past[(past.marked_on <= day) | ~past.player_id.duplicated()]
    marks = (
        in_force.drop_duplicates("player_id", keep="last").astype({"player_id": int}).set_index("player_id")
    )
    earlier = players.copy()
    earlier.loc[marks.index, DATED_MARKS] = marks[DATED_MARKS]
    return earlier


def out_of_100(cells: Record, scale: int) -> dict[str, Any]:
    """The cells as they are stored, from marks on the club's scale."""
    marks = {name: cells[name] for name in ALL_MARKS if cells.get(name) is not None}
    return {**cells, **{name: round(mark * 100 / scale, 6) for name, mark in marks.items()}}


def on_scale(players: pd.DataFrame, scale: int) -> pd.DataFrame:
    return (
        players.assign(**{mark: players[mark] * scale / 100 for mark in ALL_MARKS})
        if scale != 100
        else players
    )


@dataclass(frozen=True)
class PlayerEdits(RowEdits):
    """Takes marks on the club's scale."""

    table: Stored = PLAYERS
    can_add: bool = False  # in a table: a new player has the form
    scale: int = 100
    level: SuitedLevel | None = None
    as_of: date | None = None
    is_scale_open: bool = False  # nobody has marks yet, so the first ones may be out of ten

    def scale_of(self, *rows: Record) -> int:
        marks = [cells[name] for cells in rows for name in ALL_MARKS if cells.get(name) is not None]
        return 10 if self.is_scale_open and 0 < max(marks, default=0) <= 10 else self.scale

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        if changed and self.level:
            change.save(self.level)
        if (scale := self.scale_of(*changed.values(), *added)) != self.scale:
            change.amend(Judging, scale=scale)
        changed = {player: out_of_100(cells, scale) for player, cells in changed.items()}
        ids = super().save(change, changed, [out_of_100(cells, scale) for cells in added])
        marked = [player for player, cells in changed.items() if cells.keys() & ALL_MARKS]
        if self.as_of and self.as_of < change.today and change.read(PAST_MARKS).player_id.isin(marked).any():
            raise DeskError("New marks are dated today, so As of would hide them. Go back to today first.")
        return ids


def sign(player: int, day: date) -> Edit:
    """Move a scouted player to the squad, on the day that is being viewed."""
    signed = {"pool": "squad", "club": None, "joined": day, "left": None}
    return Edit("Sign a player", lambda change: change.update(PLAYERS, {player: signed}))


def merge_players(keep: int, drop: int) -> Edit:
    """Make one player of two rows. `keep`'s details stand, and `drop`'s fill its blanks.

    The later set of marks becomes the present one, and the earlier fills its blanks and stays on record.
    """
    if keep == drop:
        raise DeskError("Choose two different players to merge.")

    def merge(change: Change) -> None:
        both = change.read_rows(PLAYERS, [keep, drop])
        newest_first = both.sort_values("marked_on", ascending=False, kind="stable")
        merged = both.bfill().loc[[keep]]
        merged[DATED_MARKS] = newest_first[DATED_MARKS].bfill().head(1).set_axis(merged.index)
        superseded = both[both.marked_on < both.marked_on.max()]
        change.add(PAST_MARKS, superseded.assign(player_id=keep))
        for table in (PAST_MARKS, ABSENCES):
            rows = change.read(table)
            change.update(table, rows.loc[rows.player_id == drop, []].assign(player_id=keep))
        transfer_picks(change, keep=keep, drop=drop)
        transfer_record(change, both.name, keep=keep, drop=drop)
        transfer_origins(change, PLAYERS, keep=keep, drop=drop)
        change.delete(PLAYERS, [drop])
        change.update(replace(PLAYERS, rows=Rows), merged)  # as plain rows, so that the marks keep their date

    return Edit("Merge two players", merge)
