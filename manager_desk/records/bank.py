"""What passed through the club's bank accounts, and what they held."""

from collections.abc import Sequence
from datetime import date

import pandas as pd

from manager_desk.engine import tables
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.records.ledger import LINES, LineRows
from manager_desk.storage.rows import Rows
from manager_desk.storage.stored import Stored, from_day

UNASSIGNED = "Other"  # the line of a transaction that names none
_LINE = ["line", "side", "group"]
_WITH_LINE_ID = Table(
    tables.TRANSACTIONS.name,
    (
        *(column for column in tables.TRANSACTIONS.columns if column.name not in _LINE),
        Column("line_id", Kind.INTEGER),
    ),
    tables.TRANSACTIONS.row_name,
)


class TransactionRows(Rows):
    """Frames also carry `line_id`. Changing a row's line, side or group moves it to another line."""

    @classmethod
    def sources(cls, table: Table) -> set[str]:
        return Rows.sources(table) | {LINES.name}

    def read(self, where: str = "1", parameters: Sequence[object] = ()) -> pd.DataFrame:
        rows = Rows(self.db, _WITH_LINE_ID).read(where, parameters).astype({"line_id": "int64"})
        lines = Rows(self.db, LINES).read().rename(columns={"indicator": "line"})
        return rows.join(lines[_LINE], on="line_id")[[*self.table.names, "line_id"]]

    def add(self, frame: pd.DataFrame, today: date) -> list[int]:
        return Rows(self.db, _WITH_LINE_ID).add(self._with_line_ids(self.table.conform(frame), today), today)

    def update(self, frame: pd.DataFrame, today: date) -> None:
        if frame.columns.isin(_LINE).any():
            whole = self.read_ids(frame.index).assign(**self.checked(frame))
            frame = frame.assign(line_id=self._with_line_ids(whole, today).line_id)
        Rows(self.db, _WITH_LINE_ID).update(frame, today)

    def _with_line_ids(self, rows: pd.DataFrame, today: date) -> pd.DataFrame:
        named = rows[_LINE].fillna({"line": UNASSIGNED})
        lines = named.drop_duplicates()
        ids = LineRows(self.db, LINES).add(lines.rename(columns={"line": "indicator"}), today)
        return rows.assign(line_id=named.merge(lines.assign(line_id=ids), "left").line_id.to_numpy())


TRANSACTIONS = Stored.of(tables.TRANSACTIONS, known=from_day("date"), rows=TransactionRows)
BALANCES = Stored.of(tables.BALANCES, known=from_day("date"))
