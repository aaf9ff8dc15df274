"""LightGBM and the network. Both learn, from all lines at once, how a line departs from its recent level."""

from dataclasses import dataclass

import numpy as np

from manager_desk.engine.finance.series import Prepared, trailing
from manager_desk.engine.models.boosting import Boosting, fit_trees
from manager_desk.engine.models.network import Network, train_lbfgs

STANDARD_BOOSTING = Boosting("l1", num_iterations=50, learning_rate=0.05, max_bin=31, min_data_in_leaf=40)
HIDDEN_LAYERS = (8, 4)
WEIGHT_DECAY = 0.015
NETWORK_STEPS = 20
FEWEST_EXAMPLES = 12
MOST_EXAMPLES = 3000  # more gained nothing
NETWORK_EXAMPLES = 1000
OUTLIER = 5.0  # in typical yearly changes; inputs and targets are cut off there
STEADY_TRUST = 0.3  # a steady line's past turns seldom repeat, so only this much of a departure is kept


@dataclass(frozen=True)
class LaggedSamples:
    inputs: np.ndarray
    departures: np.ndarray  # what followed each row of inputs
    future_inputs: np.ndarray  # the inputs of each line and horizon, as of the last period
    level: np.ndarray  # this and the trust are one column wide
    trust: np.ndarray

    def forecast(self, departures: np.ndarray | None = None) -> np.ndarray:
        """The prepared series' continuation; without departures, its level."""
        departures = np.zeros(len(self.future_inputs)) if departures is None else departures
        return self.level + self.trust * departures.reshape(len(self.level), -1)


def training_set(prepared: Prepared, horizon: int) -> LaggedSamples:
    """An example is a line, a period from which to look ahead, and how far."""
    series = prepared.series
    season = prepared.season
    known = ~np.isnan(prepared.history)
    lines, count = series.shape
    window = max(season, 3)
    reach = max(season, 2)
    level, features = _features(prepared, window)

    def inputs(line: np.ndarray, origin: np.ndarray, ahead: np.ndarray) -> np.ndarray:
        year_before = (origin + (ahead - 1) % season + 1 - season).clip(0)
        last_year = series[line, year_before] - level[line, origin]
        was_zero = prepared.history[line, year_before] == 0
        columns = [features[line, origin], last_year, was_zero, np.minimum(ahead / reach, 1)]
        return np.column_stack(columns).clip(-OUTLIER, OUTLIER)

    line, origin, ahead = np.mgrid[:lines, min(window, count) - 1 : count, 1 : reach + 1].reshape(3, -1)
    usable = (origin + ahead < count) & known[line, (origin + ahead) % count] & known[line, origin]
    chosen = np.random.default_rng(0).permutation(np.flatnonzero(usable))[:MOST_EXAMPLES]
    line = line[chosen]
    origin = origin[chosen]
    ahead = ahead[chosen]
    return LaggedSamples(
        inputs(line, origin, ahead),
        (series[line, origin + ahead] - level[line, origin]).clip(-OUTLIER, OUTLIER),
        inputs(*np.mgrid[:lines, count - 1 : count, 1 : horizon + 1].reshape(3, -1)),
        level[:, -1:],
        np.where(prepared.steady, STEADY_TRUST, 1),
    )


def boosting_forecast(examples: LaggedSamples, settings: Boosting) -> np.ndarray:
    if len(examples.departures) < FEWEST_EXAMPLES:
        return examples.forecast()
    return examples.forecast(
        fit_trees(examples.inputs, examples.departures, settings).predict(examples.future_inputs)
    )


def network_forecast(examples: LaggedSamples) -> np.ndarray:
    """Trained on √(e² + 0.01), a smooth absolute error, with heavy weight decay."""
    if len(examples.departures) < FEWEST_EXAMPLES:
        return examples.forecast()
    inputs = examples.inputs[:NETWORK_EXAMPLES]
    departures = examples.departures[:NETWORK_EXAMPLES, None]

    def loss(outputs: np.ndarray) -> tuple[float, np.ndarray]:
        size = np.hypot(outputs - departures, 0.1)
        return size.mean(), (outputs - departures) / size / len(size)

    network = Network((inputs.shape[1], *HIDDEN_LAYERS, 1))
    start = network.first_weights(np.random.default_rng(0))
    trained = train_lbfgs(network, start, inputs, loss, decay=WEIGHT_DECAY, steps=NETWORK_STEPS)
    return examples.forecast(network.forward(trained.weights, examples.future_inputs))


def _features(prepared: Prepared, window: int) -> tuple[np.ndarray, np.ndarray]:
    """Each line's recent level at each period, and what else was known of it then.

    The level is the mean of the last year's median and an exponential average. It leans towards the
    latest values as far as the line wanders: as far as its changes grow with the time between values.
    """
    series = prepared.series
    two_years = trailing(series, 2 * window)
    year = two_years[..., window:]
    quarter = two_years[..., -3:]
    median = np.median(year, axis=2)
    mean = year.mean(axis=2)
    average, latest = (
        np.average(two_years, 2, fading ** np.arange(2 * window)[::-1]) for fading in (0.7, 0.45)
    )
    near, far = (np.abs(series - two_years[..., -1 - lag]).mean(axis=1) for lag in (1, max(2, window // 2)))
    wandering = (2 - 2 * near / np.maximum(far, 1e-12)).clip(0, 1)[:, None]
    level = wandering * latest + (1 - wandering) * (median + average) / 2
    half_year = year[..., window // 2 :].mean(axis=2)
    levels = (series, quarter.mean(axis=2), np.median(quarter, axis=2), half_year, mean, median)
    growth = mean - two_years[..., :window].mean(axis=2)
    volatility = np.abs(np.diff(year)).mean(axis=2)
    zeros = trailing(prepared.history == 0, window).mean(axis=2)
    return level, np.stack([*(each - level for each in levels), growth, volatility, zeros], axis=2)
