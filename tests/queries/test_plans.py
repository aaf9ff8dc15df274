"""A plan's figures, against sums done by hand and against the ordinary pages."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers.finance.one_offs import one_offs
from manager_desk.controllers.finance.pricing import pricing_view
from manager_desk.controllers.plans.answer import plan_headline
from manager_desk.controllers.plans.caveats import assumptions
from manager_desk.controllers.plans.chain import chain_table
from manager_desk.controllers.plans.forms import new_change_form
from manager_desk.controllers.plans.page import adoption_edit, plans_view
from manager_desk.engine.finance.books import Books
from manager_desk.engine.plans.changes import (
    Borrow,
    Build,
    ChangeLine,
    Crowds,
    CupRun,
    Lose,
    Prices,
    Release,
    SeasonTickets,
    Sell,
    Sign,
    Sponsor,
)
from manager_desk.engine.plans.payments import PAYMENTS, without_payments
from manager_desk.engine.squad.scouting import ScoutingLimits
from manager_desk.errors import BadValue, DeskError
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.break_even import match_profit, season_break_even
from manager_desk.queries.finance.budget import budget_draft
from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.finance.playing_budget import playing_budget
from manager_desk.queries.finance.pricing import ticket_year
from manager_desk.queries.finance.projection import underlying_amounts
from manager_desk.queries.finance.year import year_figures
from manager_desk.queries.league.finish import finish
from manager_desk.queries.plans.circumstances import asking_terms, circumstances, new_division_changes
from manager_desk.queries.plans.outcomes import division_worth, plan_outcome
from manager_desk.queries.scouting import best_set, scouting_targets
from manager_desk.queries.squad.team import strongest_team
from manager_desk.queries.squad.worth import worth_of_scouted
from manager_desk.records.bank import BALANCES, TRANSACTIONS
from manager_desk.records.budget import save_budget
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.ledger import LEDGER
from manager_desk.records.plans import add_changes, add_plan
from manager_desk.records.players import PLAYERS
from tests.invented_books import ledger

TODAY = date(2027, 1, 4)
STEADY = {"Sponsorship": 1000, "Season tickets": 2100, "Wages": 2000, "Rent": 900}  # 200 a month of profit
LOAN_SPELL = {"since": TODAY, "until": date(2027, 5, 2)}  # seventeen weeks


def add(desk, table, rows):
    return desk.apply(Edit("Add", lambda change: change.add(table, rows)))


def adopt(desk, *changes):
    desk.apply(adoption_edit(Club(desk), desk.apply(add_plan("Plan", changes))))


def results(outcome):
    return [result.expected for result in outcome.money.results]


def on_the_pages(club):
    """The results of both years, and the next twelve months' balances."""
    years = [year_figures(club, calendar(club).year + months).result for months in (0, 12)]
    return np.array(years), cash_outlook(club).months[["expected", "low", "high"]].to_numpy()


@pytest.fixture
def steady(desk):
    desk._sample_day = TODAY
    add(desk, LEDGER, ledger({line: [amount] * 24 for line, amount in STEADY.items()}))
    add(desk, BALANCES, [{"date": "2026-12-31", "balance": 10_000}])
    return Club(desk)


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
    assert gap.round(2).tolist()[:6] == [-2600, -4200, -5800, -7400, -7800, -7800]


def test_a_signing_is_booked_on_its_own_lines_and_its_fee_stays_a_one_off(steady):
    desk = steady.desk
    add(desk, LEDGER, ledger({"Employers NI": [200] * 24}, side="cost"))
    promised = plan_outcome(steady, (Sign(wage=400, fee=1000, **LOAN_SPELL),))
    by_line = promised.payments.groupby("name").amount.sum().to_dict()
    assert by_line == {"Wages": 6800, "Employers NI": 680, "Transfer fees paid": 1000}

    adopt(desk, Sign(wage=400, fee=1000, **LOAN_SPELL))
    desk._sample_day = date(2027, 2, 4)
    january = STEADY | {"Wages": 3600, "Employers NI": 360, "Transfer fees paid": 1000}
    rows = ledger({line: [amount] for line, amount in january.items()}, "2027-01-01")
    add(desk, LEDGER, rows.assign(side=pd.Series("cost", rows.index).mask(rows.indicator.isin(STEADY))))
    assert results(plan_outcome(steady, ())) == pytest.approx(results(promised), abs=1)
    assert underlying_amounts(steady, 2027 * 12 + 6).sum().sum() == pytest.approx(12 * 6200, abs=1)
    assert year_figures(steady).one_offs == -1000
    assert one_offs(steady).sheet.rows.treatment.tolist() == ["A one-off from an adopted plan"]


