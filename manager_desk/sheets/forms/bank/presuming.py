"""A first opinion on which rows of a statement are payments."""

from enum import IntEnum

import numpy as np
import pandas as pd

from manager_desk.engine.columns import map_distinct
from manager_desk.engine.finance.books import month_number
from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.bank.account_columns import names_bank_account, root_of
from manager_desk.sheets.forms.bank.labels import RowLabel
from manager_desk.sheets.forms.bank.money import is_same
from manager_desk.sheets.forms.bank.settlement import are_unsettled
from manager_desk.sheets.forms.bank.totals import adds_up
from manager_desk.sheets.sheet import Sheet, says_total


class Presumed(IntEnum):
    """What a row is taken for, unless the running balance shows otherwise."""

    PAYMENT = 0
    BALANCE = 1
    TOTAL = 2
    UNSETTLED = 3
    UNDATED = 4
    EMPTY = 5
    OTHER_SIDE = 6  # of a double entry
    CAPITAL = 7  # a journal's entry for what the club began with


def without_namesakes(sheet: Sheet, rows: pd.DataFrame, amounts: np.ndarray) -> np.ndarray:
    """The rows' labels, less those of payments that only sound like a balance, as one to New Balance does.

    A balance stands where a month begins or ends. A running balance, if there is one, decides later.
    """
    labels = rows.label.to_numpy(copy=True)
    at = np.flatnonzero(np.isin(labels, (RowLabel.OPENING, RowLabel.CLOSING)))
    at = at[rows.is_dated.to_numpy()[at] & np.nan_to_num(amounts[at]).any(axis=1)]
    texts = ((rows.stem.iat[place], *sheet.body[place]) for place in at)
    at = at[[any(vocabulary.meaning("also_a_payment", str(text)) for text in row) for row in texts]]
    if not len(at):
        return labels
    is_summary = labels != RowLabel.NONE
    is_at_edge = _end_months(rows, is_summary) | _end_months(rows[::-1], is_summary[::-1])[::-1]
    for place in at:
        is_unclear = labels[place] == RowLabel.CLOSING and "balance" not in sheet
        if not is_at_edge[place] or (is_unclear and not _ask_if_summary(sheet, rows, place)):
            labels[place] = RowLabel.NONE
    return labels


def presume(sheet: Sheet, rows: pd.DataFrame, amounts: np.ndarray, is_pending: np.ndarray) -> np.ndarray:
    """A Presumed for each of the entries.

    `amounts` holds the figures of all columns but the balance. `is_pending` is what the headings say.
    """
    label = rows.label.to_numpy()
    is_dated = rows.is_dated.to_numpy()
    has_amount = np.nan_to_num(amounts).any(axis=1)
    is_balance = np.isin(label, (RowLabel.OPENING, RowLabel.CLOSING))
    is_balance |= (label == RowLabel.BALANCE) & (~(is_dated & has_amount) | _are_in_foot(rows, has_amount))
    is_balance |= _balances_at_the_ends(sheet, rows, amounts, is_balance)
    is_unsettled = are_unsettled(sheet, rows) | is_pending
    is_undated = ~is_dated & ((sheet.cells("date") != "") | rows.date.isna() | ~_repeats_days(is_dated))
    kinds = {
        Presumed.BALANCE: is_balance,
        Presumed.TOTAL: has_amount & _are_totals(sheet, rows, amounts, is_balance | is_unsettled),
        Presumed.UNSETTLED: is_unsettled,
        Presumed.EMPTY: ~has_amount,
        Presumed.UNDATED: np.asarray(is_undated),
    }
    presumed = np.select(list(kinds.values()), list(kinds), Presumed.PAYMENT)
    is_entered = np.isin(presumed, (Presumed.PAYMENT, Presumed.BALANCE)) & has_amount
    for entered in (is_entered, presumed == Presumed.PAYMENT):
        if (is_bank := _other_sides(sheet, rows, amounts, entered)).any():
            is_capital = (map_distinct(rows.category, root_of, None) == "capital") | is_balance
            presumed[is_bank] = Presumed.OTHER_SIDE
            presumed[is_capital & entered] = Presumed.CAPITAL
            break
    return presumed


def _are_in_foot(rows: pd.DataFrame, has_amount: np.ndarray) -> np.ndarray:
    """Which rows stand beneath an undated total, and have no plain payment after them."""
    is_plain = (rows.label == RowLabel.NONE).to_numpy() & has_amount
    is_total = ((rows.label == RowLabel.TOTAL) & ~rows.is_dated).to_numpy()
    return np.cumsum(is_total & ~_before_last(is_plain)) > 0


def _other_sides(sheet: Sheet, rows: pd.DataFrame, amounts: np.ndarray, is_payment: np.ndarray) -> np.ndarray:
    """A journal has each payment twice, so every day adds up to nothing. The bank's side is the spare one."""
    is_bank = map_distinct(rows.category, names_bank_account, False).astype(bool) & is_payment
    if "balance" in sheet or not is_bank.any() or amounts.shape[1] > 2:
        return np.zeros(len(rows), bool)
    figures = np.nan_to_num(amounts[is_payment])
    nets = pd.Series(figures[:, 0] - figures[:, 1:].sum(axis=1))
    return is_bank & is_same(nets.groupby(rows.date.to_numpy()[is_payment]).sum().to_numpy(), 0).all()


