"""Hand-made accounts with no totals, which run on into what the club holds."""

import pytest

ACCOUNTS = "Item,Oct 2025\nIncome\nGate,6200\nBar,2900\nExpenditure\nWages,5100\nTravel,1600\n"
LINES = ["Gate", "Bar", "Wages", "Travel"]


@pytest.mark.parametrize(
    "foot",
    [
        "Represented by\nCurrent account,4000\nSavings account,1300",
        "Bank balances\nCurrent account,4000\nSavings account,1300",
        "Closing funds,5300",
    ],
)
def test_what_is_held_is_no_cost(read, foot):
    assert read(ACCOUNTS + foot).lines("indicator") == LINES


def test_a_last_line_that_takes_all_the_surplus_draws_a_question(read):
    text = ACCOUNTS + "Left over,2400"
    assert "summary" in read(text).asks
    assert read(text, summary="summary").lines("indicator") == LINES
    assert read(text, summary="payment").lines("indicator") == [*LINES, "Left over"]


def test_a_list_of_what_is_owned_and_owed_draws_a_question(read):
    sheet = read("Item,Oct 2025\nClubhouse,50000\nBank,7410\nOwed to brewery,2900")
    assert "accounts" in sheet.asks
