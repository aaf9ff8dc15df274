"""Telling the tables that Manager Desk has worked out from a club's facts, which they often resemble.

A forecast has the shape of a profit and loss account, and a mood's chances that of a poll. So every exported
result ends in an empty column whose header says what it is.
"""

import re
import tomllib
from functools import cache

from manager_desk.engine.columns import Table
from manager_desk.engine.tables import (
    APPEARANCES,
    BALANCES,
    MOODS,
    SCORERS,
    SEASON_TOTALS,
    TABLES,
    TRAINING,
    TRANSACTIONS,
)
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.grid import Grid
from manager_desk.shipped import RESOURCES

MARK = "Worked out by Manager Desk"
_FACTS = [
    *({*table.names} for table in (*TABLES.values(), TRANSACTIONS, BALANCES)),
    *({*table.names} for table in (APPEARANCES, SCORERS, SEASON_TOTALS, TRAINING)),
    {"date", "club", *MOODS},  # votes, a poll to a row
]
_HEADER_ROWS = 5  # somebody may have added a title
_ROWS_SEARCHED = 200
_WIDEST = 500


def holds_facts(table: Table) -> bool:
    """Whether all its columns are those of one table that a club keeps."""
    return any(names.issuperset(table.names) for names in _FACTS)


def is_own_result(grid: Grid) -> bool:
    for row in grid.cells[:_HEADER_ROWS, :_WIDEST]:
        headers = [text_of(cell)[:100] for cell in row if cell != ""]
        if MARK in headers:
            return True
        for table in _unmarked_tables():
            if re.fullmatch(table["headers"], ";".join(headers)[:1000]) and _shows(grid, table.get("shows")):
                return True
    return False


def _shows(grid: Grid, pattern: str | None) -> bool:
    cells = (grid.name, *grid.cells[:_ROWS_SEARCHED, :_WIDEST].ravel())
    return pattern is None or any(re.fullmatch(pattern, text_of(cell)) for cell in cells)


@cache
def _unmarked_tables() -> list[dict[str, str]]:
    return tomllib.loads((RESOURCES / "result_tables.toml").read_text(encoding="utf-8"))["tables"]
