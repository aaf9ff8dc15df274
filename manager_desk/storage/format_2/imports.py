"""Format 1 kept what each sheet last said as a document. Those become imports, with their rows' origins."""

import json
import sqlite3

_KIND = "import rows"  # each is kept under "TABLE: TITLE"


def upgrade(db: sqlite3.Connection) -> None:
    for key, body in db.execute("SELECT key, body FROM documents WHERE kind = ?", [_KIND]).fetchall():
        holds, _, title = key.partition(": ")
        said = json.loads(body)
        ids = said.get("ids", [])
        columns = {name: cells for name, cells in said.get("columns", {}).items() if len(cells) == len(ids)}
        if ids and columns:
            _add_import(db, title, holds, ids, columns)
    db.execute("DELETE FROM documents WHERE kind = ?", [_KIND])


def _add_import(
    db: sqlite3.Connection, title: str, holds: str, ids: list[int], columns: dict[str, list]
) -> None:
    rows = zip(ids, zip(*columns.values(), strict=True), strict=True)
    if holds == "ledger":  # a statement's monthly sums have left the ledger, and nobody deleted them
        present = {amount for (amount,) in db.execute("SELECT id FROM amounts")}
        if present.isdisjoint(ids):
            return
    days = [day for day in columns.get("date") or columns.get("period") or () if day]
    added = db.execute(
        'INSERT INTO imports (title, holds, "first", "last", cells) VALUES (?, ?, ?, ?, ?)',
        [title, holds, min(days, default=None), max(days, default=None), ",".join(columns)],
    )
    db.executemany(
        "INSERT INTO origins (import_id, row_id, cells) VALUES (?, ?, ?)",
        [(added.lastrowid, row_id, json.dumps(cells)) for row_id, cells in rows],
    )
