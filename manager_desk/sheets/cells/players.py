"""The cells of a list of players: names, positions, marks, ages and wages."""

import re
import unicodedata

import pandas as pd

from manager_desk.engine.squad.football import SURNAME_STARTS
from manager_desk.engine.tables import POSITIONS
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.numbers import read_count, read_number
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of

WEEKS = {"week": 1, "month": 52 / 12, "year": 52}
LONGEST_CELL = 120
MOST_WORDS_IN_A_NAME = 5

# Football Manager writes a line of the pitch and its sides, such as "D/WB (RL)".
_BY_LINE_AND_SIDE = {
    "D": {"L": "LB", "C": "CB", "R": "RB"},
    "WB": {"L": "LWB", "R": "RWB"},
    "DM": {"C": "CDM"},
    "M": {"L": "LM", "C": "CM", "R": "RM"},
    "AM": {"L": "LW", "C": "CAM", "R": "RW"},
    "F": {"L": "LW", "C": "ST", "R": "RW"},
    "ST": {"C": "ST"},
}
_LINES_AND_SIDES = re.compile(r"([A-Z]{1,2}(?:/[A-Z]{1,2})*) ?\(([LRC]{1,3})\)")
# FBref adds a backslash and an address, and Football Manager the words of its button.
_BESIDE_A_NAME = re.compile(r"^(?:#\d{1,2}|\d{1,2}[.)]) ?(?=[^\W\d])|\\\S*$| - Pick Player$|[©Ⓒ*†]")
_BRACKETED = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_FIGURE = r"([0-9]{1,3}(?:[.,][0-9]+)?)"
_MARK = re.compile(rf"{_FIGURE}(?: ?([-+–/]) ?{_FIGURE})?")
_AGE = re.compile(r"([0-9]{1,2})(?:-[0-9]{1,3}| ?[^\W\d]+\.?(?: old)?)")


def plain_name(name: str) -> str:
    """A player's name without a shirt number before it, or a remark such as "(c)" or "(on loan)" after it."""
    plain = _BESIDE_A_NAME.sub("", name)
    return _BRACKETED.sub(lambda remark: "" if _is_remark(remark[1]) else remark[0], plain).strip() or name


def may_be_name(cell: Cell) -> bool:
    return is_wording(cell) and not re.search(r"\d", text_of(cell)) and not accepts(read_positions, cell)


def is_written_as_name(cell: Cell) -> bool:
    """As against a note, which has a sentence's length, its punctuation or its small letters."""
    text = _BRACKETED.sub("", text_of(cell))
    words = text.split()
    small = [word for word in words if word.islower() and word not in SURNAME_STARTS]
    is_prose = len(words) > MOST_WORDS_IN_A_NAME or (len(words) > 2 and bool(small))
    return may_be_name(cell) and not is_prose and not re.search(r"[:;=!@]", text)


def first_names_first(names: pd.Series) -> pd.Series:
    """A register has "OKORO, Sam" for the Sam Okoro of every other sheet."""

    def turned(name: str) -> str:
        surname, comma, first = name.partition(", ")
        return f"{first} {surname.title() if surname.isupper() else surname}" if comma else name

    return names.map(turned, na_action="ignore") if (names.str.count(", ") == 1).mean() > 0.5 else names


def _is_remark(text: str) -> bool:
    """Other brackets, such as "(Jr)" and "(1998)", tell namesakes apart."""
    return bool(vocabulary.mention("player_remark", text) or text.upper() in POSITIONS)


def read_positions(cell: Cell, language: str = "en") -> str:
    """Such as "RB,CB", from "D (RC)", "RB/CB" or "Right back, centre half". A substitute has none."""
    found = _listed_positions(cell, language)
    if not found or None in found:
        raise ValueError(cell)
    return _joined(found)


def known_positions(cell: Cell, language: str = "en") -> str:
    """As `read_positions`, but passing over any in the list that is unknown."""
    found = _listed_positions(cell, language)
    if all(codes is None for codes in found):
        raise ValueError(cell)
    return _joined(found)


def _listed_positions(cell: Cell, language: str) -> list[str | None]:
    """The codes for each item of a list, or None for an item that is not understood."""
    text = text_of(cell)
    if len(text) > LONGEST_CELL:
        raise ValueError(cell)
    codes = _LINES_AND_SIDES.sub(_spell_out, unicodedata.normalize("NFKC", text).upper())
    found: list[str | None] = []
    for piece in filter(str.strip, re.split(r"[,;/|&+()]| OR | AND | - ", codes)):
        whole = _position(piece.strip(), language)
        words = [_position(word, language) for word in piece.replace("-", " ").split()]
        found.append(whole if whole is not None or None in words or not words else _joined(words))
    return found


def _joined(found: list[str | None]) -> str:
    codes = ",".join(filter(None, found)).split(",")
    return ",".join(dict.fromkeys(codes))


def read_mark(cell: Cell) -> tuple[float, float | None]:
    """The mark and, if the cell says so, what it is out of.

    "10-14" is a scout's range, so 12. "78+2" and "79-3" are 78 and 79, with a passing change of form.
    """
    found = _MARK.fullmatch(text_of(cell))
    if not found:
        return read_number(cell, "."), 100 if "%" in text_of(cell) else None
    first, second = (float(figure.replace(",", ".")) for figure in (found[1], found[3] or "0"))
    if found[2] == "/":
        if not second:
            raise ValueError(cell)
        return first, second
    return (first + second) / 2 if found[2] != "+" and second > first else first, None


def read_age(cell: Cell) -> float:
    """Whole years, from "24", "24.6", "24 years" or FBref's years and days, "24-113"."""
    found = _AGE.fullmatch(text_of(cell))
    return float(found[1]) if found else read_count(cell) // 1


def split_wage(cell: Cell) -> tuple[Cell, str | None]:
    """The amount, and the week, month or year that the cell says it is for."""
    if isinstance(cell, str) and len(cell) <= LONGEST_CELL:
        for gap in re.finditer(r"(?<=[\dkKmM€r])\b|(?<=[\d€])", cell):
            if per := vocabulary.meaning("per", cell[gap.end() :]):
                return cell[: gap.end()], per
    return cell, None


def _spell_out(found: re.Match[str]) -> str:
    lines = [_BY_LINE_AND_SIDE.get(line, {}) for line in found[1].split("/")]
    codes = [line[side] for line in lines for side in found[2] if side in line]
    return ",".join(codes) or found[0]


def _position(word: str, language: str) -> str | None:
    code = word.replace(".", "")
    if code in POSITIONS:
        return code
    return vocabulary.meaning("wyscout", word) or vocabulary.meaning("position", word, language)
