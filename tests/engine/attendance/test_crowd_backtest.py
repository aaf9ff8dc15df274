import numpy as np
import pandas as pd
import pytest

from manager_desk.engine import forecast_attendance
from manager_desk.engine.attendance.backtest import METHODS, backtest, crowd_errors
from manager_desk.engine.attendance.features import match_features
from manager_desk.engine.attendance.paper import PaperSettings
from manager_desk.engine.league.matches import tidy_matches
from manager_desk.errors import NeedsData
from manager_desk.progress import Cancelled
from tests.invented_crowds import US, before, grounds, league_with_crowds, our_homes

LEAGUE = league_with_crowds(3).assign(venue="Old Lane", capacity=4000.0, special=None)
QUICK = PaperSettings(networks=1, epochs=5)
MATCH = our_homes(LEAGUE).index[17]


def tried(matches, places=None, **options):
    features = match_features(tidy_matches(matches), US, grounds() if places is None else places, "GB")
    return backtest(features, QUICK, **options).set_index(["match", "method"])


def test_nothing_from_the_forecast_day_on_changes_any_methods_forecast():
    day = LEAGUE.date[MATCH]
    random = np.random.default_rng(1)
    changed = pd.concat(
        [LEAGUE, league_with_crowds(4, seed=9).query("season == season.max()")], ignore_index=True
    )
    unknown = changed.date >= day
    later = changed.date > day
    for name, high in (("home_goals", 6), ("away_goals", 6), ("attendance", 90_000)):
        changed.loc[unknown, name] = random.integers(1, high, unknown.sum())
    changed.loc[later, ["venue", "capacity", "kickoff"]] = "New Park", 90_000, "12:00"
    changed.loc[later & (changed.index % 5 == 0), "special"] = "restricted"
    moved = grounds().assign(since=day + pd.Timedelta(days=1), capacity=90_000, latitude=10)
    figures = ["forecast", "low", "high"]
    after = tried(changed, pd.concat([grounds(), moved]))
    pd.testing.assert_frame_equal(after.loc[MATCH, figures], tried(LEAGUE).loc[MATCH, figures])


def test_the_backtests_forecast_is_the_one_that_the_manager_would_have_seen():
    seen = forecast_attendance(before(LEAGUE, 17), US, grounds=grounds(), country="GB").iloc[0]
    figures = ["forecast", "low", "high"]
    assert tried(LEAGUE).loc[(MATCH, "default"), figures].tolist() == seen[figures].tolist()


def test_the_rules_of_thumb_are_what_they_say():
    rows = tried(LEAGUE).loc[MATCH]
    crowds = our_homes(LEAGUE).attendance
    assert list(rows.index) == list(METHODS)
    assert rows.forecast["last five"] == pytest.approx(crowds.iloc[12:17].mean(), abs=5)
    assert rows.forecast["last season"] == pytest.approx(crowds.iloc[:11].mean(), abs=5)


def test_accuracy_is_mape_mad_and_coverage():
    rows = pd.DataFrame(
        {"attendance": [100, 200], "forecast": [110, 160], "low": [90, 140], "high": [130, 180]}
    )
    assert crowd_errors(rows)[:3] == pytest.approx([0.15, 25, 0.5])


def test_it_reports_progress_and_can_be_cancelled():
    seen = []

    def give_up_half_way(done):
        seen.append(done)
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        tried(LEAGUE, progress=give_up_half_way)
    assert seen == sorted(seen) and len(set(seen)) > 2


def test_too_few_crowds_is_a_named_error():
    with pytest.raises(NeedsData, match="more than 10"):
        tried(before(LEAGUE, 10))
