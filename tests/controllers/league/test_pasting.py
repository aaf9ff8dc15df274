import pandas as pd
import pytest

from manager_desk.controllers.league.pasting import league_clubs, paste_table
from manager_desk.controllers.league.table import standings
from manager_desk.controllers.overview.week import this_week
from manager_desk.errors import DeskError
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES

US, SEASON, DAY = "Home Town", "2020-21", pd.Timestamp("2020-11-01")


def playing(desk, *rivals, day=DAY, **columns):
    desk.as_of = DAY.date()
    matches = pd.DataFrame({"date": pd.date_range(day, periods=len(rivals)), "home": US, "away": rivals})
    desk.apply(Edit("Load", lambda change: change.add(MATCHES, matches.assign(**columns))))
    return league_clubs(Club(desk), SEASON)


def table(*names):
    return "\n".join(f"{name}\t9\t{27 - place}" for place, name in enumerate(names))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Holt & District", "Holt and District"),
        ("St Anne's WFC", "St Annes WFC"),
        ("Calder Vale", "Calder Vale Ladies FC"),
        ("Eastmoor Utd", "Eastmoor United Women"),
        ("Eastby Reserves", "Eastby"),
    ],
)
def test_a_name_is_paired_with_the_club_that_it_looks_like(desk, ours, theirs):
    pairing = playing(desk, ours, "Westby").pair(table("Home Town FC", theirs, "Westby"))
    assert pairing.suggested == {"Home Town FC": US, theirs: ours}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (["Eastby"], ["Eastby Town", "Eastby Rovers"]),
        (["Eastby Town", "Eastby Rovers"], ["Eastby", "Westby"]),
        (["Eastby"], ["Eastby", "Eastby Reserves"]),
        (["Eastby Ladies"], ["Eastby Reserves", "Westby"]),
    ],
)
def test_nothing_is_suggested_where_there_is_doubt_or_the_club_is_there_already(desk, ours, theirs):
    assert not any(playing(desk, *ours).pair(table(US, *theirs)).suggested.values())


def test_last_seasons_rival_is_recognised_before_it_is_met_again(desk):
    playing(desk, "Eastby Utd", day=DAY - pd.Timedelta(weeks=52))
    pairing = playing(desk, "Westby").pair(table(US, "Westby", "Eastby United", "Northby"))
    assert pairing.suggested == {"Eastby United": "Eastby Utd"}


def test_an_unpaired_name_stays_apart_with_a_warning_until_the_table_is_pasted_again(desk):
    text = table(US, "Eastby FC", "Westby")
    desk.apply(paste_table(playing(desk, "Eastby"), DAY, text, {}))
    warning = this_week(Club(desk)).attention[0]
    assert warning.tone == "warning" and warning.text.startswith("Not in the league table: Eastby.")
    league = league_clubs(Club(desk), SEASON)
    assert league.pair(text).suggested["Eastby FC"] == "Eastby"
    desk.apply(paste_table(league, DAY, text, {"Eastby FC": "Eastby"}))
    assert Club(desk).known_clubs == ["Eastby", US, "Westby"]
    assert [each.tone for each in standings(Club(desk)).headline.notices] == ["plain"]  # of assumed places
    assert not league_clubs(Club(desk), SEASON).pair(text).suggested
    desk.file.undo()
    assert "Eastby FC" in Club(desk).known_clubs


def test_pairing_never_moves_another_clubs_matches(desk):
    playing(desk, "Eastby", day=DAY - pd.Timedelta(days=9), kind="cup")
    league = playing(desk, "Eastby Reserves")
    desk.apply(paste_table(league, DAY, table(US, "Eastby", "Westby"), {"Eastby": "Eastby Reserves"}))
    assert standings(Club(desk)).rows.club.tolist() == [US, "Eastby Reserves", "Westby"]
    assert Club(desk).matches.away.tolist() == ["Eastby", "Eastby Reserves"]


def test_two_names_cannot_be_one_club(desk):
    with pytest.raises(DeskError, match="both stand for Eastby"):
        paste_table(playing(desk, "Eastby"), DAY, table(US, "Ash", "Elm"), {"Ash": "Eastby", "Elm": "Eastby"})
