"""The rows above the players of a grid, which say what match or day each column is for."""

from itertools import takewhile
from typing import NamedTuple

from manager_desk.sheets.cells.appearances import read_entry
from manager_desk.sheets.cells.text import Cell, accepts
from manager_desk.sheets.forms.playing.headings import Heading, read_heading
from manager_desk.sheets.forms.playing.labels import (
    BESIDE_THE_POINT,
    LABELS,
    is_known_header,
    is_label,
)
from manager_desk.sheets.forms.playing.months import with_whole_days
from manager_desk.sheets.layout import Layout

MEASURES = ("started", "minutes", "goals", "assists", "yellow", "red", "cards", "rating")
MOST_HEADING_ROWS = 6


class Top(NamedTuple):
    """What stands above the players of a grid."""

    headings: list[Heading]  # by column
    measures: list[str | None]  # where each match has a column for minutes, one for goals and so on
    rows_below: int  # how many of the rows beneath the header belong to it


def top_of(layout: Layout, names: int) -> Top:
    """Dates, opponents and places may each have a row, above the header or beneath it."""
    block = layout.block
    above = [at for at in range(max(0, layout.at - MOST_HEADING_ROWS), layout.at) if block.filled[at] > 1]
    beneath = range(layout.at + 1, min(len(block.cells), layout.at + MOST_HEADING_ROWS))
    below = list(takewhile(lambda at: is_label(block.cells[at, names], *LABELS), beneath))
    rows = [list(block.cells[at]) for at in (*above, layout.at, *below)]
    rows = [row for row in rows if row[names] == "" or not is_label(row[names], *BESIDE_THE_POINT)]
    rows = with_whole_days(rows, layout)
    measures = [_measure(cell) for cell in rows[-1]] if len(rows) > 1 else []
    given = list(filter(None, measures))
    if len(given) < 4 or len(set(given)) < 2 or len(given) < 2 * len(set(given)):
        headings = [_heading([row[column] for row in rows]) for column in range(layout.width)]
        return Top(headings, [None] * layout.width, len(below))
    headings = []
    for column, measure in enumerate(measures):
        cells = [row[column] for row in rows[:-1]]
        is_spanned = measure and headings and not any(cell != "" for cell in cells)
        headings.append(headings[-1] if is_spanned else _heading(cells))
    return Top(headings, measures, len(below))


def _heading(cells: list[Cell]) -> Heading:
    """ "Goals", "Age" and "CB" are no opponents."""
    heading = read_heading(cells)
    is_sure = heading.day != "" or heading.number or (heading.opponent and heading.place)
    is_other = any(is_known_header(cell) or accepts(read_entry, cell) for cell in cells)
    return heading if is_sure or not is_other else Heading()


def _measure(cell: Cell) -> str | None:
    return next((name for name in MEASURES if cell != "" and is_label(cell, name)), None)
