"""Cells as text, and the ways of saying that there is nothing in one."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date, datetime, time, timedelta

from manager_desk.engine.columns import Column
from manager_desk.sheets import vocabulary

Cell = str | float | bool | date | time | timedelta
UNSAVED = "=…"  # stands for a formula whose result the workbook does not hold

_FORMULA_START = r"(?='*[=+\-@\t\r])"
_NOTHING = re.compile(r"[\s\-–—−?.:/_*]*")


def text_of(cell: Cell) -> str:
    """The cell as the user saw it, on one line."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "minutes")
    return unicodedata.normalize("NFC", " ".join(str(cell).split()))  # a Mac may save "é" in two parts


def is_nothing(cell: Cell) -> bool:
    """Whether it is empty, a dash, "n/a", "TBC" or the like."""
    return isinstance(cell, str) and bool(_NOTHING.fullmatch(cell) or vocabulary.meaning("blank", cell))


def is_wording(cell: Cell) -> bool:
    return isinstance(cell, str) and any(map(str.isalpha, cell[:50]))


def read_flag(cell: Cell) -> bool:
    return read_word("flag", cell) == "yes"


def read_word(group: str, cell: Cell, language: str = "en") -> str:
    """The meaning of the cell in that group of the vocabulary."""
    found = vocabulary.meaning(group, text_of(cell), language)
    if found is None:
        raise ValueError(cell)
    return found


def read_choice(column: Column, cell: Cell) -> str:
    """One of the column's choices, or a word for one in the vocabulary group of the column's name."""
    chosen = {vocabulary.key_of(choice): choice for choice in column.choices}.get(
        vocabulary.key_of(text_of(cell))
    )
    return chosen or read_word(column.name, cell)


def guarded(text: str) -> str:
    """Text that a spreadsheet would run as a formula, behind the apostrophe that stops it."""
    return f"'{text}" if re.match(_FORMULA_START, text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and re.match(_FORMULA_START, text[1:]) else text


def accepts(fits: Callable[[Cell], object], cell: Cell) -> bool:
    """Whether a test passes the cell, or a parser reads it."""
    try:
        return fits(cell) is not False
    except ValueError:
        return False
