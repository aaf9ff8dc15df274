"""Which match, or which day, a heading such as "08/08 Sutton (H)" stands for."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import pandas as pd
from rapidfuzz import fuzz

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import read_written
from manager_desk.sheets.cells.fixtures import read_opponent
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.days import read_days, title_years
from manager_desk.sheets.sheet import OwnMatch, Sheet

LONGEST_HEADING = 80
WORDS_IN_A_DATE = 4
SEASON = pd.Timedelta(days=330)
SUMMER_BREAK = pd.Timedelta(days=45)
SLIP = pd.Timedelta(days=3)  # by which a sheet may misdate a match that it names
MISSPELT = 85  # rapidfuzz's ratio for one wrong letter in seven
_SCORE = re.compile(r"(?<![\w/.-])(?:[WDL] ?)?(?:\d ?[-–:] ?\d|1\d[-–]\d|\d[-–]1\d)(?![\w/.-])")
_NUMBERED = re.compile(r"(\D*?) ?(\d\d?)")


class Heading(NamedTuple):
    day: Cell = ""  # as written
    opponent: str = ""
    place: str | None = None
    number: int | None = None  # of the match in its season


def read_heading(cells: Sequence[Cell]) -> Heading:
    """From the cells above one column, of which each may give the day, the opponent or the place."""
    parts = [_read_cell(cell) for cell in cells if cell != ""]
    return Heading(
        next((part.day for part in parts if part.day), ""),
        next((part.opponent for part in parts if part.opponent), ""),
        next((part.place for part in parts if part.place), None),
        next((part.number for part in parts if part.number), None),
    )


def days_of(sheet: Sheet, headings: Sequence[Heading]) -> list[pd.Timestamp | None]:
    """A heading without a date is dated by the club's matches, or else not at all."""
    matches = sheet.context.matches
    known = {match.day.date() for match in matches}
    written = read_days(sheet.of_headers([heading.day for heading in headings]), 0, happened=known)
    days = [
        None if pd.isna(day) else corrected_day(day, heading, matches)
        for day, heading in zip(written, headings, strict=True)
    ]
    undated = [at for at, heading in enumerate(headings) if heading.day == ""]
    years = title_years(sheet)
    free = [m for m in matches if m.day not in days and (not years or m.day.year in years)]
    for at, day in zip(undated, _by_opponents([headings[at] for at in undated], free), strict=True):
        days[at] = day
    return days


@lru_cache(maxsize=5000)
def _read_cell(cell: Cell) -> Heading:
    if isinstance(cell, date):
        return Heading(cell)
    text = _SCORE.sub(" ", text_of(cell)[:LONGEST_HEADING]).strip()
    numbered = _NUMBERED.fullmatch(text)
    if numbered and (not numbered[1] or vocabulary.meaning("match_number", numbered[1])):
        return Heading(number=int(numbered[2]))
    day, words = _split_day(text.split())
    place = vocabulary.meaning("place", words[-1]) if words else None
    rest = " ".join(words[:-1] if place else words).strip(" -–,:|")
    if not is_wording(rest) or vocabulary.meaning("weekday", rest) or vocabulary.meaning("outcome", rest):
        return Heading(day, place=place)
    opponent, said = read_opponent(rest)
    return Heading(day, opponent, place or said)


def _split_day(words: list[str]) -> tuple[str, list[str]]:
    """The longest date at either end, and the other words. Brackets and "St" belong to the opponent."""
    for count in range(min(WORDS_IN_A_DATE, len(words)), 0, -1):
        for part, rest in ((words[:count], words[count:]), (words[-count:], words[:-count])):
            text = " ".join(part).strip("(),:")
            is_plain = not re.search(r"[()]|\bSt\b", text) and not re.fullmatch(r"\d{1,4}", text)
            if is_plain and accepts(read_written, text):
                return text, rest
    return "", words


def corrected_day(day: pd.Timestamp, heading: Heading, matches: Sequence[OwnMatch]) -> pd.Timestamp:
    """The day of the match against that opponent, where the sheet has it a little wrong."""
    near = [match for match in matches if abs(match.day - day) <= SLIP] if heading.opponent else []
    if any(match.day == day for match in near):
        return day
    return next((match.day for match in near if _fits(heading, match)), day)


def _by_opponents(headings: list[Heading], matches: list[OwnMatch]) -> list[pd.Timestamp | None]:
    """Of the stretches of a season's length, the one that has most of the opponents, in their order."""
    if not any(heading.opponent for heading in headings):
        return _by_numbers(headings, matches)

    def merit(days: list[pd.Timestamp | None]) -> tuple[int, int]:
        found = list(filter(None, days))
        return len(found), -sum(later < earlier for earlier, later in pairwise(found))

    stretches = (
        [m for m in matches if first.day <= m.day <= first.day + SEASON] for first in reversed(matches)
    )
    return max((_each_once(headings, each) for each in stretches), key=merit, default=[None] * len(headings))


def _each_once(headings: list[Heading], matches: list[OwnMatch]) -> list[pd.Timestamp | None]:
    """Each heading takes the next match that fits it, or else an earlier one that is still free."""
    days: list[pd.Timestamp | None] = []
    last = pd.Timestamp.min
    for heading in headings:
        free = [match.day for match in matches if _fits(heading, match) and match.day not in days]
        days.append(next((day for day in free if day > last), free[-1] if free else None))
        last = days[-1] or last
    return days


def _by_numbers(headings: list[Heading], matches: list[OwnMatch]) -> list[pd.Timestamp | None]:
    """Counted from the first match of the latest season."""
    days = [match.day for match in matches]
    starts = [at for at in range(1, len(days)) if days[at] - days[at - 1] > SUMMER_BREAK]
    season = dict(enumerate(days[max(starts, default=0) :], 1))
    return [season.get(heading.number or 0) for heading in headings]


def _fits(heading: Heading, match: OwnMatch) -> bool:
    return heading.place in (None, "neutral", match.place) and _is_short_for(heading.opponent, match.opponent)


@cache
def _is_short_for(written: str, club: str) -> bool:
    """As "Sutton", "Sutton C." and "SCT" are for Sutton Coldfield Town."""
    short, whole = (
        [vocabulary.meaning("club_word", word) or word for word in vocabulary.words_of(name)]
        for name in (re.sub(r"\(.*", "", written), club)
    )
    if not short or not whole:
        return False
    rest = iter(whole)
    words = [word for word in short if word != "form" and not vocabulary.mention("kind", word)] or short
    return (
        all(any(other.startswith(word) for other in rest) for word in words)
        or short == ["".join(word[0] for word in vocabulary.words_of(club))]
        or fuzz.ratio(" ".join(words), " ".join(whole[: len(words)])) >= MISSPELT
    )
