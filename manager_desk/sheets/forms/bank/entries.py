"""The rows of a statement as written, and a first opinion on which of them are money."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table, map_distinct
from manager_desk.formats import listed
from manager_desk.sheets.cells.text import is_wording, text_of
from manager_desk.sheets.forms.bank.columns import AMOUNTS, WORDS
from manager_desk.sheets.forms.bank.days import read_statement_days
from manager_desk.sheets.forms.bank.labels import Label, label_of, stated_balances, titled_account
from manager_desk.sheets.forms.bank.lines import guess_lines, without_numbers
from manager_desk.sheets.forms.bank.money import Money, currencies_of, currency_in, is_same, read_money
from manager_desk.sheets.forms.bank.totals import adds_up
from manager_desk.sheets.forms.lines import choose_entity, money_scale, side_of_heading
from manager_desk.sheets.rules import ruled_lines
from manager_desk.sheets.sheet import Sheet, says_total

MOST_NOTES = 50  # at either end of the sheet, that are searched for a balance


class Presumed(IntEnum):
    """What a row is taken for, unless the running balance shows otherwise."""

    PAYMENT = 0
    BALANCE = 1
    TOTAL = 2
    UNSETTLED = 3
    UNDATED = 4
    EMPTY = 5


ENTRIES = Table(
    "entries",
    (
        Column("date", Kind.DATE, help="Its own, or else that of the row above"),
        Column("is_dated", Kind.FLAG, help="Whether it has a date of its own"),
        Column("account"),
        Column("description"),
        Column("line"),
        Column("direction", help="A meaning in the vocabulary's group of directions"),
        Column("balance", Kind.MONEY, help="As written"),
        Column("label", Kind.INTEGER, help="A Label"),
        Column("presumed", Kind.INTEGER, help="A Presumed"),
    ),
)


@dataclass(frozen=True, eq=False)
class Entries:
    rows: pd.DataFrame  # with the columns of ENTRIES, in the sheet's order
    money: dict[int, Money]  # by column of the sheet
    opening: float  # as stated outside the table, or NaN
    closing: float
    currency: str
    scale: int

    def are(self, presumed: Presumed) -> np.ndarray:
        return self.rows.presumed.to_numpy() == presumed


def read_entries(sheet: Sheet) -> Entries:
    notes = sheet.layout.block.cells[sheet.layout.block.filled == 1]
    headings = sheet.take_headings()
    choose_entity(sheet)
    if sheet.rows.empty:
        return Entries(pd.DataFrame(), {}, np.nan, np.nan, "", 1)
    columns = [c for role in (*AMOUNTS, "fee", "line_figures", "balance") for c in sheet.columns(role)]
    money, mark = read_money(sheet, columns)
    currency, is_kept = _choose_currency(sheet, money)
    money = {column: Money(each.figures[is_kept], each.marks[is_kept]) for column, each in money.items()}
    rows = _describe(sheet)
    days = read_statement_days(sheet)
    rows["is_dated"] = pd.notna(days)
    rows["date"] = pd.Series(days, sheet.rows).ffill()
    rows["account"] = _accounts(sheet, rows.label)
    rows["direction"] = _directions(sheet, headings[sheet.rows])
    rows["balance"] = _balances(sheet, money)
    amounts = np.column_stack([money[c].figures for c in money if sheet.roles[c] != "balance"])
    rows["presumed"] = _presume(sheet, rows, amounts)
    opening, closing = _stated_outside(sheet, notes, rows, mark)
    return Entries(rows, money, opening, closing, currency, money_scale(sheet))


def _choose_currency(sheet: Sheet, money: dict[int, Money]) -> tuple[str, np.ndarray]:
    """Leave out the rows in other currencies. Returns the one that stays, and the rows that do."""
    formats = sheet.context.formats
    amounts = [column for column in money if sheet.roles[column] not in ("balance", "fee")]
    everything = np.ones(len(sheet.rows), bool)
    headed = currency_in(sheet.layout.headers[amounts[0]].replace("$", ""), formats)
    if "currency" in sheet and not headed:
        given = map_distinct(sheet.cells("currency"), lambda cell: currency_in(cell, formats), None)
    else:
        written = sheet.body[:, amounts]
        given = currencies_of(written[np.arange(len(written)), (written != "").argmax(axis=1)], formats)
    codes = pd.Series(headed if given is None else given, sheet.rows, dtype=object)
    found = [str(code) for code in codes.value_counts().index]
    if found in ([], [formats.currency]) or _is_converted(sheet, money, codes):
        return formats.currency, everything
    question = (
        f"The sheet holds several currencies: {listed(found)}. Amounts are not converted. Which is wanted?"
        if len(found) > 1
        else f"The amounts are in {found[0]}, and are not converted to {formats.currency}. Store them so?"
    )
    usual = formats.currency if formats.currency in found else found[0] if len(found) == 1 else None
    chosen = sheet.ask("currency", question, {code: code for code in found}, usual)
    is_kept = (codes.isna() | (codes == chosen)).to_numpy()
    source = "currency" if "currency" in sheet else amounts[0]
    sheet.leave_out(~is_kept, source, f"This is not in {chosen}, and amounts are not converted.")
    return chosen, is_kept


def _is_converted(sheet: Sheet, money: dict[int, Money], codes: pd.Series) -> bool:
    """Whether one balance runs through all the currencies, which then only say what the shop charged in."""
    changes = codes.to_numpy()[1:] != codes.to_numpy()[:-1]
    if "balance" not in sheet or not changes.any():
        return False
    steps = np.abs(np.diff(_balances(sheet, money)))
    sizes = np.nansum([np.abs(money[c].figures) for c in money if sheet.roles[c] in AMOUNTS], axis=0)
    return any(is_same(steps, each)[changes].mean() > 0.75 for each in (sizes[1:], sizes[:-1]))


def read_texts(sheet: Sheet, role: str) -> pd.Series:
    """A column's words. Far quicker than `Sheet.text` where every row differs."""
    texts = map_distinct(sheet.cells(role), lambda cell: text_of(cell).strip("'") or None, None)
    texts = pd.Series(texts, sheet.rows, dtype=object)
    return texts.mask(texts.isin(["-", "–", "N/A", "n/a"]), None)


