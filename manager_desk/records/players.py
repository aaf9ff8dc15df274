"""Players' rows, whose ages and marks are dated, and whose earlier marks are kept."""

from datetime import date

import pandas as pd

from manager_desk.engine import tables
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.tables import MARKS
from manager_desk.storage.rows import Rows
from manager_desk.storage.stored import Stored, always, from_day

_ALL_MARKS = ["overall", *MARKS]
PAST_MARKS = Stored(
    "past_marks",
    (Column("player_id", Kind.INTEGER), *tables.PLAYERS.only("marked_on", *_ALL_MARKS).columns),
    known=from_day("marked_on"),
)


class PlayerRows(Rows):
    def add(self, frame: pd.DataFrame, today: date) -> list[int]:
        players = PLAYERS.conform(frame)
        day = pd.Timestamp(today)
        marked = players[_ALL_MARKS].notna().any(axis="columns")
        dated = players.assign(
            pool=players.pool.fillna("squad"),
            age_on=players.age_on.fillna(day).where(players.age.notna()),
            marked_on=players.marked_on.fillna(day).where(marked),
        )
        return super().add(dated.dropna(axis="columns", how="all"), today)

    def update(self, frame: pd.DataFrame, today: date) -> None:
        new = self.checked(frame)
        old = self.read_ids(frame.index)
        if "pool" in new:
            new["pool"] = new.pool.fillna("squad")
        for dated_by, names in (("age_on", ["age"]), ("marked_on", _ALL_MARKS)):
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


PLAYERS = Stored.of(tables.PLAYERS, known=always, rows=PlayerRows)
