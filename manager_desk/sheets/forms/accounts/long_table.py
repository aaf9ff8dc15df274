"""A ledger with a row for each line and period."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from manager_desk.engine.tables import GROUP_SEPARATOR
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import text_of
from manager_desk.sheets.forms.accounts.amounts import read_amounts
from manager_desk.sheets.forms.accounts.columns import COMPARISON
from manager_desk.sheets.forms.accounts.entries import PENNY
from manager_desk.sheets.forms.accounts.periods import Span, read_periods, titled_span
from manager_desk.sheets.forms.accounts.proof import disagree
from manager_desk.sheets.forms.form import read_plainly
from manager_desk.sheets.forms.lines import (
    choose_entity,
    is_result,
    money_scale,
    nature_of,
    side_of_heading,
    totalled,
)
from manager_desk.sheets.sheet import TOTALS, Proof, Sheet, says_total

AMOUNT_ROLES = ("value", "budget", "credit", "debit")
AGREES = "The rows agree with the sheet's own totals."
_PLAIN = ["side", "group", "unit", "is_total", "months"]


def read_long_table(sheet: Sheet) -> pd.DataFrame:
    """Rows of `LEDGER`. Without a column of periods, all are for the one in the title."""
    headings = sheet.take_headings()
    periods = _periods(sheet)  # all entities' together show best how long they are
    choose_entity(sheet)
    scale = money_scale(sheet)
    amounts = _amounts(sheet)
    _check_and_drop_totals(sheet, amounts, scale)
    amounts = amounts.loc[sheet.rows]
    periods = periods.loc[sheet.rows]
    ledger = read_plainly(sheet, _PLAIN).reindex(columns=_PLAIN).astype(object)
    ledger["period"] = periods.period
    ledger["months"] = ledger.months.astype("float64").fillna(periods.months)
    ledger["indicator"] = sheet.text("indicator").fillna(sheet.text("line_description"))
    _take_sides_from_headings(ledger, headings[sheet.rows])
    values = _values(ledger, amounts)
    _describe(ledger)
    factor = np.where(ledger.unit.isna(), scale, 1)
    ledger = ledger.assign(value=(values * factor).round(6), budget=(amounts.budget * factor).round(6))
    if "is_total" not in sheet:
        ledger = _without_totals(sheet, ledger)
    return ledger[ledger.value.notna() | ledger.budget.notna()]


def _each(texts: pd.Series, answer: Callable[[str], object]) -> pd.Series:
    return texts.map({text: answer(text) for text in texts.dropna().unique()}).astype(object)


def _periods(sheet: Sheet) -> pd.DataFrame:
    if "period" in sheet:
        return read_periods(sheet, "period", in_turn=False)
    span = titled_span(sheet)
    return pd.DataFrame({"period": span.first_day, "months": float(span.months)}, sheet.rows)


def _amounts(sheet: Sheet) -> pd.DataFrame:
    """A column may say of each row whether it is what happened, the budget or a variance."""
    roles = [role for role in AMOUNT_ROLES if role in sheet]
    figures = read_amounts(sheet, [sheet.columns(role)[0] for role in roles])
    amounts = pd.DataFrame(figures, sheet.rows, roles).reindex(columns=AMOUNT_ROLES)
    measures = sheet.words("measure", "measure")
    amounts["budget"] = amounts.budget.fillna(amounts.value.where(measures == "budget"))
    amounts["value"] = amounts.value.mask(measures.isin(["budget", "skip"]))
    sheet.doubt(measures == "skip", "measure", COMPARISON, left_out=True)
    return amounts


def _check_and_drop_totals(sheet: Sheet, amounts: pd.DataFrame, scale: int) -> None:
    """The rows that say only "Total" or "Average", in the first column or in one of names."""
    named = [column for role in ("period", "indicator", "line_description") for column in sheet.columns(role)]
    is_total = np.any([sheet.parse(column, says_total).eq(True) for column in {0, *named}], axis=0)
    if is_total.any():
        _check_totals(sheet, amounts, np.asarray(is_total), scale)
        rows = set(sheet.rows[is_total])
        sheet.doubts = [doubt for doubt in sheet.doubts if doubt.row not in rows]
        sheet.leave_out(is_total, 0, TOTALS)


def _check_totals(sheet: Sheet, amounts: pd.DataFrame, is_total: np.ndarray, scale: int) -> None:
    """Each adds up the rows since the one before, or else all of them.

    Where income and costs share a column, one that does neither may be their difference, and is let pass.
    """
    is_sum = sheet.parse("indicator", lambda cell: is_result(str(cell)) or totalled(str(cell)) is not None)
    is_average = sheet.parse(0, lambda cell: vocabulary.mention("aside", text_of(cell)) == "ratio")
    figures = amounts.fillna(0).to_numpy()
    so_far = np.cumsum(figures * ~(is_total | is_sum.eq(True).to_numpy())[:, None], axis=0)[is_total]
    since = np.diff(so_far, axis=0, prepend=0)
    stated = (figures * ~is_average.eq(True).to_numpy()[:, None])[is_total]
    is_right = (np.abs(np.abs([so_far, since]) - np.abs(stated)) < PENNY).any(axis=0)
    wrong = np.argwhere((stated != 0) & ~is_right)
    if not len(wrong) and stated.any():
        sheet.prove(Proof(True, AGREES))
    elif len(wrong) and not ("value" in sheet and _has_both_sides(sheet)):
        at, column = wrong[0]
        row = int(sheet.rows[is_total][at])
        said = sheet.context.formats.money(stated[at, column] * scale, exact=True)
        summed = sheet.context.formats.money(since[at, column] * scale, exact=True)
        disagree(sheet, f"The total in row {row} is {said}, but the rows above it come to {summed}.", row)


def _has_both_sides(sheet: Sheet) -> bool:
    return "side" in sheet or _each(sheet.text("indicator"), lambda name: nature_of(name).side).nunique() > 1


def _take_sides_from_headings(ledger: pd.DataFrame, headings: pd.Series) -> None:
    under = _each(ledger.group.fillna(headings), lambda heading: side_of_heading(str(heading)))
    is_only_a_side = _each(ledger.group, lambda group: vocabulary.meaning("side", group)).notna()
    ledger["side"] = ledger.side.fillna(under)
    ledger["group"] = ledger.group.mask(is_only_a_side)


def _values(ledger: pd.DataFrame, amounts: pd.DataFrame) -> pd.Series:
    """With a column for each side, a line is where most of its money is, so that a refund comes off it."""
    in_columns = (amounts.credit.notna() | amounts.debit.notna()) & amounts.value.isna()
    cost_sign = -1 if amounts.debit.sum() < 0 else 1
    flow = (amounts.credit.fillna(0) - cost_sign * amounts.debit.fillna(0)).where(in_columns)
    net = flow.groupby(ledger.indicator).transform("sum").where(flow.notna())
    ledger["side"] = ledger.side.fillna(net.map(np.sign).map({1: "income", 0: "income", -1: "cost"}))
    return flow.where(ledger.side != "cost", -cost_sign * flow).fillna(amounts.value)


def _describe(ledger: pd.DataFrame) -> None:
    """Fill in what each line's name says: "Expenses:Marketing:Ads" is a cost under Marketing."""

    def group_in(name: str) -> str | None:
        first, *rest = (part.strip() for part in name.split(":"))
        return GROUP_SEPARATOR.join(rest[:-1]) or None if vocabulary.meaning("side", first) else None

    unsided = ledger.side.isna() | (ledger.side == "other")
    units = _each(ledger.indicator, lambda name: nature_of(name).unit)
    ledger["unit"] = ledger.unit.fillna(units.where(unsided))
    ledger["side"] = ledger.side.fillna(_each(ledger.indicator, lambda name: nature_of(name).side))
    ledger["group"] = ledger.group.fillna(_each(ledger.indicator, group_in))


