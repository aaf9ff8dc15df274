"""The paper's network, which knows nothing of positions."""

from functools import lru_cache

import numpy as np

from manager_desk.engine.models.backpropagation import SigmoidNetwork, backpropagate
from manager_desk.engine.squad.football import SCORE_MASKS
from manager_desk.engine.squad.imputation import role_distributions

LEARNING_RATE = 0.9  # the paper allows 0 to 1, and names no value
EXAMPLES_OF_EACH_ROLE = 80


def paper_scores(marks: np.ndarray, learning_rate: float = LEARNING_RATE) -> np.ndarray:
    return 100 * _trained(learning_rate).predict(_inputs(marks))


def group_means(marks: np.ndarray) -> np.ndarray:
    """The published base, skill, mental and physical statistics that the paper's network learns."""
    return marks @ SCORE_MASKS[0].T / SCORE_MASKS[0].sum(axis=1)


@lru_cache(4)
def _trained(learning_rate: float) -> SigmoidNetwork:
    """On invented players of every role, from park level to the best."""
    random = np.random.default_rng(0)
    drawn = np.vstack(
        [
            mean + random.normal(size=(EXAMPLES_OF_EACH_ROLE, len(root))) @ root
            for mean, root in role_distributions().values()
        ]
    )
    marks = (drawn[:, :-1] + random.uniform(-35, 20, (len(drawn), 1))).clip(0, 100)
    return backpropagate(_inputs(marks), group_means(marks) / 100, rate=learning_rate)


def _inputs(marks: np.ndarray) -> np.ndarray:
    return marks / 100 - 0.5
