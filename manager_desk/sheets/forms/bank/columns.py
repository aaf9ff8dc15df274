"""Recognising a list of dated money, and what each of its columns holds."""

import re
from itertools import combinations

import numpy as np

from manager_desk.formats import Formats
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.dates import ORDERS, Written, is_whole_date, read_written
from manager_desk.sheets.cells.periods import read_period
from manager_desk.sheets.cells.text import Cell, is_wording, text_of
from manager_desk.sheets.forms.bank.column_sums import (
    cross_casts,
    first_figures,
    has_only_total,
    is_balance_before,
    is_net_of,
    share_explained,
    take_turns,
)
from manager_desk.sheets.forms.bank.money import (
    AMOUNTS,
    SIGNS,
    currency_in,
    currency_of_header,
    is_same,
    read_size,
    without_currency,
)
from manager_desk.sheets.forms.form import Role, find_by_values, unnamed, word_of
from manager_desk.sheets.forms.lines import nature_of, side_of_heading
from manager_desk.sheets.layout import NO_HEADER, SAMPLE_ROWS, Layout, accepts
from manager_desk.sheets.sheet import Roles

ACCOUNT_DIGITS = 6  # more than a nominal code has
MOST_ACCOUNTS = 8  # of the club's own, on one sheet
MOST_FIGURES = 10  # columns, among which a running balance is looked for
RUNNING_BALANCE_WEIGHT = 2  # no other kind of table has one
WORDS = ("payee", "description", "reference")  # the first of these that a row has names its line


def _is_text(cell: Cell) -> bool:
    return is_wording(cell) and not accepts(read_size, cell) and not is_whole_date(cell)


def is_account_number(cell: Cell) -> bool:
    return sum(map(str.isdecimal, text_of(cell))) >= ACCOUNT_DIGITS


def names_bank_account(name: str) -> bool:
    """Such as "Savings" and "Petty cash", but not "Bank charges"."""
    return bool(vocabulary.mention("till", name)) and nature_of(name).side not in ("income", "cost")


def root_of(cell: Cell) -> str | None:
    """The kind of a journal's account, from a name such as "Assets:Bank"."""
    root, colon, _ = text_of(cell).partition(":")
    return vocabulary.meaning("account_root", root) if colon else None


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
    "line": Role("Line", _is_text),
    "group": Role("Group", _is_text),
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
        days = [c for c in unnamed(layout, roles, _is_day) if _header(layout, c) != "period"]
        roles |= dict.fromkeys(days[:1], "date")
    if "date" not in roles.values():
        return roles
    _find_figures(layout, roles)
    _find_direction(layout, roles)
    _find_journal_accounts(layout, roles)
    _tell_account_from_line(layout, roles)
    _find_analysis(layout, roles)
    if is_table_of_periods(layout, roles):
        return {column: role for column, role in roles.items() if role != "date"}
    _find_description(layout, roles)
    return roles


def evidence(layout: Layout, roles: Roles) -> float:
    balance = _first(roles, "balance")
    if balance is None or not is_complete(set(roles.values())):
        return 0
    return RUNNING_BALANCE_WEIGHT * (share_explained(layout, balance, _having(roles, *AMOUNTS)) > 0.5)


def spare_figures(layout: Layout, roles: Roles) -> list[int]:
    """The columns of numbers that have no role."""
    return [
        column
        for column in unnamed(layout, roles, read_size)
        if not vocabulary.mention("not_money", layout.headers[column])
    ]


def are_takings(layout: Layout, roles: Roles) -> bool:
    """Whether it is a payment service's list of sales, which shows what is left after fees or refunds."""
    value = _first(roles, "value")
    fee = _first(roles, "fee")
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


def _having(roles: Roles, *wanted: str) -> list[int]:
    return sorted(column for column, role in roles.items() if role in wanted)


def _first(roles: Roles, role: str) -> int | None:
    return next(iter(_having(roles, role)), None)


def _header(layout: Layout, column: int) -> str | None:
    return vocabulary.meaning("bank_header", text_of(layout.own[column]))


def _is_day(cell: Cell) -> bool:
    return is_whole_date(cell) or bool(re.fullmatch(r"20\d\d[01]\d[0-3]\d|\d\d?/\d\d?", text_of(cell)))


