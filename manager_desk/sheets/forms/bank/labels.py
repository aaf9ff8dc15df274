"""What a statement says about itself: the rows that claim to be balances or totals, and its account."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from enum import IntEnum

import numpy as np

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date, read_written
from manager_desk.sheets.cells.numbers import read_number
from manager_desk.sheets.cells.text import Cell, is_wording, text_of
from manager_desk.sheets.forms.bank.account_columns import is_account_number
from manager_desk.sheets.forms.bank.money import split_mark
from manager_desk.sheets.forms.lines import is_result, totalled
from manager_desk.sheets.layout import Layout

_WORDS_OF_TOTALS = ("total", "month", "as_at", "direction", "side", "bank_header")
_ACCOUNT_NUMBER = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?\b|\d[\d -]{4,}\d")
_FIGURE = r"\d{1,3}(?:\s\d{3})+,\d\d|\d[\d.,']*[.,]\d\d"
_LAST_FIGURE = re.compile(rf"(.*?[^\W\d].*?)[:\s]+(\(?[-−]?[£€$]?[-−]?(?:{_FIGURE})\b\D{{0,6}})")
_DAY = re.compile(r"\b(?:\d\d?[./-]\d\d?[./-]\d{4}|\d{4}-\d\d-\d\d|\d\d? [^\W\d]{3,9} \d{4})\b")
LONGEST_QUIET_SPELL = timedelta(days=14)  # between a statement's last transaction and its balance


class RowLabel(IntEnum):
    """What a row's words suggest. Only the arithmetic can tell a total from a payment to TOTAL."""

    NONE = 0
    OPENING = 1
    CLOSING = 2
    BALANCE = 3  # which may also be what was left to pay of a bill
    TOTAL = 4
    NAMED_TOTAL = 5  # "Total Wages", or "Total Energies"
    SUM = 6  # a total that only its arithmetic gives away


def label_of(text: str) -> RowLabel:
    """The label of a text such as "Balance brought forward at 1 March"."""
    words = [word for word in vocabulary.words_of(text) if word.isalpha()]
    while len(words) > 1 and vocabulary.is_known(("month", "as_at"), words[-1]):
        words.pop()
    if named := vocabulary.meaning("balance_row", " ".join(words)):
        return RowLabel[named.upper()]
    if begun := vocabulary.meaning("balance_of", " ".join(words[:2])):
        return RowLabel[begun.upper()]
    if hinted := vocabulary.mention("balance_hint", text):
        return RowLabel[hinted.upper()] if vocabulary.meaning("balance_row", words[0]) else RowLabel.BALANCE
    if timed := _balance_at_a_time(words):
        return timed
    if totalled(text) is None:
        return RowLabel.TOTAL if is_result(text) else RowLabel.NONE
    is_plain = all(vocabulary.is_known(_WORDS_OF_TOTALS, word) for word in words)
    return RowLabel.TOTAL if is_plain else RowLabel.NAMED_TOTAL


def _balance_at_a_time(words: list[str]) -> RowLabel:
    """Such as "Funds at start of year": a word for money that is held, one for when, and nothing else."""
    meanings = {
        vocabulary.meaning("held_when", word)
        for word in words
        if not vocabulary.is_known(("as_at", "month"), word)
    }
    times = meanings - {"held", "span"}
    if "held" not in meanings or len(times) != 1:
        return RowLabel.NONE
    return RowLabel[(times.pop() or "none").upper()]


def stated_balances(cells: Iterable[Cell], mark: str) -> Iterator[tuple[RowLabel, float]]:
    """The balances in a row outside the table, each after its label."""
    label = RowLabel.NONE
    for cell in _parted(cells):
        bare, sign = split_mark(cell)
        if label in (RowLabel.OPENING, RowLabel.CLOSING, RowLabel.BALANCE) and not is_whole_date(cell):
            with suppress(ValueError):
                yield label, read_number(bare, mark) * (sign or 1)
                label = RowLabel.NONE
                continue
        if is_wording(cell):
            label = label_of(text_of(cell)) or label


def dated_closing_balance(above: np.ndarray, mark: str, last_day: date) -> float:
    """From a title such as "Balance at 31/12/2026", if the statement runs up to that day. Otherwise NaN.

    A bank may give the balance of the day of the download, above a period that ended earlier.
    """
    days = [[day for day in _days_in(row) if day >= last_day] for row in above]
    end = min((day for row in days for day in row), default=None)
    if end is None or end - last_day > LONGEST_QUIET_SPELL:
        return np.nan
    rows = (row for row, own in zip(above, days, strict=True) if own == [end])
    stated = (
        figure for row in rows for label, figure in stated_balances(row, mark) if label == RowLabel.BALANCE
    )
    return next(stated, np.nan)


def _days_in(row: np.ndarray) -> Iterator[date]:
    """Each day that is written in the row, taking the day to come first where both orders are possible."""
    for cell in row[row != ""]:
        for written in [cell] if isinstance(cell, date) else _DAY.findall(text_of(cell)[:200]):
            with suppress(ValueError):
                day = read_written(written)
                yield day.on("dmy" if day.month <= 12 else "mdy", date.max.year)


def _parted(cells: Iterable[Cell]) -> Iterator[Cell]:
    """The cells, with "Closing balance: £1,200.00" as two."""
    for cell in cells:
        if parts := isinstance(cell, str) and _LAST_FIGURE.fullmatch(cell[:200]):
            yield from parts.groups()
        elif cell != "":
            yield cell


def titled_account(layout: Layout) -> str | None:
    """The number, or else the name, that follows "Account" or the like above the table."""
    names = []
    for row in layout.block.cells[: max(layout.at, 0)]:
        cells = [part for cell in row if cell != "" for part in text_of(cell).split(":", 1) if part.strip()]
        for at, cell in enumerate(cells):
            if vocabulary.meaning("bank_header", _ACCOUNT_NUMBER.sub("", cell)) == "account":
                number = _ACCOUNT_NUMBER.search(" ".join(cells[at : at + 2]))
                if number and is_account_number(number[0]):
                    return number[0]
                names += cells[at + 1 : at + 2]
    return names[0].strip() if names else None
