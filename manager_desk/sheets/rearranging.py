"""Sheets that do not give each match a row of its own, rearranged so that they do."""

from dataclasses import replace

import numpy as np

from manager_desk.engine.appearances import ELEVEN
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date
from manager_desk.sheets.cells.text import is_wording, text_of
from manager_desk.sheets.forms.form import NAMED_SHARE
from manager_desk.sheets.forms.playing.grids import shirt_number
from manager_desk.sheets.forms.playing.headings import read_heading
from manager_desk.sheets.forms.playing.labels import is_label
from manager_desk.sheets.forms.playing.tops import MOST_HEADING_ROWS
from manager_desk.sheets.grid import Grid, Places
from manager_desk.sheets.layout import Block, Layout

MOST_SHIRT_ROWS = 40


def turned_matches(block: Block) -> Grid | None:
    """Matches may have a column each, with "Date" and "Opponent" down the side."""
    labels = [cell for cell in block.cells[:MOST_HEADING_ROWS, 0] if cell != ""]
    is_labelled = all(
        any(is_label(cell, *roles) for cell in labels) for roles in (["date"], ["opponent", "away"])
    )
    return _turned(block, block.cells[block.filled > 1]) if is_labelled else None


def turned_team_sheets(block: Block) -> Grid | None:
    """Line-ups may have a column each, with the shirts down the side and the match at the top."""
    if len(block.cells) > MOST_SHIRT_ROWS:
        return None
    cells = block.cells[block.filled > 1]
    shirts = [shirt_number(cell) for cell in cells[:, 0]]
    first = shirts.index(1) if 1 in shirts else 0
    side = cells[first : first + ELEVEN, 1:]
    if not first or len(side) < ELEVEN or not all(shirts[first : first + ELEVEN]):
        return None
    headings = [read_heading(column) for column in cells[:first, 1:].T]
    are_matches = np.mean([bool(each.day or each.opponent) for each in headings]) > 1 / 2
    names = [cell for cell in side.ravel() if cell != ""]
    if not (are_matches and all(map(is_wording, names)) and len(set(side[:, 0])) == ELEVEN):
        return None
    if first == 1:
        cells[0, 0] = "Match"  # in place of "Shirt", since it is to head the matches
    return _turned(block, cells)


def _turned(block: Block, cells: np.ndarray) -> Grid:
    return replace(block.grid, cells=cells.T, places=Places(), top=0)


def home_and_away_halves(layout: Layout) -> list[Block]:
    """Where each opponent's row has the home match beside the away one: a list of each, or else none."""
    placed = [c for c in range(layout.width) if _place_in(layout.headers[c])]
    dates = [column for column in placed if layout.holds(column, is_whole_date, NAMED_SHARE)]
    places = [_place_in(layout.headers[column]) for column in dates]
    if len(dates) != 2 or set(places) != {"home", "away"}:
        return []
    halves = [range(start, min(start + dates[1] - dates[0], layout.width)) for start in dates]
    shared = [c for c in range(layout.width) if not any(c in half for half in halves)]
    return [_half(layout, shared, half, str(place)) for half, place in zip(halves, places, strict=True)]


def _place_in(header: str) -> str | None:
    return next(filter(None, (vocabulary.meaning("place", word) for word in header.split())), None)


def _half(layout: Layout, shared: list[int], own: range, place: str) -> Block:
    """It gains a column for the place, which its headers lose."""
    block = layout.block
    headers = [" ".join(w for w in text_of(layout.own[c]).split() if not _place_in(w)) for c in own[1:]]
    header = [*(layout.headers[column] for column in shared), "Date", *headers, "H/A"]
    body = block.cells[layout.at + 1 :, [*shared, *own]]
    places = np.where(body[:, len(shared)] != "", place, "").astype(object)
    cells = np.vstack([np.array(header, object), np.column_stack([body, places])])
    columns = np.append(block.columns[[*shared, *own]], block.columns[-1] + 1)
    filled = (cells != "").sum(axis=1)
    is_kept = filled > 0
    rows = block.rows[layout.at :]
    return Block(block.grid, cells[is_kept], rows[is_kept], columns, filled[is_kept], layout.titles)
