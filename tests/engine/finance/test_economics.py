import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from manager_desk.engine import fit_match_economics
from manager_desk.engine.finance.economics import MatchEconomics
from manager_desk.engine.finance.prices import crowd_response, price_levels, prices_on
from manager_desk.errors import NeedsData
from manager_desk.records.finance import PRICES
from tests.invented_books import US, statements

CROWDS = [400, 900, 650, 1200, 500, 760, 1010, 820]


def test_exact_statements_give_back_their_terms_despite_a_typo():
    matches = statements(CROWDS)
    matches.loc[2, "expenses"] *= 10
    fitted = fit_match_economics(matches, US)
    assert fitted.cost(1000, 10_000) == pytest.approx(3500)
    assert fitted.break_even == pytest.approx(2000 / 8.5)
    assert fitted.profit(np.array([0, 1000])) == pytest.approx([-2000, 6500])


@pytest.mark.parametrize("holders", [0, 170, 300])
def test_season_tickets_are_told_from_the_takings_despite_a_price_rise(holders):
    random = np.random.default_rng(0)
    crowds = random.normal(640, 90, 40).round()
    prices = np.repeat([10, 12], 20) * random.normal(1, 0.02, 40)
    fitted = fit_match_economics(statements(crowds).assign(revenue=prices * (crowds - holders)), US)
    assert fitted.season_tickets == pytest.approx(holders, rel=0.15)
    assert fitted.ticket == pytest.approx(12, rel=0.07)


def test_season_ticket_holders_count_in_the_crowd_but_pay_nothing():
    matches = statements(CROWDS).assign(paying=lambda m: m.attendance - 300, revenue=lambda m: 12 * m.paying)
    fitted = fit_match_economics(matches, US)
    assert (fitted.income(300), fitted.income(400)) == (0, 1200)
    assert fitted.in_a_cup_tie().income(400) == 4800


def test_a_match_that_loses_on_every_head_never_breaks_even():
    assert fit_match_economics(statements(CROWDS, ticket=1), US).break_even is None


def test_typed_terms_follow_the_formula():
    match = MatchEconomics(
        10, 100, spend=2, tax=0.2, fixed_cost=500, cost_per_head=1, gate_share=0.1, cup_gate_share=0.5
    )
    assert (match.income(600), match.cost(600)) == pytest.approx((4000 + 960, 500 + 600 + 400))
    assert match.in_a_cup_tie().cost(600) == pytest.approx(500 + 600 + 2400)


@given(*[st.sampled_from([0, 0.5, 3, 200, 1e6])] * 5, st.sampled_from([-1e4, 0, 1e4]))
def test_profit_covers_the_overhead_from_the_break_even_crowd_on(
    ticket, holders, spend, fixed, per_head, overhead
):
    match = MatchEconomics(ticket, holders, spend, fixed_cost=fixed, cost_per_head=per_head)
    point = match.crowd_covering(overhead)
    if point is None:
        assert match.profit(1e12) < overhead
    else:
        assert (match.profit(point + np.array([1e-3, 1, 1e7])) >= overhead - 1e-3).all()
        assert point == 0 or match.profit(point * 0.99) < overhead


@given(st.lists(st.tuples(*[st.sampled_from([np.nan, 0, 1, 900, 2e5])] * 3), max_size=8))
def test_any_statements_give_finite_terms_in_any_order_or_a_named_error(rows):
    matches = statements([1] * len(rows))
    matches[["attendance", "revenue", "expenses"]] = np.reshape(rows, (-1, 3)) * [1, 1e-3, 1e6]
    if not ((matches.attendance > 0) & (matches.revenue > 0) & matches.expenses.notna()).any():
        with pytest.raises(NeedsData):
            fit_match_economics(matches, US)
        return
    fitted = fit_match_economics(matches, US)
    assert np.isfinite(fitted.profit(500))
    assert fitted == fit_match_economics(matches[::-1], US)


def test_prices_have_start_dates_and_blank_shares_take_the_rest():
    rows = [("Adult", 10, 0.75, None), ("Child", 2, None, None), ("Adult", 14, None, "2026-07-01")]
    prices, today = PRICES.conform(pd.DataFrame(rows, columns=PRICES.names[:4])), pd.Timestamp("2027-01-01")
    assert prices_on(prices, today).to_numpy().tolist() == [["Adult", 14, 0.75], ["Child", 2, 0.25]]
    days = pd.Series(pd.to_datetime(["2026-06-30", "2026-07-01"]))
    assert price_levels(prices, days, today) == pytest.approx([8 / 11, 1])


def test_a_response_to_price_is_claimed_only_when_the_crowds_show_it():
    levels = np.repeat([1, 1.3, 1.35, 1.1, 1.6, 1.65], 20)
    crowds = np.random.default_rng(0).lognormal(7, 0.05, len(levels))
    assert crowd_response(crowds * levels**-0.6, levels) == pytest.approx(-0.6, abs=0.1)
    assert crowd_response(crowds, levels) is None
