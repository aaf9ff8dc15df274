import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.appearances import playing_record, tidy_appearances
from manager_desk.engine.league.goals import result_chances, score_grid
from manager_desk.engine.league.strengths import USUAL_BASE
from manager_desk.engine.squad.football import FORMATIONS
from manager_desk.engine.squad.lineup import candidates
from manager_desk.engine.squad.ratings import rate
from manager_desk.engine.squad.recent_form import form_adjustments
from manager_desk.engine.squad.shirts import shirt_numbers
from manager_desk.engine.squad.team import Side, arranged, pick_side, replacements, with_stand_ins
from manager_desk.engine.squad.worth import PLACE_LEAD, points_a_match
from tests.invented_players import invent_players

SIDE = Side("4-4-2", tuple(range(1, 15)))


def squad(seed):
    players = invent_players(25, seed=seed)
    return candidates(players, rate(players))


@pytest.mark.parametrize(
    ("player", "shirt", "moves"),
    [(3, 10, {3: "LS", 11: "RCB"}), (13, 0, {13: "GK", 1: "Sub"}), (20, 1, {20: "RB", 2: None})],
)
def test_a_swap_moves_two_players_and_nobody_else(player, shirt, moves):
    after = SIDE.swapped(player, shirt).places
    assert {who: after.get(who) for who in range(30) if after.get(who) != SIDE.places.get(who)} == moves


@pytest.mark.parametrize("seed", range(5))
def test_a_stand_in_takes_the_empty_place_and_nobody_else_moves(seed):
    everyone = squad(seed)
    side = pick_side(everyone, None, {}, 5)
    place, missing = list(side.picks.items())[seed + 1]
    after = with_stand_ins(side, everyone.only(everyone.ids != missing), 5)
    assert replacements(side, after) == [(place, after.picks[place], missing)]
    assert after.picks | {place: missing} == side.picks
    assert len(set(after.players)) == 16


@pytest.mark.parametrize("formation", FORMATIONS)
def test_any_eleven_can_be_set_out_and_numbered_in_any_formation(formation):
    everyone = squad(0)
    eleven = everyone.ids[-11:].tolist()
    side = arranged(everyone, eleven, [], formation)
    assert sorted(side.players) == eleven
    assert sorted(shirt_numbers(side, pd.Series(dtype=float)).values()) == list(range(1, 12))


@pytest.mark.parametrize("formation", FORMATIONS)
def test_a_striker_wears_nine_in_any_formation(formation):
    side = Side(formation, tuple(range(1, 12)))
    numbers = shirt_numbers(side, pd.Series(dtype=float))
    assert [place for place, player in side.picks.items() if numbers[player] == 9] in (["ST"], ["RS"])


def test_numbers_are_traditional_unless_somebody_owns_one():
    assert list(shirt_numbers(SIDE, pd.Series(dtype=float))) == [
        1,
        2,
        5,
        3,
        4,
        7,
        6,
        8,
        10,
        11,
        9,
        12,
        13,
        14,
    ]
    numbers = shirt_numbers(SIDE, pd.Series({1: 31, 2: np.nan, 99: 1}))
    assert (numbers[1], numbers[2]) == (31, 2)


def test_one_place_improved_by_a_step_is_worth_a_point_and_a_half_a_season():
    def points(lead):
        return result_chances(score_grid(np.array(USUAL_BASE + lead), np.array(USUAL_BASE - lead))) @ [
            3,
            1,
            0,
        ]

    assert points_a_match(PLACE_LEAD) == pytest.approx(points(PLACE_LEAD) - points(0), rel=0.05)
    assert 38 * points_a_match(PLACE_LEAD) == pytest.approx(1.5, abs=0.1)


@pytest.mark.parametrize("seed", range(5))
def test_form_is_bounded_and_a_better_mark_lowers_nobody(seed):
    random = np.random.default_rng(seed)
    rows = pd.MultiIndex.from_product(
        [pd.date_range("2026-01-01", periods=12), list("ABCDE")], names=["date", "player"]
    )
    rows = rows.to_frame(index=False).sample(frac=0.8, random_state=seed)
    rows = rows.assign(minutes=random.integers(1, 120, len(rows)), rating=random.uniform(0, 9, len(rows)))
    record = playing_record(tidy_appearances(rows))
    players = pd.Index(list("ABCDEF"))
    before = form_adjustments(record, rows, players).adjustment
    raised = rows.rating + (rows.player == "A") * random.uniform(0, 1, len(rows))
    after = form_adjustments(record, rows.assign(rating=raised), players).adjustment
    assert before.abs().max() <= 3
    assert (after >= before).all()
    assert form_adjustments(record, rows.assign(rating=10), players).from_marks.tolist() == [2] * 5 + [0]


def test_a_match_missed_while_ruled_out_leaves_form_as_it_was():
    days = pd.date_range("2026-01-01", periods=10)
    rows = pd.MultiIndex.from_product([days, list("ABC")], names=["date", "player"]).to_frame(index=False)
    rows = rows.assign(minutes=90, rating=8.0)
    players = pd.Index(list("ABC"))
    before = form_adjustments(playing_record(tidy_appearances(rows)), rows, players).adjustment

    rows = rows[(rows.date < days[-2]) | (rows.player == "C")]
    was_out = np.outer(days >= days[-2], players == "A")
    after = form_adjustments(playing_record(tidy_appearances(rows)), rows, players, was_out)
    assert after.share["A"] == pytest.approx(1)
    assert after.adjustment["A"] == pytest.approx(before["A"])
    assert after.adjustment["B"] < before["B"]

    never_fit = form_adjustments(playing_record(tidy_appearances(rows)), rows, pd.Index(["D"]), was_out=True)
    assert never_fit.adjustment["D"] == 0


def test_changes_are_paired_within_their_line():
    before = Side.of("4-4-2", {"LCB": 1, "RCM": 2, "LB": 3})
    after = Side.of("4-4-2", {"RCB": 11, "LCM": 12, "RB": 13})
    assert {change[1:] for change in replacements(before, after)} == {(11, 1), (12, 2), (13, 3)}
