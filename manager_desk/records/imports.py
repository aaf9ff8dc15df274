"""What a club file remembers of its imports. It holds the names of files, never where they are."""

from typing import Any

import msgspec
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table, map_distinct
from manager_desk.records.ledger import LEDGER
from manager_desk.storage.documents import Document

Rules = tuple[tuple[str, str], ...]
Value = int | float | str | bool | None
PAYMENTS = Table(
    "payments",
    (
        *LEDGER.only("side", "group", "indicator", "period", "unit", "value").columns,
        Column("day", Kind.DATE),
        Column("mark"),
        Column("source"),
        Column("account"),
        Column("balance", Kind.MONEY),
        Column("run", Kind.INTEGER),  # shared by overlapping statements of one account
    ),
)


class KnownLayout(Document, frozen=True, tag="import layout"):
    """What the user said about sheets with these headers. Kept under `layout_key`."""

    table: str = ""  # blank unless the user changed the mapping
    roles: dict[int, str] = {}  # noqa: RUF012 - msgspec copies it
    answers: dict[str, str] = {}  # noqa: RUF012


class PickedHeader(Document, frozen=True, tag="import header"):
    """A row that the user picked as the header. Kept under its key from `header_keys`."""


class LineRules(Document, frozen=True, tag="import rules"):
    """Words in a transaction's description, each with its line. The first that fits is used."""

    rules: Rules = ()


class ImportAnswers(Document, frozen=True, tag="import answers"):
    """How one sheet of one file was last read, so that it can be refreshed."""

    answers: dict[str, str] = {}  # noqa: RUF012


class LastImport(Document, frozen=True, tag="import rows"):
    """What one sheet last said, which tells a change in the sheet from a correction in the club file."""

    ids: tuple[int, ...] = ()  # the stored row that each of its rows became
    columns: dict[str, tuple[Value, ...]] = {}  # noqa: RUF012

    @classmethod
    def of(cls, rows: pd.DataFrame, ids: list[int]) -> "LastImport":
        given = {name: values for name, values in rows.items() if values.notna().any()}
        columns = {name: tuple(map_distinct(values, _plain, None)) for name, values in given.items()}
        return cls(ids=tuple(ids), columns=columns)

    def rows(self, table: Table) -> pd.DataFrame:
        columns = {name: cells for name, cells in self.columns.items() if len(cells) == len(self.ids)}
        rows = pd.DataFrame(columns, pd.Index(self.ids, "int64")).reindex(columns=table.names)
        return table.conform(rows[~rows.index.duplicated()])


class KnownPayments(Document, frozen=True, tag="import payments"):
    """Every transaction that has been summed into the ledger."""

    rows: LastImport = msgspec.field(default_factory=LastImport)


def _plain(value: Any) -> Value:
    """As JSON holds it. Marks and goals are whole numbers, which as such take no memory of their own."""
    if isinstance(value, pd.Timestamp):
        return f"{value:%Y-%m-%d}"
    return int(value) if isinstance(value, float) and value.is_integer() else value
