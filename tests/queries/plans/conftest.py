import pytest

from manager_desk.records.bank import BALANCES
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from tests.invented_books import ledger
from tests.planning import STEADY, TODAY, add


@pytest.fixture
def steady(desk):
    desk._sample_day = TODAY
    add(desk, LEDGER, ledger({line: [amount] * 24 for line, amount in STEADY.items()}))
    add(desk, BALANCES, [{"date": "2026-12-31", "balance": 10_000}])
    return Club(desk)
