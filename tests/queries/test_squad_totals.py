"""Totals from matches, scorers and seasons' totals, which overlap."""

from datetime import date

import pytest

from manager_desk.controllers.squad import attention
from manager_desk.controllers.squad.totals import season_record
from manager_desk.queries.own_log import own_log
from manager_desk.queries.squad.record import own_appearances, scorers
from manager_desk.queries.squad.totals import recent_marks, recent_minutes, recorded_seasons, squad_totals
from manager_desk.records.appearances import APPEARANCES, SCORERS, SEASON_TOTALS
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES, MatchEdits
from manager_desk.records.players import PLAYERS
from tests.records.test_appearances import add

DAYS = {"2025-08-02": "friendly", "2025-09-06": "league", "2025-09-13": "league", "2025-09-20": "league"}


@pytest.fixture
def matches(desk):
    """Ann plays in the first three, and is known to have scored in the fourth."""
    score = {"home": "Home Town", "home_goals": 2, "away_goals": 0}
    ids = add(
        desk, MATCHES, *({**score, "date": day, "away": day, "kind": kind} for day, kind in DAYS.items())
    )
    add(
        desk,
        APPEARANCES,
        *({"date": day, "player": "Ann", "minutes": 90, "goals": 1} for day in list(DAYS)[:3]),
    )
    add(desk, SCORERS, {"date": "2025-09-20", "player": "Ann", "goals": 2})
    return ids


def ann(desk, season="2025-26", competition=None):
    return squad_totals(Club(desk), season, competition).iloc[0][["played", "goals"]].tolist()


def test_friendlies_are_apart_and_a_goal_without_a_line_up_counts(desk, matches):
    assert ann(desk) == [2, 4]
    assert ann(desk, competition="Friendly") == [1, 1]
    assert squad_totals(Club(desk), "2025-26").assists.isna().all()


@pytest.mark.parametrize(("played", "expected"), [(1, [2, 4]), (20, [20, 9])])
def test_a_seasons_totals_or_its_matches_count_but_never_both(desk, matches, played, expected):
    add(desk, SEASON_TOTALS, {"season": "2025/2026", "player": "Ann", "played": played, "goals": 9})
    assert (recorded_seasons(Club(desk)), ann(desk)) == (["2025-26"], expected)


@pytest.mark.parametrize(("competition", "marks"), [(None, [6, 7]), ("Friendly", [9])])
def test_form_is_of_the_matches_that_the_totals_count(desk, matches, competition, marks):
    marked = zip(DAYS, (9, 6, 7), strict=False)
    add(
        desk,
        APPEARANCES,
        *({"date": day, "player": "Bea", "minutes": 90, "rating": mark} for day, mark in marked),
    )
    assert recent_marks(Club(desk), "2025-26", competition).tolist() == [marks]
    assert recent_minutes(Club(desk), "2025-26", competition).tolist() == [[90] * len(marks)] * 2


def test_totals_of_all_competitions_are_not_added_to_those_of_each(desk):
    each = {"season": "2023-24", "player": "Ann", "played": 10, "goals": 3}
    add(
        desk,
        SEASON_TOTALS,
        each | {"competition": "League"},
        each | {"competition": "Cup"},
        each | {"played": 20, "goals": 6},
    )
    assert ann(desk, None) == [20, 6]


def test_as_of_hides_totals_that_may_hold_later_matches(desk, matches):
    add(desk, SEASON_TOTALS, {"season": "2025-26", "player": "Ann", "played": 20, "goals": 9})
    desk.as_of = date(2025, 9, 10)
    assert ann(desk) == [1, 1]


def test_a_match_that_is_moved_takes_its_goals_along(desk, matches):
    desk.apply(MatchEdits().edit({matches[1]: {"date": date(2025, 9, 9)}}))
    club = Club(desk)
    assert scorers(club)[matches[1]] == [("Ann", 1)]
    assert own_appearances(club).date.dt.day.tolist() == [2, 9, 13]


def test_the_sample_clubs_scorers_add_up_to_its_scores(sample_desk):
    club = Club(sample_desk)
    scores = own_log(club).goals_for[own_appearances(club).match_id.unique()]
    assert {match: sum(goals for _, goals in each) for match, each in scorers(club).items()} == dict(
        scores[scores > 0]
    )


