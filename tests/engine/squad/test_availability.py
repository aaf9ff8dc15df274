import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.squad.availability import MATCH_DAYS, Availability
from manager_desk.engine.squad.discipline import cards_shown, one_from_a_ban, suggested_bans
from manager_desk.records.absences import ABSENCES

LEAGUE, COUNTY_CUP, VASE, FRIENDLIES = range(1, 5)
MATCHES = MATCH_DAYS.conform(
    pd.DataFrame(
        [
            ("2026-01-10", LEAGUE, False, False, True),  # a Saturday
            ("2026-01-13", FRIENDLIES, False, True, False),
            ("2026-01-17", COUNTY_CUP, True, True, True),
            ("2026-01-21", LEAGUE, False, False, True),
            ("2026-01-24", VASE, True, False, True),
        ],
        columns=["date", "competition_id", "is_cup", "is_away", "serves_ban"],
        index=range(1, 6),
    )
)


def availability(*absences):
    return Availability(ABSENCES.conform(pd.DataFrame(absences).assign(player_id=7)), MATCHES)


def missed(*absences):
    known = availability(*absences)
    return [match for match in MATCHES.index if known.out_of(match)]


def reply(reason, day):
    return {"reason": reason, "since": day, "back": str(pd.Timestamp(day) + pd.Timedelta(days=1))}


@pytest.mark.parametrize(
    ("absence", "matches"),
    [
        ({"reason": "away"}, [1, 2, 3, 4, 5]),
        ({"reason": "injured", "since": "2026-01-13", "back": "2026-01-21"}, [2, 3]),
        ({"reason": "injured", "back": "2026-03-01", "ended_on": "2026-01-17"}, [1, 2]),
        ({"reason": "cup-tied"}, [3, 5]),
        ({"reason": "cup-tied", "competition_id": VASE}, [5]),
        ({"reason": "working", "pattern": "midweek matches"}, [2, 4]),
        ({"reason": "working", "pattern": "weekend matches", "back": "2026-01-20"}, [1, 3]),
        ({"reason": "out", "pattern": "away matches"}, [2, 3]),
        ({"reason": "suspended", "since": "2026-01-10", "matches": 2}, [1, 3]),
        ({"reason": "suspended", "since": "2026-01-11", "matches": 1, "competition_id": LEAGUE}, [4]),
        ({"reason": "suspended", "since": "2026-01-01", "matches": 0}, []),
        ({"reason": "doubtful"}, []),
    ],
)
def test_the_matches_that_an_absence_costs(absence, matches):
    assert missed(absence) == matches


def test_one_players_bans_run_one_after_another():
    ban = {"reason": "suspended", "matches": 1}
    assert missed({**ban, "since": "2026-01-09", "matches": 2}, {**ban, "since": "2026-01-05"}) == [1, 3, 4]


def test_a_reply_overrules_an_earlier_absence_for_its_day_alone_but_never_a_ban():
    midweeks = {"reason": "working", "pattern": "midweek matches"}
    assert missed(midweeks, reply("available", "2026-01-13")) == [4]
    assert missed(reply("available", "2026-01-13"), midweeks) == [2, 4]
    assert len(availability(midweeks, reply("doubtful", "2026-01-21")).doubts(4)) == 1
    ban = {"reason": "suspended", "since": "2026-01-01", "matches": 1}
    assert missed(ban, reply("available", "2026-01-10")) == [1]


def test_cards_suggest_bans_that_grow_and_start_again_each_season():
    yellow = [1, 1, 2, 1, 1, 1, 1]
    appearances = pd.DataFrame(
        {
            "player_id": 7,
            "date": pd.date_range("2026-03-01", periods=len(yellow), freq="7D"),
            "season": ["old"] * 5 + ["new"] * 2,
            "yellow": yellow,
            "red": [0, 0, np.nan, 0, 1, 0, 0],
        },
        range(1, len(yellow) + 1),
    )
    bans = suggested_bans(cards_shown(appearances), red_card_matches=3, thresholds=[4, 2])
    assert bans.matches.to_dict() == {-2: 1, -3: 3, -5: 3 + 2, -7: 1}
    assert one_from_a_ban(pd.Series({1: 4, 2: 5, 3: 9}), [5, 10]).index.tolist() == [1, 3]


@pytest.mark.parametrize("is_over", [False, True])
def test_a_reply_ends_once_its_match_is_played_but_an_injury_goes_on(is_over):
    absences = availability(reply("out", "2026-01-10"), {"reason": "injured"}).absences
    known = Availability(absences, MATCHES.assign(is_over=is_over & (MATCHES.index == 1)))
    expected = ["injured"] if is_over else ["out", "injured"]
    assert known.open_on(pd.Timestamp("2026-01-10")).reason.tolist() == expected
