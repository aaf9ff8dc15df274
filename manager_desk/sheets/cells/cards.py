"""Both colours in one cell: "Smith (Y), Jones (R)", "Smith YC; Jones sent off" or "Booked: Smith, Bell"."""

import re
from dataclasses import dataclass, field

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.scorers import LONGEST_LIST
from manager_desk.sheets.cells.text import Cell, accepts, read_flag

_AS_WORDS = str.maketrans({"🟨": " yellow ", "🟥": " red ", "\n": ";"})
_WORD = r"[^\W\d](?:[^\W\d]|['’]|-(?=[^\W\d]))*"
_TOKEN = re.compile(rf"(?i)sent[ -]off|(?:{_WORD})(?:(?<=\b\w)\.)?|[,;/&+|.:()\[\]]")
_MINUTE = re.compile(r"\d+ ?\+ ?\d+")
_TWO_YELLOWS = re.compile(r"(?i)\b(?:2 ?x?|2nd|second|two) ?(?:yc?|yellows?|bookings?)\b|\byy\b")
_TWICE = re.compile(r"(?i)\b(yc?|yellow|booked) ?(?:[x×] ?2|twice)\b")
_GAPS = {*",;/&+|.", "and"}


@dataclass
class Carded:
    name: str = ""
    colours: list[str] = field(default_factory=list)  # "yellow" or "red" for each card; empty if unsaid


def read_carded(cell: Cell) -> list[Carded]:
    if not isinstance(cell, str) or len(cell) > LONGEST_LIST:
        raise ValueError(cell)
    if vocabulary.meaning("scorer", cell) == "nobody":
        return []
    found = []
    heading: list[str] = []  # as "Booked:" is, for the names that follow
    for tokens in _groups(_tokens(cell)):
        name = " ".join(text for kind, text in tokens if kind == "name")
        colours = [kind for kind, _ in tokens if kind != "name"]
        if tokens[0][0] != "name":
            heading = colours[:1]
        if name:
            found.append(Carded(name, colours or heading))
        elif found:  # as in "Smith Y/R"
            found[-1].colours = [*found[-1].colours, *colours]
            heading = []
    if not found or accepts(read_flag, cell) or any(len(each.name) < 2 for each in found):
        raise ValueError(cell)
    return found


def _tokens(cell: str) -> list[tuple[str, str]]:
    """Each is a word of a "name", a colour or a "gap". Minutes and remarks in brackets are left out."""
    text = _MINUTE.sub(" ", cell.translate(_AS_WORDS))
    text = _TWICE.sub(" yellow yellow ", _TWO_YELLOWS.sub(" yellow yellow red ", text))
    words = _TOKEN.findall(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text))
    tokens = []
    in_brackets = False
    for at, word in enumerate(words):
        in_brackets = word in "([" or (in_brackets and word not in ")]")
        meant = vocabulary.meaning("entry", word)
        if meant in ("yellow", "red") and (in_brackets or not _is_initial(words, at)):
            tokens.append((meant, word))
        elif in_brackets or word in ":)]" or (meant == "remark" and len(word) > 2):
            continue
        else:
            tokens.append(("gap" if word in _GAPS else "name", word))
    return tokens


def _is_initial(words: list[str], at: int) -> bool:
    """The R of "R. Smith" and "Smith R (Y)", but not of "Smith R", "R: Smith" or "Y Bell, R Smith"."""
    if len(words[at].rstrip(".")) > 1:
        return False
    following = words[at + 1 : at + 3]
    if following[:1] == ["("]:
        return vocabulary.meaning("entry", following[-1]) in ("yellow", "red")
    letters_lead = words[0] == "Y" and not words[at].endswith(".")
    return bool(following) and following[0][0].isalpha() and following[0] not in _GAPS and not letters_lead


def _groups(tokens: list[tuple[str, str]]) -> list[list[tuple[str, str]]]:
    """The tokens of each player. Where there is no gap, a name ends at its colour."""
    groups: list[list[tuple[str, str]]] = [[]]
    for kind, text in tokens:
        kinds = [each for each, _ in groups[-1]]
        is_whole = "name" in kinds and (kinds[0] == "name") != (kinds[-1] == "name")
        if kind == "gap" or (is_whole and (kind == "name") == (kinds[0] == "name")):
            groups.append([])
        if kind != "gap":
            groups[-1].append((kind, text))
    return list(filter(None, groups))
