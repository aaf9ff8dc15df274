"""Sheets that leave something to the fixtures, or do not give each match a row."""

import pytest

from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from tests.importing.conftest import table

RESULTS = """Date,Home,Score,Away
2025-08-16,Eastby,1-0,Home Town
2025-08-23,Home Town,2-0,Westby
2025-08-30,Home Town,3-1,Eastby"""
GATES = "Opponent,Attendance,Takings\nWestby,210,900\nEastby,180,750\nNorthby,150,600"
NAMES = ["Ash", "Birch", "Cole", "Dean", "East", "Ford", "Gray", "Hale", "Ince", "Judd", "King", "Lane"]


def by_day(folder, *columns):
    matches = folder.stored(MATCHES).sort_values("date")
    return matches[list(columns)].fillna(0).to_numpy().tolist()


def test_gates_without_dates_go_to_the_home_matches(folder):
    folder.drop({"results.csv": RESULTS, "gates.csv": GATES})
    assert by_day(folder, "attendance", "revenue") == [[0, 0], [210, 900], [180, 750]]
    assert any("row 4: There is no date" in note for note in folder.notes)


@pytest.mark.parametrize(
    "text",
    [
        "Opponent,Home,,Away,\n,Date,Score,Date,Score\n",
        "Opponent,Home date,Home score,Away date,Away score\n",
        "Opponent,Home,Result,Away,Result\n",
    ],
)
def test_home_and_away_side_by_side(folder, text):
    text += "Eastby,30/08/2025,W 3-1,16/08/2025,L 0-1\nWestby,23/08/2025,W 2-0,20/09/2025,D 2-2"
    folder.drop({"results.csv": text})
    assert by_day(folder, "home", "home_goals", "away_goals") == [
        ["Eastby", 1, 0],
        ["Home Town", 2, 0],
        ["Home Town", 3, 1],
        ["Westby", 2, 2],
    ]


@pytest.mark.parametrize(
    "top",
    [
        "Shirt,23/08/2025 Westby,30/08/2025 Eastby",
        "No,Westby (H),Eastby (H)",
        "Date,23/08/2025,30/08/2025\nOpponent,Westby,Eastby",
    ],
)
def test_team_sheets_with_shirts_down_the_side(folder, top):
    sides = zip(range(1, 12), NAMES, NAMES[1:], strict=False)
    folder.drop({"results.csv": RESULTS, "teams.csv": table(top, sides)})
    played = folder.stored(APPEARANCES)
    assert played.groupby(played.date.dt.day).player.agg(sorted).to_dict() == {23: NAMES[:11], 30: NAMES[1:]}


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Annual cost,Weekly,Weeks", "4000,100,40"),
        ("Wage 24/25,Wage 25/26", "90,100"),
        ("Wages 2025-26,Wages 2024-25", "100,90"),
    ],
)
def test_the_wage_is_the_latest_by_the_week(folder, header, cells):
    folder.drop({"squad.csv": f"Name,Position,{header}\nAl Ash,GK,{cells}\nBo Birch,ST,{cells}"})
    assert folder.stored(PLAYERS).wage.tolist() == [100, 100]


def test_a_gate_log_may_leave_out_ladies(folder):
    gates = "Date,Visitors,Attendance\n2025-08-23,Westby,210\n2025-08-30,Eastby,180"
    folder.drop({"results.csv": RESULTS.replace("by", "by Ladies"), "gates.csv": gates}, merge="yes")
    assert by_day(folder, "attendance") == [[0], [210], [180]]


def test_own_goals_are_counted_apart_in_the_summary(folder):
    folder.drop({"log.csv": 'Date,Opponent,H/A,Score,Scorers\n2025-08-23,Westby,H,3-0,"Ash 2, og"'})
    assert any("2 goals by 1 player, and 1 own goal." in note for note in folder.notes)
