"""The names in a cell beside a result: "Smith 2, Jones (pen), og" or "Smith 23', 67', Jones 45+2'"."""

import re
from dataclasses import dataclass, field

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import Cell, text_of

LONGEST_LIST = 500
MOST_GOALS = 9  # by one player; a higher number is a minute

_TOKEN = re.compile(
    r"(?P<times>(?<![^\W\d])[x×] ?\d\b|\b\d ?[x×](?!\w))"
    r"|(?P<minute>\d+ ?\+ ?\d+['’′]?|\d+(?:['’′]|(?:st|nd|rd|th)\b))"
    r"|(?P<number>\d+)"
    r"|(?P<word>[^\W\d](?:[^\W\d]|['’.-])*)"
    r"|(?P<gap>[,;/&+|])|(?P<opens>[(\[])|(?P<closes>[)\]])"
)
_TIMES = {"twice": 2, "thrice": 3}


@dataclass
class Scorer:
    name: str = ""
    numbers: list[int] = field(default_factory=list)  # each a minute, unless one alone counts the goals
    times: int | None = None  # how many, where that is certain
    has_minutes: bool = False  # for certain
    is_own_goal: bool = False

    def goals(self, *, numbers_count: bool) -> int:
        if self.times is not None:
            return self.times
        is_count = numbers_count and not self.has_minutes and len(self.numbers) == 1
        return self.numbers[0] if is_count else max(1, len(self.numbers))


def read_scorers(cell: Cell) -> list[Scorer]:
    if not isinstance(cell, str) or len(cell) > LONGEST_LIST:
        raise ValueError(cell)
    if vocabulary.meaning("scorer", cell) == "nobody":
        return []
    tokens = _tokens(cell)
    kinds = [kind for kind, _ in tokens if kind in ("name", "own goal", "number", "minute", "times")]
    if not {"name", "own goal"} & set(kinds):
        raise ValueError(cell)
    lead = kinds[0] not in ("name", "own goal")  # as in "23' Smith, 67' Jones"
    return [_scorer(group) for group in _groups(tokens, numbers_lead=lead)]


def _tokens(cell: str) -> list[tuple[str, str]]:
    """Each with its kind. The words of a name are one token, and so is an initial after a comma."""
    text = text_of(cell.replace("\n", ", "))
    text = re.sub(r"(?i)\bown[ -]goal(s?)\b", r"og\1", text)
    text = re.sub(r"(?<=[^\W\d]{2})(?:, ?([A-Z]\.?)(?= ?(?:[,;(\d]|$))| ?\(([A-OQ-Z])\.?\))", r" \1\2", text)
    tokens: list[tuple[str, str]] = []
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup or ""
        if kind == "word":
            kind = vocabulary.meaning("scorer", found[0]) or "name"
        if kind == "penalty" and found[0] in ("P", "P.") and text[: found.start()][-1:] != "(":
            kind = "name"
        if kind == "name" and tokens and tokens[-1][0] == "name":
            tokens[-1] = kind, f"{tokens[-1][1]} {found[0]}"
        else:
            tokens.append((kind, found[0]))
    return tokens


def _groups(tokens: list[tuple[str, str]], *, numbers_lead: bool) -> list[list[tuple[str, str]]]:
    """The tokens of each scorer."""
    groups: list[list[tuple[str, str]]] = [[]]
    in_brackets = False
    is_after_gap = False
    for kind, text in tokens:
        in_brackets = kind == "opens" or (in_brackets and kind != "closes")
        held = {each for each, _ in groups[-1]}
        is_whole = bool(held & {"name", "own goal"}) and not in_brackets
        if kind == "name":
            starts = is_whole and ("name" in held or is_after_gap)
        elif kind == "own goal":
            starts = is_whole and is_after_gap
        else:
            starts = is_whole and numbers_lead and kind in ("number", "minute", "times")
        if starts:
            groups.append([])
        if kind != "name" or not (in_brackets and held & {"name", "own goal"}):  # who set it up
            groups[-1].append((kind, text))
        is_after_gap = kind == "gap"
    return groups


def _scorer(tokens: list[tuple[str, str]]) -> Scorer:
    scorer = Scorer()
    kinds = [kind for kind, _ in tokens]
    for at, (kind, text) in enumerate(tokens):
        if kind == "name":
            scorer.name = text
        elif kind == "own goal":
            scorer.is_own_goal = True
        elif kind in _TIMES:
            scorer.times = _TIMES[kind]
        elif kind in ("times", "number", "minute"):
            number = int(re.findall(r"\d+", text)[0])
            counts_penalties = kinds[at + 1 : at + 2] == ["penalty"] and number <= MOST_GOALS
            if kind == "times" or (kind == "number" and _is_count_before_details(kinds[at + 1 :], number)):
                scorer.times = scorer.times or number
            elif not (counts_penalties and scorer.numbers and not scorer.has_minutes):
                scorer.numbers.append(number)
                scorer.has_minutes |= kind == "minute" or number > MOST_GOALS
    return scorer


def _is_count_before_details(following: list[str], number: int) -> bool:
    """As the 2 of "Smith 2 (12, 40)" and of "Smith 2 (1 pen)"."""
    return number <= MOST_GOALS and following[:2] in (["opens", "number"], ["opens", "minute"])