def test_weeks_that_go_unpaid_are_pointed_out(steady):
    def is_said(weeks_paid):
        said = assumptions(steady, (Sign(wage=400, weeks_paid=weeks_paid, until=date(2027, 6, 30)),))
        return "A new player is not paid in the close season." in said

    assert is_said(40)
    assert not is_said(None)


def test_goal_money_is_paid_for_the_goals_that_are_usual_in_the_position(sample_desk):
    club = Club(sample_desk)

    def cost(**terms):
        return plan_outcome(club, (Sign(until=LOAN_SPELL["until"], **terms),)).by_change[0]

    assert cost(positions="ST", goal_money=50) == cost(positions="ST", appearance_money=20) < 0
    assert cost(positions="GK", goal_money=50) == 0


def test_a_better_chance_of_promotion_is_worth_its_share_of_promotion(sample_desk):
    club = Club(sample_desk)
    star = (Sign(positions="ST", steps=3),)
    rise = plan_outcome(club, star).league.promotion - plan_outcome(club, ()).league.promotion
    prize = plan_outcome(club, tuple(new_division_changes(club, 1))).gain.expected
    assert division_worth(club, star) == pytest.approx(rise * prize)
    assert rise * prize != 0


def test_the_chain_leaves_out_the_football_that_a_plan_does_not_change(sample_desk):
    steps = chain_table(Club(sample_desk), {"Kit": (Sponsor(amount=5000),)}).rows.link.tolist()
    assert steps[0] == "Direct effect on profit"


def test_free_entry_loses_the_gate_and_no_more(sample_desk):
    club = Club(sample_desk)
    half, free = (plan_outcome(club, (Prices(rise=rise),)).gain.expected for rise in (-0.5, -1))
    assert free == pytest.approx(2 * half, rel=0.001)
    adopt(sample_desk, Prices(rise=-1))
    assert np.isfinite(on_the_pages(club)[1]).all()
    assert match_profit(club, 1000).takings == 0
    assert pricing_view(club).headline.sentence.startswith("Entry is free")


def test_scouting_promises_the_points_that_the_plan_then_gives(sample_desk):
    club = Club(sample_desk)
    chosen = best_set(club, ScoutingLimits(), 1e9, 2)
    plan = tuple(map(asking_terms(club).signing, chosen.places))
    assert plan_outcome(club, plan).points_added.expected == pytest.approx(chosen.points.expected, rel=0.04)


def test_a_building_plan_leads_with_what_it_spends(steady):
    changes = Build(cost=9000, grant=3000), Borrow(amount=6000, months=12)
    assert plan_headline(steady, changes).sentence.startswith(
        "By Jun 2028 this plan spends £9,000 on building, gets £3,000 in grants, "
        "borrows £6,000 and repays £6,000."
    )


def test_losing_more_sponsorship_than_there_is_gets_a_warning(steady):
    def warnings(amount):
        return plan_headline(steady, (Sponsor(amount=amount, every="month", is_lost=True),)).notices

    assert not warnings(1000)
    assert warnings(2000)[0].text == "This loses £36,000 of sponsorship, but the forecast has only £18,000."


@pytest.mark.parametrize(
    ("kind", "typed", "field"), [(Build, {"cost": 100, "grant": 500}, "grant"), (CupRun, {}, "home_ties")]
)
def test_terms_that_make_no_sense_are_refused_at_their_fields(steady, kind, typed, field):
    with pytest.raises(BadValue) as refusal:
        new_change_form(steady, kind).change(typed)
    assert refusal.value.column == field


def test_a_share_is_refused_in_per_cent(steady):
    rise = new_change_form(steady, Crowds).columns[0]
    rules = [rule for is_broken, rule in rise.faults(pd.Series([-1.5])) if is_broken.any()]
    assert rules == ["Change in % cannot be less than -100%."]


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


