"""What the paper compares its models with: a ladder, naive Bayes and a support vector machine."""

from collections.abc import Callable
from functools import partial

import numpy as np

from manager_desk.engine.models.network import Network, train_lbfgs
from manager_desk.engine.mood.fans import Fans
from manager_desk.engine.mood.hmms import refit_windows
from manager_desk.engine.mood.results import favouritism
from manager_desk.engine.mood.scale import ONE_HOT, STEPS, UNIFORM

BASE_RATES = "Base rates"
LADDER_START = 2  # "worry", the nearest that the six come to indifference


def ladder(fans: Fans) -> np.ndarray:
    """One mood up after a win and one down after a defeat."""
    mood = LADDER_START
    moods = []
    for result in fans.results:
        mood = min(max(mood - result, 0), STEPS[-1])
        moods.append(mood)
    return ONE_HOT[moods]


def base_rates(fans: Fans) -> np.ndarray:
    """The base rates of the earlier polls, whatever the results."""
    earlier = fans.labels.cumsum(axis=0) - fans.labels + 1
    return earlier / earlier.sum(axis=1, keepdims=True)


def naive_bayes(attributes: list[np.ndarray], labels: np.ndarray) -> np.ndarray:
    """P(mood | attributes) ∝ P(mood) × Π P(attribute | mood), each counted with Laplace smoothing.

    An attribute is matches × its values, with a single one in each row. `labels` are the first matches'.
    """
    chances = labels.sum(axis=0) + 1
    for values in attributes:
        counts = values[: len(labels)].T @ labels + 1
        chances = chances * (values @ (counts / counts.sum(axis=0)))
    return chances / chances.sum(axis=1, keepdims=True)


def support_vectors(attributes: list[np.ndarray], labels: np.ndarray) -> np.ndarray:
    """A linear machine for each mood against the rest, of which the highest wins.

    Each minimises ½|w|² + Σ max(0, 1 − y(w·x + b))², where y is 1 for its mood and −1 for the others.
    """
    inputs = np.hstack(attributes)
    known = np.flatnonzero(labels.any(axis=1))
    sides = np.where(labels[known], 1, -1)
    weights = labels[known].sum(axis=1, keepdims=True)

    def squared_hinge(outputs: np.ndarray) -> tuple[float, np.ndarray]:
        slack = np.maximum(1 - sides * outputs, 0)
        return (weights * slack**2).sum(), -2 * weights * sides * slack

    machines = Network((inputs.shape[1], len(STEPS)))
    trained = train_lbfgs(machines, np.zeros(machines.weight_count), inputs[known], squared_hinge, decay=0.5)
    return ONE_HOT[machines.forward(trained.weights, inputs).argmax(axis=1)]


def _classified(
    classify: Callable[[list[np.ndarray], np.ndarray], np.ndarray],
    matches: int,
    fans: Fans,
    *,
    zones: bool = False,
) -> np.ndarray:
    """From the last one or two matches: the result, favourite or not, how clearly, and perhaps the zone."""
    standing = favouritism(fans.played.edge.to_numpy())
    attributes = [np.eye(3)[fans.results + 1], np.eye(3)[np.sign(standing) + 1], np.eye(5)[standing + 2]]
    if zones:
        attributes.append(np.eye(3)[fans.zones + 1])
    if matches == 2:
        attributes += [np.vstack([values[:1], values[:-1]]) for values in attributes]
    chances = np.tile(UNIFORM, (len(standing), 1))
    for window in refit_windows(fans):
        chances[window] = classify(attributes, fans.training_labels(window.start))[window]
    return chances


BASELINES: dict[str, Callable[[Fans], np.ndarray]] = {
    "Ladder": ladder,
    "NB1": partial(_classified, naive_bayes, 1),
    "NB2": partial(_classified, naive_bayes, 2),
    "SVM1": partial(_classified, support_vectors, 1),
    "SVM2": partial(_classified, support_vectors, 2),
    "SVM2Z": partial(_classified, support_vectors, 2, zones=True),
    BASE_RATES: base_rates,
}
