"""Why each row of a statement that is not stored is left out, and what is doubtful about the others."""

import numpy as np

from manager_desk.formats import counted
from manager_desk.sheets.forms.bank.entries import Entries
from manager_desk.sheets.forms.bank.labels import RowLabel
from manager_desk.sheets.forms.bank.presuming import Presumed
from manager_desk.sheets.forms.bank.reconciling import Trial
from manager_desk.sheets.forms.bank.roles import WORDS, spare_figures
from manager_desk.sheets.forms.bank.settlement import states_of
from manager_desk.sheets.sheet import BALANCE_ROW, TOTALS, Sheet


def note_doubts(sheet: Sheet, entries: Entries, trial: Trial) -> None:
    places = np.arange(len(entries.rows))
    is_payment = np.isin(places, trial.paid)
    _explain_omissions(sheet, entries, trial, is_payment)
    _ask_about_unread_amounts(sheet, entries)
    if "status" in sheet:
        states = states_of(sheet)
        is_strange = states.isna() & (sheet.cells("status") != "") & bool(states.notna().any())
        is_unproved = is_payment & ~np.isin(places, trial.proved)
        sheet.doubt(is_strange & is_unproved, "status", "This status is not known, and is taken as paid.")
    borrows_date = is_payment & ~entries.rows.is_dated.to_numpy()
    if borrows_date.sum() <= is_payment.sum() / 10:  # more than that is the sheet's habit
        sheet.doubt(borrows_date, "date", "This row has no date, and takes the one above.")


def _ask_about_unread_amounts(sheet: Sheet, entries: Entries) -> None:
    """Many rows without an amount, but with a figure elsewhere, mean that a column has been missed."""
    is_empty = entries.are(Presumed.EMPTY) & entries.rows.is_dated.to_numpy()
    if is_empty.sum() < 2 or "balance" in sheet:
        return
    is_paid = entries.are(Presumed.PAYMENT)
    for column in spare_figures(sheet.layout, sheet.roles):
        is_filled = (sheet.cells(column) != "").to_numpy()
        if (is_filled & is_empty).sum() > max(1, (is_filled & is_paid).sum()):
            question = (
                f"{counted(int(is_empty.sum()), 'row')} would be left out for having no amount, though"
                f" “{sheet.layout.name_of(column)}” has figures for some. Store the rest anyway?"
            )
            sheet.ask("disagrees", question, {"accept": "Yes, store it as read"})
            return


def _explain_omissions(sheet: Sheet, entries: Entries, trial: Trial, is_payment: np.ndarray) -> None:
    amount = trial.interpretation.amounts.columns[0]
    words = next((role for role in WORDS if role in sheet), "date")
    is_labelled = (entries.rows.label != RowLabel.NONE).to_numpy()
    is_summary = is_labelled & (entries.rows.balance.notna() | ~entries.rows.is_dated).to_numpy()
    is_bare_balance = entries.are(Presumed.EMPTY) & entries.rows.balance.notna().to_numpy()
    is_bare_balance[1:-1] = False  # in mid-sheet, its amount may have been forgotten
    reasons: list[tuple[np.ndarray, str | int, str]] = [
        (entries.are(Presumed.BALANCE) | entries.are(Presumed.CAPITAL), words, BALANCE_ROW),
        (entries.are(Presumed.UNSETTLED), "status", "This payment has not gone through."),
        (entries.are(Presumed.TOTAL) | is_summary, words, TOTALS),
        (entries.are(Presumed.UNDATED), "date", "This row has no date."),
        (is_bare_balance, words, BALANCE_ROW),
        (entries.are(Presumed.EMPTY), amount, "This transaction has no amount."),
        (entries.are(Presumed.OTHER_SIDE), amount, "This is the bank's side of a double entry."),
        (entries.are(Presumed.PAYMENT), "balance", "The balance passes over this row."),
    ]
    unexplained = ~is_payment
    for where, source, reason in reasons:
        sheet.doubt(where & unexplained, source, reason, left_out=True)
        unexplained &= ~where
    is_nil = ~trial.interpretation.parts.any(axis=1) & (trial.interpretation.fees == 0)
    sheet.doubt(is_payment & is_nil, amount, "This transaction has no amount.", left_out=True)
