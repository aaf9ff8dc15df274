import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.finance.books import tabulate
from manager_desk.engine.finance.lines import as_accounts, describe_lines, side_of
from tests.invented_books import ledger


def described(lines):
    books = tabulate(ledger(lines))
    return books, describe_lines(books.lines, books.values, pd.Series(dtype="str"))


def sums(lines):
    books = as_accounts(*described(lines))
    return [np.sum(books.values[side_of(books.lines, side)]) for side in ("income", "cost")]


@pytest.mark.parametrize(
    ("name", "side", "kind"),
    [
        ("Gate receipts", "income", "gate"),
        ("Season tickets", "income", "season tickets"),
        ("Expenses:Fundraising:Food", "cost", "ordinary"),
        ("Cost of sales", "cost", "ordinary"),
        ("Income tax", "cost", "ordinary"),
        ("team_wages", "cost", "wages"),
        ("Director's loan", "income", "cash only"),
        ("Loan repayments", "cost", "cash only"),
        ("Depreciation", "cost", "non-cash"),
        ("Revenue: member dues", "income", "ordinary"),
        ("Members", "other", "level"),
        ("Shirts sold", "other", "ordinary"),
        ("Kit sponsorship", "income", "sponsorship"),
        ("Equipment grant", "income", "ordinary"),
        ("Bar stock", "cost", "stock"),
        ("Coach hire", "cost", "ordinary"),
        ("Finance loan DD payments", "cost", "cash only"),
        ("Loan interest", "cost", "ordinary"),
        ("Payments received", "income", "ordinary"),
        ("Raffle tickets", "income", "ordinary"),
        ("Away match expenses", "cost", "ordinary"),
        ("Sponsoreneinnahmen", "income", "sponsorship"),
    ],
)
def test_a_line_is_guessed_from_its_name(name, side, kind):
    line = described({name: [5]})[1].iloc[0]
    assert (line.side, line.kind) == (side, kind)


@pytest.mark.parametrize(
    "name",
    [
        "TRANSFER TO SAVINGS",
        "Tfr from current a/c 1234",
        "To deposit account",
        "Internal transfer",
        "Umbuchung",
    ],
)
def test_money_moved_between_accounts_is_a_transfer_on_either_side(name):
    assert [described({name: [amount]})[1].kind.iloc[0] for amount in (5, -5)] == ["transfer"] * 2


@pytest.mark.parametrize(
    "name",
    [
        "Transfers",
        "Transfer fees",
        "Bank transfer from J Smith",
        "Interest from savings",
        "Transfer to reserve team",
    ],
)
def test_other_transfers_are_not(name):
    assert described({name: [5]})[1].kind.iloc[0] != "transfer"


def test_a_name_that_could_be_either_side_is_left_for_the_manager():
    assert described({"Pitch hire": [5]})[1].side.isna().all()


def test_totals_counts_and_unknown_lines_stay_out_of_sums():
    lines = {"Bar": [60], "Gate": [40], "Total income": [100], "Rent": [30], "Members": [900], "Widgets": [7]}
    assert sums(lines) == [100, 30]


def test_two_bare_totals_are_the_books():
    assert sums({"Income": [100], "Expenses": [80]}) == [100, 80]


def test_costs_shown_as_negatives_are_turned_and_a_refund_keeps_its_effect():
    assert sums({"Bar": [100, 100], "Rent": [-30, -30], "Repairs": [-20, 5]}) == [200, 75]


def test_what_a_total_has_beyond_its_lines_is_counted_once():
    assert sums({"Revenue": [150], "Bar": [60], "Gate": [40]}) == [150, 0]


def test_a_total_below_its_lines_wins_only_if_the_result_confirms_it():
    lines = {"Revenue": [100], "Bar": [100], "Expenses": [50], "Rent": [50], "Cost of sales": [20]}
    assert sums(lines) == [100, 70]
    assert sums(lines | {"Operating profit": [50]}) == [100, 50]


def test_what_an_outlet_buys_in_is_its_stock():
    lines = described({"Tea hut": [5], "Tea hut supplies": [2], "Office supplies": [1]})[1]
    assert lines.kind.tolist() == ["ordinary", "match sales", "stock"]
