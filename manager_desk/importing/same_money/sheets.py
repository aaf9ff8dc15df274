"""The money of each sheet, whether it is being imported or is stored already."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from manager_desk.importing.sources import PASTED, Source
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.club import Club
from manager_desk.records.imports import IMPORTS, origins_of
from manager_desk.records.ledger import LEDGER
from manager_desk.sheets.reading import Reading
from manager_desk.storage.stored import Stored

NO_SHEET = ""  # the title of what was typed in, or stored before imports were recorded


class MoneySheet(NamedTuple):
    title: str
    number: int | None  # its place among the sources, if it is being imported
    new: pd.DataFrame  # the rows that it has now, numbered from 0
    stored: pd.DataFrame  # those that it gave before, by id


class Repeat(NamedTuple):
    """The part of a side sheet that is, or may be, in the fuller ones."""

    sheet: MoneySheet
    fuller: list[MoneySheet]
    places: pd.Index  # among its new rows
    ids: pd.Index  # among its stored rows
    total: float  # of the money in question
    is_proved: bool = False

    @property
    def sheets(self) -> list[MoneySheet]:
        return [self.sheet, *self.fuller]


def money_sheets(
    club: Club, table: Stored, readings: Mapping[int, Reading], sources: Sequence[Source]
) -> list[MoneySheet]:
    """There are none unless the import has rows for that table."""
    incoming = {n: each.rows for n, each in readings.items() if each.table.name == table.name}
    if not incoming:
        return []
    stored = _stored_figures(club) if table is LEDGER else club.stored(TRANSACTIONS)
    titles = stored.import_id.map(_titles(club)).fillna(NO_SHEET)
    earlier = {
        str(title): rows[~rows.index.duplicated()] for title, rows in stored.groupby(titles.to_numpy())
    }
    sheets = [
        MoneySheet(
            sources[n].title, n, rows.reset_index(drop=True), earlier.pop(sources[n].title, stored[:0])
        )
        for n, rows in incoming.items()
    ]
    return sheets + [MoneySheet(title, None, stored[:0], rows) for title, rows in earlier.items()]


def _stored_figures(club: Club) -> pd.DataFrame:
    """The stored accounts, with a row for each import that gave its actual figure."""
    origins = club.stored(origins_of(LEDGER, with_cells=True)).dropna(subset="value")
    return club.stored(LEDGER).join(origins.set_index("row_id").import_id)


def _titles(club: Club) -> pd.Series:
    """By import. Each lot of pasted cells is a sheet of its own."""
    titles = club.stored(IMPORTS).title
    is_pasted = titles == PASTED
    return titles.mask(is_pasted, PASTED + " " + is_pasted.cumsum().astype(str))
