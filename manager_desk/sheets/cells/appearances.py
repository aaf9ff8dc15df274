"""What a club types for one player in one match: "90 Y", "64 G", "X", "sub 70", "✓ (2)", "inj"."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from manager_desk.engine.tables import POSITIONS
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import Cell, text_of

LONGEST_ENTRY = 60
MOST_GOALS = 5  # a higher number beside a mark is a minute, or a mark out of ten
LAST_MINUTE = 150

_SYMBOLS = {
    "✓✔☑✅√•●": "x",
    "✗✘❌": "no",
    "⚽": "goal",
    "🅰": "assist",
    "🟨": "yellow",
    "🟥": "red",
    "↑⬆▲": "on",
    "↓⬇▼": "off",
}
_AS_WORDS = str.maketrans({symbol: f" {word} " for symbols, word in _SYMBOLS.items() for symbol in symbols})
_TOKEN = re.compile(r"\d{1,2}[.,]\d+|\d+|[^\W\d_]+")
_NOISE = re.compile(r"(?:(?<=45)|(?<=90)) ?\+ ?\d+|(?<=\d)(?:st|nd|rd|th|m)\b|(?<=[^\W\d]) ?[x×](?=\d)|/10\b")
_SPELL = re.compile(r"(\d{1,2})'? ?[-–] ?(\d{2,3})\b")  # on the pitch from one minute to another
_AMOUNT = re.compile(r"[£€$%]|^[-(]\d|\d[., ]\d{3}|[1-9]\d[.,]\d*[1-9]|\d:\d|\d-\d\b|\d/(?!10\b)\d")
_LETTERS = re.compile(r"[xsgayrc]{2,8}")  # marks run together, as in "GGY"
_COUNTED = {"goal": "goals", "assist": "assists"}
_PARTS = ("unused", "start", "sub", "start or sub", "played", "out")  # of two in a cell, the earlier holds


@dataclass
class GridEntry:
    """All that a cell says. What its bare `number` means depends on the rest of the sheet."""

    part: str | None = None  # one of `_PARTS`
    number: float | None = None
    on: float | None = None  # the minute of coming on
    off: float | None = None
    goals: float = 0
    assists: float = 0
    yellow: float = 0
    red: float = 0
    rating: float | None = None
    position: str | None = None


@lru_cache(maxsize=5000, typed=True)
def read_entry(cell: Cell) -> GridEntry:
    if isinstance(cell, bool):
        return GridEntry("played" if cell else "out")
    text = text_of(cell).translate(_AS_WORDS).casefold()
    if not isinstance(cell, str | float | int) or len(text) > LONGEST_ENTRY or _AMOUNT.search(text):
        raise ValueError(cell)
    if text == "a":  # absent or away; an assist stands beside another mark
        return GridEntry("out")
    whole = vocabulary.meaning("entry", text) if text.replace(" ", "").isalpha() else None
    tokens: list[str | float] = (
        [whole] if whole else _tokens(_SPELL.sub(r"on \1 off \2", _NOISE.sub(" ", text)))
    )
    if not tokens:
        raise ValueError(cell)
    return _entry(tokens)


def _tokens(text: str) -> list[str | float]:
    """The numbers, and the meanings of the words."""
    tokens: list[str | float] = []
    for token in _TOKEN.findall(text):
        if token[0].isdecimal():
            tokens.append(float(token.replace(",", ".")))
        else:
            tokens += _meanings(token)
    if any(isinstance(token, float) and token > LAST_MINUTE for token in tokens):
        raise ValueError(text)
    return [token for token in tokens if token != "remark"] or ["played"] * bool(tokens)


def _meanings(word: str) -> list[str]:
    if meant := vocabulary.meaning("entry", word):
        return [meant]
    if word.upper() in POSITIONS:
        return [word.upper()]
    if flag := vocabulary.meaning("flag", word):
        return ["played" if flag == "yes" else "out"]
    if _LETTERS.fullmatch(word):
        return [meant for letter in word for meant in _meanings(letter)]
    if vocabulary.mention("excuse", word):
        return ["out"]
    raise ValueError(word)


def _entry(tokens: list[str | float]) -> GridEntry:
    entry = GridEntry(next((part for part in _PARTS if part in tokens), None))
    for before, token, after in zip_longest([None, *tokens[:-1]], tokens, tokens[1:]):
        if isinstance(token, float):
            _take_number(entry, before, token, after)
        elif token in _COUNTED:
            _add(entry, _COUNTED[token], 1)
        elif token in ("yellow", "red"):
            _add(entry, token, 1)
        elif token in POSITIONS:
            entry.position = token
    if "on" in tokens and entry.on != 0:
        entry.part = "sub"
    elif "off" in tokens:
        entry.part = "start"
    entry.red = min(1, entry.red + (entry.yellow > 1))
    return entry


def _take_number(entry: GridEntry, before: object, number: float, after: object) -> None:
    is_small = number <= MOST_GOALS
    changes = [word for word in (before, after) if word in ("on", "off")]
    if before is not None and not number.is_integer():
        entry.rating = number
    elif before in ("on", "off") or (before is None and changes):
        setattr(entry, str(changes[0]), number)
    elif before is None or (before in ("sub", "start or sub") and not is_small):
        entry.number = number if entry.number is None else entry.number
    elif is_small and (counted := _COUNTED.get(str(before)) or _COUNTED.get(str(after))):
        _add(entry, counted, number - 1)  # the word itself counts for one
    elif before == "red":
        entry.off = number
    elif before in ("goal", "assist", "yellow"):
        pass  # the minute of it
    elif is_small:
        entry.goals += number
    elif number <= 10:
        entry.rating = number
    elif entry.number is None:
        entry.number = number


def _add(entry: GridEntry, name: str, count: float) -> None:
    setattr(entry, name, getattr(entry, name) + count)
