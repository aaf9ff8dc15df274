import numpy as np
import pytest

from manager_desk.engine.league.knockout import chance_through, chance_through_with_replay
from manager_desk.engine.league.strengths import Expectation

TIES = 200_000


def expecting(home, away):
    return Expectation(np.log([home * away]) / 2, np.log([home / away]) / 2, np.zeros(1))


def margins(random, home, away):
    return random.poisson(home, TIES) - random.poisson(away, TIES)


def settled(random, margin, extra_time):
    """Whether the hosts go through, when they score 2 goals a match and concede 1."""
    margin = np.where((margin == 0) & extra_time, margins(random, 2 / 3, 1 / 3), margin)
    return np.where(margin == 0, random.random(TIES) < 0.5, margin > 0)


@pytest.mark.parametrize("extra_time", [True, False])
@pytest.mark.parametrize("ahead", [0, 1, -2])
def test_one_match_agrees_with_playing_it_out(ahead, extra_time):
    random = np.random.default_rng(0)
    through = settled(random, ahead + margins(random, 2, 1), extra_time)
    found = chance_through(expecting(2, 1), ahead=ahead, extra_time=extra_time)
    assert found == pytest.approx([through.mean()], abs=0.004)


def test_two_legs_agree_with_playing_them_out():
    random = np.random.default_rng(0)
    through = settled(random, margins(random, 2, 1) - margins(random, 1.8, 0.7), True)
    found = chance_through(expecting(2, 1), first_leg=expecting(1.8, 0.7))
    assert found == pytest.approx([through.mean()], abs=0.004)


def test_a_replay_agrees_with_playing_it_out():
    random = np.random.default_rng(0)
    first = margins(random, 1.1, 1.4)
    through = np.where(first == 0, ~settled(random, margins(random, 2, 1), True), first > 0)
    found = chance_through_with_replay(expecting(1.1, 1.4), expecting(2, 1), extra_time=True)
    assert found == pytest.approx([through.mean()], abs=0.004)
