"""An adaptive neuro-fuzzy inference system, with rules from subtractive clustering."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

# the defaults of MATLAB's anfis
FIRST_STEP = 0.01
STEP_UP = 1.1
STEP_DOWN = 0.9
NARROWEST_SET = 1e-3
MOST_RULES = 40  # a small radius would otherwise make a rule of every row


class Clustering(NamedTuple):
    """The settings of subtractive clustering, under the names that MATLAB's genfis2 gives them."""

    radius: float = 0.5
    squash: float = 1.25
    accept: float = 0.5
    reject: float = 0.15


@dataclass(frozen=True)
class Anfis:
    """First-order Sugeno: y = Σ w̄ᵢ (pᵢ·x + rᵢ), with wᵢ = Πⱼ exp(−(xⱼ − cᵢⱼ)² ÷ 2σᵢⱼ²), w̄ = w ÷ Σw."""

    centres: np.ndarray  # c, rules × inputs
    widths: np.ndarray  # σ
    consequents: np.ndarray  # p and then r, rules × (inputs + 1)

    def memberships(self, inputs: np.ndarray) -> np.ndarray:
        """Rows × rules × inputs."""
        return np.exp(-(self._distances(inputs) ** 2) / 2)

    def strengths(self, inputs: np.ndarray) -> np.ndarray:
        """w̄, rows × rules. Worked in logs, so that the nearest rule answers for a far-away row."""
        logs = -(self._distances(inputs) ** 2).sum(axis=2) / 2
        firing = np.exp(logs - logs.max(axis=1, keepdims=True))
        return firing / firing.sum(axis=1, keepdims=True)

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return (self.strengths(inputs) * (_with_one(inputs) @ self.consequents.T)).sum(axis=1)

    def gradients(self, inputs: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The derivatives of ½Σ(y − target)² by the centres and by the widths."""
        outputs = self.predict(inputs)[:, None]
        distances = self._distances(inputs)
        advantage = _with_one(inputs) @ self.consequents.T - outputs
        by_log_firing = (outputs - targets[:, None]) * self.strengths(inputs) * advantage
        by_centre = by_log_firing[:, :, None] * distances / self.widths
        return by_centre.sum(axis=0), (by_centre * distances).sum(axis=0)

    def with_best_consequents(self, inputs: np.ndarray, targets: np.ndarray) -> "Anfis":
        design = (self.strengths(inputs)[:, :, None] * _with_one(inputs)[:, None, :]).reshape(len(inputs), -1)
        # A slight ridge, for when there are fewer rows than consequents.
        best = np.linalg.solve(design.T @ design + 1e-6 * np.eye(design.shape[1]), design.T @ targets)
        return replace(self, consequents=best.reshape(self.consequents.shape))

    def _distances(self, inputs: np.ndarray) -> np.ndarray:
        return (inputs[:, None, :] - self.centres) / self.widths


def subtractive_clusters(points: np.ndarray, settings: Clustering) -> list[int]:
    """The rows that become centres. A point's potential is Σ exp(−4d² ÷ radius²), in the unit cube."""
    scaled = (points - points.min(axis=0)) / _extent(points) / settings.radius
    squared = ((scaled[:, None] - scaled) ** 2).sum(axis=2)
    potential = np.exp(-4 * squared).sum(axis=1)
    greatest = potential.max()
    centres = [int(potential.argmax())]
    while len(centres) < MOST_RULES:
        latest = centres[-1]
        potential = potential - potential[latest] * np.exp(-4 * squared[latest] / settings.squash**2)
        share = potential / greatest
        apart = np.sqrt(squared[centres].min(axis=0))
        eligible = (share > settings.accept) | ((share > settings.reject) & (share + apart >= 1))
        if not eligible.any():
            break
        centres.append(int(np.where(eligible, share, 0).argmax()))
    return centres


def train_anfis(
    inputs: np.ndarray, targets: np.ndarray, clustering: Clustering, epochs: int
) -> tuple[Anfis, np.ndarray]:
    """Hybrid learning: least squares for the consequents, then a step down the gradient for the sets.

    Returns the system of the best epoch, and the mean squared error in each.
    """
    centres = inputs[subtractive_clusters(np.column_stack([inputs, targets]), clustering)]
    widths = np.tile(clustering.radius * _extent(inputs) / np.sqrt(8), (len(centres), 1))
    system = Anfis(centres, widths, np.zeros((len(centres), inputs.shape[1] + 1)))
    systems = []
    errors = []
    step = FIRST_STEP
    for _ in range(epochs):
        system = system.with_best_consequents(inputs, targets)
        systems.append(system)
        errors.append(np.mean((system.predict(inputs) - targets) ** 2))
        trend = tuple(np.sign(np.diff(errors[-5:])))
        step *= STEP_UP if trend == (-1, -1, -1, -1) else STEP_DOWN if trend == (1, -1, 1, -1) else 1
        by_centre, by_width = slopes = np.array(system.gradients(inputs, targets))
        rate = step / max(float(np.linalg.norm(slopes)), 1e-12)
        widths = np.maximum(system.widths - rate * by_width, NARROWEST_SET)
        system = replace(system, centres=system.centres - rate * by_centre, widths=widths)
    return systems[int(np.argmin(errors))], np.array(errors)


def _with_one(inputs: np.ndarray) -> np.ndarray:
    return np.column_stack([inputs, np.ones(len(inputs))])


def _extent(points: np.ndarray) -> np.ndarray:
    extent = np.ptp(points, axis=0)
    return np.where(extent > 0, extent, 1)
