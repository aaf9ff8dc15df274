from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from manager_desk.engine.squad.availability import ages
from manager_desk.engine.squad.football import FORMATIONS
from manager_desk.engine.squad.lineup import (
    STRICT_PENALTIES,
    PositionFit,
    candidates,
    fill_places,
    pick_bench,
    pick_lineup,
    rank_formations,
    unnamed_players,
)
from manager_desk.engine.squad.planning import Cover, depth_chart, going_wage
from manager_desk.engine.squad.ratings import rate
from manager_desk.engine.squad.scouting import gains
from manager_desk.engine.tables import PLAYERS
from tests.invented_players import TEAM, invent_players


def squad_of(players):
    return candidates(players, rate(players))


def table_of(squad, places):
    """Players × places of ratings less penalties, with NaN where only a pin would put them."""
    cells = [[squad.at(player, place) for place in places] for player in squad.ids]
    return np.array(
        [
            [
                np.nan if fit is PositionFit.WRONG_END else rating - STRICT_PENALTIES[fit]
                for rating, fit in row
            ]
            for row in cells
        ]
    )


@given(
    seed=st.integers(0, 999),
    positions=st.lists(st.sampled_from(TEAM), min_size=1, max_size=7),
    places=st.lists(st.sampled_from(FORMATIONS["4-2-3-1"]), min_size=1, max_size=5, unique=True),
)
def test_any_places_are_filled_as_well_as_by_trying_every_order(seed, positions, places):
    squad = squad_of(invent_players(len(positions), seed).assign(positions=positions))
    table = np.vstack(
        [table_of(squad, places), np.full((max(0, len(places) - len(positions)), len(places)), np.nan)]
    )
    tried = table[np.array(list(permutations(range(len(table)), len(places)))), range(len(places))]
    filled, best = max(zip(np.isfinite(tried).sum(axis=1), np.nansum(tried, axis=1), strict=True))
    picks, total = fill_places(squad, places)
    assert (len(set(picks.values())), total) == (filled, pytest.approx(best))


@given(seed=st.integers(0, 999), size=st.integers(11, 13), formation=st.sampled_from(list(FORMATIONS)))
def test_the_eleven_equals_a_search_of_every_subset(seed, size, formation):
    squad = squad_of(invent_players(size, seed))
    best = {0: 0.0}  # by the set of players used for the places so far
    for ratings in table_of(squad, FORMATIONS[formation]).T:
        best, before = {}, best
        for used, total in before.items():
            for player in np.flatnonzero(np.isfinite(ratings)).tolist():
                if not used >> player & 1:
                    best[used | 1 << player] = max(best.get(used | 1 << player, 0), total + ratings[player])
    assert pick_lineup(squad, formation).total == pytest.approx(max(best.values()))


def test_every_formation_is_ranked_whatever_the_row_order():
    players = invent_players(25)
    ranked = rank_formations(squad_of(players))
    again = rank_formations(squad_of(players[::-1]))
    assert len(ranked) >= 8
    assert all(len(set(lineup.picks.values())) == 11 for lineup in ranked)
    assert (np.diff([lineup.total for lineup in ranked]) <= 1e-6).all()
    assert (ranked[0].formation, set(ranked[0].picks.values())) == (
        again[0].formation,
        set(again[0].picks.values()),
    )


@pytest.mark.parametrize("listed", [["LCB", "CB"], ["CB", "RCB"], ["CB,LB", "CB,RB"], ["CB", "CB"]])
def test_centre_backs_take_their_own_sides_whoever_is_better_or_listed_first(listed):
    for overall in ([50, 70], [70, 50]):
        players = invent_players(2, blank=1).assign(positions=listed, overall=overall)
        for rows in (players, players[::-1]):
            assert fill_places(squad_of(rows), ["RCB", "LCB"])[0] == {"LCB": 1, "RCB": 2}


def test_a_pin_holds_even_in_goal_and_the_rest_are_solved_again():
    squad = squad_of(invent_players(25))
    free = pick_lineup(squad, "4-4-2")
    pinned = pick_lineup(squad, "4-4-2", {"GK": free.picks["RS"]})
    assert pinned.picks["GK"] == free.picks["RS"]
    assert len(set(pinned.picks.values())) == 11
    assert pinned.total < free.total - 30


def test_goal_stays_empty_without_a_keeper_and_nobody_leaves_all_places_empty():
    assert pick_lineup(squad_of(invent_players(13).iloc[1:]), "4-4-2").empty == ["GK"]
    assert pick_lineup(squad_of(invent_players(0)), "4-4-2").empty == FORMATIONS["4-4-2"]


def test_players_without_marks_are_picked_by_position():
    squad = squad_of(invent_players(13, blank=1))
    assert {squad.at(who, place)[1] for place, who in pick_lineup(squad, "4-4-2").picks.items()} == {
        PositionFit.NATURAL
    }


def test_the_bench_has_one_keeper_and_no_starter():
    players = invent_players(39)
    squad = squad_of(players)
    lineup = pick_lineup(squad, "4-3-3")
    bench = pick_bench(squad, lineup, 7)
    assert len(set(bench) - set(lineup.picks.values())) == 7
    assert (players.positions[bench] == "GK").tolist() == [True] + [False] * 6


@pytest.mark.parametrize("size", [0, 8, 20])
def test_a_newcomers_gain_is_what_picking_again_would_find(size):
    players = invent_players(size)
    pool = invent_players(26, seed=1, level=70).rename(lambda n: n + 100)
    lineup = pick_lineup(squad_of(players), "4-3-3")
    for newcomer, gain in gains(squad_of(players), lineup, squad_of(pool)).iterrows():
        after = pick_lineup(squad_of(pd.concat([players, pool.loc[[newcomer]]])), "4-3-3")
        assert max(gain.adds, 0) == pytest.approx(after.total - lineup.total, abs=1e-6)
        assert gain.adds <= 0 or gain.replaces not in after.picks.values()


def test_the_depth_chart_flags_a_lone_keeper_and_weak_places():
    squad = squad_of(invent_players(26).drop(14))
    lineup = pick_lineup(squad, "4-4-2")
    assert depth_chart(squad, lineup, 0)[0].cover is Cover.NONE
    assert Cover.WEAK in {depth.cover for depth in depth_chart(squad, lineup, 99)}
    assert Cover.WEAK not in {depth.cover for depth in depth_chart(squad, lineup, 0)}


def test_the_going_wage_follows_ratings_and_survives_equal_ones():
    wages = pd.Series([100.0, 200, 400])
    assert going_wage(pd.Series([50.0, 60, 70]), wages).tolist() == pytest.approx([100, 200, 400])
    assert going_wage(pd.Series([50.0, 50, 50]), wages).tolist() == pytest.approx([200] * 3)


def test_ages_move_with_the_day():
    rows = [{"born": "2000-06-02"}, {"born": "2000-06-01"}, {"age": 20, "age_on": "2024-01-01"}]
    players = PLAYERS.conform(pd.DataFrame(rows).assign(name="A"))
    assert ages(players, pd.Timestamp("2026-06-01")).tolist() == [25, 26, 22]
    assert ages(players, pd.Timestamp("2016-06-01")).tolist() == [15, 16, 20]


@pytest.mark.parametrize(("ratings", "regular"), [((25, 2), -1), ((2, 25), -2)])
def test_of_two_strikers_it_is_the_reserve_who_fills_in_at_the_back(ratings, regular):
    strikers = unnamed_players(["ST", "ST"], ratings, STRICT_PENALTIES)
    assert fill_places(strikers, ["LB", "ST"])[0]["ST"] == regular
