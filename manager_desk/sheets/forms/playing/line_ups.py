"""A row for each match and a column for each shirt, holding "Smith", "Smith (2)" or "Smith (Brown 70)"."""

import re
from dataclasses import replace

import pandas as pd

from manager_desk.engine.appearances import ELEVEN
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.appearances import GridEntry, read_entry
from manager_desk.sheets.cells.text import Cell, accepts, text_of
from manager_desk.sheets.forms.playing.entries import as_appearances, entries_of
from manager_desk.sheets.forms.playing.grids import SHIRT, shirt_number
from manager_desk.sheets.forms.playing.squares import filled_squares, tidy_names
from manager_desk.sheets.sheet import Sheet

_NAME = re.compile(r"(?:[^\W\d]|[ .,'’-])+")
_BETWEEN_PLAYERS = re.compile(r"[,;.] [Ss]ubs?: |[,;] ?(?![^()]*\))")
_REPLACED = re.compile(rf"\(({_NAME.pattern}?),? ?(\d{{1,3}})'?\)")  # by whom, and when
_CAME_ON_FOR = re.compile(
    rf"({_NAME.pattern}?) \(?for ({_NAME.pattern}?)[ ,(]*(?:(\d{{1,3}})(?:'| ?mins?)?)?\)?"
)


def read_line_ups(sheet: Sheet, days: pd.Series) -> pd.DataFrame:
    squares = filled_squares(sheet, SHIRT)
    squares = squares[squares.index.isin(days.index[days <= pd.Timestamp(sheet.context.today)])]
    named = [
        (row, name, entry)
        for row, column, cell in zip(squares.index, squares.column, squares.cell, strict=True)
        for name, entry in _under(sheet.layout.own[column], text_of(cell))
    ]
    rows = pd.Index([row for row, _, _ in named], dtype="int64")
    names = tidy_names(pd.Series([name for _, name, _ in named], rows, "str"))
    entries = entries_of([entry for _, _, entry in named], names.to_frame("player").assign(date=days))
    came_on = entries.on.notna() | entries.number.notna()
    if came_on[entries.part == "sub"].any():  # then the other substitutes stayed on the bench
        entries.loc[(entries.part == "sub") & ~came_on & (entries.goals == 0), "part"] = "unused"
    entries["off"] = entries.groupby(["row", "player"]).off.transform("max")
    entries = (
        entries[entries.part != "out"]
        .sort_values("on", kind="stable")
        .drop_duplicates(["row", "player"])
        .sort_index()
    )
    return as_appearances(entries, "minutes")


def _under(header: Cell, text: str) -> list[tuple[str, GridEntry]]:
    players = _listed(text, shirt_number(header) or 1)
    if vocabulary.meaning("entry", text_of(header)) == "unused":
        return [(name, GridEntry("unused")) for name, _ in players]
    return players


def _listed(text: str, shirt: int) -> list[tuple[str, GridEntry]]:
    """A cell may hold the whole side, or all the substitutes."""
    pieces = (
        _BETWEEN_PLAYERS.split(text) if shirt > ELEVEN or len(_BETWEEN_PLAYERS.findall(text)) > 1 else [text]
    )
    return [each for number, piece in enumerate(pieces, shirt) for each in _players(piece, number <= ELEVEN)]


def _players(text: str, is_starter: bool) -> list[tuple[str, GridEntry]]:
    """The player in the shirt, and any who took over."""
    part = "start" if is_starter else "sub"
    if not is_starter and (change := _CAME_ON_FOR.fullmatch(text.strip())):
        when = float(change[3]) if change[3] else None
        return [(change[1], GridEntry("sub", on=when)), (change[2], GridEntry("out", off=when))]
    replaced = _REPLACED.search(text)
    if replaced and not accepts(read_entry, replaced[0]):
        minute = float(replaced[2])
        first = _players(text.replace(replaced[0], " "), is_starter)
        return [
            *((name, replace(entry, off=minute)) for name, entry in first),
            (replaced[1], GridEntry("sub", on=minute)),
        ]
    name = _NAME.match(text)
    if not name:
        return []
    marks = f"{part} {text[name.end() :]}"
    return [(name[0].strip(" ,-"), read_entry(marks) if accepts(read_entry, marks) else GridEntry(part))]
