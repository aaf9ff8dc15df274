"""The stored values that an import changes, and the rows that move or go."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.formats import Formats
from manager_desk.importing.comparison import Comparison
from manager_desk.importing.merging import WORKED_OUT

MOST_CHANGES = 5000
CHANGES = Table(
    "changes",
    (
        Column("row", Kind.INTEGER),
        Column("outcome"),
        Column("what"),
        Column("column"),
        Column("stored", label="In the club file"),
        Column("sheet", label="In the sheet"),
    ),
)
_NAMED_BY = {
    "matches": ("home", "away", "date"),
    "players": ("name",),
    "grounds": ("club", "venue"),
    "ledger": ("indicator", "period"),
    "transactions": ("description", "date"),
    "balances": ("account", "date"),
    "votes": ("mood", "date"),
    "replies": ("date", "time"),
    "league_table": ("club",),
    **dict.fromkeys(("appearances", "scorers", "training"), ("player", "date")),
    "absences": ("player", "since"),
    "season_totals": ("player", "season"),
}
_PLACED_BY = (
    "date",
    "period",
    "home",
    "away",
    "side",
    "group",
    "indicator",
    "line",
)  # a change here is a move
_FIGURES = (
    "value",
    "budget",
    "balance",
    "votes",
    "attendance",
    "goals",
)  # the first that a row has stands for it


class ChangeSummary(NamedTuple):
    row: int | None
    outcome: str
    what: str
    column: str
    stored: str
    sheet: str
    tone: str = "plain"


def change_lines(comparison: Comparison, formats: Formats, most: int = MOST_CHANGES) -> list[ChangeSummary]:
    """The conflicts, then what goes, then the updates."""
    conflicts = comparison.conflicts
    # It is no change to give a new figure, or what another sheet of the same import left blank or to a guess.
    is_blank = comparison.before[conflicts.columns].isna()
    is_open = is_blank | conflicts.columns.isin(WORKED_OUT)
    is_filled = is_open.mul(comparison.is_shared, axis="index")
    is_filled |= is_blank.mul(comparison.is_new_figure, axis="index")
    lines = chain(
        _cells(comparison, conflicts, formats),
        _withdrawn(comparison, formats),
        _cells(comparison, comparison.changed & ~conflicts & ~is_filled, formats),
    )
    return list(islice(lines, most))


def _cells(comparison: Comparison, wanted: pd.DataFrame, formats: Formats) -> Iterator[ChangeSummary]:
    table = comparison.table
    is_shared = comparison.is_shared
    for at, place in np.argwhere(wanted.to_numpy(bool)):
        row = wanted.index[at]
        column = table[wanted.columns[place]]
        is_taken = comparison.changed.iat[at, place]
        is_conflict = comparison.conflicts.iat[at, place]
        if is_conflict:
            outcome = "Conflict: the sheet's is taken" if is_taken else "Conflict: yours is kept"
        elif is_shared[row]:
            outcome = "Differs from another sheet"
        else:
            outcome = "Moved" if column.name in _PLACED_BY else "Updated"
        yield ChangeSummary(
            comparison.sheet_rows[row],
            outcome,
            _named(table, comparison.rows.loc[row].to_dict(), formats),
            column.title,
            formats.cell(column, comparison.before.at[row, column.name]),
            formats.cell(column, (comparison.after if is_taken else comparison.rows).at[row, column.name]),
            "warning" if is_conflict else "plain",
        )


def _withdrawn(comparison: Comparison, formats: Formats) -> Iterator[ChangeSummary]:
    """Rows that hold only a zero come last."""
    table = comparison.table
    withdrawal = comparison.withdrawal
    for outcome, rows in (
        ("Removed", withdrawal.removed),
        ("Removed", withdrawal.cleared),
        ("Kept, since you changed it", withdrawal.kept),
    ):
        for cells in sorted(
            rows.head(MOST_CHANGES).to_dict("records"), key=lambda cells: cells.get("value") == 0
        ):
            name = cells.get("figure") or next((each for each in _FIGURES if pd.notna(cells.get(each))), None)
            title, figure = (table[name].title, formats.cell(table[name], cells[name])) if name else ("", "")
            yield ChangeSummary(None, outcome, _named(table, cells, formats), title, figure, "", "warning")


def _named(table: Table, cells: Mapping[Any, Any], formats: Formats) -> str:
    names = (
        formats.month(cells[name]) if name == "period" else formats.cell(table[name], cells[name])
        for name in _NAMED_BY[table.name]
    )
    return " · ".join(filter(None, names))