def _balances_at_the_ends(
    sheet: Sheet, rows: pd.DataFrame, amounts: np.ndarray, known: np.ndarray
) -> np.ndarray:
    """A dated "Balance" is a payment, but in the first or the last row it may be the account's."""
    sizes = np.nansum(np.abs(amounts), axis=1)
    paid = np.flatnonzero(sizes)
    found = np.zeros(len(rows), bool)
    ends = np.unique(paid[[0, -1]]) if len(paid) > 1 else paid[:0]
    is_named = rows.label.to_numpy()[ends] == RowLabel.BALANCE
    if "balance" not in sheet:
        is_named |= np.array([_speaks_of_balance(rows.line.iat[at]) for at in ends], bool)
    for at in ends[is_named & ~known[ends]]:
        if "balance" in sheet and not np.isnan(rows.balance.iat[at]):
            found[at] = is_same(abs(rows.balance.iat[at]), sizes[at])
        else:
            has_partner = (
                rows.label.iloc[ends].isin([RowLabel.OPENING, RowLabel.CLOSING, RowLabel.BALANCE]).all()
            )
            found[at] = _ask_if_summary(sheet, rows, at, "summary" if has_partner else None)
    return found


def _speaks_of_balance(line: str) -> bool:
    """Such as "Primo saldo": one other word, which may be an unknown one for opening or closing."""
    words = vocabulary.words_of(line)
    is_balance = any(vocabulary.meaning("amount_word", word) == "balance" for word in words)
    return is_balance and len(words) == 2 and not vocabulary.meaning("balance_row", line)


def _ask_if_summary(sheet: Sheet, rows: pd.DataFrame, at: int, usual: str | None = None) -> bool:
    description = rows.description.fillna(rows.line).iat[at]
    question = f"Row {rows.index[at]} is described as “{description}”. What is it?"
    choices = {"payment": "A payment like the others", "summary": "A balance or a total"}
    return sheet.ask("summary", question, choices, usual) == "summary"


def _repeats_days(is_dated: np.ndarray) -> np.ndarray:
    """Which rows may go by the date above: those between dated rows, and the last ones if many do."""
    return _before_last(is_dated) | _has_habit_of_blank_days(is_dated)


def _has_habit_of_blank_days(is_dated: np.ndarray) -> bool:
    """Whether the sheet, like a paper statement, dates only the first row of each day."""
    return (~is_dated[_before_last(is_dated)]).sum() > is_dated.sum() / 10


def _before_last(is_dated: np.ndarray) -> np.ndarray:
    return np.cumsum(is_dated[::-1])[::-1] > 0


def _are_totals(sheet: Sheet, rows: pd.DataFrame, amounts: np.ndarray, is_other: np.ndarray) -> np.ndarray:
    """An undated row called a total is one. A nameless or a dated one has to add up, and to end its month."""
    is_dated = rows.is_dated.to_numpy()
    is_labelled = rows.label.to_numpy() == RowLabel.TOTAL
    is_nameless = ~is_dated & (rows.description.isna() & (sheet.cells("line") == "")).to_numpy()
    is_sure = np.isin(rows.label, (RowLabel.TOTAL, RowLabel.NAMED_TOTAL)) & ~is_dated
    if _has_habit_of_blank_days(is_dated):  # then a payment to TOTAL may have no date either
        is_sure &= (sheet.cells("date") != "").to_numpy() | _end_months(rows, is_sure | is_other)
    is_sure |= rows.label.to_numpy() == RowLabel.SUM
    may_be = is_nameless | (is_labelled & _end_months(rows, is_labelled | is_other | is_nameless))
    may_be &= ~is_other
    at = np.flatnonzero((is_sure & ~is_other) | may_be)
    if not len(at):
        return is_sure
    are_totals = is_sure | (may_be & _have_both_sides(sheet, amounts))
    payments = np.where(is_other[:, None], np.nan, amounts)
    nets = _nets(sheet, payments)
    for written, paid in zip(amounts.T, payments.T, strict=True):
        for places in (at, at[-1:]):  # the last may be the only total among them
            are_totals[places] |= adds_up(written[places], places, [paid, written, *nets], least=2) & (
                written[places] != 0
            )
    sizes = np.nansum(np.abs(amounts), axis=1)
    is_unchecked = np.isnan(rows.balance.iat[-1]) and is_labelled[-1] and not are_totals[-1]
    if is_unchecked and len(rows) > 2 and sizes[-1] > sizes[:-1].max():  # a total that is wrong, perhaps
        are_totals[-1] = says_total(rows.description.iat[-1]) and _ask_if_summary(sheet, rows, -1)
    return are_totals


def _nets(sheet: Sheet, amounts: np.ndarray) -> list[np.ndarray]:
    """Money in less money out, if those are the only two columns. A surplus is the sum of it."""
    if amounts.shape[1] != 2 or "money_in" not in sheet or "money_out" not in sheet:
        return []
    money_in, money_out = np.nan_to_num(amounts).T
    return [money_in - np.abs(money_out)]


def _end_months(rows: pd.DataFrame, may_be_summary: np.ndarray) -> np.ndarray:
    """Whether each row has no plain payment of the same month below it."""
    months = month_number(rows.date)
    return (months != months.mask(may_be_summary).bfill()).to_numpy()


def _have_both_sides(sheet: Sheet, amounts: np.ndarray) -> np.ndarray:
    """Whether each row has money both in and out. Those columns come first among the amounts."""
    if "value" in sheet or "money_in" not in sheet:
        return np.zeros(len(amounts), bool)
    ins, outs = (len(sheet.columns(role)) for role in ("money_in", "money_out"))
    is_filled = np.nan_to_num(amounts) != 0
    return is_filled[:, :ins].any(axis=1) & is_filled[:, ins : ins + outs].any(axis=1)
