"""Undo and redo for any change to any table.

Temporary triggers keep each row as it was before a step first touched it. Reverting a step puts those
rows back, and the same triggers record that as the step which redoes it. None of this is in the club file.
"""

import sqlite3
from itertools import count
from typing import NamedTuple

from manager_desk.storage.layout import column_names, quoted, table_names

# A change to these tables is reported by part, so that editing the squad does not reload 20,000 scouted.
_PARTS = {"players": "pool", "documents": "kind"}
EVERYTHING = "*"  # stands for every table and part


class Step(NamedTuple):
    number: int
    label: str


def part(table: str, value: str) -> str:
    """The name under which a change to one part of a table is reported."""
    return f"{table}/{value}"


RENAMED_CLUBS = part("clubs", "renamed")
"""Stands for any change to the names of clubs that were already known. New clubs alter no stored row."""

_RENAMED_CLUBS = """
    SELECT 1 FROM past_clubs_rows WHERE step = :step AND existed
    UNION ALL SELECT 1 FROM past_club_aliases_rows AS past LEFT JOIN club_aliases AS now USING (id)
    WHERE step = :step
        AND (existed OR now.owner_id NOT IN (SELECT id FROM past_clubs_rows WHERE step = :step))
    LIMIT 1"""


class History:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._numbers = count(1)
        self._columns = {table: column_names(db, table) for table in table_names(db)}
        self.done: list[Step] = []
        self.undone: list[Step] = []
        db.execute("CREATE TEMP TABLE recording AS SELECT 0 AS step")
        for table, columns in self._columns.items():
            self._watch(table, columns)

    def record(self, label: str) -> Step:
        """Start a step. Call it inside the step's transaction."""
        step = Step(next(self._numbers), label)
        self._db.execute("UPDATE recording SET step = ?", [step.number])
        return step

    def touched(self, step: Step) -> set[str]:
        """The tables, and parts of tables, that the step changed."""
        names = set()
        for table in self._columns:
            rows = f"FROM past_{table}_rows WHERE step = {step.number}"
            if not self._db.execute(f"SELECT 1 {rows}").fetchone():
                continue
            names.add(table)
            if by := _PARTS.get(table):
                values = f"SELECT {by} {rows} UNION SELECT {by} FROM {table} WHERE id IN (SELECT id {rows})"
                names |= {part(table, value) for (value,) in self._db.execute(values) if value}
        if self._db.execute(_RENAMED_CLUBS, {"step": step.number}).fetchone():
            names.add(RENAMED_CLUBS)
        return names

    def changed_ids(self, step: Step) -> dict[str, list[int]] | None:
        """By table, the rows that the step added, altered or deleted. None if that is not known."""
        query = "SELECT id FROM past_{}_rows WHERE step = ?"
        found = {
            table: self._db.execute(query.format(table), [step.number]).fetchall() for table in self._columns
        }
        return {table: [row for (row,) in rows] for table, rows in found.items() if rows}

    def size(self, step: Step) -> int:
        """How many rows the step changed."""
        counts = (f"SELECT count(*) FROM past_{table}_rows WHERE step = ?" for table in self._columns)
        return sum(self._db.execute(query, [step.number]).fetchone()[0] for query in counts)

    def revert(self, step: Step) -> None:
        """Put back the rows of a step. Foreign keys must be off, or the deletions would cascade."""
        for table, columns in self._columns.items():
            rows = f"FROM past_{table}_rows WHERE step = {step.number}"
            self._db.execute(f"DELETE FROM {table} WHERE id IN (SELECT id {rows})")
            # A step that cannot be undone may since have added a row with the same key.
            self._db.execute(f"REPLACE INTO {table} SELECT {quoted(columns)} {rows} AND existed")

    def forget(self, steps: list[Step]) -> None:
        for table in self._columns:
            self._db.executemany(f"DELETE FROM past_{table}_rows WHERE step = ?", [s[:1] for s in steps])

    def _watch(self, table: str, columns: list[str]) -> None:
        past = f"past_{table}_rows"
        names = quoted(columns)
        self._db.execute(f"CREATE TEMP TABLE {past} (step, existed, {names}, UNIQUE (step, id))")
        differs = f"WHEN ({quoted(columns, 'old.')}) IS NOT ({quoted(columns, 'new.')})"
        old_row = (names, f"1, {quoted(columns, 'old.')}", "old")
        for event, condition, (targets, values, row) in (
            ("INSERT", "", ("id", "0, new.id", "new")),
            ("UPDATE", differs, old_row),
            ("DELETE", "", old_row),
        ):
            self._db.execute(f"""
                CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.{table} {condition} BEGIN
                    INSERT INTO {past} (step, existed, {targets}) SELECT step, {values} FROM recording
                    WHERE NOT EXISTS (SELECT 1 FROM {past} WHERE step = recording.step AND id = +{row}.id);
                END""")


class NoHistory(History):
    """Records nothing, so any step may have touched anything."""

    def touched(self, step: Step) -> set[str]:
        return {EVERYTHING}

    def changed_ids(self, step: Step) -> None:
        return None

    def revert(self, step: Step) -> None:
        raise NotImplementedError("This file was opened without Undo.")

    def forget(self, steps: list[Step]) -> None:
        pass

    def _watch(self, table: str, columns: list[str]) -> None:
        pass