def name_lines(sheet: Sheet, texts: list[pd.Series]) -> pd.DataFrame:
    """Each row's `description`, `line` and `stem`, from its columns of words, the most telling first."""
    name = description = texts[0] if texts else read_texts(sheet, "description")
    for text in texts[1:]:
        name = name.fillna(text)
        pairs = zip(description.fillna("").to_numpy(), text.fillna("").to_numpy(), strict=True)
        description = pd.Series([_joined(*pair) or None for pair in pairs], sheet.rows, dtype=object)
    stems = without_numbers(name)
    category = sheet.text("line")
    sheet.uses_rules = bool((description.notna() & category.isna()).any())
    guessed = guess_lines(name, stems, sheet.layout.language)
    line = category.fillna(ruled_lines(description, sheet.context.rules)).fillna(guessed)
    return pd.DataFrame({"description": description, "line": line, "stem": stems.fillna(category)})


def _joined(first: str, second: str) -> str:
    if first in second:
        return second
    return first if second in first else f"{first} {second}"


def _describe(sheet: Sheet) -> pd.DataFrame:
    """Each row's `description`, `line` and `label`. A label may stand in any column of words."""
    rows = name_lines(sheet, [read_texts(sheet, role) for role in WORDS if role in sheet])
    stems = rows.pop("stem")
    labels = map_distinct(stems, label_of, Label.NONE).astype(int)
    unnamed = np.flatnonzero(stems.isna())
    for column in range(sheet.layout.width):
        cells = pd.Series(sheet.body[unnamed, column], dtype=object)
        found = map_distinct(cells, lambda cell: is_wording(cell) and label_of(cell), Label.NONE)
        labels[unnamed] = np.where(labels[unnamed], labels[unnamed], found.astype(int))
    return rows.assign(label=labels)


def _accounts(sheet: Sheet, labels: pd.Series) -> pd.Series:
    """A row without an account belongs to the one above, unless it opens the one below."""
    if "account" not in sheet:
        return pd.Series(titled_account(sheet.layout), sheet.rows, dtype=object)
    named = read_texts(sheet, "account")
    return named.ffill().mask(labels == Label.OPENING, named.bfill()).ffill().bfill()


def _directions(sheet: Sheet, headings: pd.Series) -> pd.Series:
    """From a column, or else from headings such as "Receipts" and "Payments"."""
    if "direction" in sheet:
        return sheet.words("direction", "direction")
    under = map_distinct(headings, lambda heading: side_of_heading(text_of(heading)), None)
    grouped = map_distinct(sheet.cells("group"), lambda group: side_of_heading(text_of(group)), None)
    return pd.Series(np.where(pd.isna(grouped), under, grouped), sheet.rows, dtype=object)


def _balances(sheet: Sheet, money: dict[int, Money]) -> np.ndarray:
    if "balance" not in sheet:
        return np.full(len(sheet.rows), np.nan)
    figures, marks = money[sheet.columns("balance")[0]]
    return np.where(marks, np.abs(figures) * marks, figures)


