from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from manager_desk.engine.models.boosting import Boosting, fit_trees


@pytest.mark.parametrize("rows", [24, 500])
@pytest.mark.parametrize("goss", [False, True])
def test_trees_learn_a_step_from_few_rows_or_many_and_always_alike(rows, goss):
    inputs = np.random.default_rng(0).random((rows, 3))
    target, settings = 10.0 * (inputs[:, 0] > 0.5), Boosting(goss=goss, bagging_fraction=0.8)
    first, second = (fit_trees(inputs, target, settings).predict(inputs) for _ in range(2))
    assert np.abs(first - target).mean() < 0.7
    assert (first == second).all()


@pytest.mark.parametrize("rows", [2, 12])
@pytest.mark.parametrize("blank", [1.0, np.nan])
@pytest.mark.parametrize("goss", [False, True])
def test_inputs_that_tell_nothing_give_the_mean(rows, blank, goss):
    inputs, settings = np.full((rows, 3), blank), Boosting(goss=goss, bagging_fraction=0.1)
    trees = fit_trees(inputs, np.resize([1.0, 3.0], rows), settings)
    assert trees.predict(inputs) == pytest.approx(2)
    assert trees.predict(inputs[:0]).shape == (0,)


def test_jobs_that_fit_at_the_same_time_get_the_same_trees():
    random = np.random.default_rng(0)
    inputs, target = random.random((300, 3)), random.random(300)
    settings = Boosting(bagging_fraction=0.7, feature_fraction=0.7)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: fit_trees(inputs, target, settings).predict(inputs), range(8)))
    assert len(np.unique(answers, axis=0)) == 1


def test_goss_changes_which_rows_are_learnt_from():
    random = np.random.default_rng(0)
    inputs, target = random.random((300, 3)), random.random(300)
    plain, sampled = (
        fit_trees(inputs, target, Boosting(goss=goss, bagging_fraction=0.5)) for goss in (False, True)
    )
    assert not np.allclose(plain.predict(inputs), sampled.predict(inputs))
