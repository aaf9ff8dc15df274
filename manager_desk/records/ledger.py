"""The ledger is stored as lines, each with an identity, and their amounts by period."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import pandas as pd

from manager_desk.engine import tables
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.finance.books import first_day, month_number, period_length
from manager_desk.errors import DeskError
from manager_desk.records.edits import RowEdits
from manager_desk.storage.change import Change, Record
from manager_desk.storage.identities import LINE_NAMES, Label
from manager_desk.storage.rows import MINOR_UNITS, Rows, to_minor_units
from manager_desk.storage.stored import Stored, always

_NAME = list(LINE_NAMES.label_columns)
_FIGURES = ["value", "budget"]
_HAS_AMOUNTS = "EXISTS (SELECT 1 FROM amounts WHERE line_id = lines.id)"
_HAS_TRANSACTIONS = "EXISTS (SELECT 1 FROM transactions WHERE line_id = lines.id)"
_AMOUNTS = Table(
    "amounts",
    (
        Column("line_id", Kind.INTEGER),
        *tables.LEDGER.only("period", "months").columns,
        *(Column(name, Kind.NUMBER, low=-1e15, high=1e15) for name in _FIGURES),  # in minor units
    ),
    tables.LEDGER.row_name,
)


def line_labels(frame: pd.DataFrame) -> list[Label]:
    """Each row's side, group and indicator: the name of its line."""
    names = frame.reindex(columns=_NAME).astype(object)
    return list(names.where(names.notna(), None).itertuples(index=False, name=None))


class LineRows(Rows):
    """Changing a line's side, group or indicator renames it; imports still know its old name."""

    def add(self, frame: pd.DataFrame, today: date) -> list[int]:
        lines = LINES.check(frame)
        labels = line_labels(lines)
        found = LINE_NAMES.resolve(self.db, labels)
        ids = [found[label] for label in labels]
        described = lines.set_axis(ids)
        for given in (described.unit.dropna(), described.is_total[described.is_total]):
            super().update(given[~given.index.duplicated()].to_frame(), today)
        return ids

    def update(self, frame: pd.DataFrame, today: date) -> None:
        lines = self.read_ids(frame.index).assign(**self.checked(frame))
        for identity, label in zip(lines.index.tolist(), line_labels(lines), strict=True):
            LINE_NAMES.rename(self.db, identity, label)
        super().update(lines, today)

    def delete(self, ids: Sequence[int]) -> None:
        """A line's transactions would go with it, and leave the bank account short."""
        for name in self.read(_HAS_TRANSACTIONS).indicator.reindex(list(ids)).dropna().head(1):
            raise DeskError(
                f"{name} has bank transactions. Reassign or delete them under Transactions first."
            )
        super().delete(ids)


class LedgerRows(Rows):
    """Frames also carry `line_id`. Changing a row's side, group or indicator moves it to another line."""

    @classmethod
    def sources(cls, table: Table) -> set[str]:
        return {LINES.name, _AMOUNTS.name}

    def read(self, where: str = "1", parameters: Sequence[object] = ()) -> pd.DataFrame:
        amounts = Rows(self.db, _AMOUNTS).read(where, parameters).astype({"line_id": "int64"})
        amounts[_FIGURES] /= MINOR_UNITS
        return amounts.join(Rows(self.db, LINES).read(), on="line_id")[[*LEDGER.names, "line_id"]]

    def add(self, frame: pd.DataFrame, today: date) -> list[int]:
        return Rows(self.db, _AMOUNTS).add(_amounts(self._with_line_ids(LEDGER.check(frame), today)), today)

    def update(self, frame: pd.DataFrame, today: date) -> None:
        given = self.checked(frame)
        rows = self.read_ids(frame.index).assign(**given)
        if not given.columns.isin(LINES.names).any():  # the rows stay on their lines
            Rows(self.db, _AMOUNTS).update(_amounts(rows), today)
            return
        amounts = _amounts(self._with_line_ids(rows, today))
        Rows(self.db, _AMOUNTS).update(amounts, today)
        about_line = given.filter(["unit", "is_total"]).set_axis(amounts.line_id)
        Rows(self.db, LINES).update(about_line, today)

    def delete(self, ids: Sequence[int]) -> None:
        Rows(self.db, _AMOUNTS).delete(ids)

    def _with_line_ids(self, ledger: pd.DataFrame, today: date) -> pd.DataFrame:
        return ledger.assign(line_id=LineRows(self.db, LINES).add(ledger, today))


class _UnusedLineRows(Rows):
    @classmethod
    def sources(cls, table: Table) -> set[str]:
        return {LINES.name, _AMOUNTS.name, tables.TRANSACTIONS.name}

    def read(self, where: str = "1", parameters: Sequence[object] = ()) -> pd.DataFrame:
        return super().read(f"NOT {_HAS_AMOUNTS} AND NOT {_HAS_TRANSACTIONS} AND {where}", parameters)


def _amounts(ledger: pd.DataFrame) -> pd.DataFrame:
    amounts = ledger[["period", "months", "line_id"]]
    is_money = (ledger.side != "other") & ledger.unit.isna()  # a count or a ratio keeps its decimals
    for name in _FIGURES:
        amounts[name] = to_minor_units(ledger[name]).where(is_money, (ledger[name] * MINOR_UNITS).round(8))
    return amounts


def _ledger_known(ledger: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """A period that had not ended keeps only its budget."""
    month = month_number(ledger.period)
    length = period_length(ledger) if len(ledger) else 1
    tomorrow = day + pd.Timedelta(days=1)
    closed = month + ledger.months.fillna(length) <= month_number(tomorrow)
    return ledger.assign(value=ledger.value.where(closed))[closed | ledger.budget.notna()]


LEDGER = Stored.of(tables.LEDGER, known=_ledger_known, rows=LedgerRows)
LINES = Stored(
    "lines",
    LEDGER.only("indicator", "side", "group", "unit", "is_total").columns,
    "line",
    known=always,
    rows=LineRows,
)
UNUSED_LINES = Stored.of(LINES, known=always, rows=_UnusedLineRows)  # with no amount and no transaction


@dataclass(frozen=True)
class AmountEdits(RowEdits):
    """A row is a line, and a column named by a month number is that period's value or budget."""

    figure: str = "value"
    step: int = 1

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        ids = change.add(LINES, [_about_line(cells) for cells in added])
        change.update(
            LINES, {line: about for line, cells in changed.items() if (about := _about_line(cells))}
        )
        stored = ledger_cells(change.read(LEDGER), self.step).id.to_dict()
        lines = change.read(LINES)
        edited = {}
        new = []
        for line, cells in (*changed.items(), *zip(ids, added, strict=True)):
            for month in map(int, filter(str.isdigit, cells)):
                amount = {self.figure: cells[str(month)]}
                if (line, month) in stored:
                    edited[stored[line, month]] = amount
                elif amount[self.figure] is not None:
                    new.append({**lines.loc[line], **amount, "period": first_day(month), "months": self.step})
        change.update(LEDGER, edited)
        change.add(LEDGER, new)
        return ids


def _about_line(cells: Record) -> dict[str, Any]:
    return {name: cell for name, cell in cells.items() if name in LINES.names}


def ledger_cells(ledger: pd.DataFrame, step: int) -> pd.DataFrame:
    """The ledger by line and month, with each row's id. Rows for periods of another length are left out."""
    rows = ledger[ledger.months.fillna(step) == step]
    rows = rows.assign(id=rows.index, month=month_number(rows.period))
    return rows.drop_duplicates(["line_id", "month"]).set_index(["line_id", "month"])
