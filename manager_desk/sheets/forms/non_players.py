"""The rows of a squad list that are no player of today: staff, triallists, leavers and sums."""

import re

import pandas as pd

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.periods import years_in
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.forms.playing.labels import is_headed
from manager_desk.sheets.sheet import TOTALS, Sheet

STAFF = "This is one of the staff, and no player."
EARLIER = "This row is of an earlier season's squad."
UNSIGNED = "By the heading above, this player has not signed."
DEPARTED = "The sheet says that this player has left."


def leave_out_non_players(sheet: Sheet, headings: pd.Series) -> None:
    """A player whose day of leaving has a column of its own is kept, with that day."""
    source = "name" if "name" in sheet else "surname"
    is_sum = sheet.parse(source, lambda cell: "total" in vocabulary.words_of(text_of(cell))).eq(True)
    sheet.leave_out(is_sum, source, TOTALS)
    sheet.leave_out(_of_earlier_seasons(sheet, headings), source, EARLIER)
    sheet.leave_out(headings[sheet.rows].map(_is_unsigned, na_action="ignore").eq(True), source, UNSIGNED)
    roles = sheet.parse("positions", _is_staff).eq(True)
    sheet.leave_out(roles | headings[sheet.rows].map(_is_staff, na_action="ignore").eq(True), source, STAFF)
    has_left = headings[sheet.rows].map(_says_left, na_action="ignore").eq(True)
    has_left |= sheet.parse(source, lambda cell: _says_left(text_of(cell).partition("(")[2])).eq(True)
    for column in range(sheet.layout.width):
        if is_headed(sheet.layout, column, "notes", "status", "contract_ends"):
            has_left |= sheet.parse(column, _says_left).eq(True)
    sheet.leave_out(has_left & (sheet.cells("left") == ""), source, DEPARTED)


def heads_non_players(cell: Cell) -> bool:
    return _is_staff(cell) or _is_unsigned(cell) or _says_left(cell)


def _of_earlier_seasons(sheet: Sheet, headings: pd.Series) -> pd.Series:
    """Each season's squad may follow the one before, on one sheet."""
    titled = next(filter(None, map(_season_in, sheet.layout.titles)), 0)
    seasons = headings[sheet.rows].map(_season_in, na_action="ignore").astype("float64").ffill()
    seasons = seasons.fillna(titled) if titled else seasons
    names = sheet.text("name")
    has_repeats = names[seasons < seasons.max()].isin(names[seasons == seasons.max()].dropna()).any()
    return (seasons < seasons.max()) & bool(has_repeats)


def _season_in(heading: Cell) -> int | None:
    return min(years_in(text_of(heading)), default=None)


def _is_unsigned(heading: Cell) -> bool:
    return vocabulary.mention("unsigned", text_of(heading)) is not None


def _is_staff(cell: Cell) -> bool:
    return vocabulary.meaning("staff", text_of(cell)) is not None


def _says_left(cell: Cell) -> bool:
    """Such as "Released" and "Left Oct 26 - moved away", but not "Left foot" or "Released by Eastby"."""
    words = vocabulary.words_of(re.split(r"[,;(]| [-–] ", text_of(cell))[0])
    undated = (
        word for word in words if word.isalpha() and word != "in" and not vocabulary.meaning("month", word)
    )
    return vocabulary.meaning("departed", " ".join(undated)) is not None
