"""Amounts as statements write them: "450.00 DR", "SEK 9 500,00", "1,200.00 OD"."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
from babel.numbers import list_currencies

from manager_desk.engine.columns import map_distinct
from manager_desk.engine.finance.books import HALF_A_PENNY
from manager_desk.formats import Formats
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.numbers import read_count, read_number
from manager_desk.sheets.cells.text import UNSAVED, Cell, is_nothing, text_of
from manager_desk.sheets.figures import decimal_mark
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Sheet

AMOUNTS = ("value", "money_in", "money_out")  # the roles of the columns that hold a whole payment
SIGNS = {"credit": 1, "in": 1, "income": 1, "debit": -1, "out": -1, "cost": -1}  # of each direction
_CODE = r"(?<![^\W\d_])[A-Z]{3}(?![^\W\d_])"  # with no letter, of any alphabet, on either side
_CURRENCY = re.compile(rf"[£€$]|{_CODE}")
_CURRENCY_AT_END = re.compile(rf"(?: \(?(?:in|en|em|i))? ?\(?({_CURRENCY.pattern})\)?$")
_PENCE = re.compile(r"(-?\d\d?)p")
_MARK = re.compile(r"^([A-Za-z]{1,2})\.? ?(?=[\d£€$])|(?<=[\d£€$ ])\(?([A-Za-z]{1,6})\.?\)?$")


class MoneyColumn(NamedTuple):
    """One column of amounts."""

    figures: np.ndarray  # as written; NaN where there is none
    marks: np.ndarray  # 1 where "CR" stands beside the figure, -1 for "DR", and otherwise 0


def is_same(first: np.ndarray | float, second: np.ndarray | float) -> np.ndarray:
    """Whether they are equal to the penny. A missing amount equals nothing."""
    return np.abs(np.subtract(first, second)) < HALF_A_PENNY


def read_size(cell: Cell) -> float:
    """Roughly how large an amount is, for telling columns apart before the decimal mark is known."""
    return read_count(split_mark(cell)[0])


def split_mark(cell: Cell) -> tuple[Cell, int]:
    """The cell without a currency's code or a mark such as "DR", and the sign that the mark stands for."""
    if not isinstance(cell, str) or not (cell[:1].isalpha() or cell.rstrip(".)")[-1:].isalpha()):
        return cell, 0
    if pence := _PENCE.fullmatch(cell):
        return int(pence[1]) / 100, 0
    text = re.sub(_CODE, lambda code: "" if code[0] in _currencies() else code[0], cell).strip()
    found = _MARK.search(text)
    sign = SIGNS.get(vocabulary.meaning("direction", found[0]) or "", 0) if found else 0
    return (_MARK.sub("", text, count=1).strip() if sign else text), sign


def read_money(sheet: Sheet, columns: Sequence[int]) -> tuple[dict[int, MoneyColumn], str]:
    """Those columns, and the decimal mark that they share. A cell that is no amount is a doubt."""
    factorized = {column: pd.factorize(sheet.cells(column).to_numpy()) for column in columns}
    written = chain.from_iterable(distinct for _, distinct in factorized.values())
    mark = decimal_mark(sheet, (split_mark(cell)[0] for cell in written))
    money = {}
    for done, (column, (codes, distinct)) in enumerate(factorized.items()):
        sheet.context.progress(done / len(columns))
        figures, marks, unreadable = _read_cells(distinct, mark)
        sheet.doubt(unreadable[codes], column, "This is not a number.")
        money[column] = MoneyColumn(figures[codes], marks[codes])
    for column in set(columns) & set(sheet.columns("balance")):
        money[column] = _with_marks_beside(sheet, column, money[column])
    return money, mark


def _with_marks_beside(sheet: Sheet, column: int, money: MoneyColumn) -> MoneyColumn:
    """A balance may have its "Dr" or "Cr" in the next column."""
    beside = column + 1
    is_spare = beside not in sheet.roles or (sheet.roles[beside] == "direction" and "value" not in sheet)
    if beside == sheet.layout.width or not is_spare or not _is_debit_or_credit(sheet.layout, beside):
        return money
    marks = sheet.words(beside, "direction").map(SIGNS).fillna(0).to_numpy(float)
    sheet.skip_column(beside, "It gives the sign of the balance.")
    return money._replace(marks=np.where(marks, marks, money.marks))


