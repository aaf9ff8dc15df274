"""Who plays whom, in one cell: "Eastby v Westby", "Cup: Eastby 2-1 Westby", "Eastby (A)", "at Eastby"."""

import re
from typing import NamedTuple

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import Cell, is_wording, text_of

LONGEST_FIXTURE = 200

_SCORE = r"\d{1,2} ?[-–:x] ?\d{1,2}"
_SCORE_BETWEEN = re.compile(rf" \(?({_SCORE})\)? ")
_SCORE_AFTER = re.compile(r" [(\[]?(\d{1,2} ?[-–:] ?\d{1,2})[)\]]?$")
# The surest first: a club's name may itself hold a dash.
_VERSUS = [re.compile(rf" (?:{words})\.? ", re.IGNORECASE) for words in ("v|vs|versus", "x", "[-–—]", "@")]
_LABEL_BEFORE = re.compile(r"(?:\[(.+?)\]|(.*?[^\W\d].*?):) ")
_LABEL_AFTER = re.compile(r" (?:\[(.+)\]|\((.+)\)|[-–|] (.+))$")
_SYMBOLS = re.compile(r"^[^\w\[(@']+")  # such as a calendar's football
_OPPONENT_AND_PLACE = re.compile(r"(?:(vs?\.?|@|at) )?(.+?)(?: ?\((\w+)\))?", re.IGNORECASE)
_BEFORE_OPPONENT = {"v": "home", "@": "away", "a": "away"}  # by its first letter


class Fixture(NamedTuple):
    home: str
    away: str
    score: str | None = None
    label: str | None = None  # the competition, or a word such as Postponed


def read_fixture(cell: Cell) -> Fixture:
    text = _SYMBOLS.sub("", text_of(cell)[:LONGEST_FIXTURE])
    label = None
    if (before := _LABEL_BEFORE.match(text)) and _split(text[before.end() :]):
        label = before[1] or before[2]
        text = text[before.end() :]
    fixture = _split(text)
    if fixture is None:
        raise ValueError(cell)
    away = fixture.away
    if (after := _LABEL_AFTER.search(away)) and _is_label(after):
        label = label or after[1] or after[2] or after[3]
        away = away[: after.start()]
    if not fixture.score and (score := _SCORE_AFTER.search(away)):
        return Fixture(fixture.home, away[: score.start()], score[1], label)
    return Fixture(fixture.home, away, fixture.score, label)


def read_opponent(cell: Cell, language: str = "en") -> tuple[str, str | None]:
    """The name and, if the cell says, whether the match is at home or away."""
    found = _OPPONENT_AND_PLACE.fullmatch(_SYMBOLS.sub("", split_competition(cell)[0]))
    if not found:
        raise ValueError(cell)
    prefix, name, suffix = found.groups("")
    if place := vocabulary.meaning("place", suffix, language):
        return name, place
    name = f"{name} ({suffix})" if suffix else name
    return name, _BEFORE_OPPONENT.get(prefix[:1].lower())


def split_competition(opponent: Cell) -> tuple[str, str | None]:
    """The rest of "Eastby (FA Vase) (A)", and its competition."""
    text = text_of(opponent)[:LONGEST_FIXTURE]
    for remark in re.finditer(r" ?\(([^()]*)\)", text):
        if vocabulary.mention("kind", remark[1]):
            return text.replace(remark[0], ""), remark[1]
    return text, None


def is_bye(cell: Cell) -> bool:
    """Such as "BYE" in place of a club, or "Eastby (bye)"."""
    bracketed = text_of(cell).rpartition("(")[2].rstrip("0123456789")
    return isinstance(cell, str) and vocabulary.meaning("bye", bracketed) == "bye"


def is_undecided(cell: Cell) -> bool:
    """Such as "Winner of match 3"."""
    return isinstance(cell, str) and vocabulary.mention("undecided", cell) is not None


def _split(text: str) -> Fixture | None:
    pieces = _SCORE_BETWEEN.split(text)
    if len(pieces) == 3 and is_wording(pieces[2]) and not _VERSUS[0].search(text):
        return Fixture(pieces[0], pieces[2], pieces[1]) if is_wording(pieces[0]) else None
    for versus in _VERSUS:
        sides = versus.split(text)
        if len(sides) == 2 and all(map(is_wording, sides)):
            is_visitor_first = versus is _VERSUS[-1]
            return Fixture(sides[is_visitor_first], sides[not is_visitor_first])
    return None


def _is_label(after: re.Match[str]) -> bool:
    """Round brackets and dashes also belong to names, as in "Newport (IOW)"."""
    text = after[2] or after[3] or ""
    is_known = vocabulary.mention("kind", text) or vocabulary.meaning("place", text)
    return bool(after[1] or is_known or (len(text) > 3 and vocabulary.mention("status", text)))


def other_side(word: str) -> str | None:
    """Which of a club's other sides a word such as "reserves" or "u18s" names."""
    return vocabulary.meaning("other_side", word) or (word[:3] if re.fullmatch(r"u\d\ds?", word) else None)
