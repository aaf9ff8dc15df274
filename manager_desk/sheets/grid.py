"""One sheet's cells, whatever kind of file they came from, and the limits on how many there may be."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from manager_desk.errors import DeskError
from manager_desk.progress import Progress
from manager_desk.sheets.cells.text import Cell

MEGABYTE = 1_000_000
LARGEST_FILE = 250 * MEGABYTE
LARGEST_UNPACKED = 1500 * MEGABYTE
MOST_ROWS = 1_048_576  # as many as an Excel sheet has
MOST_COLUMNS = 16_384  # likewise
MOST_CELLS = 50_000_000  # a workbook is held whole, at about 50 bytes a cell
SHARED_VALUES = 50_000  # a value that recurs among this many is held in memory once


class Unreadable(DeskError):
    """The message goes on from the file's name, as in "is empty."."""


class Places(NamedTuple):
    """For a sheet whose gaps were closed up, where each row and column really is, from 0."""

    rows: np.ndarray | None = None  # None where nothing has moved
    columns: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectangle of cells in which a blank is "". `top` and `left` place it on its sheet, from 0."""

    name: str
    cells: np.ndarray
    top: int = 0
    left: int = 0
    separator: str = ""
    has_code_page: bool = False  # whether its letters depend on the code page that was assumed
    is_hidden: bool = False
    places: Places = field(default_factory=Places)
    file_name: str = ""  # without its suffix

    @cached_property
    def rows(self) -> np.ndarray:
        """Each row's number on the sheet, from 1."""
        return _real(self.top + np.arange(self.cells.shape[0]), self.places.rows) + 1

    @cached_property
    def columns(self) -> np.ndarray:
        """Each column's number on the sheet, from 0."""
        return _real(self.left + np.arange(self.cells.shape[1]), self.places.columns)


def _real(numbers: np.ndarray, places: np.ndarray | None) -> np.ndarray:
    """A cell that states no address has no known place, and follows the last that has."""
    if places is None or not len(places):
        return numbers
    return places.take(numbers, mode="clip") + np.maximum(0, numbers - len(places) + 1)


def check_size(rows: int, columns: int, cells_elsewhere: int = 0) -> None:
    for count, most, what in (
        (rows, MOST_ROWS, "rows on a sheet"),
        (columns, MOST_COLUMNS, "columns on a sheet"),
        (rows * columns + cells_elsewhere, MOST_CELLS, "cells"),
    ):
        if count > most:
            raise Unreadable(f"is too large: it has more than {most:,} {what}. Split it into smaller files.")


def rectangle(rows: Iterable[Sequence[Cell]], expected: int, progress: Progress) -> np.ndarray:
    """The rows, padded to the longest."""
    kept = []
    width = 0
    for row in rows:
        kept.append(row)
        width = max(width, len(row))
        check_size(len(kept), width)
        if not len(kept) % 500:
            progress(min(1, len(kept) / max(1, expected)))
    cells = np.full((len(kept), width), "", dtype=object)
    for number, row in enumerate(kept):
        cells[number, : len(row)] = row
    return cells


def column_letter(number: int) -> str:
    """A spreadsheet's name for a column counted from 0: A, B, … AA."""
    return (column_letter(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


def column_number(letters: bytes) -> int:
    """The reverse of `column_letter`."""
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters.upper(), 0) - 1
