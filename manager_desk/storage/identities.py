"""Clubs, venues, bank accounts and lines have ids. Names are labels, and each earlier one is an alias."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

from manager_desk.engine.names import name_key
from manager_desk.errors import DeskError
from manager_desk.storage.layout import column_names, quoted, table_names

Label = tuple[str | None, ...]

# What makes two rows one, as in the schema's unique indexes. A merge can bring such rows together.
_SAME_ROW = {
    "matches": ("date", "home_id", "away_id"),
    "grounds": ("club_id", "venue_id", "since"),
    "amounts": ("line_id", "period", "months"),
    "votes": ("date", "mood", "club_id"),
}


def label_key(label: Label) -> str:
    return "\n".join(name_key(part or "") for part in label)


@dataclass(frozen=True)
class Identities:
    table: str
    aliases: str
    label_columns: tuple[str, ...] = ("name",)

    def labels(self, db: sqlite3.Connection) -> dict[int, Label]:
        rows = db.execute(f"SELECT id, {quoted(list(self.label_columns))} FROM {self.table}")
        return {row[0]: row[1:] for row in rows}

    def ids(self, db: sqlite3.Connection) -> dict[str, int]:
        """The id behind the `label_key` of every known spelling."""
        return dict(db.execute(f"SELECT key, owner_id FROM {self.aliases}"))

    def resolve(self, db: sqlite3.Connection, labels: Iterable[Label]) -> dict[Label, int]:
        """The id of each label. A label never seen before becomes a new identity."""
        known = self.ids(db)
        found = {}
        columns = quoted(list(self.label_columns))
        slots = ", ".join("?" * len(self.label_columns))
        for label in dict.fromkeys(labels):
            key = label_key(label)
            if key not in known:
                added = db.execute(f"INSERT INTO {self.table} ({columns}) VALUES ({slots})", label)
                known[key] = added.lastrowid or 0
                self._alias(db, key, known[key])
            found[label] = known[key]
        return found

    def rename(self, db: sqlite3.Connection, identity: int, label: Label) -> None:
        key = label_key(label)
        owner = self.ids(db).get(key)
        if owner is None:
            self._alias(db, key, identity)
        elif owner != identity:
            raise DeskError(f"The name {label[-1]} is taken. Merge the two if they are the same.")
        settings = ", ".join(f'"{column}" = ?' for column in self.label_columns)
        db.execute(f"UPDATE {self.table} SET {settings} WHERE id = ?", [*label, identity])

    def merge(self, db: sqlite3.Connection, keep: Label, drop: Label) -> None:
        """Make `drop` another name of `keep`, which takes over everything recorded under it."""
        found = self.resolve(db, [keep, drop])
        if found[keep] != found[drop]:
            _absorb(db, self.table, found[keep], found[drop])

    def _alias(self, db: sqlite3.Connection, key: str, identity: int) -> None:
        db.execute(f"INSERT INTO {self.aliases} (key, owner_id) VALUES (?, ?)", [key, identity])


CLUB_NAMES = Identities("clubs", "club_aliases")
VENUE_NAMES = Identities("venues", "venue_aliases")
ACCOUNT_NAMES = Identities("bank_accounts", "bank_account_aliases")
LINE_NAMES = Identities("lines", "line_aliases", ("side", "group", "indicator"))


def _absorb(db: sqlite3.Connection, table: str, keep: int, drop: int) -> None:
    """Point everything that refers to row `drop` at row `keep`, and delete it."""
    references = 'SELECT "from" FROM pragma_foreign_key_list(?) WHERE "table" = ?'
    for child in table_names(db):
        for (column,) in db.execute(references, [child, table]).fetchall():
            db.execute(f"UPDATE OR IGNORE {child} SET {column} = ? WHERE {column} = ?", [keep, drop])
            if child in _SAME_ROW:
                for row in db.execute(f"SELECT * FROM {child} WHERE {column} = ?", [drop]).fetchall():
                    _fold(db, child, dict(zip(column_names(db, child), row, strict=True)) | {column: keep})
            # Anything left is a setting that the kept row already has its own version of.
            db.execute(f"DELETE FROM {child} WHERE {column} = ?", [drop])
    db.execute(f"DELETE FROM {table} WHERE id = ?", [drop])


def _fold(db: sqlite3.Connection, table: str, row: dict[str, object]) -> None:
    """Fill the blanks of the row's twin from it. Figures that disagree stop the merge."""
    same = " AND ".join(f"{column} IS :{column}" for column in _SAME_ROW[table])
    found = db.execute(f"SELECT * FROM {table} WHERE {same}", row).fetchone()
    day = row.get("date") or row.get("period") or row.get("since")
    if found is None:
        raise DeskError(f"These two played each other on {day}, so they cannot be one club.")
    twin = dict(zip(row, found, strict=True))
    for column, value in row.items():
        if twin[column] is None:
            db.execute(f'UPDATE {table} SET "{column}" = ? WHERE id = ?', [value, twin["id"]])
        elif isinstance(value, int | float) and not column.endswith("id") and value != twin[column]:
            when = f" for {day}" if day else ""
            raise DeskError(f"The two differ in {column.replace('_', ' ')}{when}. Correct one, then merge.")
    _absorb(db, table, twin["id"], int(str(row["id"])))
