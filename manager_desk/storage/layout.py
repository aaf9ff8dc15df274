"""What tables and columns a database has."""

import sqlite3

from manager_desk.storage import lineage


def table_names(db: sqlite3.Connection) -> list[str]:
    """Those that hold the club. The marks of saves are about the file, and are never undone or restored."""
    return [name for kind, name, _ in layout_of(db) if kind == "table" and name != lineage.TABLE]


def column_names(db: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])]


def quoted(names: list[str], prefix: str = "") -> str:
    """Column names for a statement. They come from the schema, never from a user."""
    return ", ".join(f'{prefix}"{name}"' for name in names)


def layout_of(db: sqlite3.Connection) -> list[tuple[str, str, str]]:
    return db.execute(
        "SELECT type, name, sql FROM main.sqlite_master"
        " WHERE sql NOT NULL AND NOT (type = 'table' AND name GLOB 'sqlite_*') ORDER BY name"
    ).fetchall()
