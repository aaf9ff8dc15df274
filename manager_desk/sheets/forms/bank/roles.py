"""Looking up a statement's columns by their roles and their headers."""

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import is_whole_date
from manager_desk.sheets.cells.text import Cell, accepts, is_wording, text_of
from manager_desk.sheets.forms.bank.column_sums import (
    is_net_of,
)
from manager_desk.sheets.forms.bank.money import (
    AMOUNTS,
    read_size,
    without_currency,
)
from manager_desk.sheets.forms.form import unnamed
from manager_desk.sheets.forms.lines import nature_of, side_of_heading
from manager_desk.sheets.layout import Layout
from manager_desk.sheets.sheet import Roles

MOST_FIGURES = 10  # columns, among which a running balance is looked for
WORDS = ("payee", "description", "reference")  # the first of these that a row has names its line


def columns_with(roles: Roles, *wanted: str) -> list[int]:
    return sorted(column for column, role in roles.items() if role in wanted)


def first_with(roles: Roles, role: str) -> int | None:
    return next(iter(columns_with(roles, role)), None)


def header_meaning(layout: Layout, column: int) -> str | None:
    return vocabulary.meaning("bank_header", text_of(layout.own[column]))


def is_text(cell: Cell) -> bool:
    return is_wording(cell) and not accepts(read_size, cell) and not is_whole_date(cell)


def spare_figures(layout: Layout, roles: Roles) -> list[int]:
    """The columns of numbers that have no role."""
    return [
        column
        for column in unnamed(layout, roles, read_size)
        if not vocabulary.mention("not_money", layout.headers[column])
    ]


def are_takings(layout: Layout, roles: Roles) -> bool:
    """Whether it is a payment service's list of sales, which shows what is left after fees or refunds."""
    value = first_with(roles, "value")
    fee = first_with(roles, "fee")
    if value is None or fee is None:
        return False
    others = spare_figures(layout, roles)[:MOST_FIGURES]
    return "refunded" in roles.values() or any(is_net_of(layout, column, value, fee) for column in others)


def amount_named(header: str) -> str | None:
    """The role of a column of figures whose header is not known as it stands, such as "Gutschrift in CHF"."""
    bare = vocabulary.meaning("bank_header", without_currency(header))
    is_known = bare in (*AMOUNTS, "balance") and without_currency(header) != header
    return bare if is_known else vocabulary.mention("amount_word", header)


def side_of_column(layout: Layout, column: int) -> str | None:
    """The side of a cash book's column: by the heading above it, or else by its own name."""
    return side_of_heading(text_of(layout.over[column])) or nature_of(text_of(layout.own[column])).side
