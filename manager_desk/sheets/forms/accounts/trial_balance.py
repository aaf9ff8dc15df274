"""A trial balance: every account's debit or credit, with the balance sheet's accounts among them."""

import numpy as np
import pandas as pd

from manager_desk.formats import listed
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.forms.accounts.amounts import holds_amounts, read_amounts
from manager_desk.sheets.forms.accounts.entries import PENNY, PrintedRow
from manager_desk.sheets.forms.accounts.holdings import NOT_CASH, balance_rows, holding_of
from manager_desk.sheets.forms.accounts.periods import Span, titled_span, year_to
from manager_desk.sheets.forms.accounts.proof import disagree
from manager_desk.sheets.forms.accounts.sides import SIGNS
from manager_desk.sheets.forms.accounts.titles import stated_day, stated_span, statement_named
from manager_desk.sheets.forms.lines import is_result, money_scale, nature_of, side_of_heading, totalled
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import TOTALS, Proof, Sheet

NAMES_SHOWN = 4


def debit_and_credit(layout: Layout) -> dict[int, str]:
    """The two columns. Of several pairs, that for the year so far, or else the last."""
    found: dict[str, int] = {}
    for column in sorted(
        range(layout.width), key=lambda c: vocabulary.mention("reach", layout.headers[c]) == "to_date"
    ):
        for text in (text_of(layout.own[column]), vocabulary.without("reach", text_of(layout.own[column]))):
            if (role := vocabulary.meaning("double_entry", text)) and holds_amounts(layout, column):
                found[role] = column
    return {column: role for role, column in found.items()} if len(found) == 2 else {}


def is_trial_balance(layout: Layout) -> bool:
    return bool(debit_and_credit(layout)) or statement_named(layout) == "trial"


def read_trial_balance(sheet: Sheet) -> pd.DataFrame:
    """Rows of `LEDGER`, for the year so far. The bank accounts go to `sheet.balances`."""
    headings = sheet.take_headings()
    names = sheet.text("indicator")
    sheet.leave_out([totalled(name or "total") == "" for name in names.fillna("")], "indicator", TOTALS)
    debits, credits = _amounts(sheet)
    scale = money_scale(sheet)
    _prove(sheet, np.nansum(debits) * scale, np.nansum(credits) * scale)
    accounts = pd.DataFrame(
        {"indicator": names[sheet.rows], "debit": np.nan_to_num(debits) - np.nan_to_num(credits)}
    )
    types = sheet.text("account_type").fillna(headings[sheet.rows]).fillna("")
    accounts["kind"] = _kinds(sheet, accounts, types)
    span = _span(sheet)
    _hand_over_balances(sheet, accounts[accounts.kind == "bank"], span, scale)
    sheet.doubt(accounts.kind == "standing", "indicator", NOT_CASH, left_out=True)
    lines = accounts[accounts.kind.isin(SIGNS) & ~(np.isnan(debits) & np.isnan(credits))]
    values = (-lines.kind.map(SIGNS).astype("float64") * lines.debit * scale).round(6) + 0
    return lines.assign(
        period=span.first_day, months=float(span.months), side=lines.kind, value=values, budget=np.nan
    )


def _amounts(sheet: Sheet) -> tuple[np.ndarray, np.ndarray]:
    """A single column shows credits as negatives."""
    roles = [role for role in ("debit", "credit") if role in sheet]
    figures = read_amounts(sheet, [sheet.columns(role)[0] for role in roles])
    if len(roles) == 1:
        return figures[:, 0].clip(0), (-figures[:, 0]).clip(0)
    return figures[:, 0], np.abs(figures[:, 1]) if np.nansum(figures[:, 1]) < 0 else figures[:, 1]


def _prove(sheet: Sheet, debits: float, credits: float) -> None:
    debited, credited = (sheet.context.formats.money(amount, exact=True) for amount in (debits, credits))
    if abs(debits - credits) < PENNY:
        sheet.prove(Proof(True, f"The debits and the credits each come to {debited}, as they should."))
    elif statement_named(sheet.layout) == "trial":
        disagree(sheet, f"The debits come to {debited}, but the credits to {credited}.", None)


