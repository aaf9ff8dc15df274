import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.finance.playing_budget import (
    PayTerms,
    on_cost_shares,
    player_wage_lines,
    room_to_spend,
    wage_bill,
    weeks_in_the_books,
)
from manager_desk.engine.tables import APPEARANCES, PLAYERS

YEAR = pd.Timestamp("2026-07-01"), pd.Timestamp("2027-06-30")
TERMS = PayTerms(pd.Timestamp("2027-04-24"), None, 0)
LINES = pd.DataFrame(
    {
        "indicator": ["Players' wages", "Bar staff", "Employers National Insurance", "Coaching"],
        "kind": "wages",
    }
)


def bill(players, record=(), fixtures=(), terms=TERMS):
    record = pd.DataFrame(list(record), columns=["date", "player_id", "goals"])
    record = APPEARANCES.only("date", "goals").conform(record).assign(player_id=record.player_id)
    days = pd.Series(pd.to_datetime(list(fixtures)))
    squad = PLAYERS.conform(pd.DataFrame(players).assign(name="A player"))
    return wage_bill(squad, YEAR, terms.within_contracts(squad), record, days)


def test_a_wage_is_paid_for_its_weeks_within_its_contract():
    players = [
        {"wage": 100},
        {"wage": 100, "weeks_paid": 40},
        {"wage": 400, "joined": "2027-01-03", "contract_ends": "2027-05-01"},
        {"wage": 100, "left": "2026-07-11", "contract_ends": "2027-06-30"},
    ]
    assert bill(players).wages.sum(axis=1).tolist() == [5200, 4000, 17 * 400, 200]


def test_bonuses_are_as_earned_and_then_at_that_rate():
    players = [{"appearance_money": 20, "goal_money": 10}, {"appearance_money": 20}]
    record = [("2026-08-08", 0, 2), ("2026-08-08", 1, 0), ("2026-08-15", 0, 0)]
    bonuses = bill(players, record, ["2027-01-09", "2027-01-12", "2027-01-16"]).bonuses
    assert bonuses.loc[:, :"2026-12-31"].sum(axis=1).tolist() == [60, 20]
    assert bonuses["2027-01-16"].tolist() == [60, 20]
    assert bonuses.sum(axis=1).tolist() == [60 + 3 * 30, 20 + 3 * 10]


def test_the_players_pay_is_told_from_the_rest_of_the_payroll():
    assert player_wage_lines(LINES).tolist() == [0]
    assert player_wage_lines(LINES.replace("Players' wages", "Wages")).tolist() == [0, 3]
    assert on_cost_shares(LINES, pd.Series([700, 100, 90, 100])).to_dict() == {2: 0.1}


def test_a_close_season_in_the_books_gives_the_weeks_paid():
    assert weeks_in_the_books(np.array([0, *[1000] * 9, 0, 0])) == 39
    assert weeks_in_the_books(np.full(12, 1000)) is None


@pytest.mark.parametrize("risk", [0.05, 0.1, 0.3])
def test_the_most_that_can_be_added_just_keeps_to_the_risk(risk):
    times = 2027 * 12 + np.arange(7.0)
    balances = 20_000 + np.random.default_rng(0).normal(-1000, 2000, (4000, 7)).cumsum(axis=1)
    days = pd.date_range("2027-01-09", "2027-04-24", freq="7D")
    weeks_paid = np.array([0, 4, 8, 12, 16, 16, 16])
    room = room_to_spend(balances, times, days, risk)

    def chance(spent):
        return (balances - spent < -1e-6).any(axis=1).mean()

    assert chance(room.weekly * weeks_paid) <= risk < chance((room.weekly + 5) * weeks_paid)
    assert chance(room.at_once) <= risk < chance(room.at_once + 80)


@pytest.mark.parametrize("weekday", range(7))
@pytest.mark.parametrize("starts", ["2024-07-01", "2026-08-01", "2026-08-20"])
def test_a_season_s_contract_is_paid_all_its_weeks_whatever_the_pay_day(starts, weekday):
    players = [{"wage": 100, "weeks_paid": 39, "joined": starts}]
    assert bill(players, terms=TERMS._replace(weeks_paid=39, runs_on=weekday)).wages.sum().sum() == 3900
