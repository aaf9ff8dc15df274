import numpy as np
import pandas as pd
import pytest

from manager_desk.engine.league.cup_run import TieGates, cup_run
from manager_desk.engine.league.matches import club_log, tidy_matches
from manager_desk.engine.league.rounds import round_key, rounds_after
from manager_desk.engine.league.strengths import Strengths
from manager_desk.engine.league.tallies import by_competition
from manager_desk.engine.league.ties import tie_chance, ties_in
from tests.invented_league import results

PRIZES = pd.DataFrame(
    {"round": ["QF", "SF", "Final"], "winners_prize": [100, 200, 400], "losers_prize": [10, 20, np.nan]}
)


def log_of(*lines, **columns):
    return club_log(tidy_matches(results(*lines).assign(**{"kind": "cup", **columns})), "Us")


@pytest.mark.parametrize(
    "names",
    [
        ("2Q", "Second Qualifying Round", "Q2 replay", "2nd qual."),
        ("1R", "First round proper", "Round One", "1", "R1 (2nd leg)"),
        ("QF", "Quarter-finals", "Last 8"),
        ("SF", "Semi final, first leg"),
        ("F", "The Final"),
        ("Group A", "group a"),
    ],
)
def test_a_round_is_known_under_any_of_its_names(names):
    assert len(set(map(round_key, names))) == 1


@pytest.mark.parametrize(
    ("reached", "listed", "ahead"),
    [
        (["QF"], [], ["Semi-final", "Final"]),
        (["Final"], ["SF"], []),
        (["PR"], [], ["Qualifying round 1"]),
        (["1Q", "2Q"], ["1R", "PR", "Second qualifying round", "3Q"], ["3Q", "1R"]),
        (["2R"], ["3R", "QF"], ["3R", "QF", "Semi-final", "Final"]),
        (["Tie 1"], [], ["Tie 2"]),
    ],
)
def test_the_rounds_ahead(reached, listed, ahead):
    assert rounds_after(reached, listed) == ahead


@pytest.mark.parametrize(
    ("lines", "columns", "states"),
    [
        ([("Us", 1, 1, "A")], {}, ["level"]),
        ([("Us", 0, 1, "A"), ("B", None, None, "Us")], {"round": "Group A"}, ["open"]),
        (
            [("Us", 1, 1, "A"), ("B", 1, 0, "Us")],
            {"round": ["Group A, match 1", "Group A, match 2"]},
            ["unplaced"],
        ),
        ([("Us", 0, 1, "A"), ("A", None, None, "Us")], {"round": ["Group A", "Final"]}, ["won", "open"]),
        ([("Us", 1, 1, "A")], {"advanced": "A"}, ["lost"]),
        ([("Us", 1, 1, "A"), ("A", None, None, "Us")], {}, ["open"]),
        ([("Us", 1, 1, "A"), ("A", 0, 1, "Us")], {}, ["won"]),
        ([("Us", 3, 0, "A"), ("A", 1, 0, "Us")], {}, ["won"]),
        ([("Us", 1, 0, "A"), ("A", 1, 0, "Us")], {}, ["level"]),
        ([("Us", 1, 1, "A"), ("B", 2, 0, "Us")], {}, ["won", "lost"]),
        ([("A", None, None, "Us")], {"status": "awarded", "advanced": "Us"}, ["won"]),
        ([("Us", None, None, "A"), ("Us", 2, 0, "A")], {"status": ["postponed", None]}, ["won"]),
    ],
)
def test_how_ties_stand(lines, columns, states):
    assert [tie.state for tie in ties_in(log_of(*lines, **columns))] == states


def test_a_lead_from_the_first_leg_counts_at_either_ground():
    strengths = Strengths(["A", "Us"])
    away, home = (
        tie_chance(ties_in(log_of(*lines))[0], strengths, "extra time")
        for lines in (
            [("Us", 3, 0, "A"), ("A", None, None, "Us")],
            [("A", 3, 0, "Us"), ("Us", None, None, "A")],
        )
    )
    assert away > 0.85
    assert away + home == pytest.approx(1)


def test_a_run_is_worth_what_is_worked_out_by_hand():
    ties = ties_in(log_of(("A", 0, 1, "Us"), ("Us", None, None, "B"), round=["Quarter-final", "Semi-final"]))
    run = cup_run(ties, PRIZES, (0.6, 0.5), TieGates(1000, 300), is_over=False)
    assert run.prizes_won == 100
    assert run.ahead.gate.tolist() == [0, 650]  # the listed home gate is forecast already
    assert run.expected == pytest.approx(0.6 * 200 + 0.4 * 20 + 0.6 * (650 + 0.5 * 400))


def test_nothing_is_expected_after_the_exit():
    ties = ties_in(log_of(("A", 1, 0, "Us"), round="QF"))
    run = cup_run(ties, PRIZES, (0.6, 0.5), TieGates(1000, 300), is_over=False)
    assert (run.prizes_won, run.expected, len(run.rounds)) == (10, 0, 1)


def test_each_competition_has_its_record_and_the_league_comes_first():
    lines = ("Us", 1, 1, "A"), ("B", 0, 2, "Us"), ("Us", 0, 3, "C")
    records = by_competition(log_of(*lines, kind=["cup", "league", "league"], attendance=[50, 70, 90]))
    assert records.drop(columns="competition").to_numpy().tolist() == [
        ["league", 2, 1, 0, 1, 2, 3, 90],
        ["cup", 1, 0, 1, 0, 1, 1, 50],
    ]
