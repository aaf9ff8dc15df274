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

SHIPPED_DISTRIBUTIONS = FOLDER / "typical.npz"
OVERALL_ERROR = 4  # points: one mark for a whole player is a rough judgement, which the other marks refine
LEVEL_SPREAD = 50  # points: so wide that an overall mark is not drawn towards the professionals' mean


class RoleDistribution(NamedTuple):
    mean: np.ndarray
    root: np.ndarray  # rootᵀ root is the covariance


@dataclass(frozen=True)
class Imputer:
    """How to complete one role's marks, for several patterns that have equally many blanks."""

    blank: np.ndarray  # patterns × blanks: which of MARKS
    weights: np.ndarray  # patterns × blanks × ALL_MARKS
    error_root: np.ndarray  # for each pattern, E Eᵀ is the covariance of the estimates' errors

    @classmethod
    def of(cls, role: str, given: np.ndarray) -> "Imputer":
        """`given` is patterns × ALL_MARKS. Either all of them have an overall mark, or none has."""
        root = role_distributions()[role].root
        overall = int(given[0, -1])
        precision = _shipped()["precisions"][ROLES.index(role), overall]
        blank = np.nonzero(~given[:, :-1])[1].reshape(len(given), -1)
        weights = -np.linalg.inv(precision[blank[:, :, None], blank[:, None]]) @ precision[blank]
        # A blank's weight on itself comes out as −1, so these weights also give estimate − truth.
        return cls(blank, weights, weights @ (with_overall(root) if overall else root).T)

    def spread(self, importance: np.ndarray) -> np.ndarray:
        """Patterns × roles: the standard error that the blanks leave in each role's importance · marks."""
        return np.linalg.norm(importance.T[self.blank].mT @ self.error_root, axis=-1)

    def variance_removed(self, importance: np.ndarray) -> np.ndarray:
        """Patterns × blanks: how much of one role's variance each would remove."""
        errors = importance[self.blank][:, None] @ self.error_root
        return np.vecdot(errors, self.error_root) ** 2 / np.vecdot(self.error_root, self.error_root)


@cache
def role_distributions() -> dict[str, RoleDistribution]:
    return dict(zip(ROLES, map(RoleDistribution, _shipped()["means"], _shipped()["roots"]), strict=True))


@cache
def relevant_marks(role: str) -> np.ndarray:
    """Which of ALL_MARKS say something about such a player: a keeper's finishing does not."""
    return np.isin(ALL_MARKS, ["overall", *(mark for marks in groups_of(role).values() for mark in marks)])


def with_overall(root: np.ndarray) -> np.ndarray:
    """Two more sources of variance: the player's level, which moves every mark, and the marker's error."""
    covariance = root.T @ root[:, -1]
    return np.vstack(
        [root, LEVEL_SPREAD * covariance / covariance[-1], OVERALL_ERROR * np.eye(len(root))[-1]]
    )


def impute(marks: np.ndarray, roles: np.ndarray, importance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Complete MARKS from ALL_MARKS, and players × roles of the standard error that this leaves.

    The error is NaN for a player of whom nothing is known.
    """
    given = ~np.isnan(marks)
    patterns = given @ (1 << np.arange(len(ALL_MARKS)))
    filled = marks[:, :-1].copy()
    spread = np.zeros((len(marks), len(importance)))
    for rows in _batches(roles, given):
        role = ROLES[roles[rows[0]]]
        _, examples, alike = np.unique(patterns[rows], return_index=True, return_inverse=True)
        imputer = Imputer.of(role, given[rows[examples]])
        mean = role_distributions()[role].mean
        blank = imputer.blank[alike]
        ahead = np.where(given[rows], marks[rows] - mean, 0)
        estimates = mean[blank] + np.vecdot(imputer.weights[alike], ahead[:, None])
        filled[rows[:, None], blank] = estimates.clip(0, 100)
        spread[rows] = imputer.spread(importance)[alike]
    spread[~(given & np.array([relevant_marks(role) for role in ROLES])[roles]).any(axis=1)] = np.nan
    return filled, spread


def _batches(roles: np.ndarray, given: np.ndarray) -> list[np.ndarray]:
    """The players who have blanks, in groups that can share an Imputer."""
    blanks = (~given[:, :-1]).sum(axis=1)
    kinds = pd.Series(np.ravel_multi_index((roles, given[:, -1], blanks), (len(ROLES), 2, len(ALL_MARKS))))
    groups = map(np.asarray, kinds.groupby(kinds).indices.values())
    return [rows for rows in groups if blanks[rows[0]]]


@cache
def _shipped() -> dict[str, np.ndarray]:
    with np.load(SHIPPED_DISTRIBUTIONS) as arrays:
        return dict(arrays)
