"""Money that two sheets have under different names counts once, in whatever order they come."""

import pytest

from manager_desk.errors import DeskError
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.ledger import LEDGER
from tests.importing.conftest import answering

MONTHS = "Item,Sep 2025,Oct 2025,Nov 2025\n"
INCOME = MONTHS + "Income\nGate,512,634,471\nBar takings,305,288,352\nSponsorship,150,275,125\n"
COSTS = "Costs\nWages,415,430,447\nBar stock,121,96,143\nTravel,62,88,35\n"
STATEMENT = """Date,Description,Amount,Balance
2025-09-01,Rent,-120,880
2025-09-15,Cash,305,1185
2025-09-30,Rent,-120,1065"""
TAKINGS = "Date,Details,Received\n2025-09-06,Bar,140\n2025-09-13,Bar,165"


def totals(folder):
    return folder.stored(LEDGER).groupby("side", dropna=False).value.sum().to_dict()


@pytest.mark.parametrize(
    "other",
    [
        MONTHS + "Sales,305,288,352\nPurchases,121,96,143",
        MONTHS + "Income\nAsh Motors,100,225,75\nRed Lion,50,50,50",
        MONTHS + "Income,967,1197,948\nExpenditure,598,614,625",
        "Item,Sep 2025 to Nov 2025\nIncome\nTurnstiles,1617\nClubhouse,945\nCosts\nPlayers,1292",
    ],
)
@pytest.mark.parametrize(
    "books", [{"books.csv": INCOME + COSTS}, {"in.csv": INCOME, "out.csv": MONTHS + COSTS}]
)
def test_a_detail_or_a_summary_adds_nothing(folder, books, other):
    folder.drop({**books, "other.csv": other})
    assert totals(folder) == {"income": 3112, "cost": 1837}


def test_the_user_may_say_that_it_is_other_money(folder):
    folder.drop(
        {"books.csv": INCOME + COSTS, "other.csv": MONTHS + "Shop sales,305,288,352"}, same_money="both"
    )
    assert totals(folder)["income"] == 3112 + 945


def test_other_months_are_added(folder):
    bar = "Item,Sep 2025,Oct 2025,Nov 2025,Dec 2025\nSales,305,288,352,400"
    folder.drop({"books.csv": INCOME + COSTS, "bar.csv": bar})
    assert totals(folder)["income"] == 3112 + 400


@pytest.mark.parametrize(("answer", "income"), [("once", 3112), ("both", 3112 + 140)])
def test_a_side_sheet_that_the_accounts_have_room_for_is_asked_about(folder, answer, income):
    with pytest.raises(DeskError, match="already in “books"):
        folder.drop({"books.csv": INCOME + COSTS, "youth.csv": MONTHS + "Youth subs,41,52,47"})
    folder.drop({}, same_money=answer)
    assert totals(folder)["income"] == income


@pytest.mark.parametrize(("answer", "income"), [("once", 305), ("both", 610)])
def test_takings_beside_a_statement_are_asked_about(folder, answer, income):
    with pytest.raises(DeskError, match="go through the bank"):
        folder.drop({"bank.csv": STATEMENT, "bar.csv": TAKINGS})
    folder.drop({}, same_money=answer)
    assert folder.stored(TRANSACTIONS).value.clip(lower=0).sum() == income


BAR = MONTHS + "Sales,305,288,352\nPurchases,121,96,143"
SUMMARY = MONTHS + "Income,967,1197,948\nExpenditure,598,614,625"
YOUTH = MONTHS + "Youth subs,41,52,47"


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("other", [BAR, SUMMARY])
def test_neither_the_order_nor_a_refresh_changes_the_figures(club, other, step):
    for sheet in [(INCOME + COSTS, "books.csv"), (other, "other.csv")][::step]:
        club.take(*sheet)
    assert totals(club) == {"income": 3112, "cost": 1837}
    club.refresh(other, "other.csv")
    assert totals(club) == {"income": 3112, "cost": 1837}


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("sheets", "table", "answer", "total"),
    [
        ((INCOME + COSTS, YOUTH), LEDGER, "once", 4949),
        ((INCOME + COSTS, YOUTH), LEDGER, "both", 4949 + 140),
        ((STATEMENT, TAKINGS), TRANSACTIONS, "once", 65),
        ((STATEMENT, TAKINGS), TRANSACTIONS, "both", 65 + 305),
    ],
)
def test_whichever_comes_second_asks_and_the_answer_lasts(club, sheets, table, answer, total, step):
    first, second = list(zip(sheets, ["books.csv", "other.csv"], strict=True))[::step]
    club.take(*first)
    assert len(club.look(*second).plan.open_questions) == 1
    club.take(*second, answering(same_money=answer))
    assert club.stored(table).value.sum() == total
    club.refresh(*first)
    club.take(*first)
    club.take(*second)
    assert club.stored(table).value.sum() == total


def test_a_side_sheets_month_gives_way_when_the_accounts_reach_it_and_stays_out_when_they_roll_on(club):
    club.take(INCOME + COSTS, "books.csv")
    club.take("Item,Sep 2025,Oct 2025,Nov 2025,Dec 2025\nSales,305,288,352,400", "bar.csv")
    assert totals(club)["income"] == 3112 + 400
    december = "Item,Dec 2025\nIncome\nGate,500\nBar takings,400\nSponsorship,90\n"
    club.refresh(december + "Costs\nWages,410\nBar stock,99\nTravel,20", "books.csv")
    assert totals(club)["income"] == 3112 + 990


def test_takings_after_the_statement_ends_are_kept(club):
    club.take(TAKINGS + "\n2025-10-04,Bar,90", "bar.csv")
    club.take(STATEMENT, "bank.csv", answering(same_money="once"))
    assert club.stored(TRANSACTIONS).value.clip(lower=0).sum() == 305 + 90


def test_equal_figures_that_are_other_money_are_not_taken_for_a_renamed_line(club):
    club.take(INCOME + COSTS, "books.csv")
    club.take(MONTHS + "Shop sales,305,288,352", "shop.csv", answering(same_money="both"))
    assert totals(club)["income"] == 3112 + 945
