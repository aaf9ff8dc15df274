"""A table that a club file keeps, with its rule for View > As of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

import pandas as pd

from manager_desk.engine.columns import Table
from manager_desk.storage.rows import Rows

KnownOn = Callable[[pd.DataFrame, pd.Timestamp], pd.DataFrame]
"""Given all of a table's rows and a day, the rows and cells that were known at the end of that day."""


@dataclass(frozen=True)
class Stored(Table):
    """It lives in the SQL table of the same name, unless `rows` keeps it some other way."""

    known: KnownOn = field(kw_only=True)
    rows: type[Rows] = field(default=Rows, kw_only=True)

    @classmethod
    def of(cls, table: Table, *, known: KnownOn, rows: type[Rows] = Rows) -> Self:
        """The stored form of a table that the engine declares."""
        return cls(table.name, table.columns, table.row_name, known=known, rows=rows)


def always(rows: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The rule for names, settings and plans, which do not belong to a day."""
    return rows


def from_day(column: str) -> KnownOn:
    """The rule for a row that is known from the day in that column. A blank day is always known."""
    return lambda rows, day: rows[~(rows[column] > day)]
