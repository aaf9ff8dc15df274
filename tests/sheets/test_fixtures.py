"""Fixture lists as leagues, sites and calendars publish them."""

import pytest

from manager_desk.errors import DeskError
from manager_desk.sheets.cells.fixtures import read_fixture
from manager_desk.sheets.opening import open_file

FIXTURE = "date home away home_goals away_goals kickoff"
PLAYED_AND_COMING = ["2025-08-16|Home Town|Eastby|2|1|", "2026-02-21|Westby|Home Town|||19:45"]
LISTS = {
    "score or kick-off": """
        Date\tH/A\tOpponent\tKO/Score
        August 2025
        Sat 16 Aug\tH\tEastby\tW 2 - 1
        February 2026
        Sat 21 Feb\tA\tWestby\t7.45pm
    """,
    "under Time": "Date,Home,Time,Away\n16/08/2025,Home Town,2-1,Eastby\n21/02/2026,Westby,19:45,Home Town",
    "under Result": "Date,Home,Result,Away\n16/8/25,Home Town,2:1,Eastby\n21/2/26,Westby,19.45,Home Town",
    "no header": "16/08/2025,Home Town,2-1,Eastby\n21/02/2026,Westby,19h45,Home Town",
    "rounds as headings": """
        Round 1 - Saturday 16 August 2025
        Home Town,2-1,Eastby
        Round 2 - Saturday 21 February 2026
        Westby,19:45,Home Town
    """,
    "a match to a line": """
        Saturday 16 August 2025
        Home Town 2-1 Eastby
        Saturday 21 February 2026
        Westby 19:45 Home Town
    """,
    "a round beside its day": """
        Round 1,16/08/2025,,
        1,Home Town,2-1,Eastby
        Round 2,21/02/2026,,
        3,Westby,19:45,Home Town
    """,
    "lined up with spaces": """
        Date         Home        Score   Away
        16/08/2025   Home Town   2-1     Eastby
        21/02/2026   Westby      19:45   Home Town
    """,
    "yes and no": "Date,Opponent,Home?,Score\n16/08/2025,Eastby,Yes,2-1\n21/02/2026,Westby,No,7:45 PM",
    "ones and zeros": "Date,Opponent,Home,Score\n16/08/2025,Eastby,1,2-1\n21/02/2026,Westby,0,19:45",
    "ticks": "Date,Opponent,Away,Score\n16/08/2025,Eastby,,2-1\n21/02/2026,Westby,x,19:45",
    "two columns of ticks": """
        Date,Opponent,H,A,Score
        16/08/2025,Eastby,x,,2-1
        21/02/2026,Westby,,x,19:45
    """,
    "ja and nein": "Gegner;Datum;Heimspiel;Ergebnis\nEastby;16.08.2025;ja;2:1\nWestby;21.02.2026;nein;19:45",
}


@pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)
def test_a_result_and_a_fixture_in_many_forms(read, text):
    sheet = read(text)
    assert sheet.lines(FIXTURE) == PLAYED_AND_COMING
    assert not sheet.worries


def test_a_cups_rounds_are_one_competition(read):
    names = ["FA Cup PR", "FA Cup 1Q Replay", "County Cup - Semi-final", "League Cup North"]
    sheet = read("Date,Home,Away,Comp\n" + "".join(f"2025-08-16,Aby,Bby,{name}\n" for name in names))
    wanted = ["FA Cup|PR", "FA Cup|1Q Replay", "County Cup|Semi-final", "League Cup North|"]
    assert sheet.lines("competition round") == wanted


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("FA Vase 2", "FA Vase|2"),
        ("FA Vase (1st Rd)", "FA Vase|1st Rd"),
        ("FA Cup Extra Prelim (replay)", "FA Cup|Extra Prelim (replay)"),
        ("County Cup: Last 16", "County Cup|Last 16"),
        ("League Cup SF 2nd leg", "League Cup|SF 2nd leg"),
        ("League Cup Division 1", "League Cup Division 1|"),
        ("County Cup U18", "County Cup U18|"),
        ("County Cup 2025", "County Cup 2025|"),
    ],
)
def test_a_round_is_parted_from_its_cup_however_it_is_written(read, name, wanted):
    assert read(f"Date,Home,Away,Comp\n2025-08-16,Aby,Bby,{name}").lines("competition round") == [wanted]


def test_a_morning_kick_off_is_no_score(read):
    sheet = read("Date,Home,Score,Away\n16/08/25,Aby,10-0,Bby\n23/08/25,Bby,10:00,Aby\n30/08/25,Aby,9:30,Cby")
    assert sheet.lines("home_goals kickoff") == ["10|", "|10:00", "|09:30"]


