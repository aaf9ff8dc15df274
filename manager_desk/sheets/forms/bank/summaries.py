"""Totals and balances that no known word announces, on a statement with no running balance to show them."""

import numpy as np
import pandas as pd

from manager_desk.sheets.forms.accounts.entries import significant_digits
from manager_desk.sheets.forms.bank.labels import RowLabel
from manager_desk.sheets.forms.bank.money import is_same
from manager_desk.sheets.sheet import Sheet

FEWEST_PARTS = 2
FEWEST_DIGITS = 3  # small round sums, such as 20 + 40 = 60, come about by chance
_CHOICES = {"payment": "A payment like the others", "summary": "A total"}


def with_unnamed_summaries(sheet: Sheet, rows: pd.DataFrame, amounts: np.ndarray) -> np.ndarray:
    """The rows' labels, and those of the rows that add up their month or the whole sheet."""
    labels = rows.label.to_numpy(copy=True)
    figures = np.nan_to_num(amounts)
    plain = np.flatnonzero((labels == RowLabel.NONE) & rows.is_dated.to_numpy() & figures.any(axis=1))
    if "balance" in sheet or len(plain) <= FEWEST_PARTS:
        return labels
    if _is_journal(rows.date.to_numpy()[plain], figures[plain]):
        return labels
    months = rows.date.to_numpy()[plain].astype("datetime64[M]")
    runs = np.split(plain, np.flatnonzero(months[1:] != months[:-1]) + 1)
    long_runs = [run for run in runs if len(run) > FEWEST_PARTS]
    sums = [run[-1] for run in long_runs if _adds_up(figures[run[-1]], figures[run[:-1]])]
    if len(sums) > max(1, len(long_runs) / 2):
        what = "its month, as does the last row of other months"
        if _ask(sheet, rows, sums[0], what, _CHOICES, "summary") == "summary":
            labels[sums] = RowLabel.SUM
        return labels
    for last, first in (plain[[-1, 0]].tolist(), plain[[0, -1]].tolist()):
        parts = figures[plain[plain != last]]
        if len(parts) > FEWEST_PARTS and (
            _adds_up(figures[last], parts) or _is_net(sheet, figures[last], parts)
        ):
            balances = f"The closing balance, and row {rows.index[first]} is the opening one"
            answer = _ask(sheet, rows, last, "all the others", {**_CHOICES, "balances": balances})
            if answer == "summary":
                labels[last] = RowLabel.SUM
            elif answer == "balances":
                labels[[first, last]] = RowLabel.OPENING, RowLabel.CLOSING
            break
    return labels


def _is_journal(days: np.ndarray, figures: np.ndarray) -> bool:
    """Whether each of several days adds up to nothing. Any row is then the net of all the others."""
    nets = pd.Series(figures[:, 0] - figures[:, 1:].sum(axis=1)).groupby(days).sum()
    return len(nets) > 1 and bool(is_same(nets.to_numpy(), 0).all())


def _adds_up(total: np.ndarray, parts: np.ndarray) -> bool:
    """In every column. A transfer that empties the account has the other sign, and is a payment."""
    return bool(is_same(parts.sum(axis=0), total).all()) and significant_digits(total) >= FEWEST_DIGITS


def _is_net(sheet: Sheet, row: np.ndarray, parts: np.ndarray) -> bool:
    """Whether the row has, on either side, what is left of the others. Those two columns come first."""
    if "value" in sheet or not len(sheet.columns("money_in")) == len(sheet.columns("money_out")) == 1:
        return False
    left = parts[:, :1] - np.abs(parts[:, 1:2])
    return not row[:2].all() and _adds_up(np.abs(row[:2]).sum(keepdims=True), left)


def _ask(
    sheet: Sheet, rows: pd.DataFrame, at: int, what: str, choices: dict[str, str], usual: str | None = None
) -> str:
    question = f"Row {rows.index[at]}, “{rows.line.iat[at]}”, adds up {what}. What is it?"
    return sheet.ask("summary", question, choices, usual)
