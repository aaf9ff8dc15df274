import numpy as np
import pytest

from manager_desk.engine.models import measures

ACTUAL = [3, 5, 2.5, 7]
FORECAST = [2.5, 5, 4, 8]


@pytest.mark.parametrize(
    ("measure", "value"),
    [
        (measures.mean_absolute_error, 0.75),
        (measures.mean_squared_error, 0.875),
        (measures.root_mean_squared_error, 0.93541),
        (measures.mean_squared_log_error, 0.03973),
        (measures.median_absolute_error, 0.75),
        (measures.r_squared, 1 - 3.5 / 12.6875),
        (measures.mean_relative_error, (1 / 6 + 0.6 + 1 / 7) / 4),
    ],
)
def test_each_measure_has_its_known_value_and_ignores_blanks(measure, value):
    assert measure([*ACTUAL, np.nan], [*FORECAST, 1]) == pytest.approx(value, abs=1e-5)
    assert np.isnan(measure([], []))


def test_a_measure_that_is_undefined_is_blank():
    assert np.isnan(measures.mean_squared_log_error([-1, 2], [1, 2]))
    assert np.isnan(measures.r_squared([4, 4], [3, 5]))
    assert np.isnan(measures.mean_relative_error([0, 2], [1, 2]))
