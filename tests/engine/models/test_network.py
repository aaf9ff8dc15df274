import numpy as np
import pytest
from scipy.optimize import approx_fprime

from manager_desk.engine.models.network import PATIENCE, Network, train_lbfgs, train_levenberg_marquardt


def wave(rows, seed=0):
    inputs = np.random.default_rng(seed).uniform(-1, 1, (rows, 2))
    return inputs, np.sin(2 * inputs[:, 0]) * inputs[:, 1]


def squared_error(targets):
    def loss(outputs):
        misses = outputs - targets.reshape(outputs.shape)
        return np.mean(misses**2), 2 * misses / misses.size

    return loss


def test_the_papers_network_has_235_weights():
    assert Network((4, 9, 9, 9, 1)).weight_count == 235


def test_the_jacobian_matches_finite_differences():
    rng = np.random.default_rng(1)
    network = Network((4, 9, 9, 9, 1))
    weights = rng.normal(0, 0.5, network.weight_count)
    inputs = rng.uniform(size=(7, 4))
    numerical = approx_fprime(weights, lambda trial: network.forward(trial, inputs)[:, 0], 1e-7)
    assert network.jacobian(weights, inputs) == pytest.approx(numerical, abs=1e-5)


def test_the_gradient_of_several_outputs_matches_finite_differences():
    rng = np.random.default_rng(2)
    network = Network((3, 5, 2))
    weights = rng.normal(size=network.weight_count)
    inputs = rng.normal(size=(9, 3))
    loss = squared_error(rng.normal(size=(9, 2)))
    numerical = approx_fprime(weights, lambda trial: network.gradient(trial, inputs, loss)[0], 1e-7)
    assert network.gradient(weights, inputs, loss)[1] == pytest.approx(numerical, abs=1e-5)


@pytest.mark.parametrize("rows", [20, 120])  # fewer rows than weights, and more
def test_levenberg_marquardt_fits_a_curve_and_never_steps_uphill(rows):
    network = Network((2, 8, 1))
    start = network.first_weights(np.random.default_rng(0))
    training = train_levenberg_marquardt(
        network, start, *wave(rows), validating=np.zeros(rows, bool), steps=60
    )
    assert training.errors[-1] < 1e-4
    assert (np.diff(training.errors) < 0).all()


def test_training_on_noise_stops_early_and_keeps_the_best_weights():
    rng = np.random.default_rng(3)
    network = Network((2, 9, 9, 1))
    inputs = wave(60)[0]
    targets = rng.normal(size=60)
    validating = np.arange(60) < 15
    training = train_levenberg_marquardt(
        network, network.first_weights(rng), inputs, targets, validating=validating
    )
    kept = np.mean((network.forward(training.weights, inputs)[:, 0] - targets)[validating] ** 2)
    assert kept == pytest.approx(training.validation_errors.min())
    assert len(training.errors) - 1 == training.validation_errors.argmin() + PATIENCE


def test_decay_shrinks_the_weights():
    network = Network((2, 6, 1))
    inputs, targets = wave(80)
    start = network.first_weights(np.random.default_rng(0))
    loss = squared_error(targets)
    free = train_lbfgs(network, start, inputs, loss)
    decayed = train_lbfgs(network, start, inputs, loss, decay=0.01)
    assert free.errors[-1] < 1e-3
    assert np.abs(decayed.weights).sum() < np.abs(free.weights).sum()
