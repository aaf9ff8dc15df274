import numpy as np
import pytest

from manager_desk.engine.attendance.features import match_features
from manager_desk.engine.attendance.paper import InputScaler, PaperSettings, fit_anfis, fit_network
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.engine.models.measures import mean_absolute_error, mean_relative_error
from tests.invented_crowds import US, grounds, league_with_crowds
from tests.invented_league import results

TABLE_4 = np.array(  # actual, network, ANFIS
    [
        *(
            [747, 741, 779],
            [879, 765, 943],
            [841, 851, 662],
            [835, 607, 459],
            [823, 801, 828],
            [991, 937, 947],
        ),
        *(
            [779, 817, 881],
            [820, 929, 743],
            [844, 827, 915],
            [638, 674, 639],
            [554, 553, 481],
            [761, 783, 815],
        ),
        *(
            [776, 812, 769],
            [845, 727, 930],
            [803, 815, 858],
            [644, 562, 487],
            [911, 745, 806],
            [754, 736, 735],
        ),
    ]
)


@pytest.mark.parametrize(("column", "mad", "mape"), [(1, 0.06, 0.07), (2, 0.08, 0.10)])
def test_table_5_follows_from_table_4(column, mad, mape):
    actual = TABLE_4[:, 0] / 1000
    forecast = TABLE_4[:, column] / 1000
    assert mean_absolute_error(actual, forecast) == pytest.approx(mad, abs=0.01)
    assert mean_relative_error(actual, forecast) == pytest.approx(mape, abs=0.01)


def test_the_four_inputs_are_the_papers():
    matches = results(
        (US, 2, 0, "Club 7"), ("Club 6", 1, 1, US), ("Club 6", 0, 1, "Club 7"), (US, 0, 0, "Club 6")
    )
    past = match_features(tidy_matches(matches.assign(attendance=1000)), US, grounds())
    scales = InputScaler.of(past)
    assert scales.inputs(past) == pytest.approx(np.array([[6 / 7, 1, 0, 0], [6 / 7, 0.5, 4 / 6, 1 / 6]]))
    assert scales.capacity(past).tolist() == [4000, 4000]


@pytest.mark.parametrize("fit", [fit_network, fit_anfis])
def test_both_models_learn_what_their_inputs_can_tell(fit):
    matches = match_features(tidy_matches(league_with_crowds(8, noise=0.03)), US, grounds())
    past = matches[:-22]
    later = matches[-22:]
    error = mean_relative_error(later.crowd, fit(past, PaperSettings())(later))
    assert error < mean_relative_error(later.crowd, np.full(22, past.crowd.mean()))


def test_the_network_is_4_9_9_9_1_unless_told_otherwise():
    past = match_features(tidy_matches(league_with_crowds(2)), US)
    assert fit_network(past, PaperSettings(networks=1)).network.sizes == (4, 9, 9, 9, 1)
    assert fit_network(past, PaperSettings(layers=1, neurons=3)).network.sizes == (4, 3, 1)
