"""The default network: four scores at each role, none of which a better mark can lower."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from manager_desk.engine.models.backpropagation import sigmoid
from manager_desk.engine.models.fuzzy import Sugeno
from manager_desk.engine.squad.football import FOLDER, SCORE_MASKS
from manager_desk.engine.squad.rules import PAR, weighted_rules

SHIPPED_NETWORK = FOLDER / "network.npz"
UNIT = 15  # marks are measured from par in classes, so that weights and biases are of like size
LONGEST_STEP = 5  # how far retraining may move any parameter


@dataclass(frozen=True, eq=False)
class RatingNetwork:
    """score = par + 15 (a₀ + Σ_h gain_h (σ(a_h) − ½)), where a = weights · (marks − par) ÷ 15 + bias.

    Unit 0 is a linear path and the rest are the hidden layer. Weights and gains are never negative,
    and a score has weights only on its own group's marks.
    """

    weights: np.ndarray  # roles × scores × units × marks
    biases: np.ndarray  # roles × scores × units
    gains: np.ndarray  # roles × scores × hidden units
    shares: np.ndarray  # roles × scores: what each score counts for in the rules

    @cached_property
    def rules(self) -> list[Sugeno]:
        return [weighted_rules(shares) for shares in self.shares]

    @cached_property
    def importance(self) -> np.ndarray:
        """Roles × marks: about how much a point on the mark adds to the rating."""
        return np.einsum("rs,rsm->rm", self.shares, self.weights[:, :, 0])

    @property
    def parameters(self) -> np.ndarray:
        """Roles × everything that training moves."""
        parts = (self.weights, self.biases, self.gains)
        return np.hstack([part.reshape(len(part), -1) for part in parts])

    def moved(self, steps: np.ndarray) -> "RatingNetwork":
        """With `steps` added to its `parameters`, as far as keeps it monotone. One row moves all roles."""
        ends = np.cumsum([self.weights[0].size, self.biases[0].size])
        weights, biases, gains = np.split(self.parameters + steps, ends, axis=1)
        return RatingNetwork(
            weights.reshape(self.weights.shape).clip(0) * SCORE_MASKS[:, :, None],
            biases.reshape(self.biases.shape),
            gains.reshape(self.gains.shape).clip(0),
            self.shares,
        )

    def scores(self, marks: np.ndarray, role: int) -> np.ndarray:
        """Players × scores, from players × marks with no blanks."""
        return self._forward((marks - PAR) / UNIT, role)[0].clip(0, 100)

    def backward(self, marks: np.ndarray, role: int, ratings: np.ndarray) -> tuple[float, np.ndarray]:
        """Half the squared error through the fuzzy stage, and its gradient in the role's `parameters`."""
        inputs = (marks - PAR) / UNIT
        rules = self.rules[role]
        scores, hidden = self._forward(inputs, role)
        errors = rules.infer(scores) - ratings
        at_scores = (UNIT * errors[:, None] * rules.slopes(scores))[..., None]
        at_units = np.dstack([at_scores, at_scores * self.gains[role] * hidden * (1 - hidden)])
        at_weights = np.tensordot(at_units, inputs, (0, 0)) * SCORE_MASKS[role, :, None]
        parts = (at_weights, at_units.sum(axis=0), (at_scores * (hidden - 0.5)).sum(axis=0))
        return errors @ errors / 2, np.concatenate([part.ravel() for part in parts])

    def _forward(self, inputs: np.ndarray, role: int) -> tuple[np.ndarray, np.ndarray]:
        units = np.tensordot(inputs, self.weights[role], (1, 2)) + self.biases[role]
        hidden = sigmoid(units[..., 1:])
        return PAR + UNIT * (units[..., 0] + np.einsum("nsh,sh->ns", hidden - 0.5, self.gains[role])), hidden


@cache
def shipped_network() -> RatingNetwork:
    with np.load(SHIPPED_NETWORK) as arrays:
        return RatingNetwork(**arrays)
