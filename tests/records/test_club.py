from datetime import date

import pytest

from manager_desk.controllers.details import details, set_details
from manager_desk.errors import NeedsData
from manager_desk.records.club import Club, remembered
from manager_desk.records.edits import Edit
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from manager_desk.records.mood import VOTES
from manager_desk.records.players import PLAYERS


def add(desk, table, *rows):
    desk.apply(Edit("Add", lambda change: change.add(table, rows)))


def test_an_answer_is_worked_out_again_only_when_something_it_read_changes(desk):
    runs = []

    @remembered
    def squad_size(club):
        runs.append(len(club.squad))
        return runs[-1]

    squad_size(Club(desk))
    add(desk, PLAYERS, {"name": "Kit", "pool": "scouted"})
    add(desk, VOTES, {"date": "2026-01-01", "mood": "good", "votes": 1})
    asker = Club(desk)
    squad_size(asker)
    assert runs == [0]
    add(desk, PLAYERS, {"name": "Lew"})
    assert not desk.is_current(asker.stamps)
    assert squad_size(Club(desk)) == 1


def test_a_question_that_lacked_data_is_stale_once_the_data_arrives(desk):
    @remembered
    def refuse(club):
        raise NeedsData(f"{len(club.squad)} players")

    asker = Club(desk)
    with pytest.raises(NeedsData):
        refuse(asker)
    add(desk, PLAYERS, {"name": "Lew"})
    assert not desk.is_current(asker.stamps)


def test_as_of_hides_later_results_books_and_votes(desk):
    match = {"home": "Home Town", "away": "Eastby", "home_goals": 1, "away_goals": 0, "attendance": 90}
    add(desk, MATCHES, match | {"date": "2026-03-31"}, match | {"date": "2026-04-01"})
    add(desk, VOTES, *({"date": day, "mood": "good", "votes": 1} for day in ("2026-03-31", "2026-04-01")))
    add(
        desk,
        LEDGER,
        *({"period": f"2026-0{m}-01", "indicator": "Bar", "value": m, "budget": 9} for m in (3, 4)),
    )
    add(
        desk,
        LEDGER,
        *(
            {"period": f"{year}-01-01", "months": 12, "indicator": "Grant", "value": year}
            for year in (2025, 2026)
        ),
    )
    desk.as_of = date(2026, 3, 31)
    club = Club(desk)
    assert club.matches.played.tolist() == club.matches.attendance.notna().tolist() == [True, False]
    assert len(club.votes) == 1
    assert club.ledger.value.dropna().tolist() == [3, 2025]
    assert club.ledger.budget.sum() == 18


def test_a_new_name_renames_the_club_and_a_known_one_chooses_it(desk):
    add(desk, MATCHES, {"date": "2026-03-31", "home": "Home Town", "away": "Eastby"})
    desk.apply(set_details({"name": "Home City", "venue": "The Rec", "capacity": 800}))
    assert Club(desk).matches.home.tolist() == [Club(desk).name] == ["Home City"]
    assert details(Club(desk))["capacity"] == 800
    desk.apply(set_details({"name": "Eastby"}))
    assert (Club(desk).name, Club(desk).matches.home.tolist()) == ("Eastby", ["Home City"])