def _find_figures(layout: Layout, roles: dict[int, str]) -> None:
    """The amounts and the balance: by a word of their headers, and then by arithmetic, which outranks it."""
    spare = spare_figures(layout, roles)
    for column in spare:
        role = amount_named(layout.headers[column])
        rivals = {"value": AMOUNTS, "money_in": ("value", role), "money_out": ("value", role)}
        if role and set(roles.values()).isdisjoint(rivals.get(role, (role,))):
            roles[column] = role
    _find_cash_and_bank(layout, roles)
    if _having(roles, "money_in") and _having(roles, "money_out"):
        for column in _having(roles, "value"):
            del roles[column]
    elif _having(roles, "value"):
        for column in _having(roles, "money_in", "money_out"):
            del roles[column]
        _prefer_amount_with_tax(layout, roles)
        _prefer_converted_amount(layout, roles)
    _find_by_running_balance(layout, roles)
    _find_balance_of_each_till(layout, roles)
    if not _having(roles, *AMOUNTS):
        _find_by_looks(layout, roles)


def _find_cash_and_bank(layout: Layout, roles: dict[int, str]) -> None:
    """A cash book may have a column for the cash box and one for the bank, on each of its sides."""
    tills = [
        column
        for column in range(layout.width)
        if column not in roles and vocabulary.mention("till", layout.headers[column])
    ]
    for role in ("money_in", "money_out"):
        if all(vocabulary.mention("till", layout.headers[column]) for column in _having(roles, role)):
            on_this_side = [c for c in tills if vocabulary.mention("amount_word", layout.headers[c]) == role]
            roles |= dict.fromkeys(on_this_side, role)


def _find_balance_of_each_till(layout: Layout, roles: dict[int, str]) -> None:
    """Where the cash box and the bank have their own columns, the club's balance is the sum of theirs."""
    tills = [
        column
        for column in (*_having(roles, "balance"), *spare_figures(layout, roles))
        if vocabulary.mention("till", layout.headers[column])
        and vocabulary.mention("amount_word", layout.headers[column]) == "balance"
    ]
    if len(tills) == len(_having(roles, "money_in")) > 1 and set(_having(roles, "balance")) <= set(tills):
        roles |= dict.fromkeys(tills, "balance")


def _prefer_amount_with_tax(layout: Layout, roles: dict[int, str]) -> None:
    """Of "Amount", "VAT" and "Total", it is the total that was paid."""
    (value,) = _having(roles, "value")
    spare = spare_figures(layout, roles)[:MOST_FIGURES]
    for tax in (column for column in spare if _header(layout, column) == "tax"):
        if not np.nan_to_num(first_figures(layout, tax)).any():
            continue
        with_tax = first_figures(layout, value) + np.nan_to_num(first_figures(layout, tax))
        for column in spare:
            if column != tax and is_same(first_figures(layout, column), with_tax).mean() > 0.5:
                roles[column] = roles.pop(value)
                return


def _prefer_converted_amount(layout: Layout, roles: dict[int, str]) -> None:
    """Each amount may be given as charged and as converted.

    The converted column is the one that the sheet adds up, or names a currency and differs only in some rows.
    """
    (value,) = _having(roles, "value")
    written = first_figures(layout, value)
    is_given = np.nan_to_num(written) != 0
    for column in spare_figures(layout, roles)[:MOST_FIGURES]:
        other = first_figures(layout, column)[is_given]
        if _header(layout, column) == "tax" or not (other * written[is_given] > 0).all():
            continue
        header = layout.headers[column]
        is_alike = is_same(other, written[is_given])
        currency = currency_of_header(header, Formats())
        is_money = currency or is_alike.any() or vocabulary.mention("amount_word", header) == "value"
        is_own = currency and not currency_of_header(layout.headers[value], Formats())
        is_converted = is_own and is_alike.any() and not is_alike.all() and "fee" not in roles.values()
        if is_converted or (is_money and has_only_total(layout, column, value)):
            roles[column] = roles.pop(value)
            return


