"""How up to date a sheet is, as far as its name and those of its folders say."""

import re
from datetime import date
from typing import NamedTuple

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.periods import SEASON_STARTS

_SEASON = re.compile(r"(?<!\d)(?:20)?(\d\d)[-–_/ ]?(?:20)?(\d\d)(?!\d)")
_YEAR = re.compile(r"(?<!\d)20(\d\d)(?!\d)")


class Vintage(NamedTuple):
    """The older sorts first. A sheet whose names say nothing is of today."""

    season: int = 0  # -1 is last season
    standing: int = 0  # one less for each word such as "old" and "copy"


def vintage_of(names: list[str], today: date) -> Vintage:
    """`names` run from the outermost folder to the sheet. The innermost to give a year decides."""
    present = today.year - (today.month < SEASON_STARTS)
    year = next(filter(None, map(_first_year, reversed(names))), present)
    text = " ".join(names)
    marks = len(vocabulary.words_of(text)) - len(vocabulary.without("outdated", text).split())
    return Vintage(min(year - present, 0), -marks)


def _first_year(name: str) -> int | None:
    """Of "2025-26", "25-26" or "2025"."""
    seasons = [first for first, second in _SEASON.findall(name) if int(second) == int(first) + 1]
    years = seasons or _YEAR.findall(name)
    return 2000 + int(years[-1]) if years else None
