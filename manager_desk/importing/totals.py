"""What an import comes to, for the user to hold against the sheet."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.importing.comparison import Comparison


class Tally(NamedTuple):
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    left_out: int = 0
    removed: int = 0
    shared: int = 0  # also on an earlier sheet of the same import
    conflicts: int = 0  # cells; the others count rows


class Flow(NamedTuple):
    """Both are positive, unless refunds outweigh the rest."""

    money_in: float
    money_out: float


def tally(comparisons: Iterable[Comparison]) -> Tally:
    total = np.zeros(len(Tally._fields), int)
    seen: dict[str, set[int]] = defaultdict(set)  # by table, the stored rows that earlier sheets list
    for each in comparisons:
        ids = each.ids[each.before.index]
        is_changed = each.changed.any(axis="columns")
        shared = (each.is_shared | (ids.isin(seen[each.table.name]) & ~is_changed)).sum()
        seen[each.table.name].update(ids.tolist())
        updated = (is_changed & ~each.is_shared).sum()
        new_figures = each.is_new_figure.sum()
        total += Tally(
            added=len(each.added) + new_figures,
            updated=updated - new_figures,
            unchanged=len(each.before) - updated - shared,
            shared=shared,
            left_out=len({doubt.row for doubt in each.doubts if doubt.left_out and not doubt.is_expected}),
            removed=len(each.withdrawal.removed) + len(each.withdrawal.cleared),
            conflicts=each.conflicts.to_numpy().sum(),
        )
    return Tally(*total.tolist())


def last_month(ledger: pd.DataFrame) -> pd.Timestamp:
    """The last that the rows cover, since a row may be for a quarter or a year."""
    starts = ledger.period.groupby(ledger.months.fillna(1)).max()
    lengths = starts.index.astype(int)
    return max(start + pd.DateOffset(months=n - 1) for n, start in zip(lengths, starts, strict=True))


def statement_flow(transactions: pd.DataFrame) -> Flow:
    return Flow(transactions.value.clip(lower=0).sum(), -transactions.value.clip(upper=0).sum())


def ledger_flow(ledger: pd.DataFrame, figure: str) -> Flow | None:
    """Income and costs, by `value` or `budget`. A year beside its months is not added to them."""
    rows = ledger[ledger[figure].notna() & ledger.side.isin(["income", "cost"]) & ~ledger.is_total]
    if rows.empty:
        return None
    lengths = rows.months.fillna(1)
    sums = rows[lengths == lengths.mode().min()].groupby("side")[figure].sum()
    return Flow(sums.get("income", 0.0), abs(sums.get("cost", 0.0)))
