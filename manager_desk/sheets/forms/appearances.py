"""Knowing a record of who played or trained, so that it is not taken for matches, marks or money."""

import re

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import read_written
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.forms.form import word_of
from manager_desk.sheets.layout import Layout, accepts

FULL_MATCH = "90"  # minutes
_MATCH_AND_PLACE = re.compile(r"\w.* ?\([HAN]\)$")  # as in "Eastby (H)"


def is_appearances(layout: Layout) -> bool:
    """A row for each player with a column for each match, or a row for each player in each match."""
    players = _headed(layout, "player")
    names = players or _headed(layout, "name") or ([] if layout.spellings[0] else [0])
    if not names:
        return False
    matches = [column for column, header in enumerate(layout.own) if _is_one_match(header)]
    if len(matches) > 1:
        cells = [text_of(cell) for column in matches for cell in layout.samples[column]]
        has_minutes = sum(cell.split()[0] == FULL_MATCH for cell in cells if cell) > len(cells) / 4
        has_places = any(_MATCH_AND_PLACE.match(layout.headers[column]) for column in matches)
        has_ticks = sum(cell.isalpha() and accepts(word_of("flag"), cell) for cell in cells) > len(cells) / 2
        return bool(players) or has_minutes or has_places or has_ticks
    is_each_match = _headed(layout, "date") and (_headed(layout, "opponent") or _headed(layout, "minutes"))
    repeats = len(set(layout.samples[names[0]])) < len(layout.samples[names[0]])
    return bool(
        is_each_match and (_headed(layout, "minutes") or (players and repeats)) and layout.own[names[0]]
    )


def _headed(layout: Layout, meaning: str) -> list[int]:
    keys = {meaning, *vocabulary.keys("header", meaning)}
    return [column for column, spellings in enumerate(layout.spellings) if spellings & keys]


def _is_one_match(header: Cell) -> bool:
    """A header that names a day, and not a month: "16/08/2025", "16/08 Eastby" or "Eastby (H)"."""
    words = text_of(header).split()
    starts = (" ".join(words[:count]) for count in (1, 2, 3))
    days = (read_written(start) for start in starts if not start.isdecimal() and accepts(read_written, start))
    is_month = len(words) <= 2 and isinstance(header, str) and header[:1].isalpha()  # "Aug 25"
    return bool(_MATCH_AND_PLACE.match(text_of(header))) or (
        not is_month and any(day.day != 1 for day in days)
    )
