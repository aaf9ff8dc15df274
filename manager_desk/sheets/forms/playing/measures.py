"""Appearances whose minutes, goals, cards and so on each have a cell of their own."""

from collections.abc import Callable

import pandas as pd

from manager_desk.engine.appearances import FULL_MATCH
from manager_desk.engine.columns import map_distinct
from manager_desk.sheets.cells.appearances import read_entry
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.players import read_mark
from manager_desk.sheets.cells.text import Cell, accepts, text_of


def _read_part(cell: Cell) -> str:
    """Under "Started", a tick is a start, and a no is a substitute."""
    entry = read_entry(cell)
    if entry.part in ("played", None):
        return "sub" if entry.number == 0 else "start"
    return "sub" if text_of(cell).casefold() in ("n", "no", "false") else entry.part


def _read_minute(cell: Cell) -> float:
    if accepts(read_count, cell):  # beside a grid, this may be a season's
        return read_count(cell)
    entry = read_entry(cell)
    if entry.number is None and entry.part not in ("unused", "out"):
        raise ValueError(cell)
    return entry.number or 0


def _read_count(cell: Cell) -> float:
    """A number, or a mark for each: "Y", "x", "GG"."""
    entry = read_entry(cell)
    if entry.number is not None:
        return entry.number
    return max(entry.goals, entry.assists, entry.yellow, entry.red, float(entry.part == "played"))


def _read_cards(cell: Cell) -> tuple[float, float]:
    entry = read_entry(cell)
    return entry.yellow or entry.number or 0, entry.red


def _read_rating(cell: Cell) -> float:
    mark, out_of = read_mark(cell)
    return mark * 10 / (out_of or 10)


MEASURE_READERS: dict[str, Callable[[Cell], object]] = {
    "started": _read_part,
    "minutes": _read_minute,
    "on": _read_minute,
    "off": _read_minute,
    **dict.fromkeys(("goals", "assists", "yellow", "red", "substitute"), _read_count),
    "cards": _read_cards,
    "rating": _read_rating,
}


def from_measures(cells: pd.DataFrame) -> pd.DataFrame:
    """From what `MEASURE_READERS` made of the cells. In a column of counts, a blank is none."""
    rows = cells.reindex(columns=cells.columns.union(["started", "minutes", "on", "off"], sort=False))
    rows = rows.astype(
        {name: float for name in MEASURE_READERS if name in rows and name not in ("started", "cards")}
    )
    if "cards" in rows:
        for at, name in enumerate(("yellow", "red")):
            rows[name] = map_distinct(rows.cards, lambda cards, at=at: cards[at], 0).astype(float)  # type: ignore[misc]
    rows = rows.fillna(dict.fromkeys(("goals", "assists", "yellow", "red"), 0))
    parts = rows.started.astype(object)
    if "substitute" in rows:
        parts = parts.fillna(rows.substitute.gt(0).map({True: "sub", False: "start"}))
    is_s_a_start = not (parts == "start").any()
    started = parts.map({"start": 1, "sub": 0, "unused": 0, "start or sub": is_s_a_start}).astype(float)
    started = started.mask(started.isna() & (rows.on > 0), 0)
    if (started == 1).any() != (started == 0).any():  # only the starters, or only the others, are marked
        started = started.fillna(float((started == 0).any()))
    rows = rows.assign(started=started, on=rows.on.where(rows.on > 0), off=rows.off.where(rows.off > 0))
    stayed_off = (rows.started == 0) & rows.on.isna() & rows.minutes.isna() & bool(rows.on.notna().any())
    rows["minutes"] = minutes_played(rows, FULL_MATCH).mask((parts == "unused") | stayed_off, 0)
    return rows[(parts != "out").to_numpy()]


def minutes_played(rows: pd.DataFrame, full: int | pd.Series) -> pd.Series:
    """As given, or else from when players came `on` and went `off`, if the sheet records that."""
    starts = rows.on.fillna((rows.started - 1).where((rows.started == 1) & bool(rows.off.notna().any())))
    return rows.minutes.fillna((rows.off.fillna(full) - starts).clip(lower=1))
