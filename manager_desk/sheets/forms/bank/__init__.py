"""Lists of dated money: bank statements, card statements and cash books.

`columns` recognises one. `entries` reads its rows, and `amounts` lists the ways in which their figures could
be meant. `proving` holds each way against the sheet's own checks, and `storing` makes rows of the best.
"""

import pandas as pd

from manager_desk.engine.tables import TRANSACTIONS
from manager_desk.sheets.forms.bank import columns
from manager_desk.sheets.forms.bank.entries import read_entries
from manager_desk.sheets.forms.bank.proving import best_trial
from manager_desk.sheets.forms.bank.reporting import report
from manager_desk.sheets.forms.bank.storing import transactions
from manager_desk.sheets.forms.form import Form, read_plainly
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Sheet

# What version 1.1.0, which read statements as a ledger, called these roles.
_FORMER_ROLES = {
    "period": "date",
    "indicator": "line",
    "bank_account": "account",
    "bank_balance": "balance",
    "side": "direction",
}


def _read(sheet: Sheet) -> pd.DataFrame:
    if sheet.is_exported:
        return read_plainly(sheet, TRANSACTIONS.names)
    entries = read_entries(sheet)
    if entries.rows.empty:
        return pd.DataFrame()
    trial = best_trial(sheet, entries)
    rows = transactions(sheet, entries, trial)
    report(sheet, entries, trial, rows)
    return rows


FORM = Form(
    TRANSACTIONS,
    columns.ROLES,
    "dates and amounts",
    columns.is_complete,
    _read,
    columns.complete,
    columns.evidence,
    header_words="bank_header",
    former_roles=_FORMER_ROLES,
)


def is_dated_money(layout: Layout) -> bool:
    """Whether the layout is a list of transactions, rather than a table of periods."""
    roles, _ = FORM.recognise(layout)
    return columns.is_complete(set(roles.values()))