def test_a_better_player_never_lowers_the_expected_points(sample_desk):
    club = Club(sample_desk)
    outcomes = [plan_outcome(club, (Sign(positions="ST", steps=steps),)) for steps in (-2, 0, 0.3, 1, 2, 3)]
    added = [outcome.points_added.expected for outcome in outcomes]
    assert added == sorted(added)
    assert added[0] == 0 < added[-1] < 4
    best = outcomes[-1]
    assert best.league.promotion > outcomes[0].league.promotion
    assert best.takings.low < best.takings.expected < best.takings.high
    assert best.takings.expected > 0


def test_adopting_larger_crowds_raises_the_average_and_leaves_the_crowd_needed(sample_desk):
    before = season_break_even(Club(sample_desk)).model
    year = calendar(Club(sample_desk)).year
    on_sale = ticket_year(Club(sample_desk), year).model.crowd
    adopt(sample_desk, Crowds(rise=0.1))
    assert ticket_year(Club(sample_desk), year).model.crowd == pytest.approx(on_sale * 1.1, rel=0.01)
    after = season_break_even(Club(sample_desk)).model
    assert after.crowd > before.crowd * 1.03
    gained = after.profit(after.crowd) - before.profit(before.crowd)
    assert after.profit(before.crowd) == pytest.approx(before.profit(before.crowd), abs=0.2 * gained)


def test_an_adopted_plan_gives_the_figures_that_it_promised_and_one_undo_takes_it_back(sample_desk):
    club = Club(sample_desk)
    target = int(worth_of_scouted(club).lead.idxmax())
    sold, released = list(strongest_team(club)[1].picks.values())[1:3]
    changes = (
        Sign(player=target, wage=400, fee=2000, until=date(2028, 4, 30), weeks_paid=40),
        Sign(name="A keeper", positions="GK", steps=2, wage=300, **LOAN_SPELL),
        Sell(player=sold, fee=5000, since=date(2027, 2, 1)),
        Release(player=released, pay_off=800, since=date(2027, 6, 1)),
        Prices(rise=0.1, since=date(2027, 3, 1)),
        SeasonTickets(old_price=210, price=240, sold=0.95, since=date(2027, 5, 1)),
        Borrow(amount=30_000, interest=0.07, months=48),
        Build(cost=30_000, earns=2000, until=date(2027, 4, 1)),
        Crowds(rise=0.03),
    )
    before = on_the_pages(club)
    promised = plan_outcome(club, changes)
    adopt(sample_desk, *changes)

    years, balances = on_the_pages(club)
    assert years[:, 0] == pytest.approx(results(promised), abs=1)
    assert years == pytest.approx(np.array(promised.money.results), abs=100)
    assert balances[:, 0] == pytest.approx(promised.money.balances.expected.head(12).to_numpy(), abs=1)
    league = plan_outcome(club, ()).league
    assert league.mean_points == pytest.approx(promised.league.mean_points, abs=0.001)
    assert league.promotion == pytest.approx(promised.league.promotion, abs=0.0001)
    assert plan_outcome(club, ()).spectators == pytest.approx(promised.spectators, abs=0.5)
    assert plan_outcome(club, ()).crowd == pytest.approx(promised.crowd, abs=0.05)
    assert club.squad.wage[target] == 400
    assert "A keeper" in club.squad.name.tolist()
    assert club.squad.left[sold] == pd.Timestamp("2027-02-01")
    assert plans_view(club, "Plan").headline.sentence.startswith("Adopted on")

    sample_desk.file.undo()
    assert all(map(np.array_equal, on_the_pages(club), before))
    assert target in club.scouted.index


def test_a_lost_player_counts_once_after_adoption(sample_desk):
    club = Club(sample_desk)
    picks = strongest_team(club)[1].picks.values()
    losses = [(Lose(player=player, until=date(2027, 6, 1)),) for player in picks]
    loss = min(losses, key=lambda changes: plan_outcome(club, changes).league.mean_points)
    promised = plan_outcome(club, loss)
    adopt(sample_desk, *loss)
    assert promised.points_added.expected < -0.3
    assert plan_outcome(club, ()).league.mean_points == pytest.approx(promised.league.mean_points, abs=0.05)


