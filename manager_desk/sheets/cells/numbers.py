"""Numbers as people write them: "1.234,50 €", "(1,200)", "£1.2M", "650-"."""

import math
import re
import unicodedata
from contextlib import suppress
from typing import TypeGuard

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import Cell

MARKS = (".", ",")
OTHER_MARK = {".": ",", ",": "."}
LONGEST_NUMBER = 60

_SIGNS = str.maketrans("−–—‒’´`", "----'''")
_CURRENCY = re.compile(
    r"(?:\b(?:r|us|a|au|c|ca|nz))?\$|[£€¥₹₩₺₽円]|(?<![a-z])(?:"
    r"gbp|eur|euros?|usd|brl|sek|nok|dkk|chf|jpy|aud|cad|mxn|ars|pln|czk|kr|zł|fr)(?![a-z])\.?"
)
_NUMBER = re.compile(r"(\D*?)(\d(?:[\d.,' ]*\d)?|(?<![a-z])[.,]\d+)(e[-+]?\d{1,3})?(?:[.,:]-+$)?(\D*)")
_GROUPED = re.compile(r"\d*|[1-9]\d{0,2}(\D)(?:\d{3}\1)*\d{3}|[1-9]\d?,(?:\d\d,)+\d{3}")  # the last is Indian

_USUAL = {
    mark: re.compile(
        rf"-?[£€$]?(?:[0-9]{{1,13}}|[1-9][0-9]{{0,2}}(?:[{other}][0-9]{{3}}){{1,4}})(?:[{mark}][0-9]{{1,6}})?"
    )
    for mark, other in OTHER_MARK.items()
}
_TO_PYTHON = {mark: str.maketrans(mark, ".", f"£€${other}") for mark, other in OTHER_MARK.items()}


def read_number(cell: Cell, mark: str) -> float:
    """The number, given its decimal mark. A percentage is the number before the sign."""
    if isinstance(cell, str):
        if _USUAL[mark].fullmatch(cell):  # nearly every cell of a long statement, read ten times as fast
            return float(cell.translate(_TO_PYTHON[mark]))
        digits, factor = _split(cell)
        whole, _, fraction = digits.partition(mark)
        if not _GROUPED.fullmatch(whole) or (fraction and not fraction.isdecimal()):
            raise ValueError(cell)
        cell = float(f"{re.sub(r'[^0-9]', '', whole)}.{fraction}0") * factor
        cell = cell if abs(factor) == 1 else float(f"{cell:.15g}")  # 1.1k is not 1100.0000000000002
    if isinstance(cell, bool) or not isinstance(cell, int | float) or not math.isfinite(cell):
        raise ValueError(cell)
    return float(cell)


def readings(cell: Cell) -> dict[str, float]:
    """What the cell would be under each decimal mark that it allows."""
    found = {}
    for mark in MARKS:
        with suppress(ValueError):
            found[mark] = read_number(cell, mark)
    return found


def read_count(cell: Cell) -> float:
    """A whole number, which needs no decimal mark: "3.400" people are 3,400."""
    if _is_plain(cell):
        return float(cell)
    found = readings(cell).values()
    if not found:
        raise ValueError(cell)
    return max(found, key=lambda number: (number.is_integer(), abs(number)))


def has_currency(text: str) -> bool:
    return bool(_CURRENCY.search(text.casefold()))


def is_shortened(text: str) -> bool:
    """Such as "1.250M", in which three decimals are natural."""
    return abs(_split(text)[1]) != 1


def _is_plain(cell: Cell) -> TypeGuard[str]:
    return isinstance(cell, str) and len(cell) < 16 and cell.isascii() and cell.isdecimal()


def _split(text: str) -> tuple[str, float]:
    """The digits with their separators, and what the sign and any "k" or "m" multiply them by."""
    if len(text) > LONGEST_NUMBER or re.search("[¹²³⁰-⁹]", text):  # a footnote mark is no digit
        raise ValueError(text)
    plain = unicodedata.normalize("NFKC", text.translate(_SIGNS)).casefold()
    parts = _NUMBER.fullmatch(_CURRENCY.sub("", plain).strip())
    if not parts or not parts[2].isascii():
        raise ValueError(text)
    before = parts[1].strip(" +~'")
    after = parts[4].strip(" %.*")
    negative = (before, after[-1:]) == ("(", ")") or before == "-" or (not before and after[-1:] == "-")
    if negative:
        after = after if before == "-" else after[:-1].strip(" %")
        before = ""
    scale = vocabulary.meaning("scale", after) if after else "1"
    if scale is None or (before and not vocabulary.meaning("about", before)):
        raise ValueError(text)
    return parts[2], float(scale + (parts[3] or "")) * (-1 if negative else 1)
