"""Which of a statement's columns hold its amounts, its fees and its running balance."""

import re
from itertools import combinations

import numpy as np

from manager_desk.formats import Formats
from manager_desk.sheets import vocabulary
from manager_desk.sheets.cells.text import Cell, text_of
from manager_desk.sheets.forms.bank.column_sums import (
    first_figures,
    has_only_total,
    is_balance_before,
    share_explained,
    take_turns,
)
from manager_desk.sheets.forms.bank.money import (
    AMOUNTS,
    currency_of_header,
    is_same,
    read_size,
)
from manager_desk.sheets.forms.bank.roles import (
    MOST_FIGURES,
    amount_named,
    columns_with,
    header_meaning,
    side_of_column,
    spare_figures,
)
from manager_desk.sheets.layout import NO_HEADER, Layout


def find_figures(layout: Layout, roles: dict[int, str]) -> None:
    """The amounts and the balance: by a word of their headers, and then by arithmetic, which outranks it."""
    spare = spare_figures(layout, roles)
    for column in spare:
        role = amount_named(layout.headers[column])
        rivals = {"value": AMOUNTS, "money_in": ("value", role), "money_out": ("value", role)}
        if role and set(roles.values()).isdisjoint(rivals.get(role, (role,))):
            roles[column] = role
    _find_cash_and_bank(layout, roles)
    if columns_with(roles, "money_in") and columns_with(roles, "money_out"):
        for column in columns_with(roles, "value"):
            del roles[column]
    elif columns_with(roles, "value"):
        for column in columns_with(roles, "money_in", "money_out"):
            del roles[column]
        _prefer_amount_with_tax(layout, roles)
        _prefer_converted_amount(layout, roles)
    _find_by_running_balance(layout, roles)
    _find_balance_of_each_till(layout, roles)
    if not columns_with(roles, *AMOUNTS):
        _find_by_looks(layout, roles)


def _find_cash_and_bank(layout: Layout, roles: dict[int, str]) -> None:
    """A cash book may have a column for the cash box and one for the bank, on each of its sides."""
    tills = [
        column
        for column in range(layout.width)
        if column not in roles and vocabulary.mention("till", layout.headers[column])
    ]
    for role in ("money_in", "money_out"):
        if all(vocabulary.mention("till", layout.headers[column]) for column in columns_with(roles, role)):
            on_this_side = [c for c in tills if vocabulary.mention("amount_word", layout.headers[c]) == role]
            roles |= dict.fromkeys(on_this_side, role)


def _find_balance_of_each_till(layout: Layout, roles: dict[int, str]) -> None:
    """Where the cash box and the bank have their own columns, the club's balance is the sum of theirs."""
    tills = [
        column
        for column in (*columns_with(roles, "balance"), *spare_figures(layout, roles))
        if vocabulary.mention("till", layout.headers[column])
        and vocabulary.mention("amount_word", layout.headers[column]) == "balance"
    ]
    if len(tills) == len(columns_with(roles, "money_in")) > 1 and set(columns_with(roles, "balance")) <= set(
        tills
    ):
        roles |= dict.fromkeys(tills, "balance")


def _prefer_amount_with_tax(layout: Layout, roles: dict[int, str]) -> None:
    """Of "Amount", "VAT" and "Total", it is the total that was paid."""
    (value,) = columns_with(roles, "value")
    spare = spare_figures(layout, roles)[:MOST_FIGURES]
    for tax in (column for column in spare if header_meaning(layout, column) == "tax"):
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
    (value,) = columns_with(roles, "value")
    written = first_figures(layout, value)
    is_given = np.nan_to_num(written) != 0
    for column in spare_figures(layout, roles)[:MOST_FIGURES]:
        other = first_figures(layout, column)[is_given]
        if header_meaning(layout, column) == "tax" or not (other * written[is_given] > 0).all():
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
    named = columns_with(roles, *AMOUNTS)
    fees = columns_with(roles, "fee")
    # In a tie the earlier wins. A pair comes before either of its columns, which may miss only the first row.
    choices = [(named, []), (named, fees)] if named else []
    if len(named) < 2:
        pairs = [
            list(pair) for pair in combinations(sorted([*named, *spare]), 2) if take_turns(layout, *pair)
        ]
        choices += [(amounts, fee) for amounts in (*pairs, *([c] for c in spare)) for fee in ([], fees)]
    if named and not fees and columns_with(roles, "balance"):
        choices += [(named, [column]) for column in spare]

    def share(balance: int, amounts: list[int], fee: list[int]) -> float:
        is_likely = layout.at == NO_HEADER or (balance in roles and amounts == named)
        return share_explained(layout, balance, [*amounts, *fee], least=1 if is_likely else 2)

    options = [
        (balance, amounts, fee)
        for amounts, fee in choices
        for balance in columns_with(roles, "balance") or spare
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