def _without_totals(sheet: Sheet, ledger: pd.DataFrame) -> pd.DataFrame:
    """Drop the likes of "Total income". Published figures such as "Revenue" or "Net profit" stay, marked."""
    sides = ledger.groupby("side").indicator.nunique()

    def adds_up_a_side(name: str) -> bool:
        return bool(sides.get(vocabulary.meaning("side", name), 0) > 1)

    dropped = _each(ledger.indicator, lambda name: adds_up_a_side(totalled(name) or "")).eq(True)
    sheet.doubt(dropped, "indicator", TOTALS, left_out=True)
    results = _each(ledger.indicator, is_result).eq(True)
    levels = _each(ledger.indicator, lambda name: vocabulary.mention("level", name)).notna()
    marked = results | _each(ledger.indicator, adds_up_a_side).eq(True)
    kept = ledger.assign(is_total=marked, side=ledger.side.mask(results | levels, "other"))[~dropped]
    _check_sides(sheet, kept[~kept.is_total], ledger[dropped])
    return kept


def _check_sides(sheet: Sheet, lines: pd.DataFrame, totals: pd.DataFrame) -> None:
    """Each "Total income" against that period's lines, provided that every line has a side."""
    totals = totals[totals.value.fillna(0) != 0].dropna(subset="period")
    if totals.empty or lines.side.isna().any() or totals.duplicated(["period", "side"]).any():
        return
    sums = totals.join(lines.groupby(["period", "side"]).value.sum().rename("summed"), on=["period", "side"])
    wrong = sums[(sums.value.abs() - sums.summed.abs()).abs() > PENNY]
    for row, total in wrong.head(1).iterrows():
        said, summed = (sheet.context.formats.money(each, exact=True) for each in (total.value, total.summed))
        when = Span.beginning(total.period).name
        text = f"For {when}, “{total.indicator}” in row {row} is {said}, but its lines come to {summed}."
        disagree(sheet, text, wrong.index[0])
    if wrong.empty and not sheet.proofs:
        sheet.prove(Proof(True, AGREES))
