"""Choosing among the ways to read a statement: by its own balances, and else by its words or a question."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from manager_desk.sheets.forms.bank import signs
from manager_desk.sheets.forms.bank.amounts import (
    Amounts,
    Interpretation,
    fee_choices,
    interpretations,
    one_column,
    read_amounts,
)
from manager_desk.sheets.forms.bank.columns import MOST_FIGURES, spare_figures
from manager_desk.sheets.forms.bank.entries import Entries
from manager_desk.sheets.forms.bank.money import is_same, read_money
from manager_desk.sheets.forms.bank.presuming import Presumed
from manager_desk.sheets.forms.bank.reconciling import Trial, order_by_balances, orders, reconcile
from manager_desk.sheets.sheet import Sheet


def best_trial(sheet: Sheet, entries: Entries) -> Trial:
    """The reading that agrees best with the sheet's balances, or else the one that its words suggest."""
    amounts = read_amounts(sheet, entries)
    possible = list(orders(entries))
    trial = _best(sheet, _trials(sheet, entries, amounts, possible))
    if len(trial.gaps) and "balance" in sheet:
        rearranged = reconcile(
            entries, trial.interpretation, order_by_balances(entries, trial), trial.balance_sign
        )
        trial = _best(sheet, [trial, rearranged])
    if trial.agrees and trial.interpretation.guess == "balance":
        trial = _with_all_signs(sheet, entries, trial)
    if not trial.agrees:
        unproved = _unproved(sheet, entries, amounts)
        trial = _best(sheet, (reconcile(entries, unproved, order, 1) for order in possible))
    return trial.reversed() if signs.are_reversed(sheet, entries, trial) else trial


def _best(sheet: Sheet, trials: Iterable[Trial]) -> Trial:
    """The first without a gap, or else the first of those that agree most."""

    def score(trial: Trial) -> int:
        return trial.held - len(trial.gaps)

    best = None
    for trial in trials:
        sheet.context.progress(0.9)
        if not len(trial.gaps) and (best is None or trial.held):
            return trial
        if best is None or score(trial) > score(best):
            best = trial
    assert best is not None
    return best


def _trials(sheet: Sheet, entries: Entries, amounts: Amounts, possible: list[np.ndarray]) -> Iterator[Trial]:
    """Every way to read the statement, the likeliest first."""
    is_told = not amounts.untold.any()
    balanced = entries.rows.balance.notna()[entries.are(Presumed.PAYMENT)].mean()
    for balanced_only, balance_sign, order in product(
        (False, True) if 0.5 <= balanced < 1 else (False,), (1, -1) if is_told else (1,), possible
    ):
        for interpretation in interpretations(sheet, entries, amounts):
            yield reconcile(entries, interpretation, order, balance_sign, balanced_only=balanced_only)
    if "balance" in sheet:
        for order in possible if not is_told and len(amounts.columns) == 1 else ():
            yield reconcile(entries, _signed_by_balance(entries, amounts, order), order, 1)
    elif "value" in sheet:
        for other in _other_amounts(sheet, entries):
            for interpretation in interpretations(sheet, entries, other):
                yield reconcile(entries, interpretation, possible[0], 1)


def _other_amounts(sheet: Sheet, entries: Entries) -> Iterator[Amounts]:
    """The columns of numbers that have no role, each as if it held the amounts."""
    for column in spare_figures(sheet.layout, sheet.roles)[:MOST_FIGURES]:
        money, _ = read_money(sheet.on_trial(), [column])
        yield one_column(sheet, entries, column, money[column])


def _signed_by_balance(entries: Entries, amounts: Amounts, order: np.ndarray) -> Interpretation:
    """Each amount goes the way that the balance moves. One that it does not show is taken as money out."""
    shown = np.nan_to_num(_signs_shown(entries, amounts, order), nan=-1)
    return Interpretation(amounts, "balance", amounts.signed(shown[:, None]), np.zeros(len(order)))


def _signs_shown(entries: Entries, amounts: Amounts, order: np.ndarray) -> np.ndarray:
    rows = entries.rows.iloc[order]
    balances = rows.balance.groupby(pd.factorize(rows.account)[0])
    steps = np.empty(len(order))
    steps[order] = rows.balance - balances.transform(
        lambda each: each.ffill().shift().fillna(entries.opening)
    )
    figures = amounts.figures[:, 0]
    return np.where(is_same(np.abs(steps), np.abs(figures)), np.sign(steps * figures), np.nan)


def _with_all_signs(sheet: Sheet, entries: Entries, trial: Trial) -> Trial:
    """No balance shows the way of the first row, or of one after a gap. Others of its line may."""
    amounts = trial.interpretation.amounts
    order = trial.places[1:-1]
    shown = pd.Series(_signs_shown(entries, amounts, order))
    alike = shown.groupby(entries.rows.line.to_numpy()).transform("mean")
    found = (
        shown.fillna(alike.where(alike.abs() == 1)).fillna(pd.Series(amounts.named_signs[:, 0])).to_numpy()
    )
    unknown = np.isnan(found) & amounts.untold & entries.are(Presumed.PAYMENT)
    if unknown.any():
        found = np.nan_to_num(found, nan=signs.ask_of_rows(sheet, entries, unknown))
    parts = amounts.signed(np.nan_to_num(found, nan=-1)[:, None])
    return reconcile(entries, replace(trial.interpretation, parts=parts), order, 1)


def _unproved(sheet: Sheet, entries: Entries, amounts: Amounts) -> Interpretation:
    guess = signs.choose_guess(sheet, entries, amounts)
    fees = fee_choices(sheet, entries)
    chosen = next(iter(fees))
    if any(each.any() for each in fees.values()):
        choices = {"added": "Paid besides the amount", "included": "Already part of the amount"}
        chosen = sheet.ask("fees", f"What are the fees under “{sheet.header('fee')}”?", choices, chosen)
    return Interpretation(amounts, guess, amounts.guesses()[guess], fees[chosen])
