"""Our version of the club file, kept in memory in case another copy is written over it."""

import sqlite3
from typing import Any, NamedTuple

from manager_desk.storage import database, lineage

MOST_PATCHED_ROWS = 2000  # beyond which a new image is as quick as noting the rows
_OUTSIDE_HISTORY = (lineage.TABLE, "sqlite_sequence")


class Patch(NamedTuple):
    """The rows of a table that now stand in place of those ids, or of all its rows."""

    table: str
    ids: list[int] | None
    rows: list[tuple[Any, ...]]


class OwnVersion(NamedTuple):
    """An image of the database, and what was saved since. A large file is too slow to copy at each edit."""

    image: bytes
    patches: tuple[Patch, ...] = ()
    bookkeeping: tuple[Patch, ...] = ()  # the latest of the tables that no step records

    @classmethod
    def of(cls, db: sqlite3.Connection) -> "OwnVersion":
        return cls(db.serialize())

    def after(self, db: sqlite3.Connection, changed: dict[str, list[int]] | None) -> "OwnVersion":
        """With a step that changed those ids, or rows unknown. Call it in the step's transaction."""
        if changed is None:
            return self.of(db)
        id_lists = [*changed.values(), *(patch.ids or [] for patch in self.patches)]
        if sum(map(len, id_lists)) > MOST_PATCHED_ROWS:
            return self.of(db)
        patches = tuple(_patch(db, table, ids) for table, ids in changed.items())
        bookkeeping = tuple(_patch(db, table, None) for table in _OUTSIDE_HISTORY)
        return OwnVersion(self.image, self.patches + patches, bookkeeping)

    def opened(self) -> sqlite3.Connection:
        """A private database that holds it."""
        db = database.from_image(self.image)
        db.execute("PRAGMA foreign_keys = OFF")  # or the deletions would cascade
        with database.transaction(db):
            for table, ids, rows in self.patches + self.bookkeeping:
                db.execute(f"DELETE FROM {table} {_among(ids)}")
                for row in rows:
                    db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        db.execute("PRAGMA foreign_keys = ON")
        return db


def _patch(db: sqlite3.Connection, table: str, ids: list[int] | None) -> Patch:
    return Patch(table, ids, db.execute(f"SELECT * FROM {table} {_among(ids)}").fetchall())


def _among(ids: list[int] | None) -> str:
    return "" if ids is None else f"WHERE id IN ({', '.join(map(str, ids))})"
