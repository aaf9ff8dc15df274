"""Tables that are set out as accounts: headings, lines under them, and totals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from manager_desk.controllers.sections import TitledTable
from manager_desk.engine.finance.statement import AccountsBlock, AccountsRow, RowRole
from manager_desk.formats import Formats

_BLOCKS = {  # their headings and totals, where the club has no word of its own
    AccountsBlock.INCOME: ("Income", "Total income"),
    AccountsBlock.COST: ("Costs", "Total costs"),
    AccountsBlock.TURNOVER: ("Turnover", "Total turnover"),
    AccountsBlock.COST_OF_SALES: ("Cost of sales", "Total cost of sales"),
    AccountsBlock.OTHER_INCOME: ("Other income", "Total other income"),
    AccountsBlock.OVERHEADS: ("Overheads", "Total overheads"),
}


@dataclass(frozen=True)
class StatementSheet(TitledTable):
    """Its rows have `is_heading`, `is_total` and `depth`.

    On screen, each of `bands` stands over its columns, which then have the shorter titles given.
    """

    bands: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    gains: tuple[str, ...] = ()  # the columns in which more than nothing is good, and less is bad
    signature: str = ""  # whether it has been signed off, and by whom


def statement_rows(rows: Sequence[AccountsRow]) -> pd.DataFrame:
    """The `line` column and the marks of a StatementSheet, by the rows' keys."""
    return pd.DataFrame(
        {
            "line": [_label(row, rows) for row in rows],
            "is_heading": [row.role is RowRole.HEADING for row in rows],
            "is_total": [row.role not in (RowRole.HEADING, RowRole.LINE) for row in rows],
            "depth": [row.depth for row in rows],
        },
        [row.key for row in rows],
    )


def profit_or_loss(formats: Formats, result: float) -> str:
    return f"a {'profit' if result >= 0 else 'loss'} of {formats.money(abs(result))}"


def _label(row: AccountsRow, rows: Sequence[AccountsRow]) -> str:
    """Totals of one name are told apart by their side, and within a side by their outer heading."""
    label = _plain_label(row)
    if row.role is not RowRole.SUBTOTAL or not row.name:
        return label
    totals = [each for each in rows if each.role is RowRole.SUBTOTAL and each is not row]
    sides = {each.side for each in totals if each.name.casefold() == row.name.casefold()}
    if sides - {row.side}:
        label += " income" if row.side == "income" else " costs"
    outer = [each for each in totals if each.depth < row.depth and set(row.lines) <= set(each.lines)]
    if row.side in sides and outer:
        label += f" ({outer[0].name})"
    return label


def _plain_label(row: AccountsRow) -> str:
    if row.block and not row.name:
        heading, total = _BLOCKS[row.block]
        return heading if row.role is RowRole.HEADING else total
    match row.role:
        case RowRole.POOL:
            return f"Budgeted together as {row.name}"
        case RowRole.SUBTOTAL:
            return f"Total {row.name}"
        case RowRole.GROSS_PROFIT:
            return "Gross profit"
        case RowRole.RESULT:
            return "Profit or loss"
    return row.name
