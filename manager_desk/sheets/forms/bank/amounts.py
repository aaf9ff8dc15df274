"""The ways in which a statement's figures could be meant."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
import pandas as pd

from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.bank.entries import Entries
from manager_desk.sheets.forms.bank.money import SIGNS, MoneyColumn
from manager_desk.sheets.forms.bank.presuming import Presumed
from manager_desk.sheets.forms.bank.roles import amount_named, header_meaning, side_of_column
from manager_desk.sheets.forms.bank.settlement import says
from manager_desk.sheets.forms.lines import nature_of
from manager_desk.sheets.sheet import Sheet

MOST_LINES_JUDGED = 500  # by their names, the commonest first


class Signs(Enum):
    """How a sheet tells money in from money out."""

    IN_WORDS = auto()  # "Paid in" leaves no doubt
    DEBIT_CREDIT = auto()  # a bank's credit is money in, and a bookkeeper's is money out
    PLUS_MINUS = auto()  # a card company's plus is money out
    POSITION = auto()  # two columns whose headers say nothing


@dataclass(frozen=True, eq=False)
class Amounts:
    """The figures of the columns that hold payments, with a row for each entry."""

    columns: list[int]
    figures: np.ndarray  # as written, and 0 where blank
    signs: np.ndarray  # what makes each figure positive for money in; NaN where the sheet does not say
    named_signs: np.ndarray  # the same, as the name of its line suggests
    told_by: Signs

    @property
    def untold(self) -> np.ndarray:
        """The rows that do not say which way their money went."""
        return (np.isnan(self.signs) & (self.figures != 0)).any(axis=1)

    def signed(self, untold: float | np.ndarray) -> np.ndarray:
        return self.figures * np.where(np.isnan(self.signs), untold, self.signs)

    def guesses(self) -> dict[str, np.ndarray]:
        """The signed figures under each answer to the question of signs."""
        if not self.untold.any():
            return {"written": self.signed(1)}
        by_names = self.signed(np.nan_to_num(self.named_signs, nan=-1))
        return {"in": self.signed(1), "out": self.signed(-1), "names": by_names}


@dataclass(frozen=True, eq=False)
class AmountsReading:
    """One way to read the amounts."""

    amounts: Amounts
    guess: str  # a key of `Amounts.guesses`, or "balance" if the running balance gave the signs
    parts: np.ndarray  # the figures, with money in positive
    fees: np.ndarray  # what each row cost besides

    @property
    def flows(self) -> np.ndarray:
        """By how much each row would change the balance."""
        return self.parts.sum(axis=1) - self.fees

    def reversed(self) -> "AmountsReading":
        return replace(self, parts=-self.parts)


def interpretations(sheet: Sheet, entries: Entries, amounts: Amounts) -> Iterator[AmountsReading]:
    """The likeliest first."""
    for guess, parts in amounts.guesses().items():
        for fees in fee_choices(sheet, entries).values():
            yield AmountsReading(amounts, guess, parts, fees)


def fee_choices(sheet: Sheet, entries: Entries) -> dict[str, np.ndarray]:
    """A fee is either added to the amount or included in it. The likelier comes first."""
    included = {"included": np.zeros(len(entries.rows))}
    if "fee" not in sheet:
        return included
    written = np.nan_to_num(entries.money[sheet.columns("fee")[0]].figures)
    added = {"added": written * _usual_sign(written)}
    return included | added if vocabulary.meaning("result", sheet.header("value")) else added | included


def read_amounts(sheet: Sheet, entries: Entries) -> Amounts:
    if "value" in sheet:
        column = sheet.columns("value")[0]
        return one_column(sheet, entries, column, _less_refunds(sheet, entries, entries.money[column]))
    columns = [*sheet.columns("money_in"), *sheet.columns("money_out")]
    if columns:
        directions = [1.0 if sheet.roles[column] == "money_in" else -1.0 for column in columns]
        told_by = _told_by_headers(sheet, columns)
    else:
        columns = sheet.columns("line_figures")
        directions = _sides_of_columns(sheet, columns)
        told_by = Signs.IN_WORDS
    figures = np.nan_to_num(np.column_stack([entries.money[column].figures for column in columns]))
    is_payment = entries.are(Presumed.PAYMENT)
    # Money out may be written with a minus throughout. Money in with a minus is a refund.
    habits = [
        1 if way > 0 else _usual_sign(each[is_payment])
        for way, each in zip(directions, figures.T, strict=True)
    ]
    signs = np.broadcast_to(np.multiply(directions, habits), figures.shape)
    unnamed = np.full(figures.shape, np.nan)
    return Amounts(columns, figures, signs, unnamed, told_by)


def _less_refunds(sheet: Sheet, entries: Entries, money: MoneyColumn) -> MoneyColumn:
    """A payment service may note beside a sale how much of it was given back, or give that a row."""
    if "refunded" not in sheet:
        return _with_refunds_negative(sheet, entries, money)
    refunds = np.abs(np.nan_to_num(entries.money[sheet.columns("refunded")[0]].figures))
    kept = np.where(money.figures > 0, (money.figures - refunds).clip(min=0), money.figures)
    return money._replace(figures=kept)


def _with_refunds_negative(sheet: Sheet, entries: Entries, money: MoneyColumn) -> MoneyColumn:
    """Where nothing else tells one way from the other, a row of the type "Refund" runs against the rest."""
    is_told = entries.rows.direction.notna().any() or money.marks.any() or (money.figures < 0).any()
    if is_told or "balance" in sheet:
        return money
    types = [c for c in range(sheet.layout.width) if header_meaning(sheet.layout, c) == "direction"]
    is_refund = np.any([says(sheet, column, "refund") for column in types], axis=0)
    return money._replace(figures=np.where(is_refund, -money.figures, money.figures))


def _told_by_headers(sheet: Sheet, columns: list[int]) -> Signs:
    layout = sheet.layout
    if any(vocabulary.mention("bookkeeping", layout.headers[column]) for column in columns):
        return Signs.DEBIT_CREDIT
    for column in columns:
        names = {vocabulary.meaning("bank_header", spelling) for spelling in layout.spellings[column]}
        if names & {"money_in", "money_out"} or amount_named(layout.headers[column]) == sheet.roles[column]:
            return Signs.IN_WORDS
    return Signs.POSITION


def one_column(sheet: Sheet, entries: Entries, column: int, money: MoneyColumn) -> Amounts:
    """A column of amounts with signs, with a direction beside each, or with neither."""
    figures = np.nan_to_num(money.figures)
    is_payment = entries.are(Presumed.PAYMENT)
    named = _named_signs(sheet, entries)
    directions = entries.rows.direction.map(SIGNS).to_numpy(float)
    directions = np.where(money.marks, money.marks, directions)
    is_directed = ~np.isnan(directions)
    is_marked_only = bool(money.marks.any()) or _are_blank(sheet, is_payment & ~is_directed)
    has_minus = (figures[is_payment] < 0).any()
    if is_directed[is_payment].any() and (is_marked_only or not has_minus):
        signs = _signs_by_direction(figures, directions, is_payment, is_marked_only=is_marked_only)
        is_plain = entries.rows.direction.isin(["in", "out", "income", "cost"]).any()
        told_by = Signs.IN_WORDS if is_plain else Signs.DEBIT_CREDIT
    else:
        signs = np.full(len(figures), 1.0 if _has_signs(entries, figures, named) else np.nan)
        told_by = Signs.PLUS_MINUS
    signs[np.isnan(signs) & entries.are(Presumed.BALANCE)] = 1
    return Amounts([column], figures[:, None], signs[:, None], named[:, None], told_by)


def line_signs(lines: pd.Series) -> pd.Series:
    """1 where a line's name suggests income, -1 where it suggests a cost, and otherwise NaN."""
    commonest = lines.value_counts().index[:MOST_LINES_JUDGED]
    return lines.map({line: SIGNS.get(nature_of(line).side or "") for line in commonest}).astype(float)


