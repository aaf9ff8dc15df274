"""Blank marks, estimated from a player's other marks and from what is typical of the position.

    blank = mean − K[blank, blank]⁻¹ K[blank, given] (given − mean)

K is the role's precision matrix, fitted so that nothing off its diagonal is positive. Then, whichever marks
are blank, no weight is negative, and a better mark never lowers an estimate.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from manager_desk.engine.squad.football import ALL_MARKS, FOLDER, ROLES, groups_of

SHIPPED_TYPES = FOLDER / "typical.npz"
OVERALL_DOUBT = 4  # points: one mark for a whole player is a rough judgement, which the other marks refine
ANY_LEVEL = 50  # points: so wide that an overall mark is not drawn towards the professionals' mean


class Typical(NamedTuple):
    mean: np.ndarray
    root: np.ndarray  # rootᵀ root is the covariance


@dataclass(frozen=True)
class Filling:
    """How to complete one role's marks, for several patterns that have equally many blanks."""

    blank: np.ndarray  # patterns × blanks: which of MARKS
    weights: np.ndarray  # patterns × blanks × ALL_MARKS
    doubt: np.ndarray  # for each pattern, doubt doubtᵀ is the covariance of the estimates' errors

    @classmethod
    def of(cls, role: str, given: np.ndarray) -> "Filling":
        """`given` is patterns × ALL_MARKS. Either all of them have an overall mark, or none has."""
        root, overall = typical()[role].root, int(given[0, -1])
        precision = _shipped()["precisions"][ROLES.index(role), overall]
        blank = np.nonzero(~given[:, :-1])[1].reshape(len(given), -1)
        weights = -np.linalg.inv(precision[blank[:, :, None], blank[:, None]]) @ precision[blank]
        # A blank's weight on itself comes out as −1, so these weights also give estimate − truth.
        return cls(blank, weights, weights @ (with_overall(root) if overall else root).T)

    def spread(self, importance: np.ndarray) -> np.ndarray:
        """Patterns × roles: the standard error that the blanks leave in each role's importance · marks."""
        return np.linalg.norm(importance.T[self.blank].mT @ self.doubt, axis=-1)

    def most_telling(self, importance: np.ndarray) -> np.ndarray:
        """Patterns × blanks: how much of one role's variance each would remove."""
        errors = importance[self.blank][:, None] @ self.doubt
        return np.vecdot(errors, self.doubt) ** 2 / np.vecdot(self.doubt, self.doubt)


@cache
def typical() -> dict[str, Typical]:
    return dict(zip(ROLES, map(Typical, _shipped()["means"], _shipped()["roots"]), strict=True))


@cache
def evidence(role: str) -> np.ndarray:
    """Which of ALL_MARKS say something about such a player: a keeper's finishing does not."""
    return np.isin(ALL_MARKS, ["overall", *(mark for marks in groups_of(role).values() for mark in marks)])


def with_overall(root: np.ndarray) -> np.ndarray:
    """Two more sources of variance: the player's level, which moves every mark, and the marker's error."""
    covariance = root.T @ root[:, -1]
    return np.vstack([root, ANY_LEVEL * covariance / covariance[-1], OVERALL_DOUBT * np.eye(len(root))[-1]])


def fill_blanks(
    marks: np.ndarray, roles: np.ndarray, importance: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Complete MARKS from ALL_MARKS, and players × roles of the standard error that this leaves.

    The error is NaN for a player of whom nothing is known.
    """
    given = ~np.isnan(marks)
    patterns = given @ (1 << np.arange(len(ALL_MARKS)))
    filled, spread = marks[:, :-1].copy(), np.zeros((len(marks), len(importance)))
    for rows in _batches(roles, given):
        role = ROLES[roles[rows[0]]]
        _, examples, alike = np.unique(patterns[rows], return_index=True, return_inverse=True)
        fill, mean = Filling.of(role, given[rows[examples]]), typical()[role].mean
        blank, ahead = fill.blank[alike], np.where(given[rows], marks[rows] - mean, 0)
        estimates = mean[blank] + np.vecdot(fill.weights[alike], ahead[:, None])
        filled[rows[:, None], blank] = estimates.clip(0, 100)
        spread[rows] = fill.spread(importance)[alike]
    spread[~(given & np.array([evidence(role) for role in ROLES])[roles]).any(axis=1)] = np.nan
    return filled, spread


def _batches(roles: np.ndarray, given: np.ndarray) -> list[np.ndarray]:
    """The players who have blanks, in groups that can share a Filling."""
    blanks = (~given[:, :-1]).sum(axis=1)
    kinds = pd.Series(np.ravel_multi_index((roles, given[:, -1], blanks), (len(ROLES), 2, len(ALL_MARKS))))
    return [rows for rows in kinds.groupby(kinds).indices.values() if blanks[rows[0]]]


@cache
def _shipped() -> dict[str, np.ndarray]:
    with np.load(SHIPPED_TYPES) as arrays:
        return dict(arrays)
