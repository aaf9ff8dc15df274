"""A Kalman filter over terms that wander at random."""

from typing import NamedTuple

import numpy as np

NOTHING = 1e-9  # the weight of a reading that was not made


class Gaussian(NamedTuple):
    means: np.ndarray
    covariance: np.ndarray


class KalmanFilter:
    """The terms' means and covariance. `drifts` are standard deviations over a year.

    The terms lie along the last axis. An axis before it holds several filters, which run side by side.
    """

    def __init__(self, means: np.ndarray, spreads: np.ndarray, drifts: np.ndarray) -> None:
        self.means = np.broadcast_to(means, spreads.shape).copy()
        self.covariance = spreads[..., None] ** 2 * np.eye(spreads.shape[-1])
        self._daily = drifts**2 / 365

    def predict(self, days: float) -> None:
        self._variances[...] += self._daily * max(days, 0)

    def restart(self, terms: np.ndarray, means: np.ndarray | float, spread: np.ndarray | float) -> None:
        """Forget all that was learnt about those terms."""
        self.covariance[..., terms, :] = 0
        self.covariance[..., terms] = 0
        self._variances[..., terms] = spread**2
        self.means[..., terms] = means

    def project(self, design: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean and the variance of each row of `design @ terms`."""
        return self.means @ design.T, (design @ self.covariance * design).sum(axis=-1)

    def update(self, design: np.ndarray, slope: np.ndarray, weight: np.ndarray) -> None:
        """Take in the slope and curvature of the log-likelihood of each row of `design @ terms`."""
        weight = weight + NOTHING
        shared = design @ self.covariance
        gain = np.linalg.inv(_with_noise(shared @ design.T, weight)) @ shared
        self.means += ((slope / weight)[..., None] * gain).sum(axis=-2)
        self.covariance -= shared.swapaxes(-1, -2) @ gain

    def log_likelihood(self, design: np.ndarray, readings: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """Up to a constant, of normal readings of `design @ terms` whose precisions are `weight`."""
        covariance = _with_noise(design @ self.covariance @ design.T, weight + NOTHING)
        errors = (readings - self.means @ design.T)[..., None]
        distance = (errors * np.linalg.solve(covariance, errors)).sum(axis=(-1, -2))
        return -(distance + np.linalg.slogdet(covariance).logabsdet) / 2

    def mixture(self, weights: np.ndarray) -> Gaussian:
        """The mean and covariance of the several filters, mixed in those proportions."""
        means = weights @ self.means
        apart = self.means - means
        return Gaussian(means, np.tensordot(weights, self.covariance, 1) + weights * apart.T @ apart)

    @property
    def _variances(self) -> np.ndarray:
        """A view of the covariance's diagonal, which can be written to."""
        return np.einsum("...ii->...i", self.covariance)


def _with_noise(covariance: np.ndarray, precisions: np.ndarray) -> np.ndarray:
    return covariance + np.eye(precisions.shape[-1]) / precisions[..., None]
