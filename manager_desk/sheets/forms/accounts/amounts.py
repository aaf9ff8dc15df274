"""Columns of money as accountants print them."""

import re
from functools import partial

import numpy as np
import pandas as pd

from manager_desk.sheets.cells.numbers import read_count, read_number
from manager_desk.sheets.cells.text import Cell, accepts
from manager_desk.sheets.figures import decimal_mark
from manager_desk.sheets.forms.form import NAMED_SHARE
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Sheet

UNIT = re.compile(
    r"\(?(?:[£€$] ?['’]?(?:000s?|[km]\b)?|\b(?:gbp|t?eur|usd|[kt]?sek|t?kr|chf|brl)\b)\)?", re.IGNORECASE
)
_NIL = re.compile(r"[\s£€$]*(?:[-–—−]|nil)[\s£€$]*", re.IGNORECASE)
_MARKED = re.compile(r"(.*\d) ?([cd])r\.?", re.IGNORECASE)


def read_figure(cell: Cell) -> float:
    """Roughly how large an amount is, for telling amounts from words."""
    return read_count(_split(cell)[0])


def holds_amounts(layout: Layout, column: int) -> bool:
    return layout.holds(column, _is_amount, NAMED_SHARE) and any(
        accepts(read_figure, cell) for cell in layout.samples[column]
    )


def read_amounts(sheet: Sheet, columns: list[int]) -> np.ndarray:
    """The figures of these columns. An accountant's dash is nil, in a column that has begun."""
    mark = decimal_mark(sheet, (_split(cell)[0] for cell in pd.unique(sheet.body[:, columns].ravel())))
    figures = np.empty((len(sheet.rows), len(columns)))
    for number, column in enumerate(columns):
        amounts = sheet.parse(column, partial(_amount, mark=mark), "a number").astype("float64")
        nil = sheet.parse(column, lambda cell: isinstance(cell, str) and bool(_NIL.fullmatch(cell))).eq(True)
        figures[:, number] = amounts.mask(nil & bool(amounts.fillna(0).any()), 0)
    return figures


def _is_amount(cell: Cell) -> bool:
    return accepts(read_figure, cell) or (isinstance(cell, str) and bool(UNIT.fullmatch(cell.strip())))


def _amount(cell: Cell, mark: str) -> float | None:
    """Percentages, dashes and a repeated "£000" are not amounts, and not mistakes either."""
    if isinstance(cell, str) and ("%" in cell or _NIL.fullmatch(cell) or UNIT.fullmatch(cell.strip())):
        return None
    bare, sign = _split(cell)
    return read_number(bare, mark) * sign


def _split(cell: Cell) -> tuple[Cell, int]:
    """The cell without "Dr" or "Cr", and its sign. In the books, a credit is negative."""
    marked = _MARKED.fullmatch(cell) if isinstance(cell, str) and cell[-1:] in "rR." else None
    return (marked[1], -1 if marked[2] in "cC" else 1) if marked else (cell, 1)
