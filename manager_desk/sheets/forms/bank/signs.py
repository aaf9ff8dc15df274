"""Which way the money runs, where arithmetic cannot tell.

A card statement agrees with its balance just as a bank's does, though its purchases are positive. So the
words have to decide, and where they are unclear the user is asked.
"""

import numpy as np
import pandas as pd

from manager_desk.formats import counted
from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.bank.amounts import MOST_LINES_JUDGED, Amounts, Signs, line_signs
from manager_desk.sheets.forms.bank.entries import Entries
from manager_desk.sheets.forms.bank.money import SIGNS
from manager_desk.sheets.forms.bank.presuming import Presumed
from manager_desk.sheets.forms.bank.reconciling import Trial
from manager_desk.sheets.forms.bank.roles import are_takings
from manager_desk.sheets.forms.lines import side_of_heading
from manager_desk.sheets.sheet import Sheet

MOSTLY = 0.7  # of the rows of a card statement are purchases
_WAYS = {"in": "Money in", "out": "Money out"}


def choose_guess(sheet: Sheet, entries: Entries, amounts: Amounts) -> str:
    """The key of `Amounts.guesses` for amounts that have neither signs nor a balance to show their way."""
    untold = amounts.untold & entries.are(Presumed.PAYMENT)
    if not untold.any():
        return next(iter(amounts.guesses()))
    named = amounts.named_signs[untold][:, 0]
    choices = dict(_WAYS)
    if not np.isnan(named).all():
        choices["names"] = "As each line's name suggests, and otherwise money out"
    moves_money = entries.are(Presumed.PAYMENT) & amounts.figures.any(axis=1)
    usual = _way_in_headings(sheet) if untold[moves_money].all() else None
    if not np.isnan(named).any() and (usual is None or "line" in sheet):
        usual = "names"
    guess = sheet.ask("signs", _which_way(entries, untold), choices, usual)
    if guess == "names":
        unnamed = untold & np.isnan(amounts.named_signs[:, 0])
        sheet.doubt(
            unnamed, amounts.columns[0], "Nothing says which way this went. It is taken as money out."
        )
    return guess


def settle(
    sheet: Sheet, entries: Entries, amounts: Amounts, rows: np.ndarray, likely: np.ndarray
) -> np.ndarray:
    """The signs of the `rows` that no balance shows. `likely` is NaN where their lines do not either."""
    unknown = rows & (np.isnan(likely) & (amounts.figures != 0)).any(axis=1)
    if unknown.any():
        return np.nan_to_num(likely, nan=SIGNS[sheet.ask("signs", _which_way(entries, unknown), _WAYS)])
    choices = {"names": "As each line suggests", **_WAYS}
    answer = sheet.ask("signs", _which_way(entries, rows), choices, "names")
    return np.nan_to_num(likely) if answer == "names" else np.full(likely.shape, SIGNS[answer])


def are_reversed(sheet: Sheet, entries: Entries, trial: Trial) -> bool:
    """Whether what the trial takes for money in is money out."""
    told_by = trial.interpretation.amounts.told_by
    if told_by is Signs.IN_WORDS or "signs" in sheet.questions or not trial.is_payment.any():
        return False
    flows = trial.flows[trial.is_payment]
    lines = entries.rows.line.iloc[trial.paid]
    verdict = _verdict(sheet, trial, flows, lines)
    if verdict is None and told_by is Signs.PLUS_MINUS and entries.are(Presumed.OTHER_SIDE).any():
        verdict = "reversed"  # in a journal, a cost is positive
    may_be_card = told_by is Signs.PLUS_MINUS and not trial.agrees and (flows > 0).mean() >= MOSTLY
    if verdict == "written" and not may_be_card and "signs" not in sheet.context.answers:
        return False
    example = int(np.argmax(np.abs(flows)))
    amount = entries.shown(abs(flows[example]))
    question = (
        "The signs may run the other way, as on a card statement or in a cash book."
        f" Is the {amount} of “{lines.iat[example]}” money in or out?"
    )
    ways = list(_WAYS.values())[:: 1 if flows[example] > 0 else -1]
    return (
        sheet.ask("signs", question, dict(zip(("written", "reversed"), ways, strict=True)), verdict)
        == "reversed"
    )


