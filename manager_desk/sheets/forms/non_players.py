"""The rows of a squad list that are no player of today: staff, triallists, leavers and sums."""

import re
from contextlib import suppress
from datetime import date

import pandas as pd

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import read_written
from manager_desk.sheets.cells.periods import years_in
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.days import order_elsewhere
from manager_desk.sheets.forms.playing.labels import is_headed
from manager_desk.sheets.sheet import TOTALS, Sheet

STAFF = "This is one of the staff, and no player."
EARLIER = "This row is of an earlier season's squad."
UNSIGNED = "By the heading above, this player has not signed."
DEPARTED = "The sheet says that this player has left."
_DAY = re.compile(r"\d+(?:[/.-]\d+){1,2}|\d\d?(?:st|nd|rd|th)? [^\W\d]+(?: \d+)?")


def leave_out_non_players(sheet: Sheet, headings: pd.Series) -> pd.Series:
    """A leaver is kept if the sheet gives the day. Returns the days that notes give, by row."""
    source = "name" if "name" in sheet else "surname"
    is_sum = sheet.parse(source, lambda cell: "total" in vocabulary.words_of(text_of(cell))).eq(True)
    sheet.leave_out(is_sum, source, TOTALS)
    sheet.leave_out(_of_earlier_seasons(sheet, headings), source, EARLIER)
    sheet.leave_out(headings[sheet.rows].map(_is_unsigned, na_action="ignore").eq(True), source, UNSIGNED)
    roles = sheet.parse("positions", _is_staff).eq(True)
    sheet.leave_out(roles | headings[sheet.rows].map(_is_staff, na_action="ignore").eq(True), source, STAFF)
    notes = [headings[sheet.rows], sheet.parse(source, lambda cell: text_of(cell).partition("(")[2])]
    for column in range(sheet.layout.width):
        if is_headed(sheet.layout, column, "notes", "status", "contract_ends"):
            notes.append(_without_sides(sheet, column))
    written = pd.concat(notes).dropna()
    said = list(written[written.isin(list(filter(_says_left, written.unique())))].items())
    days = {row: day for row, note in said if (day := _day_of_leaving(sheet, note))}
    is_undated = sheet.rows.isin([row for row, _ in said if row not in days])
    sheet.leave_out((sheet.cells("left") == "") & is_undated, source, DEPARTED)
    return pd.Series(days, dtype="datetime64[us]").reindex(sheet.rows)


def _without_sides(sheet: Sheet, column: int) -> pd.Series:
    """Where other players are noted as "Right", "Left" is a foot or a wing."""
    sides = sheet.parse(column, lambda cell: vocabulary.meaning("foot", text_of(cell)))
    notes = sheet.cells(column)
    return notes[sides.isna()] if sides.eq("right").any() else notes


def _day_of_leaving(sheet: Sheet, note: Cell) -> date | None:
    """With no year it is the last such day. "Oct 25" may be a month or a day, and so gives none."""
    found = _DAY.search(text_of(note))
    if not found:
        return None
    today = sheet.context.today
    with suppress(ValueError):
        written = read_written(found[0])
        order = "dmy" if written.day > 12 else "mdy" if written.month > 12 else order_elsewhere(sheet)
        if order is None and not written.is_settled:
            return None
        years = [written.year] if written.year else [today.year, today.year - 1]
        days = (written._replace(year=year).on(order or "dmy", today.year) for year in years)
        return next((day for day in days if day <= today), None)
    return None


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
