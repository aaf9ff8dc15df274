"""The playing budget, against the books and the year's forecast."""

from datetime import date

import pandas as pd

from manager_desk.controllers.finance.financial_year import year_end
from manager_desk.controllers.finance.playing_budget import playing_view
from manager_desk.engine.plans.changes import Sign
from manager_desk.queries.finance.playing_budget import playing_budget
from manager_desk.queries.plans.outcomes import plan_outcome
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.players import PLAYERS
from tests.invented_books import ledger
from tests.planning import add, adopt
from tests.shown import amounts


def test_the_playing_budget_pays_on_the_weekday_that_the_books_show(desk):
    desk._sample_day = date(2026, 12, 2)
    fridays = pd.date_range("2025-01-01", "2026-12-31", freq="W-FRI")
    add(desk, LEDGER, ledger({"Players wages": 100 * fridays.to_period("M").value_counts().sort_index()}))
    add(desk, PLAYERS, [{"name": "A player", "wage": 100}])
    budget = playing_budget(Club(desk))
    assert set(budget.bill.wages.columns.day_name()) == {"Friday"}
    assert budget.committed == 5200


def test_paid_weeks_that_began_in_august_run_on_past_the_season(desk):
    desk._sample_day = date(2027, 1, 2)
    fridays = pd.date_range("2026-08-07", "2026-12-31", freq="W-FRI")
    pay = [0, *(100 * fridays.to_period("M").value_counts().sort_index())]
    add(desk, LEDGER, ledger({"Players wages": pay, "Rent": [50] * 6}))
    add(desk, PLAYERS, [{"name": "A player", "wage": 100, "weeks_paid": 42}])
    budget = playing_budget(Club(desk))
    assert (budget.booked, budget.committed) == (2100, 4200)


def test_a_signing_costs_in_the_plan_what_it_then_adds_to_the_playing_budget(desk):
    desk._sample_day = date(2027, 1, 2)
    fridays = pd.date_range("2026-08-07", "2026-12-31", freq="W-FRI")
    pay = [0, *(100 * fridays.to_period("M").value_counts().sort_index())]
    add(desk, LEDGER, ledger({"Players wages": pay, "Rent": [50] * 6}))
    add(desk, PLAYERS, [{"name": "A player", "wage": 100, "weeks_paid": 40}])
    signing = Sign(wage=250, weeks_paid=40, since=date(2027, 1, 4), until=date(2027, 6, 30))
    assert plan_outcome(Club(desk), (signing,)).payments.amount.sum() == 18 * 250
    adopt(desk, signing)
    assert playing_budget(Club(desk)).committed == 40 * 100 + 18 * 250


def test_both_pages_say_how_the_committed_pay_leads_to_the_forecast(steady):
    add(steady.desk, PLAYERS, [{"name": "A player", "wage": 450}])
    playing = playing_view(steady).headline
    year = year_end(steady)
    committed = next(each for each in playing.figures if each.label == "Committed for 2026-27")
    total, booked, to_come = amounts(f"{committed.value} {committed.note}")
    assert (total, booked, to_come) == (23_700, 12_000, 26 * 450)
    assert year.sheet.rows.set_index("line").year["Wages"] == 24_000
    bridge = (
        "The forecast has £24,000 of players' pay, going by the books. "
        "That is £300 more than the £23,700 committed under today's contracts."
    )
    assert all(bridge in [notice.text for notice in page.notices] for page in (playing, year.headline))


def test_a_player_who_is_to_leave_is_listed_until_then(steady):
    add(steady.desk, PLAYERS, [{"name": "A player", "wage": 450, "left": "2027-01-31"}])
    assert playing_view(steady).sheet.rows.wages.tolist() == [4 * 450]
