"""A statement in several currencies. Nothing is converted, so only one of them is stored."""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import map_distinct
from manager_desk.formats import listed
from manager_desk.sheets.forms.bank.money import (
    MoneyColumn,
    balances_in,
    currencies_of,
    currency_in,
    currency_of_header,
    is_same,
    sizes_in,
)
from manager_desk.sheets.sheet import Sheet


def choose_currency(sheet: Sheet, money: dict[int, MoneyColumn]) -> tuple[str, np.ndarray]:
    """Leave out the rows in other currencies. Returns the one that stays, and the rows that do."""
    formats = sheet.context.formats
    amounts = [column for column in money if sheet.roles[column] not in ("balance", "fee")]
    everything = np.ones(len(sheet.rows), bool)
    headed = currency_of_header(sheet.layout.headers[amounts[0]], formats)
    given: np.ndarray | None
    if "currency" in sheet and not headed:
        given = map_distinct(sheet.cells("currency"), lambda cell: currency_in(cell, formats), None)
    else:
        written = sheet.body[:, amounts]
        given = currencies_of(written[np.arange(len(written)), (written != "").argmax(axis=1)], formats)
    codes = pd.Series(headed if given is None else given, sheet.rows, dtype=object)
    found = [str(code) for code in codes.value_counts().index]
    if found in ([], [formats.currency]) or _is_converted(sheet, money, codes):
        return formats.currency, everything
    question = (
        f"The sheet holds several currencies: {listed(found)}. Amounts are not converted. Which is wanted?"
        if len(found) > 1
        else f"The amounts are in {found[0]}, and are not converted to {formats.currency}. Store them so?"
    )
    usual = formats.currency if formats.currency in found else found[0] if len(found) == 1 else None
    chosen = sheet.ask("currency", question, {code: code for code in found}, usual)
    is_kept = (codes.isna() | (codes == chosen)).to_numpy()
    source = "currency" if "currency" in sheet else amounts[0]
    sheet.leave_out(~is_kept, source, f"This is not in {chosen}, and amounts are not converted.")
    return chosen, is_kept


def _is_converted(sheet: Sheet, money: dict[int, MoneyColumn], codes: pd.Series) -> bool:
    """Whether one balance runs through all the currencies, which then only say what the shop charged in."""
    changes = codes.to_numpy()[1:] != codes.to_numpy()[:-1]
    if "balance" not in sheet or not changes.any():
        return False
    steps = np.abs(np.diff(balances_in(sheet, money)))
    sizes = sizes_in(sheet, money)
    return any(is_same(steps, each)[changes].mean() > 0.75 for each in (sizes[1:], sizes[:-1]))
