"""What changes to the squad are worth."""

import pytest

from manager_desk.engine.plans.changes import (
    Sign,
)
from manager_desk.engine.squad.scouting import ScoutingLimits
from manager_desk.queries.plans.circumstances import asking_terms, new_division_changes
from manager_desk.queries.plans.outcomes import division_worth, plan_outcome
from manager_desk.queries.scouting import best_set, scouting_targets
from manager_desk.queries.squad.worth import worth_of_scouted
from manager_desk.records.club import Club
from tests.planning import LOAN_SPELL, adopt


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


def test_scouting_promises_the_points_that_the_plan_then_gives(sample_desk):
    club = Club(sample_desk)
    chosen = best_set(club, ScoutingLimits(), 1e9, 2)
    plan = tuple(map(asking_terms(club).signing, chosen.places))
    assert plan_outcome(club, plan).points_added.expected == pytest.approx(chosen.points.expected, rel=0.04)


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


def test_a_signing_leaves_the_worth_of_a_player_for_another_place_alone(sample_desk):
    targets = scouting_targets(Club(sample_desk))
    before = worth_of_scouted(Club(sample_desk)).loc[targets.index[targets.helps]]
    adopt(sample_desk, Sign(player=int(before.lead.idxmax()), wage=100))
    after = worth_of_scouted(Club(sample_desk)).reindex(before.index)
    assert ((after.lead - before.lead).abs() < 1e-6).any()