@pytest.mark.parametrize("rounds", [1, 2])
def test_days_as_headings_with_no_header_and_no_scores(read, rounds):
    days = [
        ";Sonntag, 14.09.2025;;\nPrinted: 2021-04-27\n1;Aby;Bby;15:00\n2;Cby;Dby;15:00",
        ";Sonntag, 21.09.2025;;\n3;Bby;Cby;13:00\n4;Dby;Aby;15:00",
    ]
    wanted = ["2025-09-14|Aby|15:00", "2025-09-14|Cby|15:00", "2025-09-21|Bby|13:00", "2025-09-21|Dby|15:00"]
    assert read("\n".join(days[:rounds])).lines("date home kickoff") == wanted[: 2 * rounds]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Home,Away,Score\n2025-09-13,Aby,Bby,2-1\n2025-09-13,Cby,BYE,\n2025-09-20,(bye),Aby,",
        "Date,Match\n2025-09-13,Aby v Bby\n2025-09-13,Cby v Bye\n2025-09-20,Aby (bye)",
        "Datum;Heim;Gast\n13.09.2025;Aby;Bby\n13.09.2025;spielfrei;Cby\n20.09.2025;Aby;SPIELFREI",
    ],
)
def test_a_bye_is_listed_and_is_no_club(read, text):
    sheet = read(text)
    assert sheet.lines("home away") == ["Aby|Bby"]
    assert [(doubt.row, doubt.reason) for doubt in sheet.doubts] == [
        (n, "A bye is not a match.") for n in (3, 4)
    ]


@pytest.mark.parametrize(
    ("header", "played", "unplayed"),
    [
        ("Status", "Finished", "Scheduled"),
        ("Status", "FT", "Not yet played"),
        ("Played", "yes", "no"),
        ("Notes", "", "P-P"),
    ],
)
def test_nil_nil_is_no_result_until_the_match_is_played(read, header, played, unplayed):
    rows = f"2025-09-13,Aby,Bby,0,0,90,{played}\n2025-09-20,Bby,Aby,0,0,0,{unplayed}"
    sheet = read(f"Date,Home,Away,Home goals,Away goals,Crowd,{header}\n{rows}")
    assert sheet.lines("home_goals away_goals attendance") == ["0|0|90", "||"]


@pytest.mark.parametrize(
    ("score", "notes", "wanted"),
    [
        ("H - W", "", "|awarded|Aby"),
        ("A-W", "", "|awarded|Bby"),
        ("Away walkover", "", "|awarded|Bby"),
        ("", "Home walkover", "|awarded|Aby"),
        ("w/o", "Aby conceded", "|awarded|Bby"),
        ("", "Aby given a w/o", "|awarded|Aby"),
        ("0-0", "Awarded to Bby", "|awarded|Bby"),
        ("0-3 (awd)", "", "0|awarded|Bby"),
        ("3-0", "Awarded 3-0", "3|awarded|Aby"),
        ("1-1", "Bby won 4-2 on pens", "1||Bby"),
        ("1-1 (Bby won 4-2 on pens)", "", "1||Bby"),
        ("1-1", "Aby missed a pen", "1||"),
        ("1-1", "Aby had a man sent off", "1||"),
    ],
)
def test_who_won_a_walkover_or_a_shoot_out(read, score, notes, wanted):
    sheet = read(f"Date,Home,Score,Away,Notes\n2025-09-06,Cby,1-0,Dby,\n2025-09-13,Aby,{score},Bby,{notes}")
    assert sheet.lines("home_goals status advanced")[1] == wanted
    assert not sheet.doubts


def test_a_walkover_in_the_two_columns_of_goals(read):
    sheet = read("Date,Home,Away,HG,AG\n2025-09-06,Cby,Dby,1,0\n2025-09-13,Aby,Bby,A,W")
    assert (sheet.lines("status advanced")[1], sheet.doubts) == ("awarded|Bby", [])


def test_the_winner_of_another_match_is_no_club(read):
    sheet = read("Date,Home,Away\n2025-09-06,Aby,Bby\n2025-09-13,Cby,Winner of match 1")
    assert (sheet.lines("away"), sheet.doubts[0].row) == (["Bby"], 3)


def test_a_walkover_without_a_winner_is_doubted(read):
    sheet = read("Date,Home,Score,Away\n2025-09-06,Cby,1-0,Dby\n2025-09-13,Aby,W/O,Bby")
    assert sheet.lines("status advanced")[1] == "awarded|"
    assert "to whom" in sheet.doubts[0].reason


@pytest.mark.parametrize("place", "HA")
@pytest.mark.parametrize(
    ("result", "winner"),
    [
        ("W w/o", "Home Town"),
        ("Lost (walkover)", "Eastby"),
        ("D 2 - 2 (AET; won 4-3 on pens)", "Home Town"),
        ("D 1 - 1 (lost 2-4 on pens)", "Eastby"),
        ("D 1-1 (lost 4-2 on pens)", "Eastby"),
        ("L 1-1 (5-4 pens)", "Eastby"),
    ],
)
def test_a_logs_words_say_who_went_through(read, place, result, winner):
    sheet = read(f"Date,Opponent,H/A,Result\n2025-09-06,Westby,H,W 1-0\n2025-09-13,Eastby,{place},{result}")
    assert sheet.lines("advanced")[1] == winner


