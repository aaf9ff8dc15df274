import pandas as pd
import pytest

from manager_desk.engine.league.elo import home_edges
from manager_desk.engine.league.matches import tidy_matches


def edges(*scores, **columns):
    matches = pd.DataFrame(scores, columns=["home_goals", "away_goals"]).assign(home="A", away="B", **columns)
    return home_edges(
        tidy_matches(matches.assign(date=pd.date_range("2025-09-01", periods=len(scores))))
    ).tolist()


def test_strangers_differ_only_by_home_advantage():
    assert edges((5, 0)) == pytest.approx([2 * 0.59247 - 1], abs=1e-4)


def test_a_win_by_two_moves_both_sides_by_one_and_a_half_of_a_newcomers_steps():
    lead = 2 * 15 * 38 / 12 * 1.5 * (1 - 0.59247)
    assert edges((2, 0), (0, 0))[1] == pytest.approx(2 / (1 + 10 ** (-(lead + 65) / 400)) - 1, abs=1e-4)


def test_fixtures_and_friendlies_move_nothing():
    assert len(set(edges((None, None), (7, 0), (0, 0), kind=["league", "friendly", "league"]))) == 1
