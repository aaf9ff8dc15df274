"""How long a player is out: "10 days", "4-6 weeks" or "3 games"."""

import re

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import Cell, text_of

DAYS_IN = {"days": 1, "weeks": 7, "months": 30}
_COUNTED = re.compile(r"(\d{1,3})[ +-]*([^\W\d].*)")


def read_days_out(cell: Cell) -> int:
    count, unit = _counted(cell)
    if unit not in DAYS_IN:
        raise ValueError(cell)
    return count * DAYS_IN[unit]


def read_matches_out(cell: Cell) -> int:
    count, unit = _counted(cell)
    if unit != "matches":
        raise ValueError(cell)
    return count


def _counted(cell: Cell) -> tuple[int, str | None]:
    """Of a range, it is the longer end."""
    text = re.sub(r"\d+ ?(?:[-–]|to) ?(?=\d)", "", text_of(cell)[: vocabulary.LONGEST_PHRASE])
    found = _COUNTED.search(text)
    if not found:
        raise ValueError(cell)
    units = (vocabulary.meaning("length", word) for word in vocabulary.words_of(found[2]))
    return int(found[1]), next(filter(None, units), None)
