"""Saying how a reading compares with the statement's balances and totals, and asking if it does not agree."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from manager_desk.formats import counted
from manager_desk.sheets.forms.bank.entries import Entries
from manager_desk.sheets.forms.bank.presuming import Presumed
from manager_desk.sheets.forms.bank.reconciling import OUTSIDE, Trial
from manager_desk.sheets.forms.bank.totals import adds_up
from manager_desk.sheets.sheet import Proof, Sheet

MOST_GAPS_LISTED = 5
_AGREES = "{transactions_take} {the_balance} from {opening} to {closing}, as the statement says."
_AGREES_BUT_FOR_GAPS = (
    "{transactions_take} {the_balance} from {opening} to {closing}, as the statement says, apart from {gaps}."
)


def report(sheet: Sheet, entries: Entries, trial: Trial, rows: pd.DataFrame) -> None:
    if trial.agrees:
        proofs = [*_agreements(sheet, entries, trial, rows), *_gaps(entries, trial)]
    else:
        proofs = [_difference(entries, trial, at) for at in trial.gaps[:1]]
    proofs += _totals(sheet, entries, trial)
    for proof in proofs:
        sheet.prove(proof)
    differences = [proof.text for proof in proofs if not proof.agrees]
    if differences and not trial.agrees:
        question = (
            f"No way of reading the sheet agrees with its own figures. {differences[0]} Store it anyway?"
        )
        sheet.ask("disagrees", question, {"accept": "Yes, store it as read"})


def _agreements(sheet: Sheet, entries: Entries, trial: Trial, rows: pd.DataFrame) -> Iterator[Proof]:
    """One for each account whose balances could be checked."""
    _, ends = trial.links
    accounts = np.unique(trial.accounts[ends])
    for account in accounts:
        paid = np.flatnonzero((trial.accounts == account) & trial.is_payment)
        if not len(paid):
            continue
        name = entries.rows.account.iat[trial.places[paid[0]]]
        count = int((rows.account == name).sum()) if rows.account.nunique() > 1 else len(rows)
        opening = trial.balances[paid[0]] - trial.flows[paid[0]]
        gaps = int((trial.accounts[trial.gaps] == account).sum())
        text = (_AGREES_BUT_FOR_GAPS if gaps else _AGREES).format(
            transactions_take="1 transaction takes" if count == 1 else f"{count:,} transactions take",
            the_balance=f"the balance of {name}" if len(accounts) > 1 else "the balance",
            opening=entries.shown(opening),
            closing=entries.shown(trial.balances[paid[-1]]),
            gaps=counted(gaps, "gap"),
        )
        yield Proof(True, text)
    column = trial.interpretation.amounts.columns[0]
    if column not in sheet.roles:
        yield Proof(
            True, f"The amounts are those under “{sheet.layout.name_of(column)}”, since only they agree."
        )


def _gaps(entries: Entries, trial: Trial) -> Iterator[Proof]:
    for at in trial.gaps[:MOST_GAPS_LISTED]:
        proof = _difference(entries, trial, at)
        missing = trial.unexplained[at]
        way = "in" if missing > 0 else "out"
        amount = entries.shown(abs(missing))
        yield proof._replace(text=f"{proof.text} Money {way} of {amount} seems to be missing.")


def _difference(entries: Entries, trial: Trial, at: int) -> Proof:
    stated = entries.shown(trial.stated[at])
    reached = entries.shown(trial.stated[at] - trial.unexplained[at])
    if trial.places[at] == OUTSIDE:
        return Proof(False, f"The closing balance is {stated}, but the transactions lead to {reached}.")
    row = int(entries.rows.index[trial.places[at]])
    text = f"The balance in row {row} is {stated}, but the transactions before it lead to {reached}."
    return Proof(False, text, row)


def _totals(sheet: Sheet, entries: Entries, trial: Trial) -> Iterator[Proof]:
    """The first total that the transactions do not add up to, or else word that they add up to all."""
    flows = np.zeros(len(entries.rows))
    flows[trial.paid] = trial.flows[trial.is_payment]
    is_payment = flows != 0
    at = np.flatnonzero(entries.are(Presumed.TOTAL) & ~is_payment)
    amounts = trial.interpretation.amounts
    figures = amounts.figures[at]
    if not figures.any():
        return
    balances = np.where(entries.are(Presumed.BALANCE), trial.interpretation.flows, 0)
    wrong = np.zeros(figures.shape, bool)
    for number, written in enumerate(amounts.figures.T):
        # A total may take in the balances brought forward, or the rows that are left out.
        sums = [
            written * is_payment,
            written * (is_payment | (balances != 0)),
            written,
            flows,
            flows + balances,
            trial.interpretation.parts.sum(axis=1) * is_payment,
        ]
        wrong[:, number] = (figures[:, number] != 0) & ~adds_up(figures[:, number], at, sums)
    if not wrong.any():
        yield Proof(True, f"The transactions add up to the sheet's {'total' if len(at) == 1 else 'totals'}.")
        return
    total, number = np.argwhere(wrong)[0]
    since = max((each for each in at[:total] if is_payment[each : at[total]].any()), default=0)
    summed = (amounts.figures[:, number] * is_payment)[since : at[total]].sum()
    row = int(entries.rows.index[at[total]])
    stated = entries.shown(figures[total, number])
    text = f"The total in row {row} is {stated}, but the rows above it add up to {entries.shown(summed)}."
    yield Proof(False, text, row)
