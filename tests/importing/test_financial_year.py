"""The year that the accounts show is the club's, and that of a budget which names only a season."""

import pandas as pd
import pytest

from manager_desk.queries.finance.books import calendar
from manager_desk.records.club import Club
from manager_desk.records.finance import FinanceSettings, set_financial_year
from manager_desk.records.ledger import LEDGER
from tests.importing.conftest import table

MONTHS = list(pd.period_range("2025-06", periods=12, freq="M").strftime("%b"))
BUDGET = "Budget 2026/27\n\nItem,Budget\nGate receipts,12000\nWages,9000\nRent,2400"


def accounts(title, months=MONTHS, booked=12):
    lines = {"Gate receipts": 900, "Wages": 700, "Rent": 200}
    blanks = [""] * (len(months) - booked)
    rows = [(name, *range(amount, amount + booked), *blanks) for name, amount in lines.items()]
    return f"{title}\n\n" + table(",".join(["Line", *months]), rows)


def budgets(ledger):
    rows = ledger[ledger.budget.notna()]
    return {f"{period:%b %Y}": total for period, total in rows.groupby("period").budget.sum().items()}


@pytest.mark.parametrize(
    "sheet",
    [
        accounts("Accounts for the year to 31 May 2026"),
        accounts("Accounts for the year to 31 May 2027", booked=3),
        accounts("Accounts 2025/26"),
        accounts("Accounts 2026/27", booked=3),
    ],
    ids=["last year", "this year", "last season", "this season"],
)
@pytest.mark.parametrize(
    "order", [["accounts budget"], ["accounts", "budget"], ["budget", "accounts"]], ids=" then ".join
)
def test_a_budget_is_for_the_year_of_the_accounts(folder, sheet, order):
    sheets = {"accounts": sheet, "budget": BUDGET}
    for names in order:
        folder.drop({f"{name}.csv": sheets[name] for name in names.split()})
    assert budgets(folder.stored(LEDGER)) == {"Jun 2026": 23400}


def test_the_year_shown_can_be_changed_in_the_preview(club):
    sheet = accounts("Accounts 2025/26")
    assert club.look(sheet).plan.answer("year_starts") == "6"
    club.take(sheet, answers={"year_starts": "8"})
    assert calendar(Club(club.desk)).year_starts == 7
    assert club.look(sheet).plan.answer("year_starts") is None


def test_the_latest_twelve_months_are_no_financial_year(club):
    months = pd.period_range(end=Club(club.desk).today.to_period("M") - 1, periods=12)
    title = f"Profit and loss for the year ended {months[-1].end_time:%d %B %Y}"
    club.take(accounts(title, list(months.strftime("%b %Y"))))
    assert Club(club.desk).document(FinanceSettings).year_starts is None


def test_a_yearly_budget_follows_the_year_and_is_not_doubled_by_a_refresh(club):
    club.take(BUDGET)
    for starts, first in ((1, "Jan 2027"), (7, "Jul 2026"), (6, "Jun 2026")):
        club.desk.apply(set_financial_year(starts))
        assert budgets(club.stored(LEDGER)) == {first: 23400}
    club.refresh(BUDGET.replace("2400", "2500"))
    assert budgets(club.stored(LEDGER)) == {"Jun 2026": 23500}
