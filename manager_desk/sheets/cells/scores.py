"""A score in one cell: "2–1", "3:2 (1:1)", "(4) 1–1 (3)", "1-1 (5-4 pens)", "W 2-0", "P-P"."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import Order, Written, read_clock, read_written
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.text import Cell, text_of

GoalPair = tuple[int, int]
LONGEST_SCORE = 80
EARLIEST_KICK_OFF = 9
MOST_GOALS = 10  # as a rule; so "10:00" may be a score, but "11:00" is a kick-off
_TIME_OF_DAY = re.compile(
    r"(?:ko )?([0-9]{1,2}(?:[.:][0-9]{2})? ?[ap]\.?m\.?|[12][0-9][.h][0-5][05]|[12][0-9]h)"
)
_CLOCK = re.compile(r"([0-9]{1,2}):([0-9]{2})(?::00)?")
_PAIR = re.compile(r"(?<![0-9])([0-9]{1,3}) ?[-–—−‒:x×] ?([0-9]{1,3})(?![0-9])")
_KICKS_OUTSIDE = re.compile(rf"\(([0-9]{{1,2}})\) ?{_PAIR.pattern} ?\(([0-9]{{1,2}})\)")
_KICKS_INSIDE = re.compile(r"([0-9]{1,2}) ?\(([0-9]{1,2})\) ?[-–:x] ?\(([0-9]{1,2})\) ?([0-9]{1,2})")
_GOALS_AND_KICKS = re.compile(r"([0-9]{1,2}) ?\(([0-9]{1,2})\)")


class Score(NamedTuple):
    goals: GoalPair | None = None
    kicks: GoalPair | None = None
    status: str | None = None
    letter: str = ""  # the W of "W 2-0"
    as_date: Written | None = None  # what a spreadsheet made of "2-1"
    kickoff: str | None = None  # which stands in the score's place until the match is played

    def under(self, order: Order) -> GoalPair | None:
        """The goals, for a spreadsheet that reads dates in that order."""
        if self.as_date is None:
            return self.goals
        day, month = self.as_date[:2]
        if self.as_date.year in (0, 2000) and day == 1:  # there is no day 0, so "3-0" became March 2000
            return month, 0
        return (day, month) if order == "dmy" else (month, day)


def read_score(cell: Cell, dates: Order = "dmy", *, colons: bool = True) -> Score:
    """`dates` is the order in which the sheet writes them, for a score that has become one.

    `colons` says whether the sheet may write a score as "2:1".
    """
    if isinstance(cell, date):
        return Score(as_date=read_written(cell))
    if isinstance(cell, timedelta):
        return Score(divmod(round(cell.total_seconds()) // 60, 60))
    text = text_of(cell).casefold()
    if clock := _CLOCK.fullmatch(text):  # what a spreadsheet made of "2:1", or a fixture's kick-off
        return _score_or_kickoff(int(clock[1]), int(clock[2]), colons)
    if clock := _TIME_OF_DAY.fullmatch(text):
        return Score(kickoff=read_clock(clock[1]))
    if len(text) > LONGEST_SCORE:
        raise ValueError(cell)
    if found := _KICKS_OUTSIDE.search(text):
        return Score((int(found[2]), int(found[3])), (int(found[1]), int(found[4])))
    if found := _KICKS_INSIDE.search(text):
        return Score((int(found[1]), int(found[4])), (int(found[2]), int(found[3])))
    if re.fullmatch(r"[0-9]+([-/.])[0-9]+\1[0-9]+.*", text) or not _PAIR.search(text):
        return _without_goals(text, dates)
    return _with_goals(text)


def read_goals(cell: Cell) -> tuple[float, int | None]:
    """One side's goals and its shoot-out kicks, from "2" or "2 (5)"."""
    found = _GOALS_AND_KICKS.fullmatch(text_of(cell))
    return (int(found[1]), int(found[2])) if found else (read_count(cell), None)


def read_kicks(cell: Cell) -> GoalPair:
    """A shoot-out's score in a cell of its own, from "4-2" or "won 4:2"."""
    found = _PAIR.search(text_of(cell)) if isinstance(cell, str) else None
    if not found:
        raise ValueError(cell)
    return int(found[1]), int(found[2])


def status_in(text: str) -> str | None:
    """Whether the text calls a match off. Short forms such as "P" count only when they stand alone."""
    long_words = " ".join(
        word for word in vocabulary.words_of(text) if len(word) > 3 or word in ("abd", "awd")
    )
    if vocabulary.meaning("walkover", text) or re.search(r"\bw[/.]o\b", text, re.IGNORECASE):
        return "awarded"
    return vocabulary.meaning("status", text) or vocabulary.mention("status", long_words)


def _score_or_kickoff(hour: int, minute: int, colons: bool) -> Score:
    is_clock = EARLIEST_KICK_OFF <= hour < 24 and minute < 60 and minute % 5 == 0
    if is_clock and (max(hour, minute) > MOST_GOALS or not colons):
        return Score(kickoff=f"{hour:02}:{minute:02}")
    return Score((hour, minute))


def _without_goals(text: str, dates: Order) -> Score:
    if status := status_in(text):
        letter, *rest = text.split()
        return Score(status=status, letter=letter if rest and vocabulary.meaning("outcome", letter) else "")
    if vocabulary.meaning("versus", text):
        return Score()
    if vocabulary.meaning("outcome", text):
        return Score(letter=text)
    if month := re.fullmatch(r"([^\W\d]+)\.?[- ]00", text):  # "Mar-00"
        text = f"1 {month[1]} 2000"
    written = read_written(text)
    if "." in text and written.year is None:
        raise ValueError(text)  # "1.4" is somebody's expected goals
    if written.year is None and not written.is_settled:  # "2/1" is no date
        return Score((written.day, written.month))
    return Score(as_date=Written(*written.day_and_month(dates), written.year))


def _with_goals(text: str) -> Score:
    pairs = [(int(first), int(second)) for first, second in _PAIR.findall(text)]
    before, *between = _PAIR.sub("\n", text).split("\n")
    letter = next((word for word in (before, between[-1]) if vocabulary.meaning("outcome", word)), "")
    rest = " ".join(word for word in (before, *between) if word is not letter or len(pairs) > 1)
    goals = pairs[0]
    kicks = None
    drawn = [pair for pair in pairs if pair[0] == pair[1]]
    decided = [pair for pair in pairs if pair[0] != pair[1]]
    if vocabulary.mention("shoot_out", rest) and decided:
        if not drawn:
            raise ValueError(text)  # "5:4 on penalties" does not say how the match itself ended
        goals = max(drawn)
        kicks = max(decided, key=sum)
    elif goals in drawn and decided and max(decided[-1]) > goals[0]:  # too many for a half-time score
        kicks = decided[-1]
    elif re.search(r"[0-9]", rest.replace("90", "").replace("120", "")) and not status_in(rest):
        raise ValueError(text)
    status = status_in(rest) if len(vocabulary.key_of(rest)) > 2 else None
    return Score(goals, kicks, status, vocabulary.key_of(letter))
