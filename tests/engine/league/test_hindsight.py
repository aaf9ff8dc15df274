import pandas as pd
import pytest

from manager_desk.engine.league.hindsight import listed_on

COMPETITIONS = {"league": 1, "cup": 2, "play-off": 3}
SEASON = {
    "group 1": ("2025-08-05", "cup", "Group A", "Us", 0, 1, "V", None),
    "group 2": ("2025-08-12", "cup", "Group A", "W", 0, 1, "Us", None),
    "drawn": ("2025-09-02", "cup", "R1", "Us", 1, 1, "X", None),
    "replay": ("2025-09-09", "cup", "R1", "X", 0, 2, "Us", None),
    "first leg": ("2025-10-07", "cup", "SF first leg", "Us", 0, 0, "Y", None),
    "second leg": ("2025-10-14", "cup", "SF second leg", "Y", 1, 0, "Us", None),
    "called off": ("2025-12-27", "league", None, "Us", None, None, "A", "postponed"),
    "rearranged": ("2026-02-17", "league", None, "Us", 1, 0, "A", None),
    "return": ("2026-04-18", "league", None, "A", 1, 0, "Us", None),
    "last day": ("2026-04-25", "league", None, "B", 1, 0, "Us", None),
    "semi-final": ("2026-04-29", "play-off", None, "Us", 1, 0, "A", None),
    "final": ("2026-05-04", "play-off", None, "B", 0, 1, "Us", None),
}
LEAGUE = ["called off", "return", "last day"]


def listed(day):
    columns = ["date", "kind", "round", "home", "home_goals", "away_goals", "away", "status"]
    matches = pd.DataFrame.from_dict(SEASON, orient="index", columns=columns)
    matches = matches.assign(
        date=pd.to_datetime(matches.date), season="2025-26", competition_id=matches.kind.map(COMPETITIONS)
    )
    matches["special"] = pd.Series("free entry", ["rearranged", "return"])
    matches["attendance"] = pd.Series(900, ["rearranged"])
    return listed_on(matches, pd.Timestamp(day))


@pytest.mark.parametrize(
    ("day", "coming"),
    [
        ("2025-08-01", ["group 1", "group 2", *LEAGUE]),
        ("2025-08-12", ["drawn", *LEAGUE]),
        ("2025-09-02", ["replay", *LEAGUE]),
        ("2025-09-09", ["first leg", "second leg", *LEAGUE]),
        ("2025-12-27", ["rearranged", "return", "last day"]),
        ("2026-04-20", ["last day"]),
        ("2026-04-25", ["semi-final"]),
        ("2026-04-29", ["final"]),
    ],
)
def test_a_match_is_listed_once_the_results_that_brought_it_about_are_known(day, coming):
    matches = listed(day)
    assert matches.index[matches.date > day].tolist() == coming


def test_a_crowd_that_was_marked_as_special_is_not_known_months_ahead_but_a_plan_is():
    assert listed("2026-01-01").special.dropna().index.tolist() == ["return"]
    assert listed("2026-02-15").special.dropna().index.tolist() == ["rearranged", "return"]


def test_a_postponement_is_not_known_months_ahead():
    assert listed("2025-09-01").status.isna().all()
    assert listed("2025-12-26").status["called off"] == "postponed"
