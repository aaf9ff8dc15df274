"""A club that is overdrawn, makes a loss, and has books that are a month behind."""

from datetime import date

import pandas as pd
import pytest

from manager_desk.controllers.finance.break_even import break_even
from manager_desk.controllers.finance.cash_flow import cash
from manager_desk.controllers.finance.playing_budget import playing_view
from manager_desk.controllers.plans.page import plans_view
from manager_desk.controllers.reports.pack.cash import _funding_matters
from manager_desk.engine.finance.cash import CASH_MONTHS
from manager_desk.engine.plans.changes import Prices, Sponsor
from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.finance.playing_budget import playing_budget
from manager_desk.queries.plans.outcomes import plan_outcome
from manager_desk.records.bank import BALANCES
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.plans import add_plan
from manager_desk.records.players import PLAYERS
from tests.invented_books import US, ledger


@pytest.fixture
def overdrawn(desk, add):
    desk._sample_day = date(2027, 1, 4)
    days = pd.date_range("2025-01-01", periods=28, freq="MS") + pd.Timedelta(days=14)
    crowds = [100] * 24 + [None] * 4
    add(MATCHES, pd.DataFrame({"date": days, "home": US, "away": "Visitors", "attendance": crowds}))
    monthly = {"Gate money": 500, "Referees": 50, "Players' wages": 700}
    add(LEDGER, ledger({line: [amount] * 23 for line, amount in monthly.items()}, "2026-11-01"))
    add(BALANCES, [{"date": "2026-12-31", "balance": -5000}])
    return Club(desk)


def test_a_table_gives_a_chance_as_a_card_does(club):
    assert [club.formats.cell(CASH_MONTHS["chance"], each) for each in (0, 1)] == ["under 1%", "over 99%"]


def test_a_loss_has_no_crowd_to_spare(overdrawn):
    figure = break_even(overdrawn).headline.figures[2]
    assert figure.label == "Crowd must grow"
    assert figure.value[0].isdigit()


def test_a_plan_knows_that_the_club_is_already_overdrawn(overdrawn):
    name = overdrawn.desk.apply(add_plan("Plan", [Sponsor(amount=10)]))
    assert "is overdrawn" in cash(overdrawn).headline.sentence
    assert "Cash is already below zero" in plans_view(Club(overdrawn.desk), name).headline.sentence


def test_unbooked_pay_days_join_the_players_rows_to_the_year(overdrawn, add):
    add(PLAYERS, [{"name": "Sam Bell", "wage": 160, "weeks_paid": 52}])
    club = Club(overdrawn.desk)
    budget, view = playing_budget(club), playing_view(club)
    unbooked = budget.committed - budget.booked - view.sheet.rows.wages.sum()
    assert unbooked >= 4 * 160
    assert any(each.text.startswith(f"£{unbooked:,.0f} fell due") for each in view.headline.notices)


def test_a_price_rise_takes_its_share_of_the_matches_in_its_dates(overdrawn):
    def gain(first, last):
        change = Prices(rise=0.1, since=date(2027, 2, first), until=date(2027, 2, last))
        return plan_outcome(overdrawn, (change,)).gain.expected

    assert gain(15, 15) == gain(1, 28) == pytest.approx(50, abs=2)
    assert gain(16, 28) == 0


def test_the_board_is_told_that_the_club_is_already_overdrawn(overdrawn):
    (matter,) = _funding_matters(overdrawn, cash_outlook(overdrawn))
    assert "it was already overdrawn on 31 Dec 2026" in matter.text