def _find_by_running_balance(layout: Layout, roles: dict[int, str]) -> None:
    """Take as the balance a column that changes, from row to row, by the amounts in one or two others."""
    spare = spare_figures(layout, roles)
    if len(spare) > MOST_FIGURES:
        return
    named = _having(roles, *AMOUNTS)
    fees = _having(roles, "fee")
    # In a tie the earlier wins. A pair comes before either of its columns, which may miss only the first row.
    choices = [(named, []), (named, fees)] if named else []
    if len(named) < 2:
        pairs = [
            list(pair) for pair in combinations(sorted([*named, *spare]), 2) if take_turns(layout, *pair)
        ]
        choices += [(amounts, fee) for amounts in (*pairs, *([c] for c in spare)) for fee in ([], fees)]
    if named and not fees and _having(roles, "balance"):
        choices += [(named, [column]) for column in spare]

    def share(balance: int, amounts: list[int], fee: list[int]) -> float:
        is_likely = layout.at == NO_HEADER or (balance in roles and amounts == named)
        return share_explained(layout, balance, [*amounts, *fee], least=1 if is_likely else 2)

    options = [
        (balance, amounts, fee)
        for amounts, fee in choices
        for balance in _having(roles, "balance") or spare
        if balance not in amounts
    ]
    best = max(options, key=lambda option: share(*option), default=None)
    if best is None or share(*best) <= 0.5:
        return
    balance, amounts, fee = best
    if balance not in roles and len(amounts) == 1:  # some banks give the balance before and after
        balance = next((c for c in spare if is_balance_before(layout, balance, c, amounts[0])), balance)
    roles |= {balance: "balance"} | dict.fromkeys(fee, "fee")
    if amounts != named:
        for column in named:
            del roles[column]
        roles |= _as_amounts(layout, amounts)


def _as_amounts(layout: Layout, columns: list[int]) -> dict[int, str]:
    """Of two columns, money out is the one with minus signs, or else the first. That is checked later."""
    columns = sorted(columns, key=lambda column: np.nansum(first_figures(layout, column)) >= 0)
    return dict(zip(columns, ("money_out", "money_in") if len(columns) == 2 else ("value",), strict=True))


def _find_by_looks(layout: Layout, roles: dict[int, str]) -> None:
    """Without a name or a balance, amounts are told by their pence, their signs, or by taking turns."""

    def has_pence(cell: Cell) -> bool:
        return bool(re.search(r"\d[.,]\d\d\D*$", text_of(cell)))

    spare = spare_figures(layout, roles)
    priced = [column for column in spare if layout.share(column, has_pence) > 0]
    signed = [column for column in spare if layout.share(column, lambda cell: read_size(cell) < 0) > 0]
    is_headless = layout.at == NO_HEADER
    are_lines = any(side_of_column(layout, column) for column in priced)
    if len(priced) > 1 and (is_headless or len(spare) == 2) and take_turns(layout, *priced[:2]):
        roles |= {} if are_lines else _as_amounts(layout, priced[:2])
    elif is_headless and (signed or priced):
        roles |= _as_amounts(layout, (priced or signed)[:1])
    elif len(signed) == 1 and signed == priced:
        roles |= _as_amounts(layout, signed)


def _find_direction(layout: Layout, roles: dict[int, str]) -> None:
    if _having(roles, "value"):
        find_by_values(layout, roles, "direction", lambda cell: word_of("direction")(cell) in SIGNS)
    for column in _having(roles, "direction"):
        if _is_kind_of_card(layout, roles, column):
            del roles[column]
    find_by_values(layout, roles, "status", word_of("settlement"))


def _is_kind_of_card(layout: Layout, roles: Roles, column: int) -> bool:
    """In a list of sales, "Debit" and "Credit" are what the customers paid with."""
    if _header(layout, column) == "direction" or _having(roles, "balance"):
        return False
    words = {vocabulary.meaning("direction", text_of(cell)) for cell in layout.samples[column]}
    is_of_cards = any(vocabulary.mention("card_header", header) for header in layout.headers)
    return words <= {"credit", "debit", None} and (
        are_takings(layout, roles)
        or bool(vocabulary.mention("card_header", layout.headers[column]))
        or (is_of_cards and bool(_having(roles, "fee")))
    )


def _find_journal_accounts(layout: Layout, roles: dict[int, str]) -> None:
    """A column that has both "Assets:Bank" and "Expenses:Rent" gives the lines, whatever its header."""
    for column in unnamed(layout, {}, lambda cell: root_of(cell) is not None)[:1]:
        if len({text_of(cell).partition(":")[0] for cell in layout.samples[column]}) > 1:
            for rival in _having(roles, "line", "account"):
                del roles[rival]
            roles[column] = "line"


def _tell_account_from_line(layout: Layout, roles: dict[int, str]) -> None:
    """A column called "Account" names the club's bank account, the other party's, or a line of the books."""
    for column in _having(roles, "account"):
        names = set(map(text_of, layout.samples[column]))
        is_described = bool(_having(roles, *WORDS, "line"))
        is_numbered = layout.share(column, is_account_number) > 0.5
        if is_numbered and _is_other_partys(layout, roles, column):
            del roles[column]
            return
        if is_numbered or _having(roles, "line"):
            return
        if is_described and (len(names) == 1 or _are_bank_accounts(names)):
            return
        if is_described and _having(roles, "balance") and not _has_one_balance(layout, roles):
            return
        del roles[column]
        for named in (column, *(c for c in range(layout.width) if _header(layout, c) == "account")):
            if named not in roles and layout.share(named, _is_text) > 0.5:
                roles[named] = "line"
                return


