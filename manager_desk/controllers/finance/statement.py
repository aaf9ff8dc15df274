"""Tables that are set out as accounts: headings, lines under them, and totals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from manager_desk.controllers.sections import Sheet
from manager_desk.engine.finance.statement import AccountsRow, RowRole
from manager_desk.formats import Formats

_SIDES = {"income": "Income", "cost": "Costs"}
_SIDE_TOTALS = {"income": "Total income", "cost": "Total costs"}


@dataclass(frozen=True)
class StatementSheet(Sheet):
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
            "line": [row_label(row) for row in rows],
            "is_heading": [row.role is RowRole.HEADING for row in rows],
            "is_total": [row.role not in (RowRole.HEADING, RowRole.LINE) for row in rows],
            "depth": [row.depth for row in rows],
        },
        [row.key for row in rows],
    )


def profit_or_loss(formats: Formats, result: float) -> str:
    return f"a {'profit' if result >= 0 else 'loss'} of {formats.money(abs(result))}"


def row_label(row: AccountsRow) -> str:
    match row.role:
        case RowRole.HEADING:
            return row.name or _SIDES[row.side]
        case RowRole.POOL:
            return f"Budgeted together as {row.name}"
        case RowRole.LOOSE_TOTAL:
            return f"Total before {row.name}"
        case RowRole.SUBTOTAL:
            return f"Total {row.name}"
        case RowRole.TOTAL:
            return _SIDE_TOTALS[row.side]
        case RowRole.RESULT:
            return "Profit or loss"
    return row.name