def _presume(sheet: Sheet, rows: pd.DataFrame, amounts: np.ndarray) -> np.ndarray:
    label = rows.label.to_numpy()
    is_dated = rows.is_dated.to_numpy()
    has_amount = np.nan_to_num(amounts).any(axis=1)
    is_balance = np.isin(label, (Label.OPENING, Label.CLOSING))
    is_balance |= (label == Label.BALANCE) & ~(is_dated & has_amount)
    is_balance |= _balances_at_the_ends(sheet, rows, amounts, is_balance)
    is_unsettled = sheet.words("status", "settlement").eq("unsettled") | rows.direction.eq("none")
    is_undated = ~is_dated & ((sheet.cells("date") != "") | rows.date.isna() | ~_repeats_days(is_dated))
    kinds = {
        Presumed.BALANCE: is_balance,
        Presumed.TOTAL: has_amount & _are_totals(sheet, rows, amounts, is_balance),
        Presumed.UNSETTLED: is_unsettled.to_numpy(),
        Presumed.EMPTY: ~has_amount,
        Presumed.UNDATED: is_undated.to_numpy(),
    }
    return np.select(list(kinds.values()), list(kinds), Presumed.PAYMENT)


def _balances_at_the_ends(
    sheet: Sheet, rows: pd.DataFrame, amounts: np.ndarray, known: np.ndarray
) -> np.ndarray:
    """A dated "Balance" is a payment, but in the first or the last row it may be the account's."""
    sizes = np.nansum(np.abs(amounts), axis=1)
    paid = np.flatnonzero(sizes)
    found = np.zeros(len(rows), bool)
    ends = np.unique(paid[[0, -1]]) if len(paid) > 1 else paid[:0]
    for at in ends[(rows.label.to_numpy()[ends] == Label.BALANCE) & ~known[ends]]:
        if "balance" in sheet and not np.isnan(rows.balance.iat[at]):
            found[at] = is_same(abs(rows.balance.iat[at]), sizes[at])
        else:
            has_partner = rows.label.iloc[ends].isin([Label.OPENING, Label.CLOSING, Label.BALANCE]).all()
            found[at] = _ask_if_summary(sheet, rows, at, "summary" if has_partner else None)
    return found


def _ask_if_summary(sheet: Sheet, rows: pd.DataFrame, at: int, usual: str | None = None) -> bool:
    question = f"Row {rows.index[at]} is described as “{rows.description.iat[at]}”. What is it?"
    choices = {"payment": "A payment like the others", "summary": "A balance or a total"}
    return sheet.ask("summary", question, choices, usual) == "summary"


def _repeats_days(is_dated: np.ndarray) -> np.ndarray:
    """Which rows may go by the date above: those between dated rows, and the last ones if many do."""
    is_inside = np.cumsum(is_dated[::-1])[::-1] > 0
    return is_inside | ((is_inside & ~is_dated).sum() > is_inside.sum() / 10)


def _are_totals(sheet: Sheet, rows: pd.DataFrame, amounts: np.ndarray, is_balance: np.ndarray) -> np.ndarray:
    """A row called a total is one if it has no date, and any row without a name or a date may add up."""
    is_dated = rows.is_dated.to_numpy()
    is_labelled = rows.label.to_numpy() == Label.TOTAL
    is_nameless = ~is_dated & rows.description.isna().to_numpy()
    are_totals = is_labelled & ~is_dated
    at = np.flatnonzero((is_labelled | is_nameless) & ~is_balance)
    if len(at):
        payments = np.where(is_balance[:, None], np.nan, amounts)
        sums = [
            adds_up(amounts[at, c], at, [payments[:, c], amounts[:, c]], least=2) & (amounts[at, c] != 0)
            for c in range(amounts.shape[1])
        ]
        has_both_sides = (np.nan_to_num(amounts[at]) != 0).sum(axis=1) > 1 + ("fee" in sheet)
        are_totals[at] |= np.any(sums, axis=0) | (has_both_sides & ("line_figures" not in sheet))
    sizes = np.nansum(np.abs(amounts), axis=1)
    is_unchecked = np.isnan(rows.balance.iat[-1]) and is_labelled[-1] and not are_totals[-1]
    if is_unchecked and len(rows) > 2 and sizes[-1] > sizes[:-1].max():  # a total that is wrong, perhaps
        are_totals[-1] = says_total(rows.description.iat[-1]) and _ask_if_summary(sheet, rows, -1)
    return are_totals


def _stated_outside(sheet: Sheet, notes: np.ndarray, rows: pd.DataFrame, mark: str) -> tuple[float, float]:
    """The opening and closing balances above the table, in notes, or in rows that ignore its columns."""
    if rows.account.nunique() > 1:
        return np.nan, np.nan
    amounts = sheet.body[:, [column for column, role in sheet.roles.items() if role in (*AMOUNTS, "balance")]]
    astray = ((rows.presumed == Presumed.BALANCE) | ~rows.is_dated).to_numpy() & (amounts == "").all(axis=1)
    above = sheet.layout.block.cells[: max(sheet.layout.at, 0)]
    outside = (*above, *notes[:MOST_NOTES], *notes[-MOST_NOTES:], *sheet.body[astray][-MOST_NOTES:])
    stated = [each for cells in outside for each in stated_balances(cells, mark)]
    openings = [figure for label, figure in stated if label == Label.OPENING]
    closings = [figure for label, figure in stated if label == Label.CLOSING]
    return next(iter(openings), np.nan), next(reversed(closings), np.nan)
