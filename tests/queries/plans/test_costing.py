"""A plan's figures, against sums done by hand and against the ordinary pages."""

from datetime import date

import numpy as np
import pytest

from manager_desk.controllers.finance.pricing import pricing_view
from manager_desk.engine.plans.changes import (
    Borrow,
    Build,
    ChangeLine,
    CupRun,
    Prices,
    SeasonTickets,
    Sell,
    Sign,
    Sponsor,
)
from manager_desk.errors import DeskError
from manager_desk.queries.finance.break_even import match_profit
from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.league.finish import finish
from manager_desk.queries.plans.circumstances import circumstances, new_division_changes
from manager_desk.queries.plans.outcomes import plan_outcome
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.players import PLAYERS
from tests.invented_books import ledger
from tests.planning import LOAN_SPELL, TODAY, add, adopt, on_the_pages, results


def test_an_empty_plan_changes_nothing_and_gives_the_pages_own_figures(sample_desk):
    club = Club(sample_desk)
    outcome = plan_outcome(club, ())
    years, balances = on_the_pages(club)
    assert outcome.gain == outcome.takings == outcome.points_added == (0, 0, 0)
    assert outcome.league.points == finish(club, ()).points
    assert outcome.league.promotion == finish(club, ()).zone_chances.promotion[club.name]
    assert np.array(outcome.money.results) == pytest.approx(years, abs=0.01)
    assert outcome.money.balances.head(12).to_numpy().tolist() == balances.tolist()
    assert outcome.money.chance_below_zero == cash_outlook(club).chance_below_zero


def test_a_wage_costs_exactly_its_weeks(steady):
    outcome = plan_outcome(steady, (Sign(wage=400, fee=1000, **LOAN_SPELL),))
    assert outcome.gain == (-7800, -7800, -7800)
    assert results(outcome) == [2400 - 7800, 2400]
    gap = outcome.money.balances.expected - plan_outcome(steady, ()).money.balances.expected
    assert gap.round(2).tolist()[:6] == [-2600, -4200, -5800, -7800, -7800, -7800]  # five Fridays in April


def test_free_entry_loses_the_gate_and_no_more(sample_desk):
    club = Club(sample_desk)
    half, free = (plan_outcome(club, (Prices(rise=rise),)).gain.expected for rise in (-0.5, -1))
    assert free == pytest.approx(2 * half, rel=0.001)
    adopt(sample_desk, Prices(rise=-1))
    assert np.isfinite(on_the_pages(club)[1]).all()
    assert match_profit(club, 1000).takings == 0
    assert pricing_view(club).headline.sentence.startswith("Entry is free")


def test_a_loan_leaves_the_result_alone_but_for_interest(steady):
    free = plan_outcome(steady, (Borrow(amount=12_000, months=12),))
    assert results(free) == [2400, 2400]
    gap = free.money.balances.expected - plan_outcome(steady, ()).money.balances.expected
    assert gap.round(2).tolist()[:13] == list(range(12_000, -1, -1000))
    charged = plan_outcome(steady, (Borrow(amount=10_000, interest=0.08, months=10),))
    assert sum(results(charged)) == pytest.approx(4800 - 370.32, abs=0.05)


@pytest.mark.parametrize(
    ("change", "gains"),
    [
        (ChangeLine(line="wages", rise=0.5, since=date(2027, 7, 1)), [0, -12_000]),
        (
            ChangeLine(line="wages", rise=0.5, since=date(2027, 4, 16), until=date(2027, 7, 31)),
            [-2500, -1000],
        ),
        (ChangeLine(line="other costs", amount=700, every="once"), [-700, 0]),
        (ChangeLine(line="other costs", amount=-100, since=date(2027, 6, 1)), [100, 1200]),
        (Sponsor(amount=5000, since=date(2027, 3, 1)), [5000, 5000]),
        (Sponsor(amount=250, every="month", is_lost=True, since=date(2027, 7, 1)), [0, -3000]),
        (Build(cost=9000, earns=1200, since=date(2027, 4, 1), until=date(2027, 6, 30)), [0, 1200]),
        (SeasonTickets(old_price=210, price=240, since=date(2027, 7, 1)), [0, 3600]),
        (SeasonTickets(old_price=210, price=240, sold=0.9, since=date(2027, 7, 1)), [0, 720]),
        (CupRun(prize=3000), [3000, 0]),
        (Sign(wage=400, since=date(2026, 1, 1), until=date(2026, 12, 31)), [0, 0]),
    ],
)
def test_a_change_moves_its_own_line_between_its_own_dates(steady, change, gains):
    outcome = plan_outcome(steady, (change,))
    assert results(outcome) == pytest.approx(np.add(2400, gains), abs=0.1)
    assert outcome.gain.expected == pytest.approx(sum(gains), abs=0.1)


def test_a_rise_takes_only_its_part_of_a_year_of_yearly_accounts(desk):
    desk.as_of = TODAY
    add(desk, LEDGER, ledger({"Sponsorship": [1200] * 4, "Wages": [1200] * 4}, "2026-01-01", 12))
    assert results(
        plan_outcome(Club(desk), (ChangeLine(line="wages", rise=0.5, since=date(2027, 10, 1)),))
    ) == [-150, -600]


def test_relegation_cuts_wages_and_sponsorship_but_not_the_rent(steady):
    changes = new_division_changes(steady, -1)
    assert {circumstances(steady).line(change.line).name for change in changes[1:]} == {
        "Wages",
        "Sponsorship",
    }
    assert results(plan_outcome(steady, tuple(changes))) == pytest.approx([2400, 2400 + 3600 - 720])
    with pytest.raises(DeskError, match="decided on the pitch"):
        adopt(steady.desk, *changes)


def test_a_sale_saves_the_wage_only_until_the_contract_ends(steady):
    [player] = add(
        steady.desk, PLAYERS, [{"name": "Leaver", "wage": 400, "contract_ends": LOAN_SPELL["until"]}]
    )
    assert plan_outcome(steady, (Sell(player=player, fee=500),)).gain.expected == 500 + 17 * 400


def test_the_lowest_cash_is_never_likely_to_be_above_any_one_months(sample_desk):
    costly = (Sponsor(amount=-3000, every="month"),)
    for changes in ((), costly):
        money = plan_outcome(Club(sample_desk), changes).money
        assert money.lowest_cash.high <= money.balances.high.min() + 0.02 * money.balances.high.abs().max()
