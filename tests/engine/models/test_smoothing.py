import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.api import ETSModel, Holt
from statsmodels.tsa.forecasting.theta import ThetaModel

from manager_desk.engine.models.smoothing import DAMPING, _smooth, exponential_smoothing, theta


@pytest.mark.parametrize("method", [exponential_smoothing, theta])
def test_smoothing_keeps_a_constant_follows_a_step_and_sees_through_noise(method):
    noisy = 50 + np.random.default_rng(0).normal(0, 5, 60)
    constant, stepped, steady = method(np.array([[7.0] * 60, [10] * 30 + [20] * 30, noisy]), 1)[:, 0]
    assert constant == pytest.approx(7)
    assert stepped == pytest.approx(20, abs=0.3)
    assert steady == pytest.approx(50, abs=2.5)


def test_theta_carries_on_half_of_a_straight_line():
    assert theta(2.0 * np.arange(30)[None], 3)[0] == pytest.approx([59, 60, 61])


def test_ets_damps_a_trend():
    rises = np.diff(exponential_smoothing(2.0 * np.arange(60)[None], 6)[0])
    assert (rises > 0.5).all()
    assert (np.diff(rises) < 0).all()


@pytest.mark.parametrize(("alpha", "beta"), [(0.3, 0), (0.55, 0.1), (0.1, 0.04)])
def test_the_recursion_agrees_with_statsmodels(alpha, beta):
    series = 50 + np.random.default_rng(1).normal(0.3, 2, 48).cumsum()
    level, trend, squares = _smooth(series[None], np.array([alpha]), np.array([beta]))
    start = {"initial_level": series[:6].mean(), "initial_trend": 0, "initialization_method": "known"}
    fitted = Holt(series, damped_trend=True, **start).fit(
        smoothing_level=alpha, smoothing_trend=beta / alpha, damping_trend=DAMPING, optimized=False
    )
    assert squares.item() == pytest.approx(fitted.sse)
    assert (level + DAMPING * trend).item() == pytest.approx(fitted.forecast(1)[0])


@pytest.mark.filterwarnings("ignore")
def test_the_grid_forecasts_as_well_as_statsmodels_optimiser():
    random = np.random.default_rng(2)
    series = 100 + random.normal(0.1, 1, (12, 60)).cumsum(axis=1) + random.normal(0, 2, (12, 60))
    past, future = series[:, :48], series[:, 48:]
    peers = {
        exponential_smoothing: lambda line: ETSModel(line, trend="add", damped_trend=True).fit(disp=False),
        theta: lambda line: ThetaModel(line, period=1, deseasonalize=False).fit(),
    }
    for ours, peer in peers.items():
        theirs = np.array([peer(pd.Series(line)).forecast(12) for line in past])
        assert np.abs(ours(past, 12) - future).mean() < 1.05 * np.abs(theirs - future).mean()
