"""Headings such as "Tue 1" and "3rd", whose month is written above them or in a title."""

import calendar
from datetime import date

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import date_parts
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.forms.playing.labels import subject_of
from manager_desk.sheets.layout import Layout

LONGEST_MONTH = 31


def with_whole_days(rows: list[list[Cell]], layout: Layout) -> list[list[Cell]]:
    """The rows above a grid, with each day given its month. A row of the months has then served its turn."""
    for at, row in enumerate(rows):
        days = [column for column, cell in enumerate(row) if _is_day_of_month(cell)]
        are_bare = all(text_of(row[column]).isdecimal() for column in days)
        if len(days) < 2 or (are_bare and subject_of(layout) != "training"):  # they may number the matches
            continue
        above = next((each for each in rows[:at] if _month_in(each[days[0]])), None)
        month = next(filter(None, map(_month_in, layout.titles)), None)
        whole = list(row)
        for column in days:
            month = (above and _month_in(above[column])) or month
            if month:
                whole[column] = f"{text_of(row[column])} {month}"
        return [whole if each is row else each for each in rows if each is not above]
    return rows


def _is_day_of_month(cell: Cell) -> bool:
    try:
        numbers, months, _ = date_parts(text_of(cell).casefold())
    except ValueError:
        return False
    return len(numbers) == 1 and not months and 1 <= int(numbers[0]) <= LONGEST_MONTH


def _month_in(cell: Cell) -> str | None:
    """The one month that it names. A spreadsheet makes "Sep 2026" into the first of that month."""
    if isinstance(cell, date):
        return calendar.month_name[cell.month] if cell.day == 1 else None
    words = [word for word in vocabulary.words_of(text_of(cell)) if vocabulary.meaning("month", word)]
    return words[0] if len(words) == 1 else None
