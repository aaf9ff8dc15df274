import re
from datetime import date

import pandas as pd
import pytest

from manager_desk.controllers.details import set_details
from manager_desk.controllers.reports.posters import SIZES, PictureKind, picture
from manager_desk.errors import NeedsData
from manager_desk.records.appearances import SCORERS
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.matches import MATCHES
from tests.invented_books import US
from tests.printouts import pages

DAY = pd.Timestamp("2021-01-02")


def words(desk, kind, subject=None):
    (page,) = pages(picture(Club(desk), kind, subject).printout)
    return page


def add(desk, table, *rows):
    desk.as_of = date(2021, 1, 4)
    return desk.apply(Edit("Add", lambda change: change.add(table, rows)))


def test_each_is_of_its_size_in_the_clubs_colour_and_holds_nothing_private(sample_desk):
    sample_desk.apply(set_details({"name": "Wrenfield Town", "colour": "#aa0033"}))
    for kind in PictureKind:
        for shape, size in SIZES.items():
            printout = picture(Club(sample_desk), kind, shape=shape).printout
            (pixels,) = printout.pages()
            assert (pixels.size, pixels.getpixel((5, 5))) == (size, (0xAA, 0x00, 0x33))
            assert not re.search(r"(?i)£|%|\d\.\d|injur|suspen|doubt", pages(printout)[0])


def test_a_result_names_the_home_side_first_with_our_scorers_and_the_crowd(desk):
    match = {"date": DAY, "home": "Ash", "away": US, "home_goals": 3, "away_goals": 3, "attendance": 1234}
    add(desk, MATCHES, match | {"kind": "cup", "decided": "penalties", "advanced": US})
    add(desk, SCORERS, {"date": DAY, "player": "Sam Lee", "goals": 2}, {"date": DAY, "goals": 1})
    text = words(desk, PictureKind.RESULT)
    assert re.search("3 ?Ash 3 ?Home Town ?Lee 2, own goal Home Town won on penalties · Crowd 1,234$", text)
    assert "Won on penalties" in words(desk, PictureKind.FIXTURES)


def test_a_month_has_its_own_matches_with_the_home_sides_goals_first(desk):
    add(
        desk,
        MATCHES,
        {"date": DAY, "home": "Ash", "away": US, "home_goals": 0, "away_goals": 2},
        {"date": pd.Timestamp("2021-01-09"), "home": US, "away": "Birch", "kickoff": "15:00"},
        {"date": pd.Timestamp("2021-02-06"), "home": US, "away": "Cedar"},
    )
    text = words(desk, PictureKind.FIXTURES)
    assert re.search("JANUARY.*SAT 2 Ash v Home Town Away.* 0–2 SAT 9 Home Town v Birch Home.* 15:00$", text)
    assert "Cedar" in words(desk, PictureKind.FIXTURES, pd.Timestamp("2021-02-01"))


def test_a_side_that_is_only_suggested_comes_with_a_caution(sample_desk):
    assert "only a suggestion" in picture(Club(sample_desk), PictureKind.LINE_UP).caution


def test_a_name_that_cannot_be_drawn_is_reported(desk):
    add(desk, MATCHES, {"date": DAY, "home": "الأهلي", "away": US, "home_goals": 0, "away_goals": 2})
    printout = picture(Club(desk), PictureKind.RESULT).printout
    assert printout.unprintable == ("الأهلي",)
    assert "??????" in pages(printout)[0]


@pytest.mark.parametrize("kind", PictureKind)
def test_an_empty_club_is_told_what_each_needs(desk, kind):
    with pytest.raises(NeedsData):
        picture(Club(desk), kind)


@pytest.mark.parametrize("shape", SIZES)
@pytest.mark.parametrize("kind", [PictureKind.RESULT, PictureKind.FIXTURES])
def test_long_names_run_on_to_another_line_and_are_not_cut(desk, kind, shape):
    ours = "Ashby-de-la-Zouch Colliery Miners Welfare & Athletic Reserves"
    match = {"date": DAY, "home": "Llanfairpwllgwyngyll and District Sports & Social Club", "away": US}
    cup = {"kind": "cup", "competition": "Leicestershire and Rutland Senior Challenge Cup", "round": "Final"}
    add(desk, MATCHES, match | cup | {"home_goals": 0, "away_goals": 2})
    desk.apply(set_details({"name": ours}))
    (text,) = pages(picture(Club(desk), kind, shape=shape).printout)
    assert "…" not in text
    assert all(word in text for word in ("Social", "Reserves", "Final"))
