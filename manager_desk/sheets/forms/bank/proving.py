"""Choosing among the ways to read a statement: by its own balances, and else by its words or a question."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from manager_desk.sheets.forms.bank import signs
from manager_desk.sheets.forms.bank.amounts import (
    Amounts,
    AmountsReading,
    fee_choices,
    interpretations,
    one_column,
    read_amounts,
)
from manager_desk.sheets.forms.bank.entries import Entries
from manager_desk.sheets.forms.bank.money import read_money
from manager_desk.sheets.forms.bank.presuming import Presumed
from manager_desk.sheets.forms.bank.reconciling import Trial, order_by_balances, orders, reconcile
from manager_desk.sheets.forms.bank.roles import MOST_FIGURES, spare_figures
from manager_desk.sheets.sheet import Sheet


def best_trial(sheet: Sheet, entries: Entries) -> Trial:
    """The reading that agrees best with the sheet's balances, or else the one that its words suggest."""
    amounts = read_amounts(sheet, entries)
    possible = list(orders(entries))
    trial = _best(sheet, _trials(sheet, entries, amounts, possible))
    drops_rows = trial.is_payment.sum() < entries.are(Presumed.PAYMENT).sum()
    if "balance" in sheet and (len(trial.gaps) or drops_rows):  # a day's rows may be in no order at all
        likeliest = next(_trials(sheet, entries, amounts, possible))
        trial = max(trial, _rearranged(entries, trial), _rearranged(entries, likeliest), key=_score)
    if trial.agrees and amounts.untold.any():
        trial = _with_all_signs(sheet, entries, trial)
    if not trial.agrees:
        unproved = _unproved(sheet, entries, amounts)
        trial = _best(sheet, (reconcile(entries, unproved, order, 1) for order in possible))
    return trial.reversed() if signs.are_reversed(sheet, entries, trial) else trial


def _best(sheet: Sheet, trials: Iterable[Trial]) -> Trial:
    """The first without a gap, or else the first of those that agree most."""
    best = None
    for trial in trials:
        sheet.context.progress(0.9)
        if not len(trial.gaps) and (best is None or trial.held):
            return trial
        if best is None or _score(trial) > _score(best):
            best = trial
    assert best is not None
    return best


def _score(trial: Trial) -> tuple[bool, int]:
    return trial.agrees, trial.held - len(trial.gaps)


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
        if not is_told and len(amounts.columns) == 1:
            for order, fees in product(possible, fee_choices(sheet, entries).values()):
                yield reconcile(entries, _signed_by_balance(entries, amounts, order, fees), order, 1)
    elif "value" in sheet:
        for other in _other_amounts(sheet, entries):
            for interpretation in interpretations(sheet, entries, other):
                yield reconcile(entries, interpretation, possible[0], 1)


def _rearranged(entries: Entries, trial: Trial) -> Trial:
    return reconcile(entries, trial.interpretation, order_by_balances(entries, trial), trial.balance_sign)


def _other_amounts(sheet: Sheet, entries: Entries) -> Iterator[Amounts]:
    """The columns of numbers that have no role, each as if it held the amounts."""
    for column in spare_figures(sheet.layout, sheet.roles)[:MOST_FIGURES]:
        money, _ = read_money(sheet.on_trial(), [column])
        yield one_column(sheet, entries, column, money[column])


def _signed_by_balance(
    entries: Entries, amounts: Amounts, order: np.ndarray, fees: np.ndarray
) -> AmountsReading:
    """Each amount goes the way that the balance moves."""
    rows = entries.rows.iloc[order]
    accounts = pd.factorize(rows.account)[0]
    earlier = rows.balance.groupby(accounts).ffill().groupby(accounts).shift().fillna(entries.opening)
    steps = np.empty(len(order))
    steps[order] = rows.balance - earlier
    ways = np.where((steps + fees) * amounts.figures[:, 0] < 0, -1, 1)
    return AmountsReading(amounts, "balance", amounts.signed(ways[:, None]), fees)


def _with_all_signs(sheet: Sheet, entries: Entries, trial: Trial) -> Trial:
    """No balance shows the way of the first row, or of one after a gap. Others of its line may."""
    interpretation = trial.interpretation
    amounts = interpretation.amounts
    unproved = amounts.untold & entries.are(Presumed.PAYMENT)
    unproved[trial.proved] = False
    if not unproved.any() or (interpretation.guess == "in" and unproved.sum() == 1):
        return trial  # the second is a column with signs, in which no minus happens to be needed
    ways = np.sign(interpretation.parts * amounts.figures)
    is_proved = np.isin(np.arange(len(ways)), trial.proved)
    proved_ways = pd.DataFrame(np.where(is_proved[:, None] & (ways != 0), ways, np.nan))
    alike = proved_ways.groupby(entries.rows.line.to_numpy()).transform("mean").to_numpy()
    likely = np.where(np.abs(alike) == 1, alike, amounts.named_signs)
    settled = signs.settle(sheet, entries, amounts, unproved, likely)
    parts = np.where(unproved[:, None], amounts.signed(settled), interpretation.parts)
    return reconcile(entries, replace(interpretation, parts=parts), trial.places[1:-1], 1)


def _unproved(sheet: Sheet, entries: Entries, amounts: Amounts) -> AmountsReading:
    guess = signs.choose_guess(sheet, entries, amounts)
    fees = fee_choices(sheet, entries)
    chosen = next(iter(fees))
    if any(each.any() for each in fees.values()):
        choices = {"added": "Paid besides the amount", "included": "Already part of the amount"}
        chosen = sheet.ask("fees", f"What are the fees under “{sheet.header('fee')}”?", choices, chosen)
    return AmountsReading(amounts, guess, amounts.guesses()[guess], fees[chosen])
