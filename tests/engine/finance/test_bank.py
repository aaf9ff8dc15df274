import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.finance.balances import balance_history
from manager_desk.engine.finance.books import tabulate
from manager_desk.engine.finance.transactions import match_transfers
from manager_desk.engine.tables import BALANCES, TRANSACTIONS
from tests.invented_books import ledger


def rows(*cells, columns=("date", "account", "value", "balance"), table=TRANSACTIONS):
    return table.conform(pd.DataFrame(list(cells), columns=list(columns)))


def stated(*cells):
    return rows(*cells, columns=("date", "account", "balance"), table=BALANCES)


def test_a_transfer_is_matched_once_by_day_and_amount():
    found = rows(
        ("2026-12-18", "11112222", -2000, "Rent"),
        ("2026-12-18", "11112222", -2000, "Rent"),
        ("2026-12-18", "33334444", 2000, "Credit"),
        ("2026-12-19", "11112222", -50, "TFR"),
        ("2026-12-21", "33334444", 50, "Credit"),
        ("2026-12-22", "11112222", -20, "Balls"),
        ("2026-12-23", "33334444", 20, "Subs"),
        ("2026-12-30", "11112222", -900, "To 40-11-22 33334444"),
        columns=("date", "account", "value", "description"),
    )
    assert match_transfers(found).tolist() == [True, False, True, True, True, False, False, True]


@pytest.mark.parametrize(
    ("sent", "received", "is_transfer"),
    [
        ("Cash banked", "COUNTER CREDIT", True),
        ("HOME TOWN NO 2", "HOME TOWN FC", True),
        ("Balls", "J SMITH HOME TOWN SUBS", False),
    ],
)
def test_money_that_takes_a_day_between_accounts_is_known_by_its_words(sent, received, is_transfer):
    cells = ("2026-12-18", "Tin", -200, sent), ("2026-12-19", "Current", 200, received)
    found = rows(*cells, columns=("date", "account", "value", "description"))
    assert match_transfers(found, "AFC Home Town").tolist() == [is_transfer] * 2


@pytest.mark.parametrize("order", [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1]])
def test_the_balance_is_every_accounts_last_in_any_order_of_rows(order):
    found = rows(
        ("2026-10-09", "Savings", 5, 505),
        ("2026-12-01", "Current", -10, 90),
        ("2026-12-30", "Current", 30, 120),
        ("2026-12-30", "Current", -45, 75),
    )
    assert balance_history(found.iloc[order], stated()).latest == (580, pd.Timestamp("2026-12-30"))


@pytest.mark.parametrize(("typed", "latest"), [(95, 120), (1090, 1120)])
def test_a_typed_total_gives_way_to_the_bank_unless_it_holds_other_accounts(typed, latest):
    found = rows(("2026-12-01", "Current", -10, 90), ("2026-12-30", "Current", 30, 120))
    assert balance_history(found, stated(("2026-12-15", None, typed))).latest.amount == latest


def test_a_cash_book_without_balances_moves_a_typed_one():
    found = rows(("2026-12-01", "Tin", -10, None), ("2026-12-30", "Tin", 30, None))
    assert balance_history(found, stated()).latest is None
    assert balance_history(found, stated(("2026-12-15", None, 500))).latest.amount == 530


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("held", [12, 5])
def test_an_annual_report_under_other_names_adds_only_the_months_that_are_not_held(held, sign):
    months = ledger({"Players": [80] * held, "Rent": [20] * held}, months=1, side="cost")
    year = ledger({"Wages": [sign * 960], "Rent": [sign * 240]}, "2026-01-01", months=12, side="cost")
    assert np.nansum(tabulate(pd.concat([months, year])).values, axis=0) == pytest.approx([100] * 12)


def test_a_lone_yearly_line_beside_monthly_ones_is_kept():
    months = ledger({"Players": [80] * 12}, months=1, side="cost")
    year = ledger({"Depreciation": [120]}, "2026-01-01", months=12, side="cost")
    assert tabulate(pd.concat([months, year])).values.sum() == 1080


@pytest.mark.parametrize(
    ("interest_on", "latest"), [("2026-12-31", (625, "2026-12-31")), ("2027-02-28", (620, "2026-12-29"))]
)
def test_the_latest_balance_holds_only_what_had_happened_by_its_day(interest_on, latest):
    found = rows(
        ("2026-12-01", "Current", -10, 90),
        ("2026-12-29", "Current", 30, 120),
        (interest_on, "Savings", 5, 505),
    )
    assert balance_history(found, stated()).latest == (latest[0], pd.Timestamp(latest[1]))