def test_the_best_average_mark_needs_three_marks_and_not_just_three_matches(desk):
    def best():
        figures = season_record(Club(desk)).headline.figures
        return [(each.value, each.note) for each in figures if each.label == "Best average mark"]

    def play(day, **marks):
        add(
            desk,
            APPEARANCES,
            *({"date": day, "player": who, "minutes": 90, "rating": marks[who]} for who in marks),
        )

    play("2025-09-06", Ann=7, Bea=10)
    play("2025-09-13", Ann=8, Bea=None)
    assert best() == []
    play("2025-09-20", Ann=6, Bea=None)
    assert best() == [("7.0", "Ann, of those with 3 marks or more")]


def test_the_best_mark_is_rounded_as_the_table_rounds_it_and_two_yellows_are_a_red(desk):
    for day, mark in zip(DAYS, (6, 6, 6, 7), strict=True):
        add(desk, APPEARANCES, {"date": day, "player": "Ann", "rating": mark, "yellow": 2 * (mark == 7)})
    record = season_record(Club(desk))
    assert {each.label: each.value for each in record.headline.figures}["Best average mark"] == "6.3"
    assert record.rows[["yellow", "red"]].to_numpy().tolist() == [[2, 1]]


def test_a_score_corrected_to_less_than_its_scorers_needs_attention(desk, matches):
    def warnings():
        return [each for each in attention(Club(desk)) if "scorers" in each.text]

    add(desk, PLAYERS, {"name": "Ann"})
    assert warnings() == []
    last = own_log(Club(desk)).index[-1]
    desk.apply(MatchEdits().edit({last: {"home_goals": 1}}))
    (warning,) = warnings()
    assert warning.text.endswith("have 2 between them, but the score says 1.")
    assert warning.subject == last


@pytest.mark.parametrize(
    ("usual", "last", "expected"),
    [
        (90, 90, [120, 60, 60, 0, 20, 90]),
        (90, 120, [120, 60, 30, 0, 20, 90]),
        (70, 90, [90, 60, 30, 0, 20, 90]),
    ],
)
def test_extra_time_counts_once_for_those_who_were_still_on(desk, usual, last, expected):
    *earlier, day = DAYS
    won = {"home": "Home Town", "away": "Westby", "home_goals": 2, "away_goals": 1}
    tie = won | {"date": day, "kind": "cup", "decided": "extra time"}
    add(desk, MATCHES, *(won | {"date": each} for each in earlier), tie)
    add(desk, APPEARANCES, *({"date": each, "player": "Ann", "minutes": usual} for each in earlier))
    line_up = {
        "Ann": {"started": 1, "minutes": last},
        "Bea": {"started": 1, "minutes": 60},
        "Cat": {"started": 0, "minutes": 30},
        "Dee": {"started": 0, "minutes": 0},
        "Eve": {"started": 0, "minutes": 20, "red": 1},
        "Fay": {"started": 1, "minutes": 90, "yellow": 2},
    }
    add(desk, APPEARANCES, *({"date": day, "player": name, **cells} for name, cells in line_up.items()))
    rows = own_appearances(Club(desk)).sort_values(["date", "player"])
    assert rows.minutes.tolist() == [usual] * len(earlier) + expected


def test_minutes_that_leave_out_some_matches_say_so_and_rank_nobody(desk):
    def leaders(record):
        return {each.label: each.note for each in record.headline.figures}

    add(desk, APPEARANCES, {"date": "2025-09-20", "player": "Ann", "minutes": 20})
    add(desk, APPEARANCES, {"date": "2025-09-20", "player": "Bea", "minutes": 90})
    whole = season_record(Club(desk))
    assert "timed" not in whole.table.names
    assert leaders(whole) == {"Most minutes": "Bea"}

    add(desk, APPEARANCES, *({"date": day, "player": "Ann"} for day in ("2025-09-06", "2025-09-13")))
    partial = season_record(Club(desk))
    shown = partial.rows[partial.table.names]
    assert shown[["player", "played", "minutes", "timed"]].to_numpy().tolist() == [
        ["Ann", 3, 20, 1],
        ["Bea", 1, 90, 1],
    ]
    assert leaders(partial) == {"Most matches": "Ann"}


def test_a_change_at_half_time_leaves_two_starts_unsure(desk):
    def play(day, *minutes):
        rows = ({"date": day, "player": f"Player {n:02}", "minutes": each} for n, each in enumerate(minutes))
        add(desk, APPEARANCES, *rows)
        return season_record(Club(desk))

    assert "unsure_starts" not in play("2025-09-06", 60, 30, *[90] * 10).table.names
    rows = play("2025-09-13", 45, 45, *[90] * 10).rows.sort_values("player")
    assert rows[["starts", "unsure_starts"]].fillna(0).head(3).to_numpy().tolist() == [[1, 1], [0, 1], [2, 0]]
