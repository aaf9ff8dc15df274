"""The headings between a statement's rows.

An accounts program lists transactions under the line or the bank account that they belong to, and closes
each list with "Total for" that heading. A cash book has its lists under "Receipts" and "Payments".
"""

import numpy as np
import pandas as pd

from manager_desk.engine.columns import map_distinct
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.periods import is_period
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.forms.accounts.holdings import holding_of
from manager_desk.sheets.forms.bank.account_columns import is_account_number, names_bank_account
from manager_desk.sheets.forms.bank.money import read_size
from manager_desk.sheets.forms.lines import side_of_heading, totalled
from manager_desk.sheets.sheet import Sheet

MOST_HEADINGS = 500  # that are searched for a state


def take_sections(sheet: Sheet) -> pd.DataFrame:
    """Drop the headings. Returns the `side`, `line`, `account` and `is_unsettled` that they give each row."""
    block = sheet.layout.block
    alone = block.filled == 1
    lone_cells = block.cells[alone]
    headings = pd.Series(map(text_of, lone_cells[lone_cells != ""]), block.rows[alone], dtype=object)
    headings = headings[headings.index.isin(sheet.rows)]
    sheet.take_headings()

    def spread(values: pd.Series) -> pd.Series:
        return values.dropna().reindex(sheet.rows, method="ffill").astype(object)

    closed = _closed_by_totals(sheet, headings)
    if banks := _banks_of_general_ledger(sheet, spread(headings[closed])):
        is_other = ~spread(headings[closed]).isin(banks)
        sheet.leave_out(is_other, "value", "This is the other side of a double entry.")
        headings = headings[headings.isin(banks)]
        closed = closed[headings.index]
    is_side = headings.map(_is_only_a_side).astype(bool)
    sides = headings[is_side].map(side_of_heading)
    names = headings[closed & ~is_side]
    are_accounts = all(names_bank_account(name) or is_account_number(name) for name in names)
    if not are_accounts:
        _pass_over_balance(sheet)
    lines, accounts = (names[:0], names) if are_accounts else (names, names[:0])
    return pd.DataFrame(
        {
            "side": spread(sides),
            "line": spread(lines),
            "account": spread(accounts),
            "is_unsettled": _are_unsettled(sheet),
        }
    )


def _banks_of_general_ledger(sheet: Sheet, headings: pd.Series) -> set[str]:
    """The bank accounts among the rows' headings, if their payments come again under the other headings.

    Such a ledger shows income and costs alike as positive, so only the bank's side says which way money went.
    """
    banks = {name for name in headings.dropna().unique() if names_bank_account(name) and holding_of(name)}
    if not banks or "value" not in sheet:
        return set()
    figures = map_distinct(sheet.cells("value"), _figure_in, np.nan)
    entries = pd.DataFrame({"day": sheet.cells("date"), "value": figures})
    is_entry = (entries.day != "") & entries.value.notna()
    banked = list(entries[is_entry & headings.isin(banks)].itertuples(index=False, name=None))
    others = set(entries[is_entry & ~headings.isin(banks)].itertuples(index=False, name=None))
    repeated = sum((day, value) in others or (day, -value) in others for day, value in banked)
    return banks if 2 * repeated >= len(banked) and not others.isdisjoint(banked) else set()


def _figure_in(cell: Cell) -> float:
    return read_size(cell) if accepts(read_size, cell) else np.nan


def _are_unsettled(sheet: Sheet) -> np.ndarray:
    """Which rows are listed under a heading such as "Pending transactions", up to the next one or a gap."""
    block = sheet.layout.block
    headings = np.flatnonzero((block.filled == 1) & (block.cells[:, 0] != ""))
    gaps = np.flatnonzero((np.diff(block.rows) > 1) & (block.filled[:-1] > 1)) + 1
    breaks = np.union1d(headings, gaps)
    is_unsettled = np.zeros(len(block.rows), bool)
    for at in headings[:MOST_HEADINGS]:
        state = vocabulary.meaning("settlement", vocabulary.without("listing", text_of(block.cells[at, 0])))
        end = min(breaks[breaks > at][:1], default=None)
        is_title_of_all = at < sheet.layout.at and end is None
        if state == "unsettled" and not is_title_of_all:
            is_unsettled[at:end] = True
    return np.isin(sheet.rows, block.rows[is_unsettled])


def _is_only_a_side(heading: str) -> bool:
    """Such as "Receipts" and "Less operating expenses", but not a note that mentions a cost."""
    words = [word for word in vocabulary.words_of(heading) if not vocabulary.meaning("side_prefix", word)]
    return vocabulary.meaning("side", " ".join(words)) in ("income", "cost")


def _closed_by_totals(sheet: Sheet, headings: pd.Series) -> pd.Series:
    """Which headings come again in a row such as "Total for Wages". A month is no name of anything."""
    if headings.empty:
        return pd.Series(False, headings.index)
    firsts = pd.Series(sheet.body[range(len(sheet.rows)), (sheet.body != "").argmax(axis=1)], dtype=object)
    totals = set(map_distinct(firsts, lambda cell: totalled(cell) if is_wording(cell) else None, None))
    return headings.map(lambda name: vocabulary.key_of(name) in totals and not is_period(name)).astype(bool)


def _pass_over_balance(sheet: Sheet) -> None:
    for column in sheet.columns("balance"):
        sheet.roles = {other: role for other, role in sheet.roles.items() if other != column}
        sheet.skip_column(column, "It adds up each line, and is not the bank's balance.")
