"""Lists of dated money: bank statements, card statements and cash books.

1. `columns` recognises one, and what each column holds.
2. `entries` reads its rows, with a first opinion on which are payments (`presuming`).
3. `amounts` lists the ways in which the figures could be meant, and `reconciling` holds one against the
   balances. `proving` tries them all and takes the best; `signs` settles what arithmetic cannot.
4. `storing` makes the rows, `doubts` lists those left out, and `reporting` words the proof.
"""

import pandas as pd

from manager_desk.engine.tables import TRANSACTIONS
from manager_desk.sheets.forms.bank import columns
from manager_desk.sheets.forms.bank.doubts import note_doubts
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
    "code": "reference",
}


def _read(sheet: Sheet) -> pd.DataFrame:
    if sheet.is_exported:
        return read_plainly(sheet, TRANSACTIONS.names)
    entries = read_entries(sheet)
    if entries.rows.empty:
        return pd.DataFrame()
    trial = best_trial(sheet, entries)
    note_doubts(sheet, entries, trial)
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
