import numpy as np
import pytest

from manager_desk.engine.models.gaussian_process import condition


def level_of(observed):
    """The level that a process with one wide constant and unit noise arrives at."""
    count = len(observed)
    return condition(np.full((count, count), 1e4), np.ones(count), observed).mean(np.full((1, count), 1e4))[0]


def test_one_observation_gives_the_textbook_posterior():
    posterior = condition(np.array([[3.0]]), np.array([1.0]), np.array([1.0]))
    cross = np.array([[3.0]])
    assert posterior.mean(cross) == pytest.approx([0.75])
    assert posterior.covariance(cross, cross)[0, 0] == pytest.approx(0.75)


def test_misses_are_those_of_leaving_each_out():
    times = np.arange(6.0)
    covariance = np.exp(-np.abs(times[:, None] - times) / 3)
    observed = np.sin(times) / 4
    others = condition(covariance[1:, 1:], np.ones(5), observed[1:]).mean(covariance[:1, 1:])
    assert condition(covariance, np.ones(6), observed).residuals[0] == pytest.approx(observed[0] - others[0])


@pytest.mark.parametrize("place", [0, 10, 19])
def test_one_wild_observation_hardly_moves_the_level(place):
    observed = np.resize([1.0, -1.0], 20)
    observed[place] = 100
    assert abs(level_of(observed)) < 0.3  # the plain mean is 5


def test_a_jump_is_for_good_once_it_has_lasted():
    assert level_of(np.r_[np.resize([1.0, -1.0], 20), 30, 31, 30, 31, 30.5]) == pytest.approx(30.5, abs=0.5)


def test_two_observations_show_a_jump_that_may_not_last():
    observed = np.r_[np.resize([1.0, -1.0], 20), 30, 31]
    posterior = condition(np.full((22, 22), 100.0), np.ones(22), observed)
    jump = posterior.late_jump
    assert posterior.mean(np.full(22, 100.0)) == pytest.approx(0, abs=0.5)
    assert posterior.mean(100 + jump.max() * jump) == pytest.approx(30.5, abs=0.5)
