"""Columns beside the results that name who was booked and who was sent off."""

import pandas as pd

from manager_desk.sheets.cells.scorers import read_scorers
from manager_desk.sheets.cells.text import Cell, read_flag
from manager_desk.sheets.forms.form import NAMED_SHARE, Role
from manager_desk.sheets.forms.playing.labels import is_headed
from manager_desk.sheets.layout import Layout, accepts
from manager_desk.sheets.sheet import Sheet

_COLOURS = {"booked": "yellow", "sent_off": "red"}  # by role


def _read_names(cell: Cell) -> list[str]:
    """A name for each card. The "Yes" of a coach that is booked is no name, and nor is a single letter."""
    if accepts(read_flag, cell):
        raise ValueError(cell)
    names = [each.name for each in read_scorers(cell) for _ in range(each.goals(numbers_count=False))]
    if any(len(name) < 2 for name in names):
        raise ValueError(cell)
    return names


CARD_ROLES = {
    "booked": Role("Our players booked", _read_names, weight=0.3),
    "sent_off": Role("Our players sent off", _read_names, weight=0.3),
}


def with_card_roles(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    return roles | {
        column: role
        for role, colour in _COLOURS.items()
        for column in range(layout.width)
        if column not in roles
        and is_headed(layout, column, colour)
        and layout.holds(column, _read_names, NAMED_SHARE)
    }


def read_cards(sheet: Sheet, days: pd.Series) -> pd.DataFrame:
    """As appearances that say no more than the cards, by sheet row."""
    found = [
        (row, days[int(str(row))], name, colour)
        for role, colour in _COLOURS.items()
        for column in sheet.columns(role)
        for row, names in sheet.parse(column, _read_names, "a list of players")[days.index].dropna().items()
        for name in names
    ]
    cards = pd.DataFrame(found, columns=["row", "date", "player", "colour"]).astype({"row": "int64"})
    counts = cards.value_counts().unstack().reindex(columns=["yellow", "red"]).rename_axis(columns=None)
    return counts.clip(upper=[2, 1], axis="columns").reset_index(["date", "player"]).rename_axis(None)
