import pandas as pd

from manager_desk.engine.finance.balances import balance_history
from manager_desk.records.bank import BALANCES, TRANSACTIONS

ROWS = pd.DataFrame(
    {
        "date": pd.to_datetime(["2026-04-28", "2026-05-10", "2026-06-05", "2026-06-20", "2026-07-10"]),
        "value": [100, 50, -30, 10, 5],
        "balance": [1100, 1150, 1120, 1130, 1135],
    }
)


def month_ends(rows):
    history = balance_history(TRANSACTIONS.conform(rows), BALANCES.conform(pd.DataFrame()))
    return {month % 12 + 1: balance for month, balance in history.month_ends().items()}


def test_a_quiet_month_has_its_end_once_the_statements_run_on():
    assert month_ends(ROWS) == {4: 1100, 5: 1150, 6: 1130}


def test_a_month_that_ends_in_a_gap_between_statements_has_none():
    assert month_ends(ROWS.drop(index=2)) == {4: 1100, 6: 1130}


def test_a_month_ends_after_the_last_transaction_of_any_account():
    interest = {"date": pd.Timestamp("2026-04-30"), "value": 7, "balance": 507, "account": "Savings"}
    current = ROWS[:2].assign(date=pd.to_datetime(["2026-04-10", "2026-04-28"]), account="Current")
    assert month_ends(pd.concat([current, pd.DataFrame([interest])], ignore_index=True)) == {4: 1150 + 507}
