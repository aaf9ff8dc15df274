"""A squad typed with a line for each player, such as "9 Sam Okoro, striker", turned into a table."""

import re
from collections.abc import Iterator

from manager_desk.sheets.cells.players import read_positions
from manager_desk.sheets.cells.text import accepts

_SHIRT = re.compile(r"(?<![\w'])#?(\d\d?)\b[.:]?")
_CAPTAIN = re.compile(r"(?i)\((?:v?c|capt|captain)\)")
_APART = re.compile(r"[()\t]|\s[-–—]\s|:")  # as good as a comma
_EDGES = " ,-–—•*"

Player = tuple[str, str, str]  # shirt, name and positions


def squad_table(text: str) -> str:
    """As cells copied from a spreadsheet."""
    return "\n".join("\t".join(row) for row in [("Shirt", "Name", "Positions"), *_players(text)])


def _players(text: str) -> Iterator[Player]:
    """A heading such as "Defenders" gives the position of those after it who have none."""
    heading = ""
    for line in text.replace('"', "").splitlines():
        label, _, rest = line.partition(":")
        if positions := _as_heading(label):
            heading, line = positions, rest
        for each in _one_by_one(line):
            shirt, name, positions = _cells(each)
            if any(map(str.isalpha, name)):
                yield shirt, name, positions or heading


def _as_heading(label: str) -> str | None:
    label = label.strip(_EDGES)
    return next((each for each in (label, label.removesuffix("s")) if _are_positions(each)), None)


def _one_by_one(line: str) -> list[str]:
    """Several whole names may share a line, between commas. "Okoro, Sam" is one."""
    pieces = line.split(",")
    are_names = all(len(_cells(piece)[1].split()) > 1 and not _are_positions(piece) for piece in pieces)
    return pieces if are_names else [line]


def _cells(line: str) -> Player:
    """The positions are a code at the start, or the most words at the end that read as such."""
    shirt = found[1] if (found := _SHIRT.search(line)) else ""
    rest = _APART.sub(",", _CAPTAIN.sub("", _SHIRT.sub("", line, count=1))).strip(_EDGES)
    words = re.sub(r" *,[ ,]*", ", ", rest).split()
    for count in range(1, len(words)):
        positions = " ".join(words[count:])
        is_set_apart = words[count - 1].endswith(",") or count > 1 or positions.isupper()
        if is_set_apart and _are_positions(positions):
            return shirt, " ".join(words[:count]).strip(_EDGES), positions
    if len(words) > 2 and words[0].isupper() and _are_positions(words[0].strip(_EDGES)):
        return shirt, " ".join(words[1:]), words[0].strip(_EDGES)
    return shirt, " ".join(words), ""


def _are_positions(text: str) -> bool:
    """A lone letter is an initial."""
    return len(text.strip()) > 1 and accepts(read_positions, text)
