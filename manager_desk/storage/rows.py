"""A declared table kept in the SQL table of the same name, with frames indexed by row id."""

import sqlite3
from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.errors import BadValue, DeskError
from manager_desk.storage.history import RENAMED_CLUBS
from manager_desk.storage.identities import ACCOUNT_NAMES, CLUB_NAMES, VENUE_NAMES
from manager_desk.storage.layout import quoted

MINOR_UNITS = 100  # whatever the currency, so that changing it never rescales the books
BATCH = 2000  # rows; turning them all into one array at once would hold up the window
_NAMED = {Kind.CLUB: CLUB_NAMES, Kind.VENUE: VENUE_NAMES, Kind.ACCOUNT: ACCOUNT_NAMES}


class Rows:
    def __init__(self, db: sqlite3.Connection, table: Table) -> None:
        self.db = db
        self.table = table

    @classmethod
    def sources(cls, table: Table) -> set[str]:
        """The SQL tables that a read depends on."""
        named = {_NAMED[column.kind].table for column in table.columns if column.kind in _NAMED}
        return {table.name} | {RENAMED_CLUBS if name == CLUB_NAMES.table else name for name in named}

    def read(self, where: str = "1", parameters: Sequence[object] = ()) -> pd.DataFrame:
        names = quoted([_stored_name(column) for column in self.table.columns])
        query = f"SELECT id, {names} FROM {self.table.name} WHERE {where} ORDER BY id"
        batches = iter(partial(self.db.execute(query, parameters).fetchmany, BATCH), [])
        try:
            pieces = zip(*map(self._by_column, chain([[]], batches)), strict=True)
            ids, *values = map(np.concatenate, pieces)
            columns = {c.name: self._decode(c, v) for c, v in zip(self.table.columns, values, strict=True)}
        except (ValueError, BadValue) as error:
            fault = f"The club file holds something unreadable among its {self.table.name}."
            raise DeskError(f"{fault} File > Restore a backup goes back to a sound state.") from error
        return pd.DataFrame(columns, index=pd.Index(ids, dtype="int64", name="id"))

    def add(self, frame: pd.DataFrame, today: date) -> list[int]:
        required = [column.name for column in self.table.columns if column.required]
        frame = self.checked(frame.reindex(columns=frame.columns.union(required, sort=False)))
        last = self.db.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", [self.table.name]).fetchone()
        first = last[0] + 1 if last else 1
        ids = list(range(first, first + len(frame)))
        stored = {"id": ids} | self._encoded(frame.dropna(axis="columns", how="all"))
        self.db.executemany(
            f"INSERT INTO {self.table.name} ({quoted(list(stored))}) VALUES ({', '.join('?' * len(stored))})",
            zip(*stored.values(), strict=True),
        )
        return ids

    def update(self, frame: pd.DataFrame, today: date) -> None:
        stored = self._encoded(self.checked(frame))
        if not stored:
            return
        settings = ", ".join(f'"{name}" = ?' for name in stored)
        updated = self.db.executemany(
            f"UPDATE {self.table.name} SET {settings} WHERE id = ?",
            zip(*stored.values(), frame.index.tolist(), strict=True),
        )
        if updated.rowcount < len(frame):
            raise DeskError(f"That {self.table.row_name} has been deleted.")

    def delete(self, ids: Sequence[int]) -> None:
        self.db.executemany(f"DELETE FROM {self.table.name} WHERE id = ?", [(int(row),) for row in ids])

    def read_ids(self, ids: pd.Index) -> pd.DataFrame:
        """Those rows, in that order."""
        found = self.read("id IN (SELECT value FROM json_each(?))", [str(ids.tolist())])
        if not ids.isin(found.index).all():
            raise DeskError(f"That {self.table.row_name} has been deleted.")
        return found.loc[ids]

    def checked(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The frame's declared columns, typed and valid."""
        return self.table.only(*(name for name in self.table.names if name in frame)).check(frame)

    def _by_column(self, rows: list[tuple[Any, ...]]) -> list[np.ndarray]:
        """The ids, then each column. Numbers become floats at once, which take a quarter of the memory."""
        kinds = [np.int64, *(float if column.kind.is_numeric else object for column in self.table.columns)]
        columns = np.array(rows, dtype=object).reshape(-1, len(kinds)).T
        return [cells.astype(kind) for cells, kind in zip(columns, kinds, strict=True)]

    def _encoded(self, frame: pd.DataFrame) -> dict[str, list[Any]]:
        # SQLite stores NaN as NULL, and a whole float in an INTEGER column as an integer.
        columns = [self.table[name] for name in frame.columns]
        return {_stored_name(column): self._encode(column, frame[column.name]).tolist() for column in columns}

    def _encode(self, column: Column, values: pd.Series) -> pd.Series:
        if column.kind in _NAMED:
            ids = _NAMED[column.kind].resolve(self.db, [(name,) for name in values.dropna().unique()])
            return values.map({name: identity for (name,), identity in ids.items()})
        if column.kind is Kind.DATE:
            return values.dt.strftime("%Y-%m-%d")
        if column.kind is Kind.MONEY:
            return to_minor_units(values)
        return values

    def _decode(self, column: Column, cells: np.ndarray) -> Any:
        if column.kind.is_numeric:
            return cells / (MINOR_UNITS if column.kind is Kind.MONEY else 1)
        if column.kind in _NAMED:
            names = {identity: name for identity, (name,) in _NAMED[column.kind].labels(self.db).items()}
            return pd.array(list(map(names.get, cells)), "str")
        if column.dtype == "str":
            return pd.array(cells, "str")
        return column.conform(pd.Series(cells, dtype=object)).array


def to_minor_units(amounts: pd.Series) -> pd.Series:
    """Halves round away from zero, as on a spreadsheet: 1.005 is 101, though its float lies just below."""
    return np.trunc((amounts * MINOR_UNITS).round(4) + np.copysign(0.5, amounts))


def _stored_name(column: Column) -> str:
    return f"{column.name}_id" if column.kind in _NAMED else column.name
