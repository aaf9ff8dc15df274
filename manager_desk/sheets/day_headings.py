"""Lists in which each day is a heading above its rows."""

import calendar
import re
from dataclasses import replace
from datetime import date
from itertools import pairwise

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date, read_written
from manager_desk.sheets.cells.fixtures import read_fixture
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.layout import Block

MOST_HEADINGS = 5000
_ROWS_SAMPLED = 20
_DAY_OF_MONTH = re.compile(r"[^\W\d]+\.?,? \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)")


def with_days_beside(block: Block) -> Block:
    """Such a list gains a column, which repeats each day beside its rows."""
    block = _with_months_filled_in(block)
    is_short = block.filled <= 2
    sample = block.cells[np.flatnonzero(~is_short)[:_ROWS_SAMPLED]].ravel()
    if sum(is_whole_date(cell) for cell in sample if cell != "") > 1:
        return block
    short = {at: block.cells[at][block.cells[at] != ""] for at in np.flatnonzero(is_short)[:MOST_HEADINGS]}
    days = {at: day for at, cells in short.items() if (day := _day_in(cells)) is not None}
    # A single date is usually a report's title, unless it names its weekday.
    if len(days) < 2 and all(read_written(day).weekday is None for day in days.values()):
        return block
    if sum(at + 1 in days or at + 1 == len(block.cells) for at in days) >= len(days) / 2:
        return block  # with nothing under them, they are short rows of a list
    beside = np.full(len(block.cells), "", dtype=object)
    for start, end in pairwise([*days, len(beside)]):
        beside[start + 1 : end] = days[start]
    notes = [at for at, cells in short.items() if len(cells) == 1 and not accepts(read_fixture, cells[0])]
    beside[notes] = ""
    cells = np.column_stack([block.cells, beside])
    for at in days:  # a heading is a single cell
        cells[at] = ""
        cells[at, 0] = " ".join(map(text_of, short[at]))
    columns = np.append(block.columns, block.columns[-1] + 1)
    return replace(block, cells=cells, columns=columns, filled=(cells != "").sum(axis=1))


def _with_months_filled_in(block: Block) -> Block:
    """Under a heading "August 2026", the "Sat 15" of the first column becomes a whole date."""
    alone = np.flatnonzero(block.filled == 1)[:MOST_HEADINGS]
    headings = {at: block.cells[at][block.cells[at] != ""][0] for at in alone}
    months = {at: month for at, cell in headings.items() if (month := _month_in(cell))}
    if len(months) < 2:
        return block
    cells = block.cells.copy()
    for start, end in pairwise([*months, len(cells)]):
        for at in range(start + 1, end):
            if _DAY_OF_MONTH.fullmatch(day := text_of(cells[at, 0])) and block.filled[at] > 2:
                whole = f"{day} {months[start]}"
                cells[at, 0] = whole if is_whole_date(whole) else cells[at, 0]
    has_dates = any(is_whole_date(cell) for cell in block.cells[block.filled > 2][:_ROWS_SAMPLED].ravel())
    return block if has_dates else replace(block, cells=cells)


def _month_in(heading: Cell) -> str | None:
    """From "August", "Aug 2026", or the first of a month, which a spreadsheet makes of that."""
    if isinstance(heading, date):
        return f"{calendar.month_name[heading.month]} {heading.year}" if heading.day == 1 else None
    name = re.fullmatch(r"(\D+?)(?: \d{4})?", text_of(heading))
    return name[0] if name and vocabulary.meaning("month", name[1]) else None


def _day_in(heading: np.ndarray) -> Cell | None:
    """From "Saturday 16 August", "Round 3 - 16/08/2025", or a round and a day in two cells."""
    pieces = list(heading)
    if len(pieces) == 1 and isinstance(pieces[0], str) and not is_whole_date(pieces[0]):
        pieces = re.split(r" [-–—|·] |: |[()]", pieces[0][:200])
        if not any(map(is_whole_date, pieces)):  # a comma may also be a part of the date
            pieces = text_of(heading[0])[:200].split(", ", 1)
    days = [piece for piece in pieces if is_whole_date(piece)]
    if len(days) != 1 or not all(is_wording(cell) or is_whole_date(cell) for cell in heading):
        return None
    labels = [text_of(piece) for piece in pieces if piece not in ("", days[0])]
    names_weekday = read_written(days[0]).weekday is not None
    return days[0] if names_weekday or all(map(_names_a_round, labels)) else None


def _names_a_round(label: str) -> bool:
    """Such as "Round 3", "County Cup" or "Saturday", but not "Printed"."""
    return bool(
        re.search(r"\d", label) or vocabulary.mention("kind", label) or vocabulary.meaning("weekday", label)
    )
