"""What passed through the club's bank accounts, and what they held."""

from collections.abc import Mapping, Sequence
from datetime import date

import pandas as pd

from manager_desk.engine import tables
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.errors import DeskError
from manager_desk.formats import counted
from manager_desk.records.edits import Edit
from manager_desk.records.imports import IMPORT_ID, SHEET_ROW
from manager_desk.records.ledger import LEDGER, LINES, UNUSED_LINES, LineRows, line_labels
from manager_desk.sheets.rules import matches_rule
from manager_desk.sheets.vocabulary import key_of
from manager_desk.storage.change import Change
from manager_desk.storage.documents import Document
from manager_desk.storage.identities import label_key
from manager_desk.storage.rows import Rows
from manager_desk.storage.stored import Stored, from_day

UNASSIGNED = "Other"  # the line of a transaction that names none
LINE_COLUMNS = ["line", "side", "group"]
_FROM_THE_BANK = tables.TRANSACTIONS.only("date", "value", "account", "description", "balance")
_BESIDES = (
    Column("line_id", Kind.INTEGER),
    Column("is_reassigned", Kind.FLAG),  # by hand, so that rules and imports leave its line alone
    IMPORT_ID,
    SHEET_ROW,
)
_AS_STORED = Table(_FROM_THE_BANK.name, _FROM_THE_BANK.columns + _BESIDES, _FROM_THE_BANK.row_name)

Rules = tuple[tuple[str, str], ...]


class TransactionRows(Rows):
    """Frames also carry line_id, is_reassigned, import_id and sheet_row.

    Changing a row's line, side or group moves it to another line.
    """

    @classmethod
    def sources(cls, table: Table) -> set[str]:
        return Rows.sources(table) | {LINES.name}

    def read(self, where: str = "1", parameters: Sequence[object] = ()) -> pd.DataFrame:
        rows = Rows(self.db, _AS_STORED).read(where, parameters).astype({"line_id": "int64"})
        lines = Rows(self.db, LINES).read().rename(columns={"indicator": "line"})
        rows = rows.join(lines[LINE_COLUMNS], on="line_id")
        return rows[[*self.table.names, *(column.name for column in _BESIDES)]]

    def add(self, frame: pd.DataFrame, today: date) -> list[int]:
        line_ids = self._line_ids(self.table.only(*LINE_COLUMNS).conform(frame), today)
        return Rows(self.db, _AS_STORED).add(frame.assign(line_id=line_ids), today)

    def update(self, frame: pd.DataFrame, today: date) -> None:
        if frame.columns.isin(LINE_COLUMNS).any():
            whole = self.read_ids(frame.index).assign(**self.checked(frame))
            frame = frame.assign(line_id=self._line_ids(whole[LINE_COLUMNS], today))
        Rows(self.db, _AS_STORED).update(frame, today)

    def _line_ids(self, named: pd.DataFrame, today: date) -> list[int]:
        named = named.fillna({"line": UNASSIGNED})
        lines = named.drop_duplicates()
        ids = LineRows(self.db, LINES).add(lines.rename(columns={"line": "indicator"}), today)
        return named.merge(lines.assign(line_id=ids), "left").line_id.tolist()


TRANSACTIONS = Stored.of(tables.TRANSACTIONS, known=from_day("date"), rows=TransactionRows)
DELETED_TRANSACTIONS = Stored("deleted_transactions", _FROM_THE_BANK.columns, known=from_day("date"))
BALANCES = Stored.of(tables.BALANCES, known=from_day("date"))


class LineRules(Document, frozen=True, tag="import rules"):
    """Words in a transaction's description, each with its line. The first that fits is used."""

    rules: Rules = ()


def with_rules(kept: Rules, added: Sequence[tuple[str, str]]) -> Rules:
    """New rules go first, and replace any for the same words."""
    replaced = {key_of(words) for words, _ in added}
    return (*added, *(rule for rule in kept if key_of(rule[0]) not in replaced))


def reassign_transactions(ids: Sequence[int], line: str, side: str | None, group: str | None = None) -> Edit:
    cells = {"line": line, "side": side, "group": group, "is_reassigned": True}
    return Edit(f"Reassign {_transactions(ids)}", lambda change: _move(change, ids, cells))


def delete_transactions(ids: Sequence[int]) -> Edit:
    def delete(change: Change) -> None:
        rows = change.read_rows(TRANSACTIONS, ids)
        change.add(DELETED_TRANSACTIONS, rows)
        change.delete(TRANSACTIONS, ids)
        delete_unused_lines(change, rows.line_id)

    return Edit(f"Delete {_transactions(ids)}", delete)


def add_line_rule(words: str, line: str, side: str | None, group: str | None = None) -> Edit:
    """It holds for later statements, and at once for stored transactions that were not reassigned by hand."""

    def add(change: Change) -> None:
        if not key_of(words):
            raise DeskError("A rule needs a word or a number to look for.")
        change.save(LineRules(rules=with_rules(change.document(LineRules).rules, [(words, line)])))
        rows = change.read(TRANSACTIONS)
        ids = rows.index[matches_rule(words, rows.description) & ~rows.is_reassigned].tolist()
        _move(change, ids, {"line": line, "side": side, "group": group})

    return Edit("Add rule", add)


def delete_line_rules(words: Sequence[str]) -> Edit:
    """The transactions that they placed stay where they are."""

    def delete(change: Change) -> None:
        rules = change.document(LineRules).rules
        change.save(LineRules(rules=tuple(rule for rule in rules if rule[0] not in words)))

    return Edit("Delete rule" if len(words) == 1 else f"Delete {len(words)} rules", delete)


def delete_unused_lines(change: Change, line_ids: pd.Series) -> None:
    """Those of the lines that no amount or transaction is left in."""
    change.delete(LINES, change.read(UNUSED_LINES).index.intersection(pd.Index(line_ids)))


def respell_payees(change: Change, ledger: pd.DataFrame) -> None:
    """A line that has no amounts yet, since only the bank has named it, takes these accounts' spelling."""
    named = ledger.drop_duplicates(["side", "group", "indicator"])
    spellings = dict(zip(map(label_key, line_labels(named)), named.indicator, strict=True))
    lines = change.read(LINES)
    names = pd.Series([spellings.get(label_key(label)) for label in line_labels(lines)], lines.index, "str")
    names = names[names.notna() & (names != lines.indicator)]
    if len(names):
        change.update(LINES, names[~names.index.isin(change.read(LEDGER).line_id)].to_frame("indicator"))


def _move(change: Change, ids: Sequence[int], cells: Mapping[str, object]) -> None:
    left = change.read_rows(TRANSACTIONS, ids).line_id
    change.update(TRANSACTIONS, pd.DataFrame(dict(cells), index=list(ids)))
    delete_unused_lines(change, left)


def _transactions(ids: Sequence[int]) -> str:
    return "transaction" if len(ids) == 1 else counted(len(ids), "transaction")