def _span(sheet: Sheet) -> Span:
    """A trial balance at a day holds the financial year until then."""
    is_at_a_day = stated_day(sheet.layout) and not stated_span(sheet.layout)
    is_to_date = vocabulary.mention("reach", sheet.header("debit")) == "to_date"
    return year_to(sheet) if is_at_a_day or is_to_date else titled_span(sheet)


def _kinds(sheet: Sheet, accounts: pd.DataFrame, types: pd.Series) -> pd.Series:
    """ "income", "cost", "bank" or "standing", which is the rest of the balance sheet.

    An account's type says which. Failing that, programs number like accounts alike, so its code's neighbours
    do, or its own name.
    """
    typed = pd.Series(list(map(_kind_of_type, types)), accounts.index, object)
    named = accounts.indicator.map(_kind_of_name).astype(object)
    trades = named.map(lambda kind: kind in SIGNS, na_action="ignore")
    by_code = _trades_by_code(sheet, accounts.indicator, trades)
    is_trading = typed.map(lambda kind: kind in SIGNS, na_action="ignore").fillna(by_code).fillna(trades)
    unknown = is_trading.isna() & (accounts.debit != 0)
    if unknown.any():
        is_trading[unknown] = _ask_about(sheet, accounts.indicator[unknown].tolist())
    sides = typed.fillna(accounts.debit.map(lambda debit: "cost" if debit > 0 else "income"))
    is_bank = (typed == "bank") | (named == "bank")
    return sides.where(is_trading.eq(True), is_bank.map({True: "bank", False: "standing"}))


def _kind_of_type(text: str) -> str | None:
    if side := vocabulary.meaning("account_type", text):
        return side
    if holding_of(text):
        return "bank"
    return "standing" if vocabulary.mention("standing", text) else side_of_heading(text)


def _kind_of_name(name: str) -> str | None:
    side = nature_of(name).side
    if vocabulary.mention("holding", name) == "other" and vocabulary.mention("charge", name):
        return "cost"  # "Loan interest" and "Bank fees"
    if holding_of(name):
        return "bank"
    is_standing = vocabulary.mention("standing", name) or side == "other" or is_result(name)
    return "standing" if is_standing else side


def _trades_by_code(sheet: Sheet, names: pd.Series, trades: pd.Series) -> pd.Series:
    """Whether most of the accounts whose codes have the same first digit are income or costs.

    "Equipment" may be either, so a name that is an asset's or a debt's counts for more. The common charts
    of accounts all keep the codes that begin with 0 for assets, though a spreadsheet may have dropped the 0.
    """
    codes = sheet.text("code").fillna(names).str.extract(r"^(\d+)", expand=False)
    width = max(map(len, codes.dropna()), default=0)
    classes = codes.str.zfill(width).str[0]
    votes = trades.map({True: 2, False: -3}).astype("float64").groupby(classes).transform("sum")
    return np.sign(votes.mask(classes == "0", -1)).map({1: True, -1: False})


def _ask_about(sheet: Sheet, names: list[str]) -> bool:
    shown = listed([f"“{name[:40]}”" for name in names], NAMES_SHOWN + 1)
    question = f"The trial balance does not say what kind of account these are: {shown}. What are they?"
    choices = {"trading": "Income and costs", "standing": "Assets and liabilities, to be left out"}
    return sheet.ask("accounts", question, choices) == "trading"


def _hand_over_balances(sheet: Sheet, banks: pd.DataFrame, span: Span, scale: int) -> None:
    held = [
        PrintedRow(name, np.array([debit]), row, effect=1)
        for row, name, debit in zip(banks.index, banks.indicator, banks.debit, strict=True)
    ]
    if held:
        day = min(stated_day(sheet.layout) or span.last_day, sheet.context.today)
        sheet.balances = balance_rows(held, [day], [np.array([entry.place]) for entry in held], scale)
        sheet.count_in(banks.index)