@pytest.mark.parametrize(
    ("headers", "first", "second"),
    [
        ("Score,Pens", "1-1,4-2", "0-0,4-5"),
        ("Score,Penalties", "1-1,(4:2)", "0-0,Dby won 5-4"),
        ("HG,AG,Home pens,Away pens", "1,1,4,2", "0,0,4,5"),
    ],
)
def test_a_shoot_out_in_columns_of_its_own(read, headers, first, second):
    sheet = read(f"Date,Home,Away,{headers}\n2025-09-13,Aby,Bby,{first}\n2025-09-20,Cby,Dby,{second}")
    assert sheet.lines("home_goals advanced") == ["1|Aby", "0|Dby"]


@pytest.mark.parametrize(
    "text",
    [
        """
        date,opposition,venue,home_team,away_team,goals_for,goals_against
        2025-04-19,Bby,H,Home Town,Bby,2,0
        2025-04-26,Cby,A,Cby,Home Town,3,1
        2025-05-17,Dby,N,,,1,0
        """,
        "Date,Opponent,H/A,F,A\n2025-04-19,Bby,H,2,0\n2025-04-26,Cby,A,3,1\n2025-05-17,Dby,N (Wembley),1,0",
        """
        Date,Home,Away,For,Against
        2025-04-19,Home Town,Bby,2,0
        2025-04-26,Cby,Home Town,3,1
        2025-05-17,Home Town,Dby,1,0
        """,
    ],
)
def test_goals_for_are_ours_at_home_away_and_in_a_neutral_final(read, text):
    wanted = ["Home Town|Bby|2|0", "Cby|Home Town|1|3", "Home Town|Dby|1|0"]
    assert read(text).lines("home away home_goals away_goals") == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("⚽️ Aby vs. Bby", ("Aby", "Bby", None, None)),
        ("County Cup: Aby - Bby (2:1)", ("Aby", "Bby", "2:1", "County Cup")),
        ("Aby v Bby [League]", ("Aby", "Bby", None, "League")),
        ("Aby v Newport (IOW)", ("Aby", "Newport (IOW)", None, None)),
        ("Aby - North v Bby - FA Cup", ("Aby - North", "Bby", None, "FA Cup")),
        ("Aby 2-1 1860 Bby", ("Aby", "1860 Bby", "2-1", None)),
        ("Aby @ Bby", ("Bby", "Aby", None, None)),
    ],
)
def test_both_sides_in_one_cell(text, wanted):
    assert read_fixture(text) == wanted


def calendar(tmp_path, *events, head=""):
    body = "".join(f"BEGIN:VEVENT\nUID:{n}\n{event}\nEND:VEVENT\n" for n, event in enumerate(events))
    path = tmp_path / "fixtures.ics"
    path.write_text(f"BEGIN:VCALENDAR\nVERSION:2.0\n{head}{body}END:VCALENDAR\n", encoding="utf-8")
    return path


def test_a_calendar_gives_fixtures_and_lists_its_other_events(read, tmp_path):
    path = calendar(
        tmp_path,
        "DTSTART:20250913T140000Z\nSUMMARY:Málaga v \n Bby\nLOCATION:The Lane\\, 1 High St",
        "DTSTART;TZID=Europe/Madrid:20250920T210000\nSUMMARY:Cup: Bby - Cby\nSTATUS:CANCELLED",
        "DTSTART;VALUE=DATE:20250927\nSUMMARY:Cby 2-1 Málaga\nSTATUS:CONFIRMED",
        "DTSTART:20250930T180000\nSUMMARY:Training",
        head="X-WR-TIMEZONE:Europe/London\n",
    )
    sheet = read(path)
    assert sheet.lines("date kickoff home away home_goals kind status venue") == [
        "2025-09-13|15:00|Málaga|Bby||||The Lane",
        "2025-09-20|21:00|Bby|Cby||cup|postponed|",
        "2025-09-27||Cby|Málaga|2|||",
    ]
    assert {doubt.row for doubt in sheet.doubts if doubt.left_out} == {5}


def test_a_calendar_of_opponents(read, tmp_path):
    events = ("DTSTART:20250913T150000\nSUMMARY:Eastby (H)", "DTSTART:20250920T150000\nSUMMARY:Westby (A)")
    assert read(calendar(tmp_path, *events)).lines("home") == ["Home Town", "Westby"]


def test_a_calendars_universal_time_becomes_the_countrys(tmp_path):
    path = calendar(tmp_path, "DTSTART:20250913T223000Z\nSUMMARY:Aby v Bby")
    assert str(open_file(path, country="DE")[0].cells[1, 0]) == "2025-09-14 00:30:00"


@pytest.mark.parametrize("events", [(), ("END:VCALENDAR\nEND:VEVENT",)])
def test_an_empty_or_damaged_calendar_is_refused(tmp_path, events):
    with pytest.raises(DeskError, match="calendar"):
        open_file(calendar(tmp_path, *events))


def test_a_comma_may_part_a_round_from_its_day(read):
    sheet = read("1. Spieltag, 16.08.2025\nEastby\t2:1\tWestby\n2. Spieltag, 23.08.2025\nUpby\t0:0\tEastby\n")
    assert sheet.lines("date home") == ["2025-08-16|Eastby", "2025-08-23|Upby"]
