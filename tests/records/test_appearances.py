"""The record follows its players and matches, whichever comes first."""

from datetime import date

import pandas as pd
import pytest

from manager_desk.queries.squad.record import own_appearances, register, scorers
from manager_desk.records.appearances import APPEARANCES, SCORERS
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.matches import MATCHES, MatchEdits
from manager_desk.records.players import PLAYERS, merge_players
from manager_desk.records.training import take_register

DAY = "2025-09-06"
MATCH = {"date": DAY, "home": "Home Town", "away": "Visitors", "home_goals": 3, "away_goals": 0}


def add(desk, table, *rows):
    return desk.apply(Edit("Add", lambda change: change.add(table, rows)))


@pytest.fixture
def ids(desk):
    """The line-up comes before the squad and the fixture."""
    add(
        desk,
        APPEARANCES,
        {"date": DAY, "player": "ann lee", "goals": 2},
        {"date": DAY, "player": "Bo", "goals": 0},
    )
    return (*add(desk, MATCHES, MATCH), *add(desk, PLAYERS, {"name": "Ann Lee"}, {"name": "Bo"}))


def test_a_row_finds_its_player_and_match_later(desk, ids):
    match, ann, bo = ids
    rows = own_appearances(Club(desk))
    assert rows[["match_id", "player_id", "opponent"]].to_numpy().tolist() == [
        [match, ann, "Visitors"],
        [match, bo, "Visitors"],
    ]


def test_goals_outlast_a_rename_and_a_deletion(desk, ids):
    match, ann, _ = ids
    desk.apply(RowEdits(PLAYERS).edit({ann: {"name": "Ann Gray"}}))
    desk.apply(RowEdits(PLAYERS).delete([ann]))
    assert scorers(Club(desk)) == {match: [("Ann Gray", 2)]}


def test_a_merge_makes_one_row_of_a_day_that_both_have(desk, ids):
    _, ann, bo = ids
    desk.apply(take_register(date(2025, 9, 4), [{"player_id": ann, "player": "Ann Lee", "attended": True}]))
    desk.apply(merge_players(keep=bo, drop=ann))
    assert own_appearances(Club(desk))[["player_id", "goals"]].to_numpy().tolist() == [[bo, 2]]
    assert register(Club(desk)).player.tolist() == ["Bo"]


def test_scorers_are_never_added_to_a_line_ups_goals(desk, ids):
    match, *_ = ids
    add(desk, SCORERS, {"date": DAY, "player": "Lee", "goals": 2}, {"date": DAY, "goals": 1})
    assert scorers(Club(desk)) == {match: [("Ann Lee", 2), (None, 1)]}


def test_scorers_alone_are_no_line_up(desk):
    (match,) = add(desk, MATCHES, MATCH)
    add(desk, SCORERS, {"date": DAY, "player": "Bo", "goals": 3})
    assert own_appearances(Club(desk)).empty
    assert scorers(Club(desk)) == {match: [("Bo", 3)]}


def test_another_clubs_player_is_not_a_namesake_of_ours(desk, ids):
    (row,) = add(desk, APPEARANCES, {"date": DAY, "player": "Bo", "club": "Visitors", "goals": 1})
    assert pd.isna(Club(desk).stored(APPEARANCES).player_id[row])
    assert len(own_appearances(Club(desk))) == 2


def test_a_club_with_nothing_has_an_empty_record(desk):
    club = Club(desk)
    assert (len(own_appearances(club)), scorers(club), len(register(club))) == (0, {}, 0)


def test_a_deleted_match_takes_its_record_with_it_until_undone(desk, ids):
    add(desk, SCORERS, {"date": DAY, "goals": 1})
    desk.apply(MatchEdits().delete(ids[:1]))
    assert (len(Club(desk).stored(APPEARANCES)), len(Club(desk).stored(SCORERS))) == (0, 0)
    desk.file.undo()
    assert scorers(Club(desk)) == {ids[0]: [("Ann Lee", 2), (None, 1)]}


def test_deleting_one_of_two_matches_on_a_day_leaves_the_record_to_the_other(desk, ids):
    (double,) = add(desk, MATCHES, MATCH | {"away": "Guests"})
    desk.apply(MatchEdits().delete(ids[:1]))
    assert scorers(Club(desk)) == {double: [("Ann Lee", 2)]}
