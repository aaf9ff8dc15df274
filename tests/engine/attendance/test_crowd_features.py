import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.attendance.features import home_matches, match_features
from manager_desk.engine.league.matches import tidy_matches

US = "Home Town"
SATURDAYS = pd.date_range("2025-09-06", periods=4, freq="7D")


def listed(dates, **columns):
    return tidy_matches(
        pd.DataFrame({"date": pd.to_datetime(dates), "home": US, "away": "Eastby", **columns})
    )


def capacities(rows, **columns):
    return match_features(
        listed(SATURDAYS, **columns), US, pd.DataFrame(rows).assign(club=US)
    ).capacity.tolist()


def test_easter_monday_and_the_august_bank_holiday_are_days_off_in_britain():
    features = match_features(listed(["2025-04-21", "2025-04-28", "2025-08-25"]), US, country="GB")
    assert features.holiday.tolist() == [True, False, True]
    assert features.working.tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("country", "working"),
    [("SE", [True, False, False]), ("EG", [False, False, True]), ("AQ", [True, False, False])],
)
def test_the_weekend_is_the_countrys_own(country, working):
    friday_to_sunday = match_features(listed(["2025-11-14", "2025-11-15", "2025-11-16"]), US, country=country)
    assert friday_to_sunday.working.tolist() == working
    assert not friday_to_sunday.holiday.any()


def test_a_fixture_has_the_capacity_last_stated_at_its_ground():
    stated = [3000, 5000, np.nan, np.nan]
    assert match_features(listed(SATURDAYS, capacity=stated), US).capacity.tolist() == [
        3000,
        5000,
        5000,
        5000,
    ]


def test_one_matchs_own_capacity_does_not_replace_the_grounds():
    assert capacities([{"capacity": 3000}], capacity=[np.nan, 500, np.nan, np.nan]) == [3000, 500, 3000, 3000]


def test_a_new_capacity_needs_no_name_for_the_ground():
    rows = [{"venue": "Old Lane", "capacity": 3000}, {"capacity": 4000, "since": SATURDAYS[2]}]
    assert capacities(rows) == [3000, 3000, 4000, 4000]


def test_a_row_without_a_capacity_keeps_it_unless_the_ground_is_new():
    rows = [
        {"venue": "Old Lane", "capacity": 3000},
        {"venue": "Old Lane", "since": SATURDAYS[1], "latitude": 52},
        {"venue": "New Park", "since": SATURDAYS[3]},
    ]
    assert capacities(rows) == pytest.approx([3000, 3000, 3000, np.nan], nan_ok=True)


def test_a_match_listed_as_both_awarded_and_played_is_described_once():
    matches = listed(SATURDAYS[[0, 0]], home_goals=[0, 1], away_goals=[3, 1], status=["awarded", None])
    assert match_features(matches, US).match.tolist() == home_matches(matches, US).index.tolist() == [1]
