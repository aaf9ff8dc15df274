"""Fixtures copied from a page that is no table: a line for each match, or a line for each part of one."""

import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from itertools import groupby

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import read_clock, read_written
from manager_desk.sheets.cells.fixtures import read_fixture
from manager_desk.sheets.cells.scores import status_in
from manager_desk.sheets.cells.text import accepts, is_wording

LONGEST_TEXT = 200_000  # characters
LONGEST_DATE = 4  # words
_SEPARATOR = re.compile(r"[\t;]|,\S")
_SCORE_ON_LINES = re.compile(r"(?m)^(\d\d?)\n(?:[-–:]\n)?(\d\d?)$")
_ASIDE = re.compile(r"(?i)\(?(?:ht|ft)\b[-–:\d )]*")  # the score at half time, or a sign of full time
_SCORE = re.compile(r"\d\d? ?[-–] ?\d\d?|\d ?: ?\d|([PA]) ?[-–] ?\1")
_VERSUS = re.compile(r"(?i)vs?\.?|[-–]")
_CLOCK = re.compile(r"(?i)\d\d?[:.]\d\d(?: ?[ap]m)?|\d\d? ?[ap]m")
_OPPONENT = re.compile(r"(?i)(.+ \((?:h|a|home|away)\))(.*)")
_EDGES = " -–—:,|•"


@dataclass
class _Match:
    day: str
    kickoff: str
    sides: str  # both, or the opponent with H or A
    result: str = ""
    competition: str = ""
    status: str = ""


def as_fixtures(text: str) -> list[list[str]] | None:
    """A header, a row for each match, and then the other lines. None if the text is not like that."""
    if len(text) > LONGEST_TEXT or _SEPARATOR.search(text):
        return None
    lines = _lines(text)
    is_stacked = any(_is_between_sides(lines, at) for at in range(len(lines)))
    if not is_stacked and not any(day and _match_in(rest, day, "") for day, rest in map(_split_day, lines)):
        return None
    matches, notes = _matches(list(_unstacked(lines)))
    if not any(match.day for match in matches):
        return None
    sides = "Fixture" if accepts(read_fixture, matches[0].sides) else "Opponent"
    columns = zip(
        ("Date", "Kick-off", sides, "Result", "Competition", "Status"), *map(astuple, matches), strict=True
    )
    rows = zip(*(column for column in columns if any(column[1:])), strict=True)
    return [*map(list, rows), *([note] for note in notes)]


def _lines(text: str) -> list[str]:
    """A crest is often copied as its club's name over again."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    text = "\n".join(line for line in lines if line and not _ASIDE.fullmatch(line))
    return [line for line, _ in groupby(_SCORE_ON_LINES.sub(r"\1-\2", text).splitlines())]


def _is_between_sides(lines: list[str], at: int) -> bool:
    if not 0 < at < len(lines) - 1 or not any(
        each.fullmatch(lines[at]) for each in (_SCORE, _VERSUS, _CLOCK)
    ):
        return False
    sides = lines[at - 1], lines[at + 1]
    return all(is_wording(side) and not _split_day(side)[0] and not _match_in(side, "", "") for side in sides)


def _unstacked(lines: list[str]) -> Iterator[str]:
    """A side, what stands between the sides, and the other side become one line."""
    at = 0
    while at < len(lines):
        if not _is_between_sides(lines, at + 1):
            yield lines[at]
            at += 1
            continue
        home, middle, away = lines[at : at + 3]
        if _CLOCK.fullmatch(middle):
            yield middle
        has_goals = _SCORE.fullmatch(middle) and middle[0].isdigit()
        yield f"{home} {middle if has_goals else 'v'} {away}"
        if status := status_in(middle):
            yield status
        at += 3


def _matches(lines: list[str]) -> tuple[list[_Match], list[str]]:
    """A day holds until the next. Competitions stand above their matches, unless one follows the last."""
    matches: list[_Match] = []
    competitions: dict[int, str] = {}  # by how many matches stand above
    notes = []
    day = kickoff = ""
    for line in lines:
        new_day, rest = _split_day(line)
        day = new_day or day
        if clock := _CLOCK.match(rest):
            kickoff = clock[0] if accepts(read_clock, clock[0]) else ""
            rest = rest[clock.end() :].strip(_EDGES)
        if match := _match_in(rest, day, kickoff):
            matches.append(match)
            kickoff = ""
        elif matches and not new_day and status_in(rest):
            matches[-1].status = rest
        elif vocabulary.mention("kind", rest):
            competitions[len(matches)] = rest
        elif rest:
            notes.append(rest)
    competition = ""
    for number, match in enumerate(matches):
        competition = competitions.get(number, competition)
        match.competition = competitions.get(number + 1, "") if len(matches) in competitions else competition
    return matches, notes


def _match_in(text: str, day: str, kickoff: str) -> _Match | None:
    if (clock := _CLOCK.search(text)) and accepts(read_clock, clock[0]):
        kickoff = clock[0]
        before, after = text[: clock.start()].strip(_EDGES), text[clock.end() :].strip(_EDGES)
        is_between = before and after and not accepts(read_fixture, before) and not _OPPONENT.match(before)
        text = f"{before} v {after}" if is_between else f"{before} {after}".strip()
    if opponent := _OPPONENT.fullmatch(text):
        return _Match(day, kickoff, opponent[1], opponent[2].strip(_EDGES))
    return _Match(day, kickoff, text) if accepts(read_fixture, text) else None


def _is_day(text: str) -> bool:
    """The "St" of St Mary's is no part of the date before it."""
    last = text.rpartition(" ")[2]
    is_other = ":" in text or _SCORE.fullmatch(text) or _CLOCK.fullmatch(text)
    is_whole = any(map(str.isdigit, last)) or vocabulary.meaning("month", last)
    return bool(is_whole and not is_other) and accepts(read_written, text)


def _split_day(line: str) -> tuple[str, str]:
    """The date with which the line begins, if any, and the rest."""
    words = line.split()
    for count in range(min(LONGEST_DATE, len(words)), 0, -1):
        start = " ".join(words[:count]).strip(_EDGES)
        if _is_day(start):
            return start, " ".join(words[count:]).strip(_EDGES)
    return "", line