@pytest.mark.parametrize("months", [1, 3, 6, 14])
def test_nothing_is_counted_twice_once_the_books_catch_up(steady, months):
    desk = steady.desk
    changes = (
        Sign(wage=100, fee=1000, **LOAN_SPELL),
        Sponsor(name="The brewery", amount=300, every="month", since=date(2027, 1, 15)),
        Borrow(amount=10_000, interest=0.12, months=60),
    )
    promised = plan_outcome(steady, changes)
    adopt(desk, *changes)
    payments = promised.payments[promised.payments.kind != "cash only"]
    booked = payments.groupby(["name", payments.date.dt.to_period("M")]).amount.sum().unstack(fill_value=0)
    names = {"The brewery": "Sponsorship", "Interest on loans": "Bank interest paid"}
    booked = booked.iloc[:, :months].rename(names)
    lines = {line: booked.loc[line].to_numpy() for line in booked.index}
    lines |= {line: lines.get(line, np.zeros(months)) + amount for line, amount in STEADY.items()}
    last = pd.Timestamp("2026-12-01") + pd.DateOffset(months=months)
    desk._sample_day = (last + pd.DateOffset(months=1, days=3)).date()
    rows = ledger(lines, str(last.date()))
    add(desk, LEDGER, rows.assign(side=pd.Series("cost", rows.index).mask(rows.indicator.isin(STEADY))))
    years = [year_figures(steady, month).result.expected for month in (2026 * 12 + 6, 2027 * 12 + 6)]
    assert years == pytest.approx(results(promised), abs=5)


def test_nothing_is_counted_twice_once_the_statements_catch_up(desk):
    def statement(first, last, flows):
        days = pd.date_range(first, last, freq="MS") + pd.Timedelta(days=27)
        rows = [
            {"date": day, "value": value, "description": payee, "line": payee}
            for day in days
            for payee, value in flows.items()
        ]
        add(desk, TRANSACTIONS, rows)

    usual = {"BREWERY SPONSORSHIP": 3000, "PAYROLL WAGES": -2000, "GROUND RENT": -900}
    desk._sample_day = TODAY
    statement("2025-01-01", "2026-12-01", usual)
    first = date(2027, 1, 28)
    adopt(
        desk,
        ChangeLine(line="wages", amount=500, since=first, until=date(2027, 6, 30)),
        Sponsor(amount=400, every="month", since=first),
        Borrow(amount=7200, months=24, since=first),
    )
    desk._sample_day = date(2027, 5, 4)
    statement("2027-01-01", "2027-04-01", usual | {"PAYROLL WAGES": -2500, "KITCO LTD": 400})
    statement("2027-01-01", "2027-01-01", {"COUNTY BANK": 7200})
    statement("2027-02-01", "2027-04-01", {"COUNTY BANK": -300})
    months = cash_outlook(Club(desk)).months
    assert months.money_out.tolist()[1:4] == pytest.approx([3700, 3200, 3200], abs=1)
    assert months.money_in.tolist()[1:4] == pytest.approx([3400] * 3, abs=1)


def test_the_tax_on_a_new_wage_is_found_at_the_tax_office_and_not_in_a_bill_that_rose_as_much():
    names = ["PAYROLL", "HMRC PAYE", "ENERGY"]
    lines = pd.DataFrame({"indicator": names, "side": "cost", "kind": ["wages", "wages", "ordinary"]})
    history = np.array([[2000.0] * 12 + [3600], [200] * 12 + [420], [900] * 12 + [1060]])
    books = Books(
        lines.assign(is_total=False, unit=None),
        2026 * 12,
        1,
        history,
        13,
        pd.DataFrame(),
        *np.zeros((2, 13), bool),
    )
    rows = [
        {"name": "Wages", "amount": 1600, "line_id": 8},
        {"name": "Employers NI", "amount": 160, "line_id": 9},
    ]
    payments = PAYMENTS.conform(pd.DataFrame(rows).assign(date="2027-01-29", side="cost", kind="wages"))
    unplanned = without_payments(books, history, payments.assign(plan="Plan"), is_bank=True)
    assert unplanned[:, -1].tolist() == [2000, 260, 1060]


