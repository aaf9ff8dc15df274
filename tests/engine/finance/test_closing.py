import pandas as pd
import pytest

from manager_desk.engine.finance.balances import balance_history
from manager_desk.engine.finance.closing import account_periods, restatements, unreconciled
from manager_desk.engine.tables import BALANCES, TRANSACTIONS

DECEMBER = pd.Timestamp("2026-12-01"), pd.Timestamp("2026-12-31")
NO_BALANCES = BALANCES.conform(pd.DataFrame())


def statement(days, value=10.0, account="Current"):
    rows = pd.DataFrame({"date": pd.to_datetime(days), "value": value, "account": account})
    return TRANSACTIONS.conform(rows.assign(balance=1000 + rows.value.cumsum()))


def december(rows):
    return account_periods(rows, NO_BALANCES, balance_history(rows, NO_BALANCES), *DECEMBER)


def test_a_total_that_the_books_state_is_compared_with_the_banks():
    rows = statement(["2026-12-05", "2026-12-30"])
    stated = BALANCES.conform(pd.DataFrame({"date": [DECEMBER[1]], "balance": 1005}))
    assert unreconciled(balance_history(rows, stated), DECEMBER[1]) == -15
    assert unreconciled(balance_history(rows, NO_BALANCES), DECEMBER[1]) == 0


def test_a_months_transactions_take_an_account_from_its_opening_to_its_closing_balance():
    rows = statement(["2026-11-30", "2026-12-05", "2026-12-05", "2027-01-01"], [50, 200.10, -30, 7])
    (account,) = december(rows)
    assert (account.opening, account.money_in, account.money_out, account.closing) == (
        1050,
        200.10,
        30,
        1220.10,
    )
    assert account.reaches_end
    assert account.unexplained == 0


def test_a_lost_transaction_shows_as_unexplained():
    rows = statement(["2026-11-30", "2026-12-05", "2026-12-31"], [50, -75, 7]).drop(1)
    assert december(rows)[0].unexplained == -75


@pytest.mark.parametrize(("every", "last", "reaches_end"), [(3, 30, True), (3, 20, False), (30, 9, True)])
def test_a_statement_stops_short_only_if_its_silence_is_unusual(every, last, reaches_end):
    rows = statement(pd.date_range(end=f"2026-12-{last}", periods=20, freq=f"{every}D"))
    assert december(rows)[0].reaches_end == reaches_end


def test_savings_that_seldom_move_are_not_waited_for_but_an_account_that_fell_silent_is():
    current = statement(pd.date_range("2025-01-01", "2026-09-30", freq="3D"))
    savings = statement(["2026-03-01", "2026-03-08"], account="Savings")
    both = pd.concat([current, savings], ignore_index=True)
    assert [account.reaches_end for account in december(both)] == [False, True]


def test_money_in_an_account_that_is_taken_for_closed_is_reported():
    current = statement(pd.date_range("2025-01-01", "2026-12-31", freq="3D"))
    both = pd.concat([current, statement(["2025-03-01"], account="Reserve")], ignore_index=True)
    assert [account.uncounted for account in december(both)] == [0, 1010]


def test_an_account_that_was_emptied_earlier_is_not_waited_for():
    assert december(statement(["2026-03-01"], -1000)) == []


def test_restatements_are_what_moved_came_or_went_and_not_what_was_renamed():
    def amounts(*rows):
        return pd.DataFrame(rows, columns=["line", "name", "effect"]).assign(period=DECEMBER[0])

    signed = amounts(("1", "Bar", 100), ("2", "Suspense", -40), ("3", "Rent", -10))
    present = amounts(("1", "Clubhouse", 100), ("3", "Rent", -15), ("4", "Kit", -35))
    assert restatements(signed, present).iloc[:, 1:].to_numpy().tolist() == [
        ["Suspense", -40, 0, 40],
        ["Rent", -10, -15, -5],
        ["Kit", 0, -35, -35],
    ]
