from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.squad.lineup import candidates, pick_lineup
from manager_desk.engine.squad.ratings import DEFAULT, rate
from manager_desk.engine.squad.signings import best_signings
from manager_desk.engine.squad.worth import SquadScale
from tests.invented_players import invent_players

FORMATION = "4-4-2"


def market(seed, listed):
    """A squad and a list in steps, with costs that rise with ability and often tie."""
    players = invent_players(18 + listed, seed=seed)
    everyone = candidates(players, rate(players, DEFAULT))
    is_ours = np.arange(len(players)) < 18
    squad = everyone.only(is_ours)
    in_steps = SquadScale.of(squad, pick_lineup(squad, FORMATION)).in_steps
    pool = in_steps(everyone.only(~is_ours))
    costs = 500 * (pool.value.max(axis=1) + np.random.default_rng(seed).uniform(0, 3, listed)).round()
    return in_steps(squad), pool, pd.Series(costs, pool.ids)


def total(squad, pool, signed):
    return pick_lineup(squad.joined(pool.among(pd.Index(signed))), FORMATION).total


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(("money", "most"), [(2500, 3), (5000, 2), (7000, 4)])
def test_the_best_set_equals_brute_force(seed, money, most):
    squad, pool, costs = market(seed, listed=11)
    sets = [list(each) for size in range(most + 1) for each in combinations(pool.ids, size)]
    best = max(total(squad, pool, each) for each in sets if costs[each].sum() <= money)
    signed = list(best_signings(squad, FORMATION, pool, costs, money, most))
    assert len(signed) <= most
    assert costs[signed].sum() <= money
    assert total(squad, pool, signed) == pytest.approx(best, abs=1e-4)


def test_nobody_is_signed_who_adds_nothing_costs_too_much_or_has_no_price():
    squad, pool, costs = market(0, listed=40)
    signed = list(best_signings(squad, FORMATION, pool, costs * 0, 0, 11))
    for player in signed:
        assert total(squad, pool, [each for each in signed if each != player]) < total(squad, pool, signed)
    assert signed
    assert not best_signings(squad, FORMATION, pool, costs + 1, 0, 3)
    assert not best_signings(squad, FORMATION, pool, costs * np.nan, 1e9, 3)