def _verdict(sheet: Sheet, trial: Trial, flows: np.ndarray, lines: pd.Series) -> str | None:
    """Either "written" or "reversed", or None if the evidence is unclear."""
    nets = pd.Series(flows).groupby(lines.to_numpy()).sum()
    nets = nets[lines.value_counts().index[:MOST_LINES_JUDGED]]
    repaid = nets[[bool(vocabulary.mention("card_repayment", line)) for line in nets.index]].sum()
    share_in = (flows > 0).mean()
    if repaid > 0 or (repaid < 0 and share_in >= 0.5):
        return "written" if repaid > 0 else "reversed"
    votes = np.sign(nets) * line_signs(nets.index.to_series())
    right = int((votes > 0).sum())
    wrong = int((votes < 0).sum())
    if trial.agrees and trial.balance_sign < 0:
        return _against_the_balance(right - wrong, share_in, is_card=_is_card(sheet))
    if trial.interpretation.amounts.told_by is Signs.PLUS_MINUS:
        if share_in >= 0.5 and _is_card(sheet):
            return "reversed" if share_in >= MOSTLY and not right else None
        if share_in > 0.5 and _are_card_credits(list(nets.index[nets < 0])):
            return None
        coming_in = votes[nets > 0]
        sounds_like_purchases = (coming_in < 0).any() and coming_in.sum() <= 0
        if share_in >= MOSTLY and (sounds_like_purchases or (wrong and not right)) and not trial.agrees:
            return None
    elif trial.agrees and "balance" in sheet:
        return "written"
    elif right <= wrong and (
        trial.interpretation.amounts.told_by is Signs.POSITION or _opens_overdrawn(sheet, trial)
    ):
        return "reversed" if wrong > right else None
    is_contradicted = wrong >= 2 and wrong > 3 * right and (share_in >= MOSTLY or not trial.agrees)
    return None if is_contradicted else "written"


def _are_card_credits(lines: list[str]) -> bool:
    """Whether all those lines speak of paying or refunding, and one of them names nobody."""
    others = [vocabulary.without("card_credit", line) for line in lines]
    are_credits = all(vocabulary.mention("card_credit", line) for line in lines)
    return are_credits and "" in others


def _opens_overdrawn(sheet: Sheet, trial: Trial) -> bool:
    """As a cash book seems to, when its debits are taken for a bank's."""
    return next(iter(trial.stated[~np.isnan(trial.stated)]), 0) < 0 and not _is_card(sheet)


def _against_the_balance(votes: int, share_in: float, *, is_card: bool) -> str | None:
    """The balance falls as money comes in. Either it is a card's debt, or that money is going out."""
    if is_card:
        return "written"
    if 1 - share_in < MOSTLY:
        return "reversed"
    return None if not votes else "written" if votes > 0 else "reversed"


def _is_card(sheet: Sheet) -> bool:
    """A list of the club's own takings by card has such headers too, but also fees."""
    is_titled = any(vocabulary.mention("card", title) for title in sheet.layout.titles[:20])
    is_headed = any(vocabulary.meaning("card_header", header) for header in sheet.layout.headers)
    return is_titled or (is_headed and "fee" not in sheet)


def _way_in_headings(sheet: Sheet) -> str | None:
    """The way of a whole list: one headed "Expenses", or with a column of merchants or of payers."""
    for title in (*sheet.layout.titles[:5], *map(str, sheet.layout.over)):
        if side := side_of_heading(title):
            return {"income": "in", "cost": "out"}.get(side)
    if are_takings(sheet.layout, sheet.roles):
        return "in"
    if _is_card(sheet) or any(vocabulary.mention("supplier", header) for header in sheet.layout.headers):
        return "out"
    return "in" if "payer" in sheet and "payee" not in sheet else None


def _which_way(entries: Entries, rows: np.ndarray) -> str:
    first = entries.rows[rows].iloc[0]
    return (
        f"No sign or column says which way {counted(int(rows.sum()), 'amount')} went,"
        f" starting with “{first.line}” in row {first.name}. Money in or out?"
    )
