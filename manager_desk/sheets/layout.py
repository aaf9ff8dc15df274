"""A stretch of a sheet seen as a table: titles, a header of one or two rows, and the rows beneath."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np

from manager_desk.engine.columns import Table
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date
from manager_desk.sheets.cells.text import UNSAVED, Cell, accepts, is_nothing, is_wording, text_of
from manager_desk.sheets.grid import Grid, column_letter

SAMPLE_ROWS = 200
SAMPLE_VALUES = 30
NO_HEADER = -1
HEADERS_OFFERED = 100
_TELLING_COLUMNS = 5
_LANGUAGE_GROUPS = ("month", "side", "total", "result", "mood")
UNITS = re.compile(
    r"\(.*?\)|\[.*?\]|[/(]? ?\b\d+ ?(?:- ?\d+)?$|[£€$%]|\b(?:gbp|eur|usd|sek|kr)\b", re.IGNORECASE
)


@dataclass(frozen=True, eq=False)
class Block:
    """Rows of a grid that are not empty, without the columns that are."""

    grid: Grid
    cells: np.ndarray
    rows: np.ndarray  # each row's number on the sheet, from 1
    columns: np.ndarray  # each column's number on the sheet, from 0
    filled: np.ndarray  # how many cells each row holds
    earlier_titles: tuple[str, ...] = ()

    @property
    def possible_headers(self) -> list[int]:
        """The places of the rows that the user may pick as the header, after `NO_HEADER`."""
        return [NO_HEADER, *np.flatnonzero(self.filled > 1)[:HEADERS_OFFERED].tolist()]


@dataclass(frozen=True, eq=False)
class Layout:
    block: Block
    at: int  # the header's place among the block's rows, or NO_HEADER

    @property
    def width(self) -> int:
        return self.block.cells.shape[1]

    @property
    def header_rows(self) -> list[int]:
        """The header's places among the block's rows: none, one or two."""
        if self.at == NO_HEADER:
            return []
        above = self.block.cells[self.at - 1]
        is_upper_row = any(self._above) and not any(
            map(is_whole_date, above[self.block.cells[self.at] != ""][:1])
        )
        return [self.at - 1, self.at] if is_upper_row else [self.at]

    @cached_property
    def own(self) -> list[Cell]:
        """The header's cells. A blank takes the cell above, with which it was probably merged."""
        if self.at == NO_HEADER:
            return [""] * self.width
        return [
            low if low != "" else high
            for low, high in zip(self.block.cells[self.at], self._above, strict=True)
        ]

    @cached_property
    def over(self) -> list[Cell]:
        """The upper row of a two-row header, each cell carried right across those that it spans."""
        spread: list[Cell] = []
        for high, low in zip(self._above, self.block.cells[max(self.at, 0)], strict=True):
            spread.append("" if low == "" else high if high != "" or not spread else spread[-1])
        return spread

    @cached_property
    def headers(self) -> list[str]:
        return [
            f"{text_of(high)} {text_of(low)}".strip() for high, low in zip(self.over, self.own, strict=True)
        ]

    @cached_property
    def spellings(self) -> list[set[str]]:
        """For each column, the keys under which the vocabulary might know its header."""
        found = []
        for high, low in zip(map(text_of, self.over), map(text_of, self.own), strict=True):
            bare = UNITS.sub(" ", low)
            plain = vocabulary.without("out_of", vocabulary.without("per", bare))
            texts = (low.replace("#", " no"), low, bare, plain, *((high + low, low + high) if high else ()))
            found.append(set(map(vocabulary.key_of, texts)) - {""})
        return found

    @cached_property
    def titles(self) -> tuple[str, ...]:
        """The text above the header, the nearest first, and then the sheet's name."""
        above = self.block.cells[: max(self.at, 0)][::-1]
        lines = (" ".join(text_of(cell) for cell in row if cell != "") for row in above)
        return (*lines, self.block.grid.name, *self.block.earlier_titles)

    @cached_property
    def language(self) -> str:
        first_cells = [text_of(cell) for cell in self.block.cells[:SAMPLE_ROWS, 0]]
        return vocabulary.best_language(
            self.headers + first_cells, (*vocabulary.HEADER_GROUPS, *_LANGUAGE_GROUPS)
        )

    @cached_property
    def samples(self) -> list[list[Cell]]:
        """For each column, values from all the way down it, but none from headings or repeated headers."""
        body = self.at + 1 + np.flatnonzero(self.block.filled[self.at + 1 :] > 1)
        samples = []
        for header, cells in zip(self.own, self.block.cells[_spread(body, SAMPLE_ROWS)].T, strict=True):
            unwanted = {cell for cell in set(cells) if cell in (header, UNSAVED) or is_nothing(cell)}
            samples.append(_spread([cell for cell in cells if cell not in unwanted], SAMPLE_VALUES))
        return samples

    def share(self, column: int, fits: Callable[[Cell], object]) -> float:
        """How much of the column's sample a test or a parser accepts."""
        counts = Counter(self.samples[column])
        return sum(count for cell, count in counts.items() if accepts(fits, cell)) / max(1, counts.total())

    def holds(self, column: int, fits: Callable[[Cell], object], least: float) -> bool:
        """Whether `share` is at least that much. It stops as soon as the answer is no."""
        sample = self.samples[column]
        allowed = (1 - least) * len(sample) + 1e-9
        for cell, count in Counter(sample).items():
            allowed -= 0 if accepts(fits, cell) else count
            if allowed < 0:
                return False
        return bool(sample)

    def letter(self, column: int) -> str:
        return column_letter(int(self.block.columns[column]))

    def name_of(self, column: int) -> str:
        return self.headers[column] or f"Column {self.letter(column)}"

    def exported_columns(self, table: Table) -> dict[int, str]:
        """Each column's name, if this is the table as Manager Desk writes it."""
        places = {vocabulary.key_of(text_of(header)): place for place, header in enumerate(self.own)}
        found = {
            places[key]: column.name
            for column in table.columns
            for key in map(vocabulary.key_of, (column.name, column.title))
            if key in places
        }
        # A few columns, such as Date, Balance and Account, are among those of many a sheet.
        is_telling = len(found) >= _TELLING_COLUMNS or len(found) == self.width
        return found if is_telling and sorted(found.values()) == sorted(table.names) else {}

    @cached_property
    def _above(self) -> list[Cell]:
        """The row over the header, unless that is a title."""
        block = self.block
        at = self.at
        if at < 1 or block.rows[at] - block.rows[at - 1] > 2:
            return [""] * self.width
        first = text_of(block.cells[at - 1, 0])
        above = block.cells[at - 1][block.cells[at - 1] != ""]
        is_stated = (
            len(above) == 2 and block.filled[at] > 2 and _is_value(above[1])
        )  # "Opening balance, 5000"
        is_title = first and (block.filled[at - 1] == 1 or ":" in first or is_stated)
        is_title = is_title or (len(above) == 1 and ": " in text_of(above[0]))
        return [""] * self.width if is_title else list(block.cells[at - 1])


def _is_value(cell: Cell) -> bool:
    """A figure or an account's number, but not a year or a month, which may head the columns beneath it."""
    if isinstance(cell, date):
        return False
    if re.search(r"\d{4} ?\d{4} ?\d\d", text_of(cell)):
        return True
    return (
        cell != "" and not is_wording(cell) and not re.fullmatch(r"(?:19|20)\d\d(?:[-/]\d+)?", text_of(cell))
    )


def _spread(items: Any, most: int) -> list[Any]:
    """One from each stretch, at a place that shifts, so that rows which take turns are all seen."""
    step = max(1, -(-len(items) // most))
    places = [start + number % step for number, start in enumerate(range(0, len(items), step))]
    return [items[min(place, len(items) - 1)] for place in places]
