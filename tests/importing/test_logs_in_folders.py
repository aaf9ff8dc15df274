"""A club's logs of gates and results, which leave things to be understood from its other sheets."""

import pytest

from manager_desk.records.appearances import APPEARANCES
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.players import PLAYERS
from tests.importing.conftest import table

LOG = [
    ("2025-08-09", "Eastby", "H", "2-0"),
    ("2025-08-16", "Westby", "A", "1-3"),
    ("2025-08-23", "Northam", "H", "1-1"),
]
RESULTS = """Date,Opponent,H/A,Score
2025-08-09,Eastby,H,W 2-0
2025-08-16,Westby,A,W 3-1
2025-08-23,Northam,H,D 1-1"""
PLAYED = [["Home Town", "Eastby", 2, 0], ["Westby", "Home Town", 1, 3], ["Home Town", "Northam", 1, 1]]


def played(folder):
    matches = folder.stored(MATCHES).sort_values("date")
    return matches[["home", "away", "home_goals", "away_goals"]].to_numpy().tolist()


def log_with(header, *cells):
    return table(
        f"Date,Opponent,H/A,Score,{header}", [(*row, cell) for row, cell in zip(LOG, cells, strict=True)]
    )


@pytest.mark.parametrize(
    "gates",
    [
        "Date,Visitors,Attendance\n2025-08-09,Eastby,210\n2025-08-23,Northam,185",
        "Date,Opponent,Crowd\n2025-08-09,Eastby,210\n2025-08-23,Northam,185",
        "Date,Attendance,Gate receipts\n2025-08-09,210,990\n2025-08-23,185,870",
        "Date,2025-08-09,2025-08-23\nOpponent,Eastby,Northam\nAttendance,210,185\nTakings,990,870",
        "Date,Opponent,Adults,,U16,,Total,\n,,No.,£,No.,£,Att,£\n"
        "2025-08-09,Eastby,180,900,30,90,210,990\n2025-08-23,Northam,160,800,25,75,185,875",
    ],
)
def test_gates_join_their_matches_without_a_question(folder, gates):
    folder.drop({"results.csv": RESULTS, "gates.csv": gates})
    assert played(folder) == PLAYED
    assert folder.stored(MATCHES).sort_values("date").attendance.fillna(0).tolist() == [210, 0, 185]
    assert folder.drop({}) == "Nothing was new."


def test_visitors_are_met_at_home(club):
    assert not club.look("Date,Visitors,Attendance\n2025-08-09,Eastby,210").plan.readings[0].questions


@pytest.mark.parametrize(
    "files",
    [
        {"log.csv": log_with("Pts", 3, 3, 1)},
        {"log.csv": log_with("Pts", 3, 6, 7)},
        {"log.csv": log_with("Scorers", "Ash 2", "Oak 3", "Ash")},
        {"log.csv": "Results (home team's score first)\n" + table("Date,Opponent,H/A,Score", LOG)},
        {
            "log.csv": table("Date,Opponent,H/A,Score", LOG),
            "site.csv": "Date,Home,Score,Away\n2025-08-16,Westby,1-3,Home Town",
        },
    ],
)
def test_a_log_that_puts_the_home_score_first_is_found_out(folder, files):
    folder.drop(files)
    assert played(folder) == PLAYED


@pytest.mark.parametrize(
    "files",
    [
        {"reserves.csv": "Date,Opponent,H/A,Score\n2025-08-09,Sutton Res,A,L 0-5"},
        {"ticket prices.csv": "Ticket,2024/25,2025/26\nAdult,6,7\nSeason ticket,70,80"},
        {"cups.csv": RESULTS.replace("Westby", "Westby (FA Vase)")},
    ],
)
def test_what_lies_beside_the_results_adds_no_match_and_no_money(folder, files):
    folder.drop({"results.csv": RESULTS, **files})
    assert played(folder) == PLAYED
    assert folder.stored(LEDGER).empty


