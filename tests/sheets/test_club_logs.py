"""Fixture lists, registers and tables as programmes, calendars and league sites give them."""

import pytest

SIDES = ["Home Town|Eastby", "Westby|Home Town", "Home Town|Westby", "Eastby|Home Town"]
DAYS = ["2025-08-16", "2025-08-23", "2025-09-06", "2025-09-20"]


def log(header, *rows):
    return "\n".join([f"Date,{header}", *(f"{day},{row}" for day, row in zip(DAYS, rows, strict=False))])


@pytest.mark.parametrize(
    "text",
    [
        log("Opponent,Venue", "Eastby,Mill Lane", "Westby,The Rec", "Westby,Mill Lane", "Eastby,Denby Park"),
        log("Opponent,Att", "EASTBY,200", "Westby,150", "WESTBY,180", "Eastby,90"),
        log("Subject,Location", "vs Eastby,Rec", "@ Westby,Rec", "vs Westby,Rec", "@ Eastby,Rec"),
    ],
)
def test_home_and_away_without_h_and_a(read, text):
    assert [line.title() for line in read(text).lines("home away")] == SIDES


def test_a_ground_in_place_of_h_or_a_is_neutral_unless_the_user_says(read):
    text = log("Opponent,H/A", "Eastby,H", "Westby,A", "Westby,H", "Eastby,County Ground")
    assert read(text).lines("home away")[-1] == "Home Town|Eastby"
    assert read(text, place="away").lines("home away") == SIDES


def test_days_under_the_names_of_months(read):
    sheet = read("""
        Date,H/A,Opponents
        August 2025
        Sat 16,H,Eastby
        Sat 23,A,Westby
        September 2025
        Sat 6,H,Westby
        20th,A,Eastby
    """)
    assert (sheet.lines("date"), sheet.lines("home away")) == (DAYS, SIDES)


def test_a_dash_does_not_make_training_a_match(read):
    fixtures = [sides.replace("|", " - ") for sides in SIDES[:3]]
    assert read(log("Fixture", *fixtures, "Training - Astro pitch")).lines("home away") == SIDES[:3]
    assert len(read(log("Fixture", *fixtures, "Northby v Southby")).rows) == 4


def test_a_footnote_is_no_part_of_a_crowd(read):
    sheet = read(log("Opponent,H/A,Attendance", "Eastby,H,212[3]", "Westby,A,150[a]"))
    assert sheet.lines("attendance") == ["212", "150"]


def test_extra_time_and_penalties_are_noted(read):
    scores = ("W 3-2 (AET)", '"D 2-2 (AET, won 4-3 on pens)"', "W 1-0")
    sheet = read(log("Opponent,H/A,Result", *(f"Eastby,H,{score}" for score in scores)))
    assert sheet.lines("decided") == ["extra time", "penalties", ""]


@pytest.mark.parametrize(
    "text",
    [
        "First Names,Surname,Position\nSam,Okoro,GK\nTom,O'Neill,CB",
        'Player,Position\n"OKORO, Sam",GK\n"O\'Neill, Tom",CB',
    ],
)
def test_a_register_gives_the_names_that_other_sheets_do(read, text):
    assert read(text).lines("name") == ["Sam Okoro", "Tom O'Neill"]


def test_a_table_split_into_home_and_away_is_added_up(read):
    sheet = read("""
        Team,P,W,D,L,F,A,W,D,L,F,A,GD,Pts
        Eastby,4,2,0,0,5,1,1,1,0,3,2,+5,10
        Home Town,4,1,1,0,3,2,0,0,2,1,4,-2,4
        Westby,4,1,0,1,2,2,0,0,2,1,4,-3,3
    """)
    assert sheet.lines("played won drawn lost scored conceded points") == [
        "4|3|1|0|8|3|10",
        "4|1|1|2|4|6|4",
        "4|1|0|3|3|6|3",
    ]
