"""The rows of a statement as written."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from manager_desk.engine.columns import Column, Kind, Table, map_distinct
from manager_desk.formats import Formats
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import is_wording, text_of
from manager_desk.sheets.forms.bank.currencies import choose_currency
from manager_desk.sheets.forms.bank.days import read_statement_days
from manager_desk.sheets.forms.bank.descriptions import name_lines, read_texts
from manager_desk.sheets.forms.bank.labels import (
    RowLabel,
    dated_closing_balance,
    label_of,
    stated_balances,
    titled_account,
)
from manager_desk.sheets.forms.bank.money import (
    AMOUNTS,
    MoneyColumn,
    balances_in,
    is_same,
    read_money,
    sizes_in,
)
from manager_desk.sheets.forms.bank.presuming import Presumed, presume, without_namesakes
from manager_desk.sheets.forms.bank.roles import WORDS
from manager_desk.sheets.forms.bank.sections import take_sections
from manager_desk.sheets.forms.bank.summaries import with_unnamed_summaries
from manager_desk.sheets.forms.lines import choose_entity, money_scale, side_of_heading
from manager_desk.sheets.sheet import Sheet

MOST_NOTES = 50  # at either end of the sheet, that are searched for a balance


ENTRIES = Table(
    "entries",
    (
        Column("date", Kind.DATE, help="Its own, or else that of the row above"),
        Column("is_dated", Kind.FLAG, help="Whether it has a date of its own"),
        Column("account"),
        Column("description"),
        Column("category", help="The line, if the sheet gives it"),
        Column("line"),
        Column("stem", help="The payee or description without its numbers"),
        Column("direction", help="A meaning in the vocabulary's group of directions"),
        Column("balance", Kind.MONEY, help="As written"),
        Column("label", Kind.INTEGER, help="A RowLabel"),
        Column("presumed", Kind.INTEGER, help="A Presumed"),
    ),
)


@dataclass(frozen=True, eq=False)
class Entries:
    rows: pd.DataFrame  # with the columns of ENTRIES, in the sheet's order
    money: dict[int, MoneyColumn]  # by column of the sheet
    opening: float  # as stated outside the table, or NaN
    closing: float
    formats: Formats  # in the statement's currency
    scale: float  # 1000 if the figures are in thousands, and 0.01 if in pence

    def are(self, presumed: Presumed) -> np.ndarray:
        return self.rows.presumed.to_numpy() == presumed

    def shown(self, figure: float) -> str:
        """One of the sheet's figures, as money."""
        return self.formats.money(figure * self.scale, exact=True)


def read_entries(sheet: Sheet) -> Entries:
    notes = sheet.layout.block.cells[sheet.layout.block.filled == 1]
    sections = take_sections(sheet)
    choose_entity(sheet)
    if sheet.rows.empty:
        return Entries(pd.DataFrame(), {}, np.nan, np.nan, sheet.context.formats, 1)
    roles = (*AMOUNTS, "fee", "refunded", "line_figures", "balance")
    columns = [column for role in roles for column in sheet.columns(role)]
    money, mark = read_money(sheet, columns)
    currency, is_kept = choose_currency(sheet, money)
    money = {
        column: MoneyColumn(each.figures[is_kept], each.marks[is_kept]) for column, each in money.items()
    }
    sections = sections.loc[sheet.rows]
    rows = _describe(sheet, sections.line)
    rows["balance"] = balances_in(sheet, money)
    days = read_statement_days(sheet, _way_of_balances(rows.balance.to_numpy(), sizes_in(sheet, money)))
    rows["is_dated"] = pd.notna(days)
    rows["date"] = pd.Series(days, sheet.rows).ffill()
    rows["account"] = _accounts(sheet, rows.label, sections.account)
    rows["direction"] = _directions(sheet, sections.side)
    amounts = np.column_stack([money[c].figures for c in money if sheet.roles[c] != "balance"])
    rows["label"] = without_namesakes(sheet, rows, amounts)
    rows["label"] = with_unnamed_summaries(sheet, rows, amounts)
    rows["presumed"] = presume(sheet, rows, amounts, sections.is_unsettled.to_numpy())
    if "balance" not in sheet:
        money = _with_balances_added(rows, money)
    opening, closing = _stated_outside(sheet, notes, rows, mark)
    formats = replace(sheet.context.formats, currency=currency)
    return Entries(rows, money, opening, closing, formats, _scale(sheet, amounts))


def _with_balances_added(rows: pd.DataFrame, money: dict[int, MoneyColumn]) -> dict[int, MoneyColumn]:
    """ "Cash at bank" and then "Cash in hand" are parts of one balance, which the second row is given."""
    figures = {column: each.figures.copy() for column, each in money.items()}
    balances = np.flatnonzero(rows.presumed == Presumed.BALANCE)
    for at in balances[1:][np.diff(balances) == 1]:
        pair = rows.iloc[[at - 1, at]]
        names = set(pair.description.fillna(pair.line))
        are_tills = len(names) == 2 and all(vocabulary.mention("till", name) for name in names)
        is_repeated = any(is_same(each[at - 1], each[at]) and each[at] for each in figures.values())
        if are_tills and not is_repeated and pair.label.nunique() == 1 and pair.account.nunique() <= 1:
            for each in figures.values():
                each[at] = pd.Series(each[at - 1 : at + 1]).sum(min_count=1)
                each[at - 1] = np.nan
    return {column: each._replace(figures=figures[column]) for column, each in money.items()}


