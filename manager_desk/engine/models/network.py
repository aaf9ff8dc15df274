"""A small feed-forward network and two ways to train it. Its weights are one flat vector."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]
"""From the outputs (rows × outputs) to the loss and its derivative by each of them."""

# The defaults of MATLAB's trainlm.
FIRST_DAMPING = 1e-3
DAMPING_FACTOR = 10.0
GREATEST_DAMPING = 1e10
PATIENCE = 6


@dataclass(frozen=True)
class Network:
    """Each hidden layer is a = tanh(a′W + b), and the last is linear. `sizes` runs from inputs to outputs."""

    sizes: tuple[int, ...]

    @property
    def weight_count(self) -> int:
        return sum((inputs + 1) * outputs for inputs, outputs in pairwise(self.sizes))

    def layers(self, weights: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
        """Each layer's matrix (inputs × outputs) and biases, as views of the flat vector."""
        layers = []
        start = 0
        for inputs, outputs in pairwise(self.sizes):
            block = weights[start : start + (inputs + 1) * outputs].reshape(inputs + 1, outputs)
            layers.append((block[:-1], block[-1]))
            start += block.size
        return layers

    def first_weights(self, rng: np.random.Generator) -> np.ndarray:
        """Glorot's uniform start, with zero biases."""
        weights = np.zeros(self.weight_count)
        for matrix, _ in self.layers(weights):
            reach = np.sqrt(6 / sum(matrix.shape))
            matrix[:] = rng.uniform(-reach, reach, matrix.shape)
        return weights

    def forward(self, weights: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        """The outputs, rows × outputs."""
        return self._activities(weights, inputs)[-1]

    def gradient(self, weights: np.ndarray, inputs: np.ndarray, loss: Loss) -> tuple[float, np.ndarray]:
        """The loss and its derivative by each weight, by backpropagation."""
        activities = self._activities(weights, inputs)
        value, slope = loss(activities[-1])
        deltas = self._deltas(weights, activities, slope)
        blocks = [np.vstack([a.T @ d, d.sum(axis=0)]) for a, d in zip(activities, deltas, strict=False)]
        return value, np.concatenate([block.ravel() for block in blocks])

    def jacobian(self, weights: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        """The derivative of a one-output network by each weight, rows × weights."""
        activities = self._activities(weights, inputs)
        deltas = self._deltas(weights, activities, np.ones((len(inputs), 1)))
        blocks = []
        for below, delta in zip(activities, deltas, strict=False):
            blocks += [(below[:, :, None] * delta[:, None, :]).reshape(len(inputs), -1), delta]
        return np.hstack(blocks)

    def _activities(self, weights: np.ndarray, inputs: np.ndarray) -> list[np.ndarray]:
        *hidden, last = self.layers(weights)
        activities = [inputs]
        for matrix, biases in hidden:
            activities.append(np.tanh(activities[-1] @ matrix + biases))
        return [*activities, activities[-1] @ last[0] + last[1]]

    def _deltas(self, weights: np.ndarray, activities: list[np.ndarray], top: np.ndarray) -> list[np.ndarray]:
        """The derivative by each layer's sums, first layer first, given that by the outputs."""
        deltas = [top]
        for (matrix, _), below in zip(self.layers(weights)[:0:-1], activities[-2:0:-1], strict=True):
            deltas.append(deltas[-1] @ matrix.T * (1 - below * below))
        return deltas[::-1]


class Training(NamedTuple):
    """The weights found, and the errors before the first step and after each."""

    weights: np.ndarray
    errors: np.ndarray
    validation_errors: np.ndarray = np.empty(0)


def train_lbfgs(
    network: Network,
    weights: np.ndarray,
    inputs: np.ndarray,
    loss: Loss,
    *,
    decay: float = 0.0,
    steps: int = 200,
) -> Training:
    """Minimise loss + decay × Σw², biases apart."""
    from scipy.optimize import minimize  # slow to import, and forecasts with stored weights never need it

    decays = np.zeros(network.weight_count)
    for matrix, _ in network.layers(decays):
        matrix[:] = decay

    def objective(trial: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = network.gradient(trial, inputs, loss)
        return value + decays @ trial**2, gradient + 2 * decays * trial

    errors = [objective(weights)[0]]
    found = minimize(
        objective,
        weights,
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": steps},
        callback=lambda intermediate_result: errors.append(intermediate_result.fun),
    )
    return Training(found.x, np.array(errors))


def train_levenberg_marquardt(
    network: Network,
    weights: np.ndarray,
    inputs: np.ndarray,
    targets: np.ndarray,
    *,
    validating: np.ndarray,
    steps: int = 1000,
) -> Training:
    """Least squares for one output, by steps of (JᵀJ + μI)⁻¹Jᵀe.

    The rows where `validating` is true are not trained on. Training stops once their error has not
    improved for PATIENCE steps, and the weights that did best on them are returned.
    """
    learning = ~validating
    judging = validating if validating.any() else learning

    def errors_of(trial: np.ndarray) -> tuple[np.ndarray, float, float]:
        residuals = targets - network.forward(trial, inputs)[:, 0]
        return residuals[learning], np.mean(residuals[learning] ** 2), np.mean(residuals[judging] ** 2)

    residuals, *errors = errors_of(weights)
    curve = [errors]
    best = weights
    best_step = 0
    damping = FIRST_DAMPING
    while len(curve) <= min(steps, best_step + PATIENCE) and damping < GREATEST_DAMPING:
        step = _damped_steps(network.jacobian(weights, inputs[learning]), residuals)
        while damping < GREATEST_DAMPING:
            trial = weights + step(damping)
            trial_residuals, *errors = errors_of(trial)
            if errors[0] < curve[-1][0]:
                weights = trial
                residuals = trial_residuals
                damping = max(damping / DAMPING_FACTOR, 1e-10)
                if errors[1] < curve[best_step][1]:
                    best = weights
                    best_step = len(curve)
                curve.append(errors)
                break
            damping *= DAMPING_FACTOR
    return Training(best, *np.array(curve).T)


def _damped_steps(jacobian: np.ndarray, residuals: np.ndarray) -> Callable[[float], np.ndarray]:
    """The step for any damping μ. With more weights than rows, Jᵀ(JJᵀ + μI)⁻¹e is the same and cheaper."""
    dual = len(jacobian) < jacobian.shape[1]
    gram, right = (
        (jacobian @ jacobian.T, residuals) if dual else (jacobian.T @ jacobian, jacobian.T @ residuals)
    )

    def step(damping: float) -> np.ndarray:
        solution = np.linalg.solve(gram + damping * np.eye(len(gram)), right)
        return jacobian.T @ solution if dual else solution

    return step
