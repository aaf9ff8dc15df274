"""A second import that puts the first one right, or completes it."""

from dataclasses import replace

from manager_desk.records.bank import TRANSACTIONS


def with_dates(order):
    return lambda source: replace(source, answers={"dates": order})


def test_a_statement_read_with_day_and_month_changed_over_moves_when_read_rightly(club):
    text = (
        "Date,Description,Amount\n02/03/2025,Gate,800.00\n05/03/2025,Referee,-45.00\n09/03/2025,Rent,-650.00"
    )
    club.take(text, "current.csv", with_dates("mdy"))
    assert club.take(text, "current.csv", with_dates("dmy")) == [0, 3, 0, 0]
    assert club.stored(TRANSACTIONS).date.dt.strftime("%d %b").tolist() == ["02 Mar", "05 Mar", "09 Mar"]


def test_actual_figures_beside_a_stored_budget_count_as_added(club):
    text = "{}\nLine,Jul 2025,Aug 2025\nGate receipts,{},900\nWages,500,550"
    club.take(text.format("Budget", 850), "budget.csv")
    assert club.take(text.format("Profit and loss", 800), "accounts.csv") == [4, 0, 0, 0]
    assert club.take(text.format("Profit and loss", 810), "accounts.csv") == [0, 1, 3, 0]
