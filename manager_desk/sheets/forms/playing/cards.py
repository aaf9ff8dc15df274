"""Columns beside the results that name who was booked and who was sent off."""

import re
from collections.abc import Iterator

import pandas as pd

from manager_desk.sheets.cells.cards import read_carded
from manager_desk.sheets.cells.scorers import read_scorers
from manager_desk.sheets.cells.text import Cell, accepts, read_flag, text_of
from manager_desk.sheets.forms.form import NAMED_SHARE, Role
from manager_desk.sheets.forms.playing.labels import is_headed
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Sheet

_COLOURS = {"booked": "yellow", "sent_off": "red"}  # by role
_NO_COLOUR = "A name with no colour of card is taken as booked."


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
    "cards": Role("Our cards, of both colours", read_carded, weight=0.3),
}


def with_card_roles(layout: Layout, roles: dict[int, str]) -> dict[int, str]:
    roles = roles | {c: "cards" for c in range(layout.width) if c not in roles and _has_both(layout, c)}
    return roles | {
        column: role
        for role, colour in _COLOURS.items()
        for column in range(layout.width)
        if column not in roles
        and is_headed(layout, column, colour)
        and layout.holds(column, _read_names, NAMED_SHARE)
    }


def _has_both(layout: Layout, column: int) -> bool:
    """Under "Bookings" it takes a colour to show that, and "Smith (R)" alone may give an initial."""
    if is_headed(layout, column, "yellow"):
        return layout.holds(column, read_carded, NAMED_SHARE) and layout.share(column, _names_a_colour) > 0
    return is_headed(layout, column, "cards") and layout.holds(column, read_carded, NAMED_SHARE)


def _names_a_colour(cell: Cell) -> bool:
    return any(each.colours for each in read_carded(re.sub(r"\bR\b", "", text_of(cell))))


def _mixed_cards(sheet: Sheet, days: pd.Series) -> Iterator[tuple[int, pd.Timestamp, str, str]]:
    for column in sheet.columns("cards"):
        lists = sheet.parse(column, read_carded, "a list of players and cards")[days.index].dropna()
        unsaid = [row for row, carded in lists.items() if not all(each.colours for each in carded)]
        sheet.doubt(sheet.rows.isin(unsaid), column, _NO_COLOUR)
        for row, carded in zip(lists.index, lists, strict=True):
            for each in carded:
                yield from ((row, days[row], each.name, colour) for colour in each.colours or ["yellow"])


def read_cards(sheet: Sheet, days: pd.Series) -> pd.DataFrame:
    """As appearances that say no more than the cards, by sheet row."""
    found = [
        (row, days[int(str(row))], name, colour)
        for role, colour in _COLOURS.items()
        for column in sheet.columns(role)
        for row, names in sheet.parse(column, _read_names, "a list of players")[days.index].dropna().items()
        for name in names
    ]
    found += _mixed_cards(sheet, days)
    cards = pd.DataFrame(found, columns=["row", "date", "player", "colour"]).astype({"row": "int64"})
    counts = cards.value_counts().unstack().reindex(columns=["yellow", "red"]).rename_axis(columns=None)
    return counts.clip(upper=[2, 1], axis="columns").reset_index(["date", "player"]).rename_axis(None)
