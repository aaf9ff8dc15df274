"""Changes to the books and to what goes with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from manager_desk.controllers.club import Club
from manager_desk.controllers.desk import Edit
from manager_desk.controllers.finance.accounts import calendar, projection, stated_books
from manager_desk.controllers.rows import RowEdits
from manager_desk.engine.finance.books import first_day, month_number
from manager_desk.engine.finance.lines import suits_side
from manager_desk.engine.finance.prices import prices_on
from manager_desk.engine.finance.tables import KNOWN_CHANGES, LINE_KINDS, PRICES
from manager_desk.engine.tables import LEDGER
from manager_desk.errors import BadValue
from manager_desk.storage.change import Change, Record
from manager_desk.storage.ledger import LINES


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
        stored, lines = ledger_cells(change.read(LEDGER), self.step).id.to_dict(), change.read(LINES)
        edited, new = {}, []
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


@dataclass(frozen=True)
class LineEdits(RowEdits):
    """Correcting anything about a line confirms the rest of what is shown for it."""

    shown: pd.DataFrame = field(default_factory=pd.DataFrame)

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        lines = {line: {**self.shown.loc[line], **cells} for line, cells in changed.items()}
        rows = pd.DataFrame.from_dict(lines, "index")
        for line in rows.index[~suits_side(rows.kind, rows.side)]:
            if "kind" in changed[line]:
                raise BadValue(f"{rows.indicator[line]} is on the wrong side to be of that kind.", "kind")
        change.update(LINES, rows[LINES.names])
        kinds = change.read(LINE_KINDS)
        change.delete(LINE_KINDS, kinds.index[kinds.line_id.isin(rows.index)])
        change.add(LINE_KINDS, rows.reset_index(names="line_id"))
        return []


@dataclass(frozen=True)
class KnownEdits(RowEdits):
    """A known change must make sense as a whole, whether it comes from the dialog or the table."""

    def save(self, change: Change, changed: Mapping[int, Record], added: Sequence[Record]) -> list[int]:
        ids = super().save(change, changed, added)
        rows = change.read(KNOWN_CHANGES).loc[[*changed, *ids]]
        if ((rows.change == "set") & rows.amount.isna()).any():
            raise BadValue("Give the amount for each period.", "amount")
        if (rows.until < rows.since).any():
            raise BadValue("Until cannot be before From.", "until")
        return ids


def add_known_change(values: dict[str, Any]) -> Edit:
    return KnownEdits(KNOWN_CHANGES).edit({}, [values])


def ticket_prices(club: Club) -> pd.DataFrame:
    """The ticket, price and share of each that is on sale today."""
    return prices_on(club.table(PRICES), club.today)


def new_prices(since: pd.Timestamp, prices: pd.DataFrame) -> Edit:
    return Edit("Set new prices", lambda change: change.add(PRICES, prices.assign(since=since)))


def draft_budget(club: Club, since: pd.Timestamp, income_rise: float, cost_rise: float) -> Edit:
    """Budget the twelve months from then as the twelve before, actual and forecast, with those rises."""
    projected, months = projection(club), calendar(club)
    starts = months.start_of(month_number(since), months.step) + np.arange(0, 12, months.step)
    signs, lines = projected.weights("result"), projected.books.lines.index
    printed = -1 if np.nansum(stated_books(club).budget.reindex(lines)[signs < 0]) < 0 else 1  # costs' sign
    factors = np.where(signs > 0, 1 + income_rise, (1 + cost_rise) * printed)
    amounts = factors[:, None] * projected.amounts @ projected.spans(starts - 12, starts - 12 + months.step)
    drafted = pd.DataFrame(amounts.round(), lines, starts.astype(str))[(signs != 0) & (lines > 0)]
    edit = AmountEdits(LINES, figure="budget", step=months.step).edit(drafted.to_dict("index"))
    return replace(edit, label="Draft the budget")


def _about_line(cells: Record) -> dict[str, Any]:
    return {name: cell for name, cell in cells.items() if name in LINES.names}


def ledger_cells(ledger: pd.DataFrame, step: int) -> pd.DataFrame:
    """The ledger by line and month, with each row's id. Rows for periods of another length are left out."""
    rows = ledger[ledger.months.fillna(step) == step]
    rows = rows.assign(id=rows.index, month=month_number(rows.period))
    return rows.drop_duplicates(["line_id", "month"]).set_index(["line_id", "month"])
