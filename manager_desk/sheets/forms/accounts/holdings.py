"""The money that a club holds, picked out of a balance sheet or from the foot of its accounts."""

from collections.abc import Sequence
from datetime import date

import numpy as np
import pandas as pd

from manager_desk.engine.tables import BALANCES
from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.accounts.entries import EntryKind, PrintedRow, adds_up, stacked
from manager_desk.sheets.forms.accounts.outline import Assumptions, outline
from manager_desk.sheets.forms.lines import totalled

NOT_CASH = "This is on the balance sheet, and is neither income, a cost nor money in the bank."


def begins_balance_sheet(name: str) -> bool:
    """Such as "Fixed assets" and "Represented by", but not "Capital expenditure" or "Sale of assets"."""
    return vocabulary.mention("statement", name) == "position" or bool(
        vocabulary.meaning("balance_heading", name)
    )


def holding_of(name: str) -> str | None:
    """ "bank" or "overdraft", if the name is that of an account that holds money."""
    holding = vocabulary.mention("holding", name)
    return None if holding == "other" else holding


def outline_balance_sheet(rows: Sequence[PrintedRow]) -> tuple[list[PrintedRow], list[PrintedRow]]:
    """Its entries, and those of them that are bank and cash accounts, with an `effect` of -1 for a debt."""
    entries = outline(rows, Assumptions())
    held = [entry for entry in entries if _is_holding(entry)]
    for entry in held:
        entry.effect = -1 if _is_owed(entry) and entry.amounts.sum() > 0 else 1
    return entries, without_their_sum(held)


def without_their_sum(held: list[PrintedRow]) -> list[PrintedRow]:
    """ "Cash at bank" may stand above or below the accounts that make it up."""
    if len(held) > 2:
        amounts = stacked(held, len(held[0].figures))
        for entry in (held[-1], held[0]):
            if adds_up(2 * entry.figures, amounts.sum(axis=0)).any():
                return [other for other in held if other is not entry]
    return held


def balance_rows(
    held: list[PrintedRow], days: Sequence[date | None], rows: list[np.ndarray], scale: int
) -> pd.DataFrame:
    """`BALANCES`. Each entry has a figure for each of the `days`, on the rows given for it.

    An account that is the sheet's only one stands for all that the club holds.
    """
    records = [
        (row, day, round(figure * entry.effect * scale, 6) + 0, entry.name if len(held) > 1 else None)
        for entry, places in zip(held, rows, strict=True)
        for row, day, figure in zip(places, days, entry.figures, strict=True)
        if day is not None and np.isfinite(figure)
    ]
    balances = pd.DataFrame(records, columns=["row", *BALANCES.names]).set_index("row").rename_axis(None)
    return BALANCES.conform(balances)


def _is_holding(entry: PrintedRow) -> bool:
    """Under "Cash at bank" every account counts, whatever it is called. Elsewhere its name must say so."""
    if entry.kind not in (EntryKind.LINE, EntryKind.LEVEL) or np.isnan(entry.figures).all():
        return False
    if vocabulary.mention("level", entry.name) == "opening" or totalled(entry.name) is not None:
        return False
    standings = [vocabulary.mention("standing", text) for text in (*entry.path, entry.name)]
    own = vocabulary.mention("holding", entry.name)
    if own == "other" or "capital" in standings[:-1]:
        return False
    is_under_bank = bool(entry.path) and holding_of(entry.path[-1]) == "bank"
    return own is not None or (
        is_under_bank and standings[-1] is None and not begins_balance_sheet(entry.name)
    )


def _is_owed(entry: PrintedRow) -> bool:
    """An account that is overdrawn is listed among the liabilities, without a sign."""
    nearest = next(
        filter(None, (vocabulary.mention("standing", text) for text in reversed(entry.path))), None
    )
    return nearest == "owed" or holding_of(entry.name) == "overdraft"
