import numpy as np
import pytest

from manager_desk.engine.models.backpropagation import SigmoidNetwork, backpropagate


def test_one_step_follows_the_papers_equations():
    network = SigmoidNetwork(np.array([[0.0], [0.0]]), np.array([[1.0], [-0.5]]))
    network.learn(np.array([[2.0]]), np.array([[1.0]]), rate=0.8)
    late = 0.5 * 0.5 * (1 - 0.5)
    early = 0.5 * 0.5 * late * 1
    assert network.output.ravel() == pytest.approx([1 + 0.8 * late * 0.5, -0.5 + 0.8 * late])
    assert network.hidden.ravel() == pytest.approx([0.8 * early * 2, 0.8 * early])


def test_it_learns_exclusive_or_and_a_low_rate_learns_less():
    inputs = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]])
    targets = np.array([[0.1], [0.9], [0.9], [0.1]])
    fast, slow = (backpropagate(inputs, targets, rate=rate, epochs=1500, batch=1) for rate in (1, 0.01))
    assert np.abs(fast.predict(inputs) - targets).max() < 0.05 < np.abs(slow.predict(inputs) - targets).max()
