"""What a club file remembers of its imports. It holds the names of files, never where they are."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from itertools import repeat
from typing import Any

import msgspec
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table, map_distinct
from manager_desk.errors import DeskError
from manager_desk.storage.change import Change
from manager_desk.storage.documents import Document
from manager_desk.storage.rows import Rows
from manager_desk.storage.stored import Stored, always, from_day

IMPORT_ID = Column("import_id", Kind.INTEGER)
SHEET_ROW = Column("sheet_row", Kind.INTEGER, "Row")

IMPORTS = Stored(
    "imports",
    (
        Column("title", label="Sheet", help="The names of the file and the sheet", required=True),
        Column("holds", help="The name of the table that it filled", required=True),
        Column("imported_on", Kind.DATE),
        Column("first", Kind.DATE, "From", "The earliest day or period on the sheet"),
        Column("last", Kind.DATE, "To", "The latest day or period on the sheet"),
        Column("digest", help="The same for two imports that read the same rows"),
    ),
    "import",
    known=from_day("imported_on"),
)
PROOFS = Stored(
    "proofs",
    (IMPORT_ID, Column("agrees", Kind.FLAG), Column("text", required=True), SHEET_ROW),
    "proof",
    known=always,
)
RESTATEMENTS = Stored(
    "restatements",
    (
        IMPORT_ID,
        Column("period", Kind.DATE, required=True),
        Column("months", Kind.INTEGER),
        Column("line", required=True),
        Column("side"),
        Column("before", Kind.MONEY, help="Blank if there was no figure"),
        Column("after", Kind.MONEY, help="Blank if the figure has gone"),
    ),
    "restatement",
    known=always,
)
"""What an import changed in periods that were already covered: a figure, or a month's sum of transactions."""

_PLACES = Table("origins", (IMPORT_ID, Column("row_id", Kind.INTEGER), SHEET_ROW))
_OF_TABLE = "import_id IN (SELECT id FROM imports WHERE holds = ?)"


class OriginRows(Rows):
    """The origins of one table's rows. The rows of one `add` must be of one import."""

    @classmethod
    def sources(cls, table: Table) -> set[str]:
        return {_PLACES.name, IMPORTS.name}

    def read(self, where: str = "1", parameters: Sequence[object] = ()) -> pd.DataFrame:
        places = Rows(self.db, _PLACES).read(f"{_OF_TABLE} AND {where}", [self.table.name, *parameters])
        if self.table.columns != _PLACES.columns:
            places = self.table.conform(places.join(self._read_cells()))
        return places.astype({"import_id": "int64", "row_id": "int64"})

    def add(self, frame: pd.DataFrame, today: date) -> list[int]:
        import_id = int(frame.import_id.iloc[0])
        given = frame.drop(columns=_PLACES.names).dropna(axis="columns", how="all")
        self.db.execute("UPDATE imports SET cells = ? WHERE id = ?", [",".join(given.columns), import_id])
        rows = zip(*(map_distinct(given[name], _as_json, None) for name in given), strict=True)
        self.db.executemany(
            "INSERT INTO origins (import_id, row_id, sheet_row, cells) VALUES (?, ?, ?, CAST(? AS TEXT))",
            zip(
                repeat(import_id),
                frame.row_id.tolist(),
                frame.sheet_row.tolist(),
                map(msgspec.json.encode, rows),
            ),
        )
        (last,) = self.db.execute("SELECT max(id) FROM origins").fetchone()
        return list(range(last - len(frame) + 1, last + 1))

    def update(self, frame: pd.DataFrame, today: date) -> None:
        Rows(self.db, _PLACES).update(frame, today)

    def delete(self, ids: Sequence[int]) -> None:
        Rows(self.db, _PLACES).delete(ids)

    def _read_cells(self) -> pd.DataFrame:
        """Imports that filled the same columns are decoded together."""
        query = """
            SELECT imports.cells, json_group_array(origins.id), '[' || group_concat(origins.cells) || ']'
            FROM origins JOIN imports ON imports.id = import_id WHERE holds = ? GROUP BY imports.cells"""
        try:
            frames = [
                pd.DataFrame(msgspec.json.decode(rows), msgspec.json.decode(ids), (names or "").split(","))
                for names, ids, rows in self.db.execute(query, [self.table.name])
            ]
        except (ValueError, msgspec.DecodeError) as error:
            raise DeskError("The club file's record of its imports is unreadable.") from error
        return pd.concat(frames) if frames else pd.DataFrame()


@cache
def origins_of(table: Table, *, with_cells: bool = False) -> Stored:
    """For each of the table's imported rows (`row_id`), the imports that gave it, and where on the sheet.

    What the sheet said, `with_cells`, tells a change on the sheet from a correction in the club file.
    """
    columns = _PLACES.columns + (table.columns if with_cells else ())
    return Stored(table.name, columns, "origin", known=always, rows=OriginRows)


def transfer_origins(change: Change, table: Table, *, keep: int, drop: int) -> None:
    """When two rows are merged, the sheets that gave one of them stand for the other from then on."""
    origins = change.read(origins_of(table))
    change.update(origins_of(table), origins[origins.row_id == drop].assign(row_id=keep))


class KnownLayout(Document, frozen=True, tag="import layout"):
    """What the user said about sheets with these headers. Kept under `layout_key`."""

    table: str = ""  # blank unless the user changed the mapping
    roles: dict[int, str] = {}  # noqa: RUF012 - msgspec copies it
    answers: dict[str, str] = {}  # noqa: RUF012


class PickedHeader(Document, frozen=True, tag="import header"):
    """A row that the user picked as the header. Kept under its key from `header_keys`."""


class ImportAnswers(Document, frozen=True, tag="import answers"):
    """How a sheet was last read, so that it can be refreshed. Kept under its title."""

    answers: dict[str, str] = {}  # noqa: RUF012


class SameMoney(Document, frozen=True, tag="same money"):
    """What the user said about a side sheet whose money may be in a fuller one. Kept under its title."""

    answer: str | None = None


def _as_json(value: Any) -> int | float | str | bool:
    """Marks and goals are whole numbers, which as such take less room."""
    if isinstance(value, pd.Timestamp):
        return f"{value:%Y-%m-%d}"
    return int(value) if isinstance(value, float) and value.is_integer() else value
