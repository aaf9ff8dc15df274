import pandas as pd
import pytest

from manager_desk.controllers.finance.cash_flow import cash
from manager_desk.records.bank import BALANCES
from manager_desk.records.ledger import LEDGER
from tests.invented_books import ledger


@pytest.mark.parametrize(
    ("day", "balance", "start", "is_old"),
    [
        ("2026-09-30", 500, "Forecast from its balance of 30 Sep 2026, the bank account is probably", True),
        ("2026-12-31", -500, "The bank account is overdrawn", False),
    ],
)
def test_an_overdraft_is_stated_as_a_fact_only_on_a_recent_balance(club, add, day, balance, start, is_old):
    add(LEDGER, ledger({"Sponsorship": [1000] * 24, "Wages": [1500] * 24}))
    add(BALANCES, [{"date": pd.Timestamp(day), "balance": balance}])
    headline = cash(club).headline
    assert headline.sentence.startswith(start)
    assert any("96 days old" in notice.text for notice in headline.notices) == is_old
