import pandas as pd
import pytest

from manager_desk.controllers.finance.cash_flow import cash
from manager_desk.controllers.finance.cash_views import cash_view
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


def test_thirteen_weeks_start_from_an_old_balance_carried_forward(club, add):
    add(LEDGER, ledger({"Sponsorship": [1000] * 24, "Wages": [1500] * 24}))
    add(BALANCES, [{"date": pd.Timestamp("2026-09-30"), "balance": 9000}])
    found = cash_view(club, "weeks")
    start = found.headline.figures[0]
    assert (start.value, start.note) == ("£7,440", "from £9,000 on 30 Sep 2026")


def test_a_warning_names_the_lowest_month_and_gives_the_chance_for_the_whole_year(club, add):
    takings = [1000, 3000, 500, 2500, 1500, 200, 2900, 1100, 700, 2600, 300, 1900, 2800] * 2
    add(LEDGER, ledger({"Pitch hire": takings, "Wages": [1600] * 26}))
    ends = pd.date_range(end="2026-12-31", periods=26, freq="ME")
    add(BALANCES, pd.DataFrame({"date": ends, "balance": 10_300 + (pd.Series(takings) - 1600).cumsum()}))
    found = cash(club)
    lowest = found.sheet.rows.set_index("name").expected.idxmin()
    assert found.warning.text.startswith(f"The lowest month-end balance should be in {lowest}")
    assert found.warning.text.endswith(f"at some time by Dec 2027 is {found.headline.figures[2].value}.")
