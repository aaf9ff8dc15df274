"""A sigmoid network with one hidden layer, trained as Etuk, Nwachukwu and Williams describe it."""

from dataclasses import dataclass

import numpy as np


def sigmoid(values: np.ndarray) -> np.ndarray:
    """1 ÷ (1 + exp(−x)), in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(values / 2)


@dataclass(frozen=True)
class SigmoidNetwork:
    """The last row of each layer's weights is its bias."""

    hidden: np.ndarray
    output: np.ndarray

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return _layer(_layer(inputs, self.hidden), self.output)

    def learn(self, inputs: np.ndarray, targets: np.ndarray, rate: float) -> None:
        """One step on the mean of these cases, in place.

        δ_k = o_k (1 − o_k) (T_k − o_k);  δ_j = o_j (1 − o_j) Σ δ_k w_jk;  w ← w + rate × δ × input
        """
        middle = _layer(inputs, self.hidden)
        outputs = _layer(middle, self.output)
        late = outputs * (1 - outputs) * (targets - outputs)
        early = middle * (1 - middle) * (late @ self.output[:-1].T)
        for weights, fed, error in ((self.output, middle, late), (self.hidden, inputs, early)):
            weights[:-1] += rate * fed.T @ error / len(inputs)
            weights[-1] += rate * error.mean(axis=0)


def backpropagate(
    inputs: np.ndarray,
    targets: np.ndarray,
    *,
    rate: float,
    units: int = 12,
    epochs: int = 40,
    batch: int = 4,
) -> SigmoidNetwork:
    """Starts from seeded weights between −1 and 1. Targets lie between 0 and 1."""
    random = np.random.default_rng(0)
    network = SigmoidNetwork(
        random.uniform(-1, 1, (inputs.shape[1] + 1, units)),
        random.uniform(-1, 1, (units + 1, targets.shape[1])),
    )
    for _ in range(epochs):
        for cases in np.array_split(random.permutation(len(inputs)), max(1, len(inputs) // batch)):
            network.learn(inputs[cases], targets[cases], rate)
    return network


def _layer(inputs: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return sigmoid(inputs @ weights[:-1] + weights[-1])