def test_a_column_of_sides_names_the_clubs_own(folder):
    folder.drop({"log.csv": "Date,Team,Opponent,H/A\n2025-08-09,1st XI,Eastby,H\n2025-08-09,Res,Westby,H"})
    assert folder.stored(MATCHES).home.tolist() == ["Home Town", "Home Town Res"]


def test_half_time_is_not_the_result(folder):
    folder.drop(
        {
            "log.csv": "Date,Opponent,H/A,Half time,,Full time,\n,,,Us,Them,Us,Them\n"
            "2025-08-09,Eastby,H,1,0,2,0"
        }
    )
    assert played(folder) == PLAYED[:1]


def test_players_without_a_shirt_take_the_one_that_they_wear(folder):
    squad = "Name,Position,Shirt\nTom Ash,GK,\nKit Oak,ST,9\nAl Fox,CB,"
    worn = [
        (day, shirt, name, 90) for day, *_ in LOG for shirt, name in ((1, "Ash"), (10, "Oak"), (9, "Fox"))
    ]
    folder.drop({"squad.csv": squad, "apps.csv": table("Date,No,Player,Mins", worn)})
    assert folder.stored(PLAYERS).shirt.fillna(0).tolist() == [1, 9, 0]


def test_a_substitute_may_name_the_player_who_went_off(folder):
    side = "Ash, Birch, Cedar, Elm, Fir, Hazel, Larch, Oak, Pine, Rowan, Teak"
    folder.drop(
        {
            "teams.csv": "Date,Opponent,Starting XI,Subs used,Unused subs\n"
            f'2025-08-09,Eastby,"{side}",Yew for Oak 70,Box'
        }
    )
    minutes = folder.stored(APPEARANCES).set_index("player").minutes
    assert minutes[minutes != 90].to_dict() == {"Oak": 70, "Yew": 20, "Box": 0}


def test_a_change_in_extra_time_lengthens_the_match(folder):
    side = "Ash, Birch, Cedar, Elm, Fir, Hazel, Larch, Oak, Pine, Rowan, Teak"
    folder.drop({"teams.csv": f'Date,Opponent,Starting XI,Subs\n2025-08-09,Eastby,"{side}",Yew for Oak 105'})
    minutes = folder.stored(APPEARANCES).set_index("player").minutes
    assert minutes[minutes != 120].to_dict() == {"Oak": 105, "Yew": 15}


def test_a_friendly_may_have_only_a_code(folder):
    folder.drop({"log.csv": log_with("Comp", "Fr", "PSF", "Lge")})
    assert (folder.stored(MATCHES).sort_values("date").kind == "friendly").tolist() == [True, True, False]


def test_a_first_import_updates_nothing_but_says_where_its_sheets_differ(folder):
    folder.drop(
        {
            "a gate.csv": "Date,Home,Away,Attendance\n"
            "2025-08-16,Home Town,Ash,120\n2025-08-23,Home Town,Elm,90",
            "b fixtures.csv": "Date,Home,Away,Score,Competition,Attendance\n"
            "2025-08-16,Home Town,Ash,1-0,League,125\n2025-08-23,Home Town,Elm,2-0,County Cup,90",
        }
    )
    assert [note.partition(": ")[2] for note in folder.notes if "→" in note] == [
        "Differs from another sheet: Home Town · Ash · 16 Aug 2025. Crowd: 120 → 125."
    ]


def test_a_discipline_sheet_is_described_as_cards(folder):
    folder.drop(
        {
            "fixtures.csv": "Date,Home,Away,Score\n"
            "2025-08-16,Home Town,Ash,1-0\n2025-08-23,Elm,Home Town,2-0",
            "discipline.csv": "Date,Player,Card\n2025-08-16,Ana Cole,Yellow\n"
            "2025-08-16,Bo Lind,Red\n2025-08-23,Ana Cole,Yellow",
        }
    )
    said = "3 cards, from 16 Aug 2025 to 23 Aug 2025. They are of 2 players in 2 matches."
    assert f"discipline.csv: {said}" in folder.notes
