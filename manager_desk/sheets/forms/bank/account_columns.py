"""Whether a column of accounts names the club's bank account, the other party's, or a line of the books."""

from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.forms.bank.column_sums import (
    share_explained,
)
from manager_desk.sheets.forms.bank.money import (
    AMOUNTS,
)
from manager_desk.sheets.forms.bank.roles import WORDS, columns_with, header_meaning, is_text
from manager_desk.sheets.forms.form import unnamed
from manager_desk.sheets.forms.lines import nature_of
from manager_desk.sheets.layout import SAMPLE_ROWS, Layout
from manager_desk.sheets.sheet import Roles

ACCOUNT_DIGITS = 6  # more than a nominal code has
MOST_ACCOUNTS = 8  # of the club's own, on one sheet


def is_account_number(cell: Cell) -> bool:
    return sum(map(str.isdecimal, text_of(cell))) >= ACCOUNT_DIGITS


def names_bank_account(name: str) -> bool:
    """Such as "Savings" and "Petty cash", but not "Bank charges"."""
    return bool(vocabulary.mention("till", name)) and nature_of(name).side not in ("income", "cost")


def names_debts(name: str) -> bool:
    """Such as "Accounts receivable", which holds invoices until they are paid."""
    return bool(vocabulary.mention("debts", name))


def root_of(cell: Cell) -> str | None:
    """The kind of a journal's account, from a name such as "Assets:Bank"."""
    root, colon, _ = text_of(cell).partition(":")
    return vocabulary.meaning("account_root", root) if colon else None


def find_journal_accounts(layout: Layout, roles: dict[int, str]) -> None:
    """A column that has both "Assets:Bank" and "Expenses:Rent" gives the lines, whatever its header."""
    for column in unnamed(layout, {}, lambda cell: root_of(cell) is not None)[:1]:
        if len({text_of(cell).partition(":")[0] for cell in layout.samples[column]}) > 1:
            for rival in columns_with(roles, "line", "account"):
                del roles[rival]
            roles[column] = "line"


def tell_account_from_line(layout: Layout, roles: dict[int, str]) -> None:
    """A column called "Account" names the club's bank account, the other party's, or a line of the books."""
    for column in columns_with(roles, "account"):
        names = set(map(text_of, layout.samples[column]))
        is_described = bool(columns_with(roles, *WORDS, "line"))
        is_numbered = layout.share(column, is_account_number) > 0.5
        if is_numbered and _is_other_partys(layout, roles, column):
            del roles[column]
            return
        if is_numbered or columns_with(roles, "line"):
            return
        if is_described and (len(names) == 1 or _are_bank_accounts(names)):
            return
        if is_described and columns_with(roles, "balance") and not _has_one_balance(layout, roles):
            return
        del roles[column]
        for named in (column, *(c for c in range(layout.width) if header_meaning(layout, c) == "account")):
            if named not in roles and layout.share(named, is_text) > 0.5:
                roles[named] = "line"
                return


def _is_other_partys(layout: Layout, roles: Roles, column: int) -> bool:
    """Whether the account numbers come and go with the payees, as the club's own would not."""
    (dates,) = columns_with(roles, "date")
    rows = layout.block.cells[layout.at + 1 :][:SAMPLE_ROWS]
    numbers = [row[column] for row in rows if row[dates] != ""]
    different = len(set(numbers) - {""})
    has_blanks = "" in (numbers if different > 1 else numbers[:1])  # a lone number may be given just once
    if columns_with(roles, "balance"):
        return (different > 1 or has_blanks) and _has_one_balance(layout, roles)
    return has_blanks or different > min(MOST_ACCOUNTS, max(2, len(numbers) / 2))


def _are_bank_accounts(names: set[str]) -> bool:
    sides = {nature_of(name).side for name in names if not names_debts(name)}
    return any(map(names_bank_account, names)) and sides.isdisjoint({"income", "cost"})


def _has_one_balance(layout: Layout, roles: Roles) -> bool:
    balance = columns_with(roles, "balance")[0]
    return share_explained(layout, balance, columns_with(roles, *AMOUNTS)) > 0.9
