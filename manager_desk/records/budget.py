"""The budget being drafted, and which lines of the accounts an imported budget stands for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.finance.books import first_day, month_number
from manager_desk.errors import BadValue
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.ledger import LEDGER, LINES, AmountEdits
from manager_desk.records.plans import ADOPTED_PAYMENTS
from manager_desk.storage.change import Change, Record
from manager_desk.storage.documents import Document
from manager_desk.storage.stored import Stored, always

BUDGET_MATCHES = Stored(
    "budget_matches",
    (Column("budget_line_id", Kind.INTEGER, required=True), Column("line_id", Kind.INTEGER)),
    "match",
    known=always,
)
BUDGET_CHANGES = Stored(
    "budget_changes",
    (
        Column("year", Kind.DATE, required=True),  # its first day
        Column("line_id", Kind.INTEGER, required=True),
        Column(
            "share",
            Kind.SHARE,
            "Change in %",
            "Of the forecast; negative for less",
            low=-1,
            high=100,
            decimals=1,
        ),
        Column("amount", Kind.MONEY, "Change by", "A sum for the year; negative for less", decimals=0),
    ),
    "budget line",
    known=always,
)


class BudgetBasis(Document, frozen=True, tag="budget basis"):
    """Kept under the number of a saved budget's first month."""

    last_adopted_payment: int = 0  # the id of the latest that the budget allows for


@dataclass(frozen=True)
class DraftEdits(RowEdits):
    """Rows are those of a statement. A share typed for a total is given to each of its lines.

    Typing a line's `budget` sets the sum that takes its forecast there.
    """

    year: int = 0
    lines: Mapping[str, Sequence[int]] = field(default_factory=dict)  # by a row's key
    forecasts: Mapping[int, float] = field(default_factory=dict)  # by line
    can_add: bool = False
    can_delete: bool = False

    def save(self, change: Change, changed: Mapping[Any, Record], added: Sequence[Record]) -> list[int]:
        year = first_day(self.year)
        stored = change.read(BUDGET_CHANGES)
        stored = stored[stored.year == year]
        drafted = {
            int(line): {"share": share, "amount": amount}
            for line, share, amount in zip(stored.line_id, stored.share, stored.amount, strict=True)
        }
        for key, cells in changed.items():
            for line, typed in self._by_line(key, cells).items():
                drafted[line] = {**drafted.get(line, {}), **typed}
        rows = pd.DataFrame.from_dict(drafted, "index").dropna(how="all")
        change.delete(BUDGET_CHANGES, stored.index)
        change.add(BUDGET_CHANGES, rows.assign(year=year, line_id=rows.index))
        return []

    def _by_line(self, key: str, cells: Record) -> dict[int, Record]:
        lines = self.lines.get(key, ())
        typed = {name for name, cell in cells.items() if cell is not None}
        if typed and not lines:
            raise BadValue("Type a change beside a line, or a percentage beside a total.", "share")
        if typed - {"share"} and len(lines) > 1:
            raise BadValue(
                "A total can change by a percentage. Type a sum beside one of its lines.", "amount"
            )
        if "budget" in typed:
            return {lines[0]: {"share": None, "amount": cells["budget"] - self.forecasts[lines[0]]}}
        return dict.fromkeys(lines, {"share": None, "amount": None} if "budget" in cells else cells)


def clear_draft(year: int) -> Edit:
    return Edit(
        "Clear the budget's changes",
        lambda change: change.delete_where(BUDGET_CHANGES, "year", first_day(year)),
    )


def save_budget(amounts: pd.DataFrame, lines: pd.DataFrame, step: int) -> Edit:
    """Lines × the months in which periods start. It replaces whatever was budgeted for those periods.

    A line that only the forecast has is stored under its name, as the budget of the lines that it `covers`.
    """
    starts = amounts.columns.to_numpy(int)
    months = range(starts[0], starts[-1] + step)

    def save(change: Change) -> None:
        ledger = change.read(LEDGER)
        is_replaced = month_number(ledger.period).isin(months) & ledger.budget.notna()
        replaced = ledger[is_replaced & ledger.unit.isna() & (ledger.side != "other")]
        change.delete(LEDGER, replaced.index[replaced.value.isna()])
        change.update(LEDGER, replaced.loc[replaced.value.notna(), ["budget"]].assign(budget=None))
        cells = {}
        for line, budgets in zip(amounts.index, amounts.to_numpy(), strict=True):
            stored = line if line > 0 else _store_line(change, lines.loc[[line]])
            cells[stored] = dict(zip(map(str, starts), budgets, strict=True))
        AmountEdits(LINES, figure="budget", step=step).save(change, cells, [])
        latest = max(change.read(ADOPTED_PAYMENTS).index, default=0)
        change.save(BudgetBasis(last_adopted_payment=int(latest)), str(starts[0]))

    return Edit("Save the budget", save)


def match_budget_line(budget_line: int, lines: Sequence[int]) -> Edit:
    """With no lines, the budget line stands alone."""
    rows: list[int | None] = [*lines] or [None]

    def save(change: Change) -> None:
        change.delete_where(BUDGET_MATCHES, "budget_line_id", budget_line)
        change.add(BUDGET_MATCHES, [{"budget_line_id": budget_line, "line_id": line} for line in rows])

    return Edit("Match a budget line", save)


def _store_line(change: Change, line: pd.DataFrame) -> int:
    (stored,) = change.add(LINES, line[["indicator", "side"]])
    if covered := line.covers.iloc[0]:
        match_budget_line(stored, covered).action(change)
    return stored