def _scale(sheet: Sheet, amounts: np.ndarray) -> float:
    header = " ".join(sheet.header(role) for role in AMOUNTS).strip()
    if not vocabulary.mention("minor_unit", header) or np.nan_to_num(amounts % 1).any():
        return money_scale(sheet)
    choices = {"1": "As written", "0.01": "In hundredths"}
    return float(sheet.ask("scale", f"The sheet says “{header[:60]}”. Are its figures…", choices, "0.01"))


def _describe(sheet: Sheet, headed_lines: pd.Series) -> pd.DataFrame:
    """Each row's `description`, `category`, `line`, `stem` and `label`, which may stand in any column."""
    category = sheet.text("line").fillna(headed_lines) if "line" in sheet else headed_lines
    rows = name_lines(sheet, [read_texts(sheet, role) for role in WORDS if role in sheet], category)
    labels = map_distinct(rows.stem, label_of, RowLabel.NONE).astype(int)
    unnamed = np.flatnonzero(rows.description.isna() & (labels == RowLabel.NONE))
    for column in range(sheet.layout.width):
        cells = pd.Series(sheet.body[unnamed, column], dtype=object)
        found = map_distinct(cells, lambda cell: is_wording(cell) and label_of(cell), RowLabel.NONE)
        labels[unnamed] = np.where(labels[unnamed], labels[unnamed], found.astype(int))
    labels = np.where(labels, labels, _kinds_of_balance(sheet))
    is_lines_own = headed_lines.notna() & np.isin(labels, (RowLabel.OPENING, RowLabel.CLOSING))
    return rows.assign(category=category, label=np.where(is_lines_own, RowLabel.TOTAL, labels))


def _kinds_of_balance(sheet: Sheet) -> np.ndarray:
    """Near either end, "Opening balance" may stand in a column of types, beside some other description."""
    places = np.arange(len(sheet.rows))
    ends = np.union1d(places[:MOST_NOTES], places[-MOST_NOTES:])
    labels = np.zeros(len(places), int)
    for cells in sheet.body[ends].T:
        kinds = [vocabulary.meaning("balance_row", text_of(cell)) for cell in cells]
        found = [
            RowLabel[kind.upper()] if kind in ("opening", "closing") else RowLabel.NONE for kind in kinds
        ]
        if 2 * np.count_nonzero(found) <= len(found):
            labels[ends] = np.maximum(labels[ends], found)
    return labels


def _way_of_balances(balances: np.ndarray, sizes: np.ndarray) -> int:
    """1 if each balance follows from the one above, -1 if from the one below, and 0 if that is unclear."""
    steps = np.abs(np.diff(balances))
    return int(np.sign(int(is_same(steps, sizes[1:]).sum()) - int(is_same(steps, sizes[:-1]).sum())))


def _accounts(sheet: Sheet, labels: pd.Series, headed: pd.Series) -> pd.Series:
    """A row without an account belongs to the one above, unless it opens the one below."""
    if "account" not in sheet:
        return headed.where(headed.notna(), titled_account(sheet.layout))
    named = read_texts(sheet, "account")
    named = pd.Series(map_distinct(named, _without_number_format, None), sheet.rows, dtype=object)
    return named.ffill().mask(labels == RowLabel.OPENING, named.bfill()).ffill().bfill()


def _without_number_format(account: str) -> str:
    """A spreadsheet may have written the account 12345678 as "12,345,678" or "12345678.0"."""
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[,. ]\d{3})+)(?:[.,]0{1,2})?", account)
    return re.sub(r"\D", "", number[1]) if number else account


def _directions(sheet: Sheet, headed: pd.Series) -> pd.Series:
    """From headings such as "Receipts" and "Payments", or else from a column."""
    if headed.notna().all():
        return headed
    if "direction" not in sheet:
        grouped = map_distinct(sheet.cells("group"), lambda group: side_of_heading(text_of(group)), None)
        return headed.where(pd.isna(grouped), grouped)
    directions = sheet.words("direction", "direction")
    # A "Payment" is money out beside receipts. On a card statement or a till's, it is money in.
    return directions.replace({"payment": "out" if directions.isin(["in", "income"]).any() else None})


def _stated_outside(sheet: Sheet, notes: np.ndarray, rows: pd.DataFrame, mark: str) -> tuple[float, float]:
    """The opening and closing balances above the table, in notes, or in rows that ignore its columns."""
    if rows.account.nunique() > 1:
        return np.nan, np.nan
    amounts = sheet.body[:, [column for column, role in sheet.roles.items() if role in (*AMOUNTS, "balance")]]
    astray = ((rows.presumed == Presumed.BALANCE) | ~rows.is_dated).to_numpy() & (amounts == "").all(axis=1)
    above = sheet.layout.block.cells[: max(sheet.layout.at, 0)]
    outside = (*above, *notes[:MOST_NOTES], *notes[-MOST_NOTES:], *sheet.body[astray][-MOST_NOTES:])
    stated = [each for cells in outside for each in stated_balances(cells, mark)]
    openings = [figure for label, figure in stated if label == RowLabel.OPENING]
    closings = [figure for label, figure in stated if label == RowLabel.CLOSING]
    if not closings and "balance" not in sheet and rows.is_dated.any():
        closings = [dated_closing_balance(above, mark, rows.date.max().date())]
    return next(iter(openings), np.nan), next(reversed(closings), np.nan)
