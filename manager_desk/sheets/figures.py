"""Columns of numbers. The decimal mark is decided for a whole column, from all the evidence on the sheet."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import chain, islice

import pandas as pd

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.numbers import (
    OTHER_MARK,
    has_currency,
    is_shortened,
    read_count,
    read_number,
    readings,
)
from manager_desk.sheets.cells.text import Cell
from manager_desk.sheets.sheet import Sheet

ENOUGH_EVIDENCE = 5000  # different cells of a column
ENOUGH_VOTES = 300  # by cells that allow only one mark
_NAMES = {".": "point", ",": "comma"}


def read_counts(sheet: Sheet, source: str | int) -> pd.Series:
    return sheet.parse(source, read_count, "a number").astype("float64")


def read_figures(sheet: Sheet, source: str | int, *, fine: bool = False) -> pd.Series:
    """`fine` figures, such as odds, may well have three decimals. Money does not."""
    mark = decimal_mark(sheet, sheet.cells(source).unique(), fine=fine)
    return sheet.parse(source, partial(read_number, mark=mark), "a number").astype("float64")


def decimal_mark(sheet: Sheet, cells: Iterable[Cell], *, fine: bool = False) -> str:
    marked = (cell for cell in cells if isinstance(cell, str) and ("," in cell or "." in cell))
    texts = list(islice(marked, ENOUGH_EVIDENCE))
    if shown := _shown_by(texts):
        return shown
    doubtful = next(filter(_reads_both_ways, texts), None)
    if doubtful is None:
        return "."
    seen = _mark_in(doubtful)
    if is_shortened(doubtful) or (has_currency(doubtful) and not fine):
        return seen if is_shortened(doubtful) else OTHER_MARK[seen]
    usual = _shown_elsewhere(sheet) or _usual_mark(sheet, seen, fine)
    choices = {name: f"{read_number(doubtful, mark):.15g}" for mark, name in _NAMES.items()}
    answer = sheet.ask("decimal", f"Which number is “{doubtful}”?", choices, usual and _NAMES[usual])
    return "." if answer == "point" else ","


def _reads_both_ways(text: str) -> bool:
    return len(set(readings(text).values())) > 1


def _mark_in(doubtful: str) -> str:
    return "." if re.search(r"\d\.\d", doubtful) else ","


def _shown_elsewhere(sheet: Sheet) -> str | None:
    """By other columns' figures, or by a crowd of "1.250", which cannot be a fraction."""
    samples = [[cell for cell in sample if isinstance(cell, str)] for sample in sheet.layout.samples]
    crowds = (text for column in sheet.columns("attendance") for text in samples[column])
    by_crowds = next((OTHER_MARK[_mark_in(text)] for text in filter(_reads_both_ways, crowds)), None)
    return _shown_by(filter(_is_no_time, chain(*samples))) or by_crowds


def _usual_mark(sheet: Sheet, seen: str, fine: bool) -> str | None:
    """Money with three decimals is unlikely, so is in doubt only where the language writes them so."""
    by_language = vocabulary.decimal_mark(sheet.layout.language)
    if fine:
        return by_language
    is_continental = seen == "." and sheet.layout.block.grid.separator == ";"
    return OTHER_MARK[seen] if seen != by_language or is_continental else None


def _shown_by(texts: Iterable[str]) -> str | None:
    """The mark that most of the cells which allow only one of them allow."""
    telling = (next(iter(found)) for found in map(readings, texts) if len(found) == 1)
    shown = Counter(islice(telling, ENOUGH_VOTES))
    return shown.most_common(1)[0][0] if shown else None


def _is_no_time(text: str) -> bool:
    """A kick-off at "15.30" says nothing about decimals."""
    return not re.fullmatch(r"[12]\d\.[0-5][05]", text)
