"""Lists of players that stand under a title for their match: one to a sheet, or one after another."""

from dataclasses import replace

import numpy as np

from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.forms.playing.headings import read_heading
from manager_desk.sheets.forms.playing.labels import is_label
from manager_desk.sheets.layout import Block

ROWS_SEARCHED = 8
MOST_COLUMNS = 20
_ADDED_HEADER = "Match"


def with_matches_beside(block: Block) -> Block:
    """Such a list gains a column, which repeats each title beside its players."""
    if block.cells.shape[1] > MOST_COLUMNS:
        return block
    header = next((row for row in block.cells[:ROWS_SEARCHED] if _heads_one_match(row)), None)
    if header is None:
        return block
    title = next(filter(_names_a_match, (block.grid.name, block.grid.file_name)), "")
    beside = np.full(len(block.cells), "", dtype=object)
    for at, row in enumerate(block.cells):
        if block.filled[at] == 1:
            title = next(filter(_names_a_match, map(text_of, row[row != ""])), title)
        elif title:
            beside[at] = _ADDED_HEADER if (row == header).all() else title
    if _ADDED_HEADER not in beside:
        return block
    cells = np.column_stack([block.cells, beside])
    columns = np.append(block.columns, block.columns[-1] + 1)
    return replace(block, cells=cells, columns=columns, filled=(cells != "").sum(axis=1))


def _heads_one_match(row: np.ndarray) -> bool:
    def has(*meanings: str) -> bool:
        return any(is_label(cell, *meanings) for cell in row[row != ""])

    return (
        has("name")
        and has("minutes", "started")
        and has("minutes", "goals")
        and not has("date", "opponent", "apps", "starts")
    )


def _names_a_match(title: Cell) -> bool:
    heading = read_heading([title])
    return bool(heading.opponent and heading.place) or heading.day != ""
