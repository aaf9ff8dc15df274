"""A ledger with one amount to a row: a long table of periods and lines, or a list of dated transactions."""

import re
from collections.abc import Callable, Container, Mapping

import numpy as np
import pandas as pd

from manager_desk.engine.tables import GROUP_SEPARATOR
from manager_desk.sheets import vocabulary
from manager_desk.sheets.forms.form import read_plainly
from manager_desk.sheets.forms.lines import (
    choose_entity,
    is_result,
    money_scale,
    nature_of,
    side_of_heading,
    totalled,
)
from manager_desk.sheets.forms.periods import read_periods
from manager_desk.sheets.forms.statements import read_amounts
from manager_desk.sheets.sheet import TOTALS, Sheet

AMOUNT_ROLES = ("value", "budget", "money_in", "money_out")
UNDESCRIBED = "Other"
_PLAIN = ["side", "group", "unit", "is_total", "months"]


def read_rows(sheet: Sheet) -> pd.DataFrame:
    headings = sheet.take_headings()
    sheet.drop_totals("period", "indicator", "description")
    balances = sheet.parse("description", lambda cell: is_result(str(cell)))
    sheet.leave_out(balances.eq(True), "description", TOTALS)
    # A savings account may move only on the last day of each month, and is still a list of transactions.
    is_statement = "description" in sheet and ("bank_account" in sheet or "bank_balance" in sheet)
    periods = read_periods(sheet, "period", in_turn=False, keep_days=is_statement)
    is_dated = bool(periods.months.isna().all())
    choose_entity(sheet)
    ledger = read_plainly(sheet, _PLAIN).reindex(columns=_PLAIN).astype(object)
    ledger["period"] = periods.period[sheet.rows]
    ledger["months"] = ledger.months.astype("float64").fillna(periods.months)
    ledger["indicator"] = _lines(sheet, is_dated=is_dated)
    _take_sides_from_headings(ledger, headings[sheet.rows])
    amounts = _amounts(sheet)
    values = _values(ledger, amounts, is_dated=is_dated, is_statement=is_statement)
    _describe(ledger)
    scale = np.where(ledger.unit.isna(), money_scale(sheet), 1)
    ledger = ledger.assign(value=(values * scale).round(6), budget=(amounts.budget * scale).round(6))
    if not is_dated and "is_total" not in sheet:
        ledger = _without_totals(sheet, ledger)
    has_amount = ledger.value.notna() | ledger.budget.notna()
    if is_dated:
        source = next(role for role in AMOUNT_ROLES if role in sheet)
        sheet.doubt(
            ~has_amount & ledger.period.notna(), source, "This transaction has no amount.", left_out=True
        )
    return ledger[has_amount]


def _line_for(description: str, rules: Mapping[str, str], months: Container[str]) -> str:
    """The line of the first rule whose words the description holds, or else its words.

    References and the names of months are left out, since they change from one payment to the next.
    """
    spaced = f" {' '.join(vocabulary.words_of(description))}"
    for words, line in rules.items():
        if f" {' '.join(vocabulary.words_of(words))}" in spaced:
            return line
    unnumbered = (word for word in description.split() if not re.search(r"\d", word))
    plain = " ".join(word for word in unnumbered if vocabulary.key_of(word) not in months)
    return plain.strip(" -–:,#") or description


def _each(texts: pd.Series, answer: Callable[[str], object]) -> pd.Series:
    return texts.map({text: answer(text) for text in texts.dropna().unique()}).astype(object)


def _lines(sheet: Sheet, *, is_dated: bool) -> pd.Series:
    named, described = sheet.text("indicator"), sheet.text("description")
    if is_dated:
        sheet.uses_rules = bool((described.notna() & named.isna()).any())
        languages = (sheet.layout.language,)  # "out" and "set" are months only in Portuguese
        months = {key for month in range(1, 13) for key in vocabulary.keys("month", str(month), languages)}
        described = _each(described, lambda text: _line_for(text, sheet.context.rules, months))
        described = described.fillna(UNDESCRIBED)
    return named.fillna(described)


