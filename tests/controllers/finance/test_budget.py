import pandas as pd
import pytest

from manager_desk.controllers.finance.books import books_view
from manager_desk.controllers.finance.budget import budget_view, draft_budget
from manager_desk.controllers.finance.management_accounts import accounts_view
from manager_desk.errors import BadValue, DeskError
from manager_desk.queries.finance.management_accounts import matched_budget
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.bank import BALANCES, TRANSACTIONS
from manager_desk.records.budget import match_budget_line
from manager_desk.records.ledger import LEDGER
from tests.invented_books import budget, ledger

THIS_YEAR = 2026 * 12 + 6
NEXT_YEAR = THIS_YEAR + 12
STEADY = {"Sponsorship": [1000] * 24, "Wages": [800] * 24, "Rent": [100] * 24}


def draft(club, year=None):
    return budget_view(club, year=year).content


def type_beside(club, name, year=None, **cells):
    view = draft(club, year)
    key = view.statement.rows.index[view.statement.rows.line == name][0]
    club.desk.apply(view.edits.edit({key: cells}))
    return draft(club, year).statement.rows.set_index("line").budget


def test_a_line_changes_by_a_share_or_a_sum_and_the_totals_follow(club, add):
    add(LEDGER, ledger(STEADY))
    assert draft(club).headline.sentence.startswith("This draft for 2027-28 makes a profit of £1,200.")
    assert type_beside(club, "Total costs", share=0.1)[["Wages", "Rent"]].tolist() == [10_560, 1320]
    assert type_beside(club, "Wages", amount=-560)["Total costs"] == 11_320
    assert type_beside(club, "Sponsorship", budget=15_000)["Profit or loss"] == 3680
    with pytest.raises(BadValue):
        type_beside(club, "Total costs", amount=5)
    club.desk.apply(draft(club).clear)
    assert draft(club).figures[0].value == "£1,200"


def test_the_cash_follows_the_draft(club, add):
    add(LEDGER, ledger(STEADY))
    add(BALANCES, [{"date": "2026-12-31", "balance": 1000}])
    type_beside(club, "Wages", amount=6000)
    lowest = draft(club).figures[1]
    assert (lowest.value, lowest.note) == ("−£3,200", "end of Jun 2028")


def test_saving_replaces_the_years_budget_whatever_its_lines_were_called(club, add):
    add(LEDGER, ledger(STEADY))
    add(
        LEDGER, [{"indicator": "Staff", "side": "cost", "period": "2026-07-01", "months": 12, "budget": 5000}]
    )
    type_beside(club, "Sponsorship", THIS_YEAR, share=0.05)
    assert draft(club, THIS_YEAR).replaces
    club.desk.apply(draft(club, THIS_YEAR).save)
    assert draft(club, THIS_YEAR).save is None
    assert accounts_view(club, THIS_YEAR + 5).statement.rows.to_date_variance["result"] == -300


def test_a_saved_budget_shows_costs_as_the_last_one_did(club, add):
    add(
        LEDGER, pd.concat([ledger({"Bar": [100] * 12}, budget=100), ledger({"Rent": [-80] * 12}, budget=-80)])
    )
    club.desk.apply(draft_budget(club, pd.Timestamp("2027-01-01"), 0.1, 0))
    assert matched_budget(club)[2027 * 12].tolist() == [110, 80]
    assert set(club.ledger.budget[club.ledger.indicator == "Rent"]) == {-80}


def test_a_budget_line_is_matched_by_hand(club, add):
    add(LEDGER, ledger(STEADY))
    add(
        LEDGER,
        [{"indicator": "The ground", "side": "cost", "period": "2026-07-01", "months": 12, "budget": 600}],
    )
    matches = budget_view(club, "matches").content
    assert matches.sheet.rows.stands_for.tolist() == ["No line"]
    assert list(matches.choices[4].values()) == ["Wages", "Rent"]
    club.desk.apply(match_budget_line(4, [3]))
    assert accounts_view(club, THIS_YEAR).statement.rows.set_index("line").period_variance["Rent"] == -50


@pytest.mark.parametrize("net", [-400, -20, 20])
def test_a_refund_does_not_lower_the_months_to_come(club, add, net):
    add(LEDGER, ledger(STEADY | {"Water": [100] * 22 + [net, 100]}))
    assert year_figures(club).lines.to_come.iloc[-1] == pytest.approx(600, rel=0.02)


def test_only_a_budget_line_with_no_match_is_said_to_have_none(club, add):
    add(LEDGER, pd.concat([ledger(STEADY), budget(Wage=9600, Ground=600).assign(side="cost")]))
    matches = budget_view(club, "matches").content
    assert matches.headline.sentence.startswith(
        "The budget has 1 line matched to the accounts under another name, and 1 line with no match"
    )
    club.desk.apply(match_budget_line(int(matches.sheet.rows.index[-1]), [3]))
    assert budget_view(club, "matches").content.headline.sentence == (
        "The budget has 2 lines matched to the accounts under another name. Check what each stands for."
    )


def test_the_books_have_totals_and_lock_the_months_that_come_from_statements(club, add):
    add(LEDGER, ledger(STEADY, "2026-11-01"))
    days = pd.date_range("2026-11-01", "2026-12-31")
    add(TRANSACTIONS, pd.DataFrame({"date": days, "value": 50.0, "line": "Till"}))
    view = books_view(club, "value")
    assert view.totals.total.tolist() == [6550, 4500, 2050]
    assert "Dec 2026 are sums of bank transactions" in view.headline.notices[0].text
    assert set(view.sheet.table.names) - set(view.editable) == {str(THIS_YEAR + 5), "total"}
    with pytest.raises(DeskError, match="Till has bank transactions"):
        club.desk.apply(view.edits.delete([4]))
    assert "Till" not in set(books_view(club, "value", THIS_YEAR - 12).sheet.rows.indicator)
    assert not books_view(club, "budget").edits.can_delete


def test_a_club_with_only_statements_budgets_its_small_payees_together(club, add):
    days = pd.date_range("2025-01-01", "2026-12-31")
    add(TRANSACTIONS, pd.DataFrame({"date": days, "value": 100.0, "line": "Till"}))
    add(
        TRANSACTIONS,
        pd.DataFrame({"date": days[::5], "value": -40.0, "line": days[::5].strftime("Shop %y%j")}),
    )
    view = draft(club, THIS_YEAR)
    assert view.statement.rows.budget["cost"] == pytest.approx(year_figures(club).costs, abs=1)
    club.desk.apply(view.save)
    assert draft(club, THIS_YEAR).save is None
    rows = accounts_view(club, THIS_YEAR + 5).statement.rows
    assert rows.to_date_variance["result"] == pytest.approx(0, abs=1)