def _is_other_partys(layout: Layout, roles: Roles, column: int) -> bool:
    """Whether the account numbers come and go with the payees, as the club's own would not."""
    (dates,) = _having(roles, "date")
    rows = layout.block.cells[layout.at + 1 :][:SAMPLE_ROWS]
    numbers = [row[column] for row in rows if row[dates] != ""]
    different = len(set(numbers) - {""})
    has_blanks = "" in (numbers if different > 1 else numbers[:1])  # a lone number may be given just once
    if _having(roles, "balance"):
        return (different > 1 or has_blanks) and _has_one_balance(layout, roles)
    return has_blanks or different > min(MOST_ACCOUNTS, max(2, len(numbers) / 2))


def _are_bank_accounts(names: set[str]) -> bool:
    sides = {nature_of(name).side for name in names}
    return any(map(names_bank_account, names)) and sides.isdisjoint({"income", "cost"})


def _has_one_balance(layout: Layout, roles: Roles) -> bool:
    balance = _having(roles, "balance")[0]
    return share_explained(layout, balance, _having(roles, *AMOUNTS)) > 0.9


def _find_analysis(layout: Layout, roles: dict[int, str]) -> None:
    """The columns in which a cash book sorts its amounts into lines."""
    if layout.at == NO_HEADER or not _having(roles, *WORDS):
        return
    columns = [
        column
        for column in spare_figures(layout, roles)
        if is_wording(layout.own[column])
        and not _is_amount_again(layout, column)
        and nature_of(text_of(layout.own[column])).side != "other"
    ]
    amounts = _having(roles, *AMOUNTS)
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
    return is_amount or _header(layout, column) == "value"


def is_table_of_periods(layout: Layout, roles: Roles) -> bool:
    """Whether each date stands for a month, a quarter or a year."""
    (column,) = _having(roles, "date")
    cells = [cell for cell in layout.samples[column] if accepts(read_written, cell)]
    days = [read_written(cell) for cell in cells]
    has_budget = any(vocabulary.meaning("measure", text_of(header)) == "budget" for header in layout.own)
    if has_budget and (all(accepts(read_period, cell) for cell in cells) or _are_one_a_month(days)):
        return True
    is_like_statement = len(_having(roles, *AMOUNTS, "direction", "fee")) > 1 or len(set(days)) == 1
    is_described = bool(_having(roles, *WORDS) or (is_like_statement and unnamed(layout, roles, _is_text)))
    if not days or _having(roles, "balance", "account", "status"):
        return False
    if all(accepts(read_period, cell) for cell in cells):  # "Jul 25" is a month or a day
        return not is_described or len({day.day for day in days}) < len({day.month for day in days}) / 2
    for order in ORDERS[:1] if "." in text_of(cells[0]) else ORDERS:  # dots never put the month first
        numbers = [day.day_and_month(order) for day in days]
        are_bounds = all(day == 1 for day, _ in numbers) or all(_ends_month(*each) for each in numbers)
        if are_bounds and max(month for _, month in numbers) <= 12:
            is_quarterly = len(set(days)) > 1 and len({month % 3 for _, month in numbers}) == 1
            return is_quarterly or not is_described
    return False


def _are_one_a_month(days: list[Written]) -> bool:
    readings = ({day.day_and_month(order) for day in days} for order in ORDERS)
    months = ([month for day, month in each if not _ends_month(day, month)] for each in readings)
    return any(len(set(each)) == len(each) and max(each, default=0) <= 12 for each in months)


def _ends_month(day: int, month: int) -> bool:
    return day >= (28 if month == 2 else 30 if month in (4, 6, 9, 11) else 31)


def _find_description(layout: Layout, roles: dict[int, str]) -> None:
    """If no header says which it is, take the column with the most different words."""

    def variety(column: int) -> int:
        words = (word for cell in layout.samples[column] for word in vocabulary.words_of(text_of(cell)))
        return sum(map(len, set(filter(str.isalpha, words))))

    has_own_lines = any(not layout.share(c, lambda cell: bool(root_of(cell))) for c in _having(roles, "line"))
    if not has_own_lines and not _having(roles, "payee", "payer", "description"):
        texts = unnamed(layout, roles, _is_text)
        roles |= dict.fromkeys(sorted(texts, key=variety, reverse=True)[:1], "description")
