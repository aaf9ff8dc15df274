import pandas as pd
import pytest

from manager_desk.controllers.finance import attention
from manager_desk.controllers.finance.cash_flow import cash
from manager_desk.controllers.finance.cash_views import cash_view
from manager_desk.controllers.reports.contents import club_paper
from manager_desk.controllers.reports.pack.cash import cash_chapter
from manager_desk.records.bank import BALANCES, TRANSACTIONS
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


@pytest.mark.parametrize(
    ("current", "state"),
    [
        (-500, "is already £500 overdrawn, and is likely to need about £3,500"),
        (1000, "is likely to run short around 7 Jan 2027, and to need about £2,000"),
        (5000, ""),
    ],
)
def test_the_current_account_can_run_short_while_the_savings_are_full(club, add, current, state):
    rows = []
    for month in pd.date_range("2025-01-01", "2026-12-01", freq="MS"):
        rows += [(month.replace(day=7), "Wages", -3000), (month.replace(day=28), "Pitch hire", 3000)]
    statement = pd.DataFrame(rows, columns=["date", "line", "value"])
    add(TRANSACTIONS, statement.assign(account="Current", balance=current + statement.value.cumsum()))
    interest = {"date": pd.Timestamp("2026-12-28"), "line": "Interest", "value": 1, "balance": 20_000}
    add(TRANSACTIONS, [{**interest, "account": "Reserve"}])
    warning = f"£20,000 of the balance is savings. The rest {state} within 13 weeks."
    is_short = bool(state)
    for view in ("months", "weeks"):
        said = [notice.text for notice in cash_view(club, view).headline.notices if "savings" in notice.text]
        assert said == [warning] * is_short
    assert (warning in [notice.text for notice in attention(club)]) == is_short
    to_decide = [notice.text for notice in cash_chapter(club, club_paper(club)).to_decide]
    assert to_decide == [f"Whether to draw on savings: {warning}"] * is_short
