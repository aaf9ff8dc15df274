"""A sheet's rows against the stored ones: what is new, what has changed, and on which side.

A blank never wipes a stored value. A cell that the sheet has not changed since its last import leaves a
correction alone. Where both have changed, that is a conflict.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.importing.labels import Labels
from manager_desk.importing.pairing import IDENTITY, pair, pair_rescheduled
from manager_desk.records.imports import LastImport
from manager_desk.records.matches import MATCHES
from manager_desk.records.mood import VOTES
from manager_desk.records.players import PLAYERS
from manager_desk.sheets.reading import Reading
from manager_desk.sheets.sheet import Doubt, Question

HALF_A_PENNY = 0.00501  # money is stored rounded
NEW = -1  # in place of the id of a row that is not stored yet
_DELETED = "You deleted this from the club file."


@dataclass(frozen=True)
class Terms:
    """What a comparison needs besides the rows."""

    labels: Labels
    club: str
    today: pd.Timestamp
    is_refresh: bool = False  # then a row deleted from the club file stays deleted
    sheet_wins: bool = False  # in a conflict


@dataclass(frozen=True, eq=False)
class Transactions:
    """What comes of a sheet of transactions, besides its months' sums."""

    known: pd.DataFrame  # all that are then known
    held: int  # how many of its months already have a figure from somewhere else
    question: Question | None  # whether those like known ones are the same
    emptied: list[int]  # the stored amounts that no transaction is left in


@dataclass(frozen=True, eq=False)
class Comparison:
    table: Table
    rows: pd.DataFrame  # the sheet's, numbered from 0
    sheet_rows: np.ndarray  # where each is on the sheet
    ids: pd.Series  # the stored row that each is, or NEW
    before: pd.DataFrame  # the stored rows among those, by the sheet's numbering
    after: pd.DataFrame
    changed: pd.DataFrame  # which of their cells
    conflicts: pd.DataFrame
    doubts: tuple[Doubt, ...]
    transactions: Transactions | None = None

    @property
    def added(self) -> np.ndarray:
        """Which of the rows are new, by number."""
        return np.flatnonzero(self.ids == NEW)

    @property
    def updates(self) -> pd.DataFrame:
        """By id, with only the columns in which something changes."""
        rows = self.after.loc[self.changed.any(axis="columns"), self.changed.any()]
        return rows.set_axis(self.ids[rows.index])


def compare(reading: Reading, stored: pd.DataFrame, last: LastImport, terms: Terms) -> Comparison:
    table = reading.table
    rows, doubts = _distinct(table, terms.labels.respell(table, reading.rows), terms.club)
    doubts += reading.doubts
    sheet_rows, rows = rows.index.to_numpy(), rows.reset_index(drop=True)
    stored, earlier = (terms.labels.respell(table, each[table.names]) for each in (stored, last.rows(table)))
    new, stored_keys, earlier_keys = (_with_club(table, each, terms.club) for each in (rows, stored, earlier))
    as_before = pair(table.name, new, earlier_keys)
    ids = as_before[as_before.isin(stored.index)]
    ids = pd.concat([ids, pair(table.name, new.drop(ids.index), stored_keys.drop(ids))])
    if table is MATCHES:
        ids = pd.concat([ids, pair_rescheduled(new.drop(ids.index), stored.drop(ids), new.date, terms.today)])
    before = stored.loc[ids].set_axis(ids.index)
    after, changed, conflicts = _merged(table, rows.loc[ids.index], before, earlier.reindex(ids), terms)
    if table is PLAYERS and not reading.is_exported:  # a list to scout takes nobody out of the squad
        changed["pool"] &= after.pool == "squad"
        after["pool"] = after.pool.where(changed.pool, before.pool)
    if terms.is_refresh:
        deleted = as_before.drop(ids.index, errors="ignore")
        doubts += [Doubt(row, "", "", _DELETED, left_out=True) for row in sheet_rows[deleted.index]]
        ids = pd.concat([ids, deleted])
    all_ids = ids.reindex(rows.index, fill_value=NEW)
    return Comparison(table, rows, sheet_rows, all_ids, before, after, changed, conflicts, tuple(doubts))


def _with_club(table: Table, rows: pd.DataFrame, club: str) -> pd.DataFrame:
    """Votes that name no club are the club's own."""
    return rows.fillna({"club": club}) if table is VOTES else rows


def _distinct(table: Table, rows: pd.DataFrame, club: str) -> tuple[pd.DataFrame, list[Doubt]]:
    """A row that is listed twice counts once, and the later fills the blanks of the earlier."""
    doubts = []
    if table is MATCHES:
        alone = (rows.home == rows.away).to_numpy()
        doubts += [
            Doubt(row, "Away", name, "A club cannot play itself.", True)
            for row, name in rows.away[alone].items()
        ]
        rows = rows[~alone]
    if table is PLAYERS:
        return rows, doubts
    keyed = _with_club(table, rows, club)
    group = keyed.groupby(IDENTITY[table.name], dropna=False, sort=False).ngroup().to_numpy()
    repeated = pd.Series(group).duplicated().to_numpy()
    if not repeated.any():
        return rows, doubts
    first = rows.groupby(group).first()
    figures = [column.name for column in table.columns if column.kind.is_numeric]
    differ = (rows[figures].to_numpy()[repeated] - first[figures].to_numpy()[group[repeated]]) ** 2 > 0
    for row, first_row, differs in zip(
        rows.index[repeated], rows.index[~repeated][group[repeated]], differ.any(axis=1), strict=True
    ):
        kept = ", whose different figures are kept" if differs else ""
        reason = f"This {table.row_name} is also in row {first_row}{kept}."
        doubts.append(Doubt(row, "", "", reason, True))
    return table.conform(first).set_axis(rows.index[~repeated]), doubts


def _merged(
    table: Table, new: pd.DataFrame, old: pd.DataFrame, earlier: pd.DataFrame, terms: Terms
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The stored rows as they will be, which cells change, and which are in conflict."""
    earlier = earlier.set_axis(new.index)
    seen = earlier[table.names[0]].notna()
    after, changed, conflicts = {}, {}, {}
    for column in table.columns:
        now, stored, then = new[column.name], old[column.name], earlier[column.name]
        news = now.notna() & ~_same(column, now, stored) & ~_same(column, now, then)
        if column.kind is Kind.FLAG:
            news &= now  # it is False when it is blank
        elif table is VOTES and column.name == "club":
            news &= False  # with or without the name, it is the same club
        conflicts[column.name] = news & seen & stored.notna() & ~_same(column, stored, then)
        changed[column.name] = news & (~conflicts[column.name] | terms.sheet_wins)
        after[column.name] = stored.mask(changed[column.name], now)
    if table is MATCHES:  # a match that has a new day or a result is no longer called off
        called_off = old.status.isin(["postponed", "abandoned"])
        back_on = called_off & new.status.isna() & (changed["date"] | changed["home_goals"])
        after["status"], changed["status"] = after["status"].mask(back_on), changed["status"] | back_on
    return pd.DataFrame(after), pd.DataFrame(changed), pd.DataFrame(conflicts)


def _same(column: Column, first: pd.Series, second: pd.Series) -> pd.Series:
    if column.kind.is_numeric:
        return (first - second).abs() <= (HALF_A_PENNY if column.kind is Kind.MONEY else 1e-9)
    return first == second