def test_a_budget_drafted_after_adoption_neither_doubles_the_plan_nor_loses_it(steady):
    changes = (
        ChangeLine(line="wages", amount=100),
        Sponsor(name="Kitco", amount=5000, since=date(2027, 8, 1)),
    )
    adopt(steady.desk, *changes)
    draft = budget_draft(steady, calendar(steady).year + 12)
    steady.desk.apply(save_budget(draft.amounts, draft.lines, 1))
    assert results(plan_outcome(steady, ()))[1] == 2400 - 1200 + 5000


def test_an_end_before_the_start_and_a_player_signed_twice_are_refused_at_their_fields(desk):
    with pytest.raises(BadValue) as refusal:
        add_plan("Backwards", [Sign(since=TODAY, until=date(2027, 1, 3))])
    assert refusal.value.column == "until"
    name = desk.apply(add_plan("Twice", [Sign(player=1, **LOAN_SPELL)]))
    desk.apply(add_changes(name, [Sign(player=1, since=date(2027, 5, 3))]))
    with pytest.raises(BadValue) as refusal:
        desk.apply(add_changes(name, [Sign(player=1)]))
    assert refusal.value.column == "player"


def test_the_lowest_cash_is_never_likely_to_be_above_any_one_months(sample_desk):
    costly = (Sponsor(amount=-3000, every="month"),)
    for changes in ((), costly):
        money = plan_outcome(Club(sample_desk), changes).money
        assert money.lowest_cash.high <= money.balances.high.min() + 0.02 * money.balances.high.abs().max()


def test_compared_plans_each_list_their_assumptions(steady):
    steady.desk.apply(add_plan("Stand", [Build(cost=5000)]))
    steady.desk.apply(add_plan("Crowds", [Crowds(rise=0.1)]))
    assert plans_view(steady, "Stand", ["Crowds"]).assumptions == {
        "“Stand” assumes": "Building work is not depreciated.",
        "“Crowds” assumes": "The change in crowds is assumed.",
        "Each assumes": "Sums are without VAT, and reach the bank when they fall due.",
    }


def test_a_signing_leaves_the_worth_of_a_player_for_another_place_alone(sample_desk):
    targets = scouting_targets(Club(sample_desk))
    before = worth_of_scouted(Club(sample_desk)).loc[targets.index[targets.helps]]
    adopt(sample_desk, Sign(player=int(before.lead.idxmax()), wage=100))
    after = worth_of_scouted(Club(sample_desk)).reindex(before.index)
    assert ((after.lead - before.lead).abs() < 1e-6).any()


def test_the_playing_budget_pays_on_the_weekday_that_the_books_show(desk):
    desk._sample_day = date(2026, 12, 2)
    fridays = pd.date_range("2025-01-01", "2026-12-31", freq="W-FRI")
    add(desk, LEDGER, ledger({"Players wages": 100 * fridays.to_period("M").value_counts().sort_index()}))
    add(desk, PLAYERS, [{"name": "A player", "wage": 100}])
    budget = playing_budget(Club(desk))
    assert set(budget.bill.wages.columns.day_name()) == {"Friday"}
    assert budget.whole_year == 5200


def test_paid_weeks_that_began_in_august_run_on_past_the_season(desk):
    desk._sample_day = date(2027, 1, 2)
    fridays = pd.date_range("2026-08-07", "2026-12-31", freq="W-FRI")
    pay = [0, *(100 * fridays.to_period("M").value_counts().sort_index())]
    add(desk, LEDGER, ledger({"Players wages": pay, "Rent": [50] * 6}))
    add(desk, PLAYERS, [{"name": "A player", "wage": 100, "weeks_paid": 42}])
    budget = playing_budget(Club(desk))
    assert (budget.booked, budget.whole_year) == (2100, 4200)


def test_an_adopted_fee_is_among_the_one_offs_before_it_is_booked(steady):
    adopt(steady.desk, Sign(wage=400, fee=1000, **LOAN_SPELL))
    listed = one_offs(steady)
    assert listed.sheet.rows[["line", "flow"]].to_numpy().tolist() == [["Transfer fees paid", -1000]]
    assert year_figures(steady).one_offs == -1000
    assert not listed.overrulings