def _named_signs(sheet: Sheet, entries: Entries) -> np.ndarray:
    """By the cash book's column in which the amount is repeated, or else by the line's name."""
    named = line_signs(entries.rows.line).to_numpy()
    columns = sheet.columns("line_figures")
    for column, sign in zip(columns, _sides_of_columns(sheet, columns), strict=True):
        named = np.where(np.nan_to_num(entries.money[column].figures) != 0, sign, named)
    return named


def _sides_of_columns(sheet: Sheet, columns: list[int]) -> list[float]:
    """A column whose name says nothing is on the side of its neighbours, if they agree."""
    signs = pd.Series(
        [SIGNS.get(side_of_column(sheet.layout, column) or "") for column in columns], dtype=float
    )
    return signs.ffill().where(signs.ffill() == signs.bfill()).tolist()


def _are_blank(sheet: Sheet, undirected: np.ndarray) -> bool:
    """Whether those rows are blank in a column of directions, rather than holding some other word."""
    if "direction" not in sheet:
        return not undirected.any()
    return bool((sheet.cells("direction").to_numpy()[undirected] == "").all())


def _signs_by_direction(
    figures: np.ndarray, directions: np.ndarray, is_payment: np.ndarray, *, is_marked_only: bool
) -> np.ndarray:
    """The amounts may have signs as well, either way round. An odd one out is a refund."""
    signs = np.full(len(figures), np.nan)
    present = [way for way in (1, -1) if (is_payment & (directions == way)).any()]
    for way in (1, -1):
        is_this_way = directions == way
        examples = is_this_way & is_payment if way in present else is_this_way
        signs[is_this_way] = way * _usual_sign(figures[examples])
    untold = np.isnan(signs)
    told = set(signs[is_payment & ~untold])
    if len(told) == 1 and (figures[is_payment] < 0).any():
        signs[untold] = told.pop()
    elif len(present) == 1 and is_marked_only:  # a card statement marks only its credits
        signs[untold] = -present[0]
    return signs


def _has_signs(entries: Entries, figures: np.ndarray, named: np.ndarray) -> bool:
    """Whether a minus means money out. Where costs are written as positive, it only marks a refund."""
    is_payment = entries.are(Presumed.PAYMENT)
    if not (figures[is_payment] < 0).any():
        return False
    nets = pd.Series(figures[is_payment]).groupby(entries.rows.line.to_numpy()[is_payment]).sum()
    return bool((nets < 0).any() or not (named[is_payment] < 0).any())


def _usual_sign(figures: np.ndarray) -> int:
    """That of most of the figures or, in a tie, of their sum."""
    return -1 if (np.sign(figures).sum() or figures.sum()) < 0 else 1
