"""Goals count once, whichever sheets give them."""

from itertools import permutations

import pytest

from manager_desk.records.appearances import SCORERS
from manager_desk.records.players import PLAYERS
from tests.importing.playing.conftest import (
    DAYS,
    GOALS,
    GRID,
    NAMES,
    SCORED,
    SQUAD,
    goals,
    said,
    with_scorers,
)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_goals_from_scorers_and_from_a_grid_count_once_in_any_order(club, order):
    for at in (*order, *order):
        club.take((SQUAD, SCORED, GRID)[at], f"{at}.csv")
    assert goals(club) == GOALS
    assert club.stored(SCORERS).player.tolist() == ["John Smith", "Ryan Taylor"]
    assert sorted(club.stored(PLAYERS).name) == sorted(NAMES)


def test_corrected_scorers_replace_those_of_any_sheet(season):
    season.take(with_scorers("Ash, og", "Oak", ""), "site.csv")
    season.take(with_scorers("Smith 2, 88", "R. Taylor 4", ""), "log.csv")
    assert goals(season) == GOALS


def test_more_scorers_than_goals_are_refused_and_the_result_is_kept(season):
    assert "more scorers than" in said(season.look(with_scorers("Ash, Oak, Elm", "Oak", "")))
    season.take(with_scorers("Ash, Oak, Elm", "Oak", ""))
    assert goals(season) == {(DAYS[1], "Kit Oak"): 1}


def test_a_list_of_goals(season):
    season.take(
        "Date,Opponent,Scorer,Minute\n9/8/25,Sutton,Smith,12\n"
        "9/8/25,Sutton,Smith,60\n16/8/25,St Neots,Ryan T,3"
    )
    assert goals(season) == GOALS


def test_a_column_for_each_scorer(season):
    season.take(
        "Date,Opponent,H/A,Score,Scorer 1,Scorer 2\n9/8/25,Eastby,H,2-0,Smith,Smith\n"
        "16/8/25,Westby,A,1-1,Ryan Taylor,"
    )
    assert goals(season) == GOALS
