import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.attendance.backtest import own_figure_wins
from manager_desk.engine.attendance.crowds import CrowdDistribution
from manager_desk.engine.attendance.decomposition import waterfall
from manager_desk.engine.attendance.features import match_features
from manager_desk.engine.attendance.match_day import MatchDayRatios, match_day_needs
from manager_desk.engine.attendance.model import Demand, fit_crowds
from manager_desk.engine.attendance.outliers import OutlierKind, crowd_outliers
from manager_desk.engine.attendance.terms import Cause
from manager_desk.engine.attendance.totals import season_averages, summed_crowds
from manager_desk.engine.interval import Z_80
from manager_desk.engine.league.matches import tidy_matches
from tests.invented_crowds import US, league_with_crowds, our_homes


def test_needs_are_rounded_up_and_there_are_never_too_few_stewards():
    ratios = MatchDayRatios(per_steward=100, fewest_stewards=4, per_turnstile=500, programmes=20, food=35)
    assert match_day_needs(1001, ratios) == (1001, 11, 3, 201, 351)
    assert match_day_needs(10, ratios).stewards == 4


def test_the_waterfall_hides_slight_causes_and_puts_its_rounding_in_the_largest_step():
    logs = dict.fromkeys(Cause, 0.0) | {Cause.OPPONENT: np.log(1.1), Cause.FORM: np.log(2), Cause.LIMIT: 0.01}
    del logs[Cause.DIVISION]  # it is there only after a change of division
    steps = waterfall(logs, 1000, 2250, round, league=True)
    assert list(steps) == [Cause.OPPONENT, Cause.DAY, Cause.FORM, Cause.DISTANCE, Cause.SEASON]
    assert list(steps.values()) == [1100, 1100, 2228, 2228, 2250]


def test_crowds_that_miss_together_have_a_sum_as_uncertain_as_one_of_them():
    crowds = CrowdDistribution(Demand(np.log([1000, 3000]), np.full((2, 2), 0.01)), np.full(2, np.nan))
    assert summed_crowds(crowds) == pytest.approx(4000 * np.exp([0.005, -0.1 * Z_80, 0.1 * Z_80]), rel=0.01)


@pytest.mark.parametrize(
    ("factor", "kind"),
    [
        (10, OutlierKind.TENFOLD),
        (0.1, OutlierKind.DIGIT_MISSING),
        (0.3, OutlierKind.TOO_SMALL),
        (3, OutlierKind.TOO_LARGE),
    ],
)
def test_an_odd_crowd_is_named_with_what_was_expected(factor, kind):
    matches = league_with_crowds(2)
    odd = our_homes(matches).index[-5]
    true = matches.attendance[odd]
    matches.loc[odd, "attendance"] = round(true * factor)
    found = crowd_outliers(fit_crowds(match_features(tidy_matches(matches), US)))
    assert found == {odd: (pytest.approx(true, rel=0.25), kind)}


def test_a_seasons_average_leaves_out_cups_and_special_crowds():
    homes = pd.DataFrame(
        [
            ("a", "league", None, 100),
            ("b", "league", None, 200),
            ("b", "league", None, 400),
            ("b", "cup", None, 9),
            ("b", "league", "free entry", 900),
        ],
        columns=["season", "kind", "special", "attendance"],
    )
    assert season_averages(homes) == [("b", 500, 3), ("a", 100, 1)]


def test_an_own_figure_wins_only_by_being_closer():
    rows = pd.DataFrame({"attendance": 100, "forecast": 110, "own": [95, 90, 200, np.nan]})
    assert own_figure_wins(rows) == (1, 3)
