"""A Kalman filter over terms that wander at random."""

import numpy as np

NOTHING = 1e-9  # the weight of a reading that was not made


class KalmanFilter:
    """The terms' means and covariance. `drifts` are standard deviations over a year."""

    def __init__(self, means: np.ndarray, spreads: np.ndarray, drifts: np.ndarray) -> None:
        self.means = means
        self.covariance = np.diag(spreads**2)
        self._daily = np.diag(drifts**2) / 365

    def predict(self, days: float) -> None:
        self.covariance += self._daily * max(days, 0)

    def restart(self, terms: np.ndarray, means: np.ndarray | float, spread: float) -> None:
        """Forget all that was learnt about those terms."""
        self.covariance[terms] = 0
        self.covariance[:, terms] = 0
        self.covariance[terms, terms] = spread**2
        self.means[terms] = means

    def spread(self, design: np.ndarray) -> np.ndarray:
        """The standard deviation of each row of `design @ means`."""
        return np.sqrt((design @ self.covariance * design).sum(axis=1))

    def update(self, design: np.ndarray, slope: np.ndarray, weight: np.ndarray) -> None:
        """Take in the slope and curvature of the log-likelihood of each row of `design @ means`."""
        weight = weight + NOTHING
        shared = design @ self.covariance
        gain = np.linalg.solve(shared @ design.T + np.diag(1 / weight), shared).T
        self.means += gain @ (slope / weight)
        self.covariance -= gain @ shared
