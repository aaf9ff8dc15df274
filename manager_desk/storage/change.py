"""What can be read from a club file, and what can be done to it inside one change."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

import msgspec
import pandas as pd

from manager_desk.errors import DeskError
from manager_desk.storage import documents
from manager_desk.storage.documents import D, Document
from manager_desk.storage.history import part
from manager_desk.storage.identities import Identities, Label, label_key
from manager_desk.storage.rows import Rows
from manager_desk.storage.stored import Stored

Record = Mapping[str, Any]


def sources(table: Stored, pool: str | None = None) -> set[str]:
    """The names under which a change to what `Reader.read` returns is reported."""
    names = table.rows.sources(table)
    return names - {table.name} | {part(table.name, pool)} if pool else names


class Reader:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def read(self, table: Stored, pool: str | None = None) -> pd.DataFrame:
        """The table, indexed by row id. For players, `pool` picks the squad or the scouted."""
        return self._rows(table).read("pool = ?", [pool]) if pool else self._rows(table).read()

    def read_rows(self, table: Stored, ids: Iterable[int]) -> pd.DataFrame:
        return self._rows(table).read_ids(pd.Index(list(ids), dtype="int64"))

    def documents(self, kind: type[D]) -> dict[str, D]:
        return documents.read_documents(self._db, kind)

    def document(self, kind: type[D], key: str = "") -> D:
        """The stored document, or else its defaults."""
        return self.documents(kind).get(key) or kind()

    def known_names(self, names: Identities) -> dict[str, Label]:
        """The present label behind the `label_key` of every spelling that the file knows."""
        labels = names.labels(self._db)
        return {key: labels[identity] for key, identity in names.ids(self._db).items()}

    def _rows(self, table: Stored) -> Rows:
        return table.rows(self._db, table)


class Change(Reader):
    """Every value is checked against its column. Columns that the table does not declare are ignored."""

    def __init__(self, db: sqlite3.Connection, today: date) -> None:
        super().__init__(db)
        self.today = today

    def add(self, table: Stored, rows: pd.DataFrame | Sequence[Record]) -> list[int]:
        """Add the rows and return their ids."""
        return self._rows(table).add(pd.DataFrame(rows), self.today) if len(rows) else []

    def update(self, table: Stored, rows: pd.DataFrame | Mapping[int, Record]) -> None:
        """Set the given cells of the rows with these ids. A blank clears its cell."""
        if isinstance(rows, pd.DataFrame):
            frames = [rows] if len(rows) else []
        else:
            alike: dict[tuple[str, ...], dict[int, Record]] = {}
            for row, cells in rows.items():
                alike.setdefault(tuple(cells), {})[row] = cells
            frames = [pd.DataFrame(list(group.values()), index=list(group)) for group in alike.values()]
        for frame in frames:
            self._rows(table).update(frame, self.today)

    def delete(self, table: Stored, ids: Iterable[int]) -> None:
        self._rows(table).delete(list(ids))

    def delete_where(self, table: Stored, column: str, value: object) -> None:
        rows = self.read(table)
        self.delete(table, rows.index[rows[column] == value])

    def save(self, document: Document, key: str = "") -> None:
        documents.write_document(self._db, document, key)

    def amend(self, kind: type[Document], key: str = "", /, **fields: Any) -> None:
        """Set some fields of a document, keeping whatever another window has done to the rest."""
        self.save(msgspec.structs.replace(self.document(kind, key), **fields), key)

    def discard(self, kind: type[Document], key: str = "") -> None:
        documents.delete_document(self._db, kind, key)

    def rename(self, names: Identities, old: Label, new: Label) -> None:
        if not label_key(new).strip():
            raise DeskError("A name cannot be blank.")
        names.rename(self._db, names.resolve(self._db, [old])[old], new)

    def merge(self, names: Identities, keep: Label, drop: Label) -> None:
        """Make `drop` another name of `keep`. Neither has to be in the file yet."""
        names.merge(self._db, keep, drop)