def _take_sides_from_headings(ledger: pd.DataFrame, headings: pd.Series) -> None:
    under = _each(ledger.group.fillna(headings), lambda heading: side_of_heading(str(heading)))
    is_only_a_side = _each(ledger.group, lambda group: vocabulary.meaning("side", group)).notna()
    ledger["side"], ledger["group"] = ledger.side.fillna(under), ledger.group.mask(is_only_a_side)


def _amounts(sheet: Sheet) -> pd.DataFrame:
    roles = [role for role in AMOUNT_ROLES if role in sheet]
    figures = read_amounts(sheet, [sheet.columns(role)[0] for role in roles])
    return pd.DataFrame(figures, sheet.rows, roles).reindex(columns=AMOUNT_ROLES)


def _values(ledger: pd.DataFrame, amounts: pd.DataFrame, *, is_dated: bool, is_statement: bool) -> pd.Series:
    """A line is on the side that most of its money is, so that a refund is taken off it.

    Transactions from many banks meet in one line, so among them a cost is always positive.
    """
    paid_in, paid_out = amounts.money_in.fillna(0), amounts.money_out.fillna(0)
    in_columns = (amounts.money_in.notna() | amounts.money_out.notna()) & amounts.value.isna()
    out_sign = -1 if paid_out.sum() < 0 else 1
    flow = (paid_in - out_sign * paid_out).where(in_columns)
    if is_dated and (is_statement or (amounts.value < 0).any()):
        sides = ledger.side.fillna(_each(ledger.indicator, lambda name: nature_of(name).side))
        # A few refunds among amounts that are all written as positive do not make signs into sides.
        if not amounts.value[sides == "cost"].sum() > 0:
            flow = flow.fillna(amounts.value)
    net = flow.groupby(ledger.indicator).transform("sum").where(flow.notna())
    net = net.mask(ledger.indicator == UNDESCRIBED, flow)  # these have nothing in common
    ledger["side"] = ledger.side.fillna(net.map(np.sign).map({1: "income", 0: "income", -1: "cost"}))
    cost = -flow if is_dated else -out_sign * flow
    return flow.where(ledger.side != "cost", cost).fillna(amounts.value)


def _describe(ledger: pd.DataFrame) -> None:
    """Fill in what each line's name says: "Expenses:Marketing:Ads" is a cost under Marketing."""

    def group_in(name: str) -> str | None:
        first, *rest = (part.strip() for part in name.split(":"))
        return GROUP_SEPARATOR.join(rest[:-1]) or None if vocabulary.meaning("side", first) else None

    unsided = ledger.side.isna() | (ledger.side == "other")
    ledger["unit"] = ledger.unit.fillna(
        _each(ledger.indicator, lambda name: nature_of(name).unit).where(unsided)
    )
    ledger["side"] = ledger.side.fillna(_each(ledger.indicator, lambda name: nature_of(name).side))
    ledger["group"] = ledger.group.fillna(_each(ledger.indicator, group_in))


def _without_totals(sheet: Sheet, ledger: pd.DataFrame) -> pd.DataFrame:
    """Drop the likes of "Total income". Published figures such as "Revenue" or "Net profit" stay, marked."""
    sides = ledger.groupby("side").indicator.nunique()

    def adds_up_a_side(name: str) -> bool:
        return sides.get(vocabulary.meaning("side", name), 0) > 1

    dropped = _each(ledger.indicator, lambda name: adds_up_a_side(totalled(name) or "")).eq(True)
    sheet.doubt(dropped, "indicator", TOTALS, left_out=True)
    results = _each(ledger.indicator, is_result).eq(True)
    marked = results | _each(ledger.indicator, adds_up_a_side).eq(True)
    return ledger.assign(is_total=marked, side=ledger.side.mask(results, "other"))[~dropped]
