"""What the squares of a grid seem to record, before any of them is read."""

from manager_desk.sheets.cells.appearances import read_entry
from manager_desk.sheets.cells.numbers import has_currency
from manager_desk.sheets.cells.text import Cell, accepts, text_of
from manager_desk.sheets.forms.form import UNNAMED_SHARE

FULL_MATCHES = (90, 80, 70, 60)  # minutes; the young play fewer
FEWEST_IN_A_SIDE = 5


def evidence_in(cells: list[Cell]) -> str | None:
    """Whether the cells are surely of "play", are "ticks" or "numbers", or are none of these."""
    entries = [read_entry(cell) for cell in cells if accepts(read_entry, cell)]
    texts = [cell for cell in cells if isinstance(cell, str)]
    if (
        not entries
        or len(entries) < UNNAMED_SHARE * sum(map(_says_something, cells))
        or any(map(has_currency, texts))
    ):
        return None
    numbers = [entry.number for entry in entries if entry.number]
    marked = sum(entry.part in ("start", "sub", "unused") or bool(entry.goals) for entry in entries)
    is_minutes = numbers.count(FULL_MATCHES[0]) > len(entries) / 3 and max(numbers) <= 120
    if is_minutes or marked > len(entries) / 20:
        return "play"
    if sum(entry.number is None for entry in entries) > len(entries) / 2:
        return "ticks"
    is_a_fee = (
        len(numbers) > FEWEST_IN_A_SIDE and len(set(numbers)) == 1 and numbers[0] not in (1, *FULL_MATCHES)
    )
    return None if is_a_fee else "numbers"


def _says_something(cell: Cell) -> bool:
    return any(map(str.isalnum, text_of(cell))) or accepts(read_entry, cell)
