from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from manager_desk.engine.models.anfis import Anfis, Clustering, subtractive_clusters, train_anfis


def test_two_rules_give_their_weighted_mean():
    system = Anfis(np.array([[0.0], [1.0]]), np.ones((2, 1)), np.array([[2.0, 1.0], [0.0, 5.0]]))
    far = np.exp(-0.5)
    assert system.predict(np.array([[0.0], [0.5]])) == pytest.approx([(1 + 5 * far) / (1 + far), 3.5])
    assert system.predict(np.array([[1e4]])) == pytest.approx([5])  # the nearest rule answers


@pytest.mark.parametrize(("number", "name"), list(enumerate(["centres", "widths"])))
def test_the_gradients_match_finite_differences(number, name):
    rng = np.random.default_rng(0)
    system = Anfis(rng.uniform(size=(3, 4)), rng.uniform(0.3, 0.6, (3, 4)), rng.normal(size=(3, 5)))
    inputs = rng.uniform(size=(20, 4))
    targets = rng.normal(size=20)

    def error(flat):
        return np.sum((replace(system, **{name: flat.reshape(3, 4)}).predict(inputs) - targets) ** 2) / 2

    numerical = approx_fprime(getattr(system, name).ravel(), error, 1e-7)
    assert system.gradients(inputs, targets)[number].ravel() == pytest.approx(numerical, abs=1e-4)


def test_clustering_finds_a_centre_in_each_heap():
    heaps = np.repeat([[0, 0], [1, 0], [0.5, 1]], 20, axis=0)
    points = heaps + np.random.default_rng(1).normal(0, 0.03, heaps.shape)
    assert sorted(centre // 20 for centre in subtractive_clusters(points, Clustering())) == [0, 1, 2]


def test_hybrid_learning_lowers_the_error_of_a_curve():
    inputs = np.linspace(0, 1, 80)[:, None]
    system, errors = train_anfis(inputs, np.sin(8 * inputs[:, 0]), Clustering(), 50)
    assert errors.min() < errors[0] / 2
    assert np.mean((system.predict(inputs) - np.sin(8 * inputs[:, 0])) ** 2) == pytest.approx(errors.min())


def test_constant_rows_make_one_rule():
    system, _ = train_anfis(np.ones((12, 4)), np.full(12, 0.7), Clustering(), 5)
    assert system.predict(np.ones((1, 4))) == pytest.approx([0.7])
