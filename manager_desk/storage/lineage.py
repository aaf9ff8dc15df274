"""Whether the file on disk still descends from the one that we last saw.

Every save adds a random mark. Another window's save leaves ours in place. A copy from another computer,
written over the file, has our latest mark only if it also has our latest changes.
"""

import sqlite3

TABLE = "saves"
MARKS_KEPT = 1000


def mark_save(db: sqlite3.Connection) -> None:
    added = db.execute(f"INSERT INTO {TABLE} (mark) VALUES (hex(randomblob(8)))")
    db.execute(f"DELETE FROM {TABLE} WHERE id <= ? - ?", [added.lastrowid, MARKS_KEPT])


def latest_mark(db: sqlite3.Connection) -> str | None:
    return db.execute(f"SELECT (SELECT mark FROM {TABLE} ORDER BY id DESC LIMIT 1)").fetchone()[0]


def descends_from(db: sqlite3.Connection, mark: str | None) -> bool:
    return mark is None or bool(db.execute(f"SELECT 1 FROM {TABLE} WHERE mark = ?", [mark]).fetchone())
