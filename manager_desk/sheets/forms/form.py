"""How each table is recognised on a sheet, and the reading that plain columns share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import read_clock, read_written
from manager_desk.sheets.cells.numbers import read_count
from manager_desk.sheets.cells.text import Cell, is_wording, read_choice, read_flag, read_word, text_of
from manager_desk.sheets.days import read_days
from manager_desk.sheets.figures import read_counts, read_figures
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Roles, Sheet

# How much of a column must read as its role: with a header that names the role, and without one.
NAMED_SHARE = 0.4
UNNAMED_SHARE = 0.75
# Likewise, how much a column speaks for its form.
NAMED_WEIGHT = 1.0
UNNAMED_WEIGHT = 0.3


class Role(NamedTuple):
    """What a column can hold. `fits` is a test or a parser that most of its cells should pass."""

    title: str
    fits: Callable[[Cell], object] = text_of
    many: bool = False  # whether several columns can have it
    weight: float | None = None  # how much such a column speaks for the form, if not the usual


@dataclass(frozen=True)
class Form:
    """How one table appears on a sheet. Of the forms that a sheet completes, the heaviest is taken."""

    table: Table
    roles: Mapping[str, Role]  # earlier roles have first choice of the columns
    needs: str  # in words, what `is_complete` asks for
    is_complete: Callable[[set[str]], bool]
    read: Callable[[Sheet], pd.DataFrame]
    complete: Callable[[Layout, dict[int, str]], dict[int, str]] = lambda layout, roles: roles
    evidence: Callable[[Layout, Roles], float] = lambda layout, roles: 0  # weight beyond the columns' own
    header_words: str = "header"  # the group of the vocabulary that names its roles
    former_roles: Mapping[str, str] = field(default_factory=dict)  # names that scripts may still give
    is_of_players: bool = False  # then it is read once the club's matches are known

    def recognise(self, layout: Layout) -> tuple[dict[int, str], float]:
        """The role of each column, and how strongly the sheet speaks for this form."""
        named = self.named_roles(layout)
        roles = self.complete(layout, dict(named))
        weight = self.evidence(layout, roles)
        for column, name in roles.items():
            own = self.roles[name].weight
            usual = NAMED_WEIGHT if column in named else UNNAMED_WEIGHT
            weight += usual if own is None else own
        return roles, weight

    def named_roles(self, layout: Layout) -> dict[int, str]:
        """The columns whose headers name a role, and whose values bear that out."""
        roles: dict[int, str] = {}
        for name, role in self.roles.items():
            ranks = _ranks(self.header_words, name, role.title)
            named = [
                (not layout.samples[column], min(ranks[key] for key in spellings & ranks.keys()), column)
                for column, spellings in enumerate(layout.spellings)
                if column not in roles and spellings & ranks.keys()
            ]
            for is_empty, _, column in sorted(named):
                if is_empty or layout.holds(column, role.fits, NAMED_SHARE):
                    roles[column] = name
                    break
        return roles


def roles_of(table: Table) -> dict[str, Role]:
    return {column.name: Role(column.title, _fits(column)) for column in table.columns}


def word_of(group: str) -> Callable[[Cell], str]:
    return partial(read_word, group)


def unnamed(layout: Layout, roles: Roles, fits: Callable[[Cell], object]) -> list[int]:
    """The columns without a role whose values nearly all fit."""
    return [c for c in range(layout.width) if c not in roles and layout.holds(c, fits, UNNAMED_SHARE)]


def find_by_values(layout: Layout, roles: dict[int, str], role: str, fits: Callable[[Cell], object]) -> None:
    """If no column has the role, give it to the first whose values fit."""
    if role not in roles.values():
        roles.update(dict.fromkeys(unnamed(layout, roles, fits)[:1], role))


def read_plainly(sheet: Sheet, names: Iterable[str]) -> pd.DataFrame:
    """Those of the table's columns that the sheet has, each read by its declared kind."""
    return pd.DataFrame(
        {name: _read(sheet, sheet.table[name]) for name in names if name in sheet}, sheet.rows
    )


def _read(sheet: Sheet, column: Column) -> pd.Series:
    match column.kind:
        case Kind.DATE:
            return read_days(sheet, column.name, past=column.name == "born")
        case Kind.TIME:
            return sheet.parse(column.name, read_clock, "a time of day")
        case Kind.FLAG:
            return sheet.parse(column.name, read_flag, "yes or no")
        case Kind.CHOICE:
            return sheet.parse(
                column.name, partial(read_choice, column), f"one of: {', '.join(column.choices)}"
            )
        case Kind.INTEGER:
            return read_counts(sheet, column.name)
    if column.kind.is_numeric:
        may_be_grouped = column.kind is Kind.MONEY or (column.name == "distance" and not sheet.is_exported)
        return read_figures(sheet, column.name, fine=not may_be_grouped)
    return sheet.text(column.name)


def _fits(column: Column) -> Callable[[Cell], object]:
    if column.kind.is_numeric:
        return read_count
    by_kind: dict[Kind, Callable[[Cell], object]] = {
        Kind.DATE: read_written,
        Kind.TIME: read_clock,
        Kind.FLAG: word_of("flag"),
        Kind.CHOICE: partial(read_choice, column),
        Kind.CLUB: is_wording,
        Kind.VENUE: is_wording,
    }
    return by_kind.get(column.kind, text_of)


@cache
def _ranks(group: str, role: str, title: str) -> dict[str, int]:
    """The role's own name and title come first, unless the vocabulary gives them a later place."""
    keys = (vocabulary.key_of(role), vocabulary.key_of(title), *vocabulary.keys(group, role))
    english = vocabulary.keys(group, role, ("en",))
    ordered = [key for key in keys[:2] if key not in english] + list(keys[2:])
    return {key: rank for rank, key in reversed(list(enumerate(ordered)))}
