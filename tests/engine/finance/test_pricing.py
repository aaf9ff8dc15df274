from dataclasses import replace

import pandas as pd
import pytest

from manager_desk.engine.finance.break_even import BreakEvenModel
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.finance.pricing import TicketYear, at_each_price

MATCH = MatchEconomics(ticket=10, season_tickets=100, fixed_cost=1000)
MODEL = BreakEvenModel(MATCH, 500, 2000, 0, matches=20, other_income=15_000, other_costs=70_000)
NEXT_YEAR = TicketYear(MODEL, 15_000, pd.Timestamp("2027-08-07"))


def tried(year):
    return at_each_price(year).set_index("change")


def test_takings_result_and_break_even_at_each_price():
    rows = tried(NEXT_YEAR)[["takings", "result", "break_even"]]
    assert rows.loc[0].tolist() == [95_000, 5000, 475]
    assert rows.loc[0.2].tolist() == pytest.approx([114_000, 24_000, 400])


def test_a_tenth_on_every_price_is_cancelled_by_an_eleventh_of_the_crowd():
    assert tried(NEXT_YEAR).cancelled_by[0.1] == pytest.approx(-1 / 11)


def test_holders_who_have_paid_stay_and_lost_spectators_take_their_spending():
    this_year = replace(NEXT_YEAR, season_sales=0)
    assert tried(this_year).cancelled_by[0.1] == pytest.approx(-400 / 11 / 500)
    with_a_bar = replace(this_year, model=replace(MODEL, economics=replace(MATCH, spend=5)))
    assert tried(with_a_bar).cancelled_by[0.1] == pytest.approx(-400 / 16 / 500)


def test_crowds_answer_a_price_as_assumed_until_the_ground_is_full():
    elastic = replace(NEXT_YEAR, model=replace(MODEL, elasticity=-1, limit=520))
    assert tried(elastic).takings[0.3] == pytest.approx(95_000)
    assert elastic.expected_at(0.8).model.crowd == pytest.approx(520)
