"""Recognising a list of dated money, and what each of its columns holds."""

import re

from manager_desk.formats import Formats
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date, read_written
from manager_desk.sheets.cells.text import Cell, is_wording, text_of
from manager_desk.sheets.forms.bank.account_columns import (
    find_journal_accounts,
    root_of,
    tell_account_from_line,
)
from manager_desk.sheets.forms.bank.column_sums import (
    cross_casts,
    share_explained,
)
from manager_desk.sheets.forms.bank.figure_columns import find_figures
from manager_desk.sheets.forms.bank.money import (
    AMOUNTS,
    SIGNS,
    currency_in,
    read_size,
)
from manager_desk.sheets.forms.bank.period_tables import is_table_of_periods
from manager_desk.sheets.forms.bank.roles import (
    WORDS,
    are_takings,
    columns_with,
    first_with,
    header_meaning,
    is_text,
    side_of_column,
    spare_figures,
)
from manager_desk.sheets.forms.form import Role, find_by_values, unnamed, word_of
from manager_desk.sheets.forms.lines import nature_of
from manager_desk.sheets.layout import NO_HEADER, Layout
from manager_desk.sheets.sheet import Roles

RUNNING_BALANCE_WEIGHT = 2  # no other kind of table has one

ROLES = {
    "date": Role("Date", read_written),
    "balance": Role("Running balance", read_size, many=True),
    "money_in": Role("Money in", read_size, many=True),
    "money_out": Role("Money out", read_size, many=True),
    "value": Role("Amount", read_size),
    "fee": Role("Fee", read_size),
    "refunded": Role("Amount refunded", read_size),
    "direction": Role("In or out", word_of("direction")),
    "status": Role("Status", is_wording),
    "currency": Role("Currency", lambda cell: currency_in(cell, Formats()) is not None),
    "line": Role("Line", is_text),
    "group": Role("Group", is_text),
    "account": Role("Bank account"),
    "payee": Role("Payee", is_wording),
    "payer": Role("Payer", is_wording),
    "description": Role("Description", is_wording),
    "reference": Role("Reference", weight=0.3),
    "entity": Role("Whose books", is_wording),
    "line_figures": Role("One line's amounts", read_size, many=True, weight=0.01),
}


def is_complete(roles: set[str]) -> bool:
    return "date" in roles and not roles.isdisjoint({*AMOUNTS, "line_figures"})


def complete(layout: Layout, named: dict[int, str]) -> dict[int, str]:
    """The named columns, and those that their values or their arithmetic give away."""
    roles = {column: role for column, role in named.items() if layout.samples[column] or role in AMOUNTS}
    if "date" not in roles.values():
        days = [c for c in unnamed(layout, roles, _is_day) if header_meaning(layout, c) != "period"]
        roles |= dict.fromkeys(days[:1], "date")
    if "date" not in roles.values():
        return roles
    find_figures(layout, roles)
    _find_direction(layout, roles)
    find_journal_accounts(layout, roles)
    tell_account_from_line(layout, roles)
    _find_analysis(layout, roles)
    if is_table_of_periods(layout, roles):
        return {column: role for column, role in roles.items() if role != "date"}
    _find_description(layout, roles)
    return roles


def evidence(layout: Layout, roles: Roles) -> float:
    balance = first_with(roles, "balance")
    if balance is None or not is_complete(set(roles.values())):
        return 0
    return RUNNING_BALANCE_WEIGHT * (share_explained(layout, balance, columns_with(roles, *AMOUNTS)) > 0.5)


def _is_day(cell: Cell) -> bool:
    return is_whole_date(cell) or bool(re.fullmatch(r"20\d\d[01]\d[0-3]\d|\d\d?/\d\d?", text_of(cell)))


def _find_direction(layout: Layout, roles: dict[int, str]) -> None:
    if columns_with(roles, "value"):
        find_by_values(layout, roles, "direction", lambda cell: word_of("direction")(cell) in SIGNS)
    for column in columns_with(roles, "direction"):
        if _is_kind_of_card(layout, roles, column):
            del roles[column]
    find_by_values(layout, roles, "status", word_of("settlement"))


def _is_kind_of_card(layout: Layout, roles: Roles, column: int) -> bool:
    """In a list of sales, "Debit" and "Credit" are what the customers paid with."""
    if header_meaning(layout, column) == "direction" or columns_with(roles, "balance"):
        return False
    words = {vocabulary.meaning("direction", text_of(cell)) for cell in layout.samples[column]}
    is_of_cards = any(vocabulary.mention("card_header", header) for header in layout.headers)
    return words <= {"credit", "debit", None} and (
        are_takings(layout, roles)
        or bool(vocabulary.mention("card_header", layout.headers[column]))
        or (is_of_cards and bool(columns_with(roles, "fee")))
    )


def _find_analysis(layout: Layout, roles: dict[int, str]) -> None:
    """The columns in which a cash book sorts its amounts into lines."""
    if layout.at == NO_HEADER or not (columns_with(roles, *WORDS) or unnamed(layout, roles, is_text)):
        return
    columns = [
        column
        for column in spare_figures(layout, roles)
        if is_wording(layout.own[column])
        and not _is_amount_again(layout, column)
        and nature_of(text_of(layout.own[column])).side != "other"
    ]
    amounts = columns_with(roles, *AMOUNTS)
    if amounts and len(columns) > 1 and cross_casts(layout, amounts, columns):
        roles |= dict.fromkeys(columns, "line_figures")
    elif len(amounts) < 2 and sum(side_of_column(layout, c) is not None for c in [*columns, *amounts]) > 1:
        if not amounts:
            roles |= dict.fromkeys(columns, "line_figures")
        elif roles[amounts[0]] != "value":  # such as "Expenses", beside "Gate" and "Bar"
            roles |= dict.fromkeys([*columns, *amounts], "line_figures")


def _is_amount_again(layout: Layout, column: int) -> bool:
    """Such as "Net" and "Converted amount", but not "Gate amount"."""
    name = text_of(layout.own[column])
    is_amount = vocabulary.mention("amount_word", name) == "value" and not side_of_column(layout, column)
    return is_amount or header_meaning(layout, column) == "value"


def _find_description(layout: Layout, roles: dict[int, str]) -> None:
    """If no header says which it is, take the column with the most different words."""

    def variety(column: int) -> int:
        words = (word for cell in layout.samples[column] for word in vocabulary.words_of(text_of(cell)))
        return sum(map(len, set(filter(str.isalpha, words))))

    has_own_lines = any(
        not layout.share(c, lambda cell: bool(root_of(cell))) for c in columns_with(roles, "line")
    )
    if not has_own_lines and not columns_with(roles, "payee", "payer", "description"):
        texts = unnamed(layout, roles, is_text)
        roles |= dict.fromkeys(sorted(texts, key=variety, reverse=True)[:1], "description")
