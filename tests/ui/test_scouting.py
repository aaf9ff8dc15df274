import pytest

from manager_desk.controllers.pages import PageId
from manager_desk.queries.plans.outcomes import open_plans, plan_outcome
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.players import PLAYERS


def club(manager):
    return Club(manager.session.desk)


def test_the_best_value_within_the_limits_is_signed(manager):
    page = manager.visit("Squad", "Scouting")
    first, second = page.answer.rows.index[:2]
    terms = {
        first: {"value": 5000, "contract_ends": None},
        second: {"value": 0, "contract_ends": "2029-06-30"},
    }
    manager.session.apply(Edit("Terms", lambda change: change.update(PLAYERS, terms)))
    manager.fill("Weekly wage up to", "900")
    manager.fill("Fee up to", "1000")
    manager.fill("Out of contract by", "30/06/2028")
    rows = page.answer.rows
    assert not {first, second} & set(rows.index)
    assert rows.cost_a_point.dropna().is_monotonic_increasing
    page.table.select(rows.index[0])
    manager.click("Sign")
    assert rows.index[0] in club(manager).squad.index
    assert rows.index[0] not in page.answer.rows.index


def test_a_scouted_player_is_three_clicks_from_a_plan_that_agrees_with_the_list(manager):
    page = manager.visit("Squad", "Scouting")
    before = open_plans(club(manager))
    target = page.answer.rows.iloc[0]
    page.table.select(target.name)
    manager.click("Can we afford it?…")
    manager.click("Save")
    assert manager.page.id is PageId.PLANS
    (plan,) = (plan for name, plan in open_plans(club(manager)).items() if name not in before)
    outcome = plan_outcome(club(manager), plan.changes)
    assert -outcome.by_change[0] == pytest.approx(target.cost)
    assert outcome.points_added.expected == pytest.approx(target.points, rel=0.35)


def test_the_best_set_keeps_within_the_money_and_becomes_a_plan(manager):
    page = manager.visit("Squad", "Scouting")
    manager.fill("Money", "20000")
    signings = list(page.answer.advice.signings)
    assert len(signings) > 1
    assert page.answer.rows.cost[signings].sum() <= 20_000
    manager.click("Try it as a plan")
    assert signings in [
        [getattr(each, "player", None) for each in plan.changes]
        for plan in open_plans(club(manager)).values()
    ]


def test_with_no_list_the_page_only_invites_one(newcomer):
    page = newcomer.visit("Squad", "Scouting")
    assert not page.table.isVisible()
    assert not page.side_panel.isVisible()
    newcomer.click("Add a scouted player…")
    assert newcomer.dialog is not None