def _is_debit_or_credit(layout: Layout, column: int) -> bool:
    """Whether the column holds only marks such as "Dr" and "C"."""
    words = {vocabulary.meaning("direction", text_of(cell)) for cell in layout.samples[column]}
    is_short = all(len(text_of(cell)) <= len("Dr.") for cell in layout.samples[column])
    return bool(words) and is_short and words <= {"credit", "debit"}


def _read_cells(cells: np.ndarray, mark: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    figures = np.full(len(cells), np.nan)
    marks = np.zeros(len(cells))
    unreadable = np.zeros(len(cells), bool)
    for at, cell in enumerate(cells):
        try:
            figures[at] = read_number(cell, mark)
        except ValueError:
            bare, marks[at] = split_mark(cell)
            with suppress(ValueError):
                figures[at] = read_number(bare, mark)
            unreadable[at] = np.isnan(figures[at]) and (cell == UNSAVED or not _is_nil(bare))
    return figures, marks, unreadable


def _is_nil(cell: Cell) -> bool:
    return isinstance(cell, str) and (is_nothing(cell.strip("£€$ ")) or cell.casefold() == "nil")


def balances_in(sheet: Sheet, money: dict[int, MoneyColumn]) -> np.ndarray:
    """The running balance, in which "DR" means overdrawn. Those of the cash box and the bank are added."""
    if "balance" not in sheet:
        return np.full(len(sheet.rows), np.nan)
    columns = (money[column] for column in sheet.columns("balance"))
    signed = [np.where(marks, np.abs(figures) * marks, figures) for figures, marks in columns]
    tills = pd.DataFrame(np.column_stack(signed))
    return tills.ffill().sum(axis="columns", skipna=False).where(tills.notna().any(axis="columns")).to_numpy()


def sizes_in(sheet: Sheet, money: dict[int, MoneyColumn]) -> np.ndarray:
    """How much each row moves, whichever way."""
    amounts = [np.abs(each.figures) for column, each in money.items() if sheet.roles[column] in AMOUNTS]
    return np.nansum([np.zeros(len(sheet.rows)), *amounts], axis=0)


def currency_in(cell: Cell, formats: Formats) -> str | None:
    """The code of the currency that a cell names. A dollar is the club's own, if it counts in dollars."""
    symbols = {"£": "GBP", "€": "EUR", "$": formats.currency if "$" in formats.currency_sign else "USD"}
    named = _CURRENCY.findall(cell.upper()) if isinstance(cell, str) else []
    codes = [name for name in named if name in _currencies()]
    return next(iter(codes), None) or next((symbols[name] for name in named if name in symbols), None)


def currency_of_header(header: str, formats: Formats) -> str | None:
    """As a code, a sign or a name such as "Sterling". A dollar sign says too little."""
    named = vocabulary.mention("currency_name", header)
    return currency_in(header.replace("$", ""), formats) or (formats.currency if named == "own" else named)


def without_currency(header: str) -> str:
    """Such as "Credit" for "Credit in CHF"."""
    found = _CURRENCY_AT_END.search(header)
    return header[: found.start()] if found and currency_in(found[1], Formats()) else header


def currencies_of(cells: Iterable[Cell], formats: Formats) -> np.ndarray | None:
    """The currency written in each amount, or None if they do not differ."""
    column = pd.Series(cells, dtype=object)
    together = " ".join(cell for cell in column.to_numpy() if isinstance(cell, str))
    without_figures = together.translate(str.maketrans("0123456789.,-", " " * 13))
    if len({currency_in(word, formats) for word in set(without_figures.split())} - {None}) < 2:
        return None
    return map_distinct(column, lambda cell: currency_in(cell, formats), None)


@cache
def _currencies() -> frozenset[str]:
    return frozenset(list_currencies())
