"""Telling a training register from a grid of who played."""

from manager_desk.sheets.cells.appearances import GridEntry, read_entry
from manager_desk.sheets.cells.dates import read_written
from manager_desk.sheets.cells.text import Cell, accepts
from manager_desk.sheets.forms.playing.grids import DAY, GRID_ROLES, SHIRT
from manager_desk.sheets.forms.playing.labels import subject_of
from manager_desk.sheets.forms.playing.tops import top_of
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Roles


def _entries_in(layout: Layout, roles: Roles) -> list[GridEntry]:
    cells = [cell for column, role in roles.items() if role in GRID_ROLES for cell in layout.samples[column]]
    return [read_entry(cell) for cell in cells if accepts(read_entry, cell)]


def is_training(layout: Layout, roles: Roles) -> bool:
    """By its title, or else by having only ticks and excuses, and no opponents."""
    if subject := subject_of(layout):
        return subject == "training"
    entries = _entries_in(layout, roles)
    if SHIRT in roles.values() or "opponent" in roles.values() or not all(map(_is_tick, entries)):
        return False
    names = next((c for c, role in roles.items() if role in ("player", "surname")), 0)
    headings = [each for c, each in enumerate(top_of(layout, names).headings) if roles.get(c) == DAY]
    if any(heading.opponent for heading in headings):
        return False
    days = [heading.day for heading in headings]
    days += [cell for c, role in roles.items() if role == "date" for cell in layout.samples[c]]
    weekdays = [weekday for day in days if (weekday := _weekday(day)) is not None]
    return sum(weekday >= 5 for weekday in weekdays) <= len(weekdays) / 2


def _is_tick(entry: GridEntry) -> bool:
    return (
        entry.part in (None, "played", "out") and (entry.number or 0) <= 1 and not (entry.goals or entry.red)
    )


def _weekday(day: Cell) -> int | None:
    if not accepts(read_written, day):
        return None
    written = read_written(day)
    try:
        return written.weekday if written.year is None else written.on("dmy", 2099).weekday()
    except ValueError:
        return None
