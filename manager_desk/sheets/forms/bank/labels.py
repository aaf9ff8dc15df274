"""What a statement says about itself: the rows that claim to be balances or totals, and its account."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import IntEnum

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date
from manager_desk.sheets.cells.numbers import read_number
from manager_desk.sheets.cells.text import Cell, is_wording, text_of
from manager_desk.sheets.forms.bank.columns import is_account_number
from manager_desk.sheets.forms.bank.money import split_mark
from manager_desk.sheets.forms.lines import is_result, totalled
from manager_desk.sheets.layout import Layout

_WORDS_OF_TOTALS = ("total", "month", "as_at", "direction", "side", "bank_header")
_ACCOUNT_NUMBER = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?\b|\d[\d -]{4,}\d")
_LAST_FIGURE = re.compile(r"(.*[^\W\d].*?)[:\s]+(\(?[-−]?[£€$]?[-−]?\d[\d.,']*[.,]\d\d\b\D{0,6})")


class Label(IntEnum):
    """What a row's words suggest. Only the arithmetic can tell a total from a payment to TOTAL."""

    NONE = 0
    OPENING = 1
    CLOSING = 2
    BALANCE = 3  # which may also be what was left to pay of a bill
    TOTAL = 4
    NAMED_TOTAL = 5  # "Total Wages", or "Total Energies"


def label_of(text: str) -> Label:
    """The label of a text such as "Balance brought forward at 1 March"."""
    words = [word for word in vocabulary.words_of(text) if word.isalpha()]
    while len(words) > 1 and vocabulary.is_known(("month", "as_at"), words[-1]):
        words.pop()
    if named := vocabulary.meaning("balance_row", " ".join(words)):
        return Label[named.upper()]
    if hinted := vocabulary.mention("balance_hint", text):
        return Label[hinted.upper()] if vocabulary.meaning("balance_row", words[0]) else Label.BALANCE
    if totalled(text) is None:
        return Label.TOTAL if is_result(text) else Label.NONE
    is_plain = all(vocabulary.is_known(_WORDS_OF_TOTALS, word) for word in words)
    return Label.TOTAL if is_plain else Label.NAMED_TOTAL


def stated_balances(cells: Iterable[Cell], mark: str) -> Iterator[tuple[Label, float]]:
    """The opening and closing balances in a row outside the table, each after its label."""
    label = Label.NONE
    for cell in _parted(cells):
        bare, sign = split_mark(cell)
        if label in (Label.OPENING, Label.CLOSING) and not is_whole_date(cell):
            with suppress(ValueError):
                yield label, read_number(bare, mark) * (sign or 1)
                label = Label.NONE
                continue
        if is_wording(cell):
            label = label_of(text_of(cell)) or label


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
