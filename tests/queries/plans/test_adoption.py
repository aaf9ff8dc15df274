"""An adopted plan, against what it promised and as the books catch up."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers.attendance.why import why_view
from manager_desk.controllers.finance.one_offs import one_offs
from manager_desk.controllers.plans.chain import chain_table
from manager_desk.controllers.plans.page import plans_view
from manager_desk.engine.finance.books import Books
from manager_desk.engine.plans.changes import (
    Borrow,
    Build,
    ChangeLine,
    Crowds,
    Lose,
    Prices,
    Release,
    SeasonTickets,
    Sell,
    Sign,
    Sponsor,
)
from manager_desk.engine.plans.payments import PAYMENTS, without_payments
from manager_desk.queries.attendance.forecasts import coming_crowds, season_crowd
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.break_even import season_break_even
from manager_desk.queries.finance.budget import budget_draft
from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.finance.pricing import ticket_year
from manager_desk.queries.finance.projection import underlying_amounts
from manager_desk.queries.finance.year import year_figures
from manager_desk.queries.plans.outcomes import plan_outcome
from manager_desk.queries.squad.team import strongest_team
from manager_desk.queries.squad.worth import worth_of_scouted
from manager_desk.records.attendance import set_own_figure
from manager_desk.records.bank import TRANSACTIONS
from manager_desk.records.budget import save_budget
from manager_desk.records.club import Club
from manager_desk.records.ledger import LEDGER
from manager_desk.records.plans import delete_plan
from tests.invented_books import ledger
from tests.planning import LOAN_SPELL, STEADY, TODAY, add, adopt, on_the_pages, results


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


def test_an_adopted_fee_is_among_the_one_offs_before_it_is_booked(steady):
    adopt(steady.desk, Sign(wage=400, fee=1000, **LOAN_SPELL))
    listed = one_offs(steady)
    assert listed.sheet.rows[["line", "flow"]].to_numpy().tolist() == [["Transfer fees paid", -1000]]
    assert year_figures(steady).one_offs == -1000
    assert not listed.overrulings


def test_adopted_crowds_are_in_each_matchs_forecast_until_the_plan_is_deleted(sample_desk):
    club = Club(sample_desk)
    last = int(coming_crowds(club).index[-1])
    sample_desk.apply(set_own_figure(last, {"own": 1500, "reason": "A derby"}, day=club.today.date()))
    before = coming_crowds(club)
    total = season_crowd(club).expected
    promised = plan_outcome(club, (Crowds(rise=0.1),))
    adopt(sample_desk, Crowds(rise=0.1))
    added = coming_crowds(club).forecast - before.forecast
    assert added.drop(last).tolist() == pytest.approx(0.1 * before.mean_crowd.drop(last).to_numpy(), abs=0.51)
    assert added[last] == 0
    assert season_crowd(club).expected == pytest.approx(total + added.sum(), abs=100)
    assert why_view(club, None).sheet.rows.set_index("step").change["Adopted plans"] == added.iloc[0]
    assert on_the_pages(club)[0][:, 0] == pytest.approx(results(promised), abs=1)
    assert chain_table(club, {}).rows.set_index("link").rests_on["Spectators to Jun 2028"] == "Assumed"
    sample_desk.apply(delete_plan("Plan"))
    assert coming_crowds(club).forecast.tolist() == before.forecast.tolist()


def test_a_later_price_is_paid_by_adopted_spectators_too(sample_desk):
    club = Club(sample_desk)
    rise = (Prices(rise=0.2),)
    alone = plan_outcome(club, rise).gain.expected
    together = plan_outcome(club, (Crowds(rise=0.1), *rise))
    adopt(sample_desk, Crowds(rise=0.1))
    assert plan_outcome(club, rise).gain.expected > 1.1 * alone  # season-ticket holders never paid
    assert results(plan_outcome(club, rise)) == pytest.approx(results(together), abs=1)
