"""Format 1 kept scenarios, each a row of rises. Every one becomes a plan with a change for each."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

from manager_desk.storage.rows import MINOR_UNITS

_MOVES = {"Promotion": 1, "Relegation": -1}  # the names under which format 1 offered them
_GROUPS = {
    "prices": "season tickets",
    "sponsorship": "sponsorship",
    "other_income": "other income",
    "wages": "wages",
    "other_costs": "other costs",
}


def upgrade(db: sqlite3.Connection) -> None:
    cursor = db.execute("SELECT * FROM scenarios ORDER BY id")
    columns = [column[0] for column in cursor.description]
    taken = set()
    for cells in cursor.fetchall():
        scenario = dict(zip(columns, cells, strict=True))
        name = scenario["name"]
        while name in taken:
            name += " again"
        taken.add(name)
        changes = [change | {"since": scenario["since"]} for change in _changes(scenario)]
        body = json.dumps({"document": "plan", "changes": changes})
        db.execute("INSERT INTO documents (kind, key, body) VALUES ('plan', ?, ?)", [name, body])
    db.execute("DROP TABLE scenarios")


def _changes(scenario: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if move := _MOVES.get(scenario["name"]):
        yield {"kind": "division", "move": move, "rise": scenario["crowd"] or 0}
    elif scenario["crowd"]:
        yield {"kind": "crowds", "rise": scenario["crowd"]}
    if scenario["prices"]:
        yield {"kind": "prices", "rise": scenario["prices"]}
    for column, group in _GROUPS.items():
        if scenario[column]:
            yield {"kind": "line", "line": group, "rise": scenario[column]}
    if scenario["cup_ties"]:
        yield {"kind": "cup run", "home_ties": scenario["cup_ties"]}
    if amount := (scenario["one_off"] or 0) / MINOR_UNITS:
        group = "other income" if amount > 0 else "other costs"
        yield {"kind": "line", "line": group, "amount": abs(amount), "every": "once"}
