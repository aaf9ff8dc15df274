"""Gaussian process regression that is robust to outliers and to a sudden change of level."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

DEGREES_OF_FREEDOM = 4.0  # Student's degrees of freedom: the usual choice for robust regression
OUTLIER_SCALE = 2.5  # makes weights fall faster than Student's beyond six deviations, where typing errors lie
REWEIGHTINGS = 2
SURE_JUMP = 6.0  # standard deviations. At 3.5, pairs of outliers were taken for jumps
PRIOR_GRID = np.arange(-2.0, 3.0)  # in deviations
LASTING = 5  # observations after a jump, from which it is taken to be permanent


class LogNormal(NamedTuple):
    median: float
    deviation: float  # of the log


@dataclass(frozen=True)
class Posterior:
    """A process of mean zero, given observations y with covariance K and noise n.

    With P = (K + diag(n ÷ robust_weights))⁻¹, new points have mean K*ᵀPy and covariance K** − K*ᵀPK*.
    """

    precision: np.ndarray  # P
    weights: np.ndarray  # Py
    robust_weights: np.ndarray
    residuals: np.ndarray  # leave-one-out: each observation less its prediction from the others
    z_scores: np.ndarray  # the same, in standard deviations
    late_jump: np.ndarray  # the size of a jump that may not last, at each observation since it; else 0

    def mean(self, cross: np.ndarray) -> np.ndarray:
        """`cross` is the prior covariance of new points (rows) with the observations (columns)."""
        return cross @ self.weights

    def covariance(self, cross: np.ndarray, prior: np.ndarray) -> np.ndarray:
        return prior - cross @ self.precision @ cross.T


def condition(covariance: np.ndarray, noise: np.ndarray, observed: np.ndarray) -> Posterior:
    """Learn from observations that are in order of time.

    A leave-one-out score of z gives the weight (ν + 1) ÷ (ν + z² + (z ÷ OUTLIER_SCALE)⁴), at most 1.
    If a jump explains them better than any single outlier, those before it get a level of their own. While
    it has too few observations to be LASTING, those after it do instead, and it is the `late_jump`.
    """
    posterior = _solve(covariance, noise, observed, np.ones(len(observed)))
    late_jump = posterior.late_jump
    if (jump := _jump(posterior)) is not None:
        if (jump == 0).sum() < LASTING <= (jump != 0).sum():
            jump = late_jump = np.abs(jump[0] - jump)
        covariance = covariance + np.outer(jump, jump)
        posterior = _solve(covariance, noise, observed, posterior.robust_weights)
    for _ in range(REWEIGHTINGS):
        z = posterior.z_scores
        robust_weights = np.minimum(
            1, (DEGREES_OF_FREEDOM + 1) / (DEGREES_OF_FREEDOM + z**2 + (z / OUTLIER_SCALE) ** 4)
        )
        posterior = _solve(covariance, noise, observed, robust_weights)
    return replace(posterior, late_jump=late_jump)


def likely_factor(
    fixed: np.ndarray,
    scaled: np.ndarray,
    noise: np.ndarray,
    observed: np.ndarray,
    prior: LogNormal,
) -> float:
    """The posterior mean of k, where the covariance is `fixed` + k × `scaled`.

    The likelihood is that of each observation given those before it, under Student's t, so that an outlier
    does not decide it.
    """
    robust_noise = noise / condition(fixed + prior.median * scaled, noise, observed).robust_weights
    factors = prior.median * np.exp(prior.deviation * PRIOR_GRID)
    logs = -(PRIOR_GRID**2) / 2
    for number, factor in enumerate(factors):
        root = np.linalg.cholesky(fixed + factor * scaled + np.diag(robust_noise))
        innovations = np.linalg.solve(root, observed)
        surprise = (DEGREES_OF_FREEDOM + 1) / 2 * np.log1p(innovations**2 / DEGREES_OF_FREEDOM)
        logs[number] -= (np.log(root.diagonal()) + surprise).sum()
    return float(np.average(factors, weights=np.exp(logs - logs.max())))


def _solve(
    covariance: np.ndarray, noise: np.ndarray, observed: np.ndarray, robust_weights: np.ndarray
) -> Posterior:
    precision = np.linalg.inv(covariance + np.diag(noise / robust_weights))
    weights = precision @ observed
    own = precision.diagonal()
    residuals = weights / own
    z_scores = residuals / np.sqrt(np.maximum(1 / own - noise / robust_weights, 0) + noise)
    return Posterior(precision, weights, robust_weights, residuals, z_scores, np.zeros(len(observed)))


def _jump(posterior: Posterior) -> np.ndarray | None:
    """The best step h × hᵀPy ÷ hᵀPh, where h is 1 up to some observation and leaves two on either side."""
    score = posterior.weights.cumsum()[1:-2]
    information = posterior.precision.cumsum(axis=0).cumsum(axis=1).diagonal()[1:-2]
    deviations = np.abs(score) / np.sqrt(information)
    if deviations.max(initial=0) <= np.abs(posterior.z_scores).max(initial=SURE_JUMP):
        return None
    best = deviations.argmax()
    return (np.arange(len(posterior.weights)) <= best + 1) * score[best] / information[best]
