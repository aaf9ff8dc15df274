from datetime import date, datetime, time

import openpyxl
import pytest

RESULT = "date home away home_goals away_goals attendance"
TWO_MATCHES = ["2025-08-16|Home Town|Eastby|2|1|1250", "2025-08-23|Westby|Home Town|0|3|980"]

LEAGUE_LISTS = {
    "spanish": """
        Jornada;Fecha;Local;Resultado;Visitante;Espectadores
        1;16/08/2025;Home Town;2 - 1;Eastby;1.250
        2;23/08/2025;Westby;0 - 3;Home Town;980
    """,
    "portuguese": """
        Data,Mandante,Placar,Visitante,Público
        16 de agosto de 2025,Home Town,2 x 1,Eastby,1.250
        23 de agosto de 2025,Westby,0 x 3,Home Town,980
    """,
    "french": """
        Date;Domicile;Extérieur;Score;Affluence
        sam. 16 août 2025;Home Town;Eastby;2-1;1 250
        sam. 23 août 2025;Westby;Home Town;0-3;980
    """,
    "italian": """
        Data;Casa;Ospite;Gol casa;Gol ospite;Spettatori
        16-ago-25;Home Town;Eastby;2;1;1.250
        23-ago-25;Westby;Home Town;0;3;980
    """,
    "dutch": """
        Datum;Thuis;Uit;Uitslag;Toeschouwers
        za 16-8-2025;Home Town;Eastby;2-1 (1-0);1250
        za 23-8-2025;Westby;Home Town;0-3 (0-2);980
    """,
    "swedish": """
        Datum\tMatch\tResultat\tPublik
        2025-08-16 15:00\tHome Town - Eastby\t2 - 1\t1\u00a0250
        2025-08-23 15:00\tWestby - Home Town\t0 - 3\t980
    """,
    "german without years": """
        Saison 2025/26
        Datum;Heim;Gast;Ergebnis;Zuschauer
        Sa. 16.08.;Home Town;Eastby;2:1;1.250
        Sa. 23.08.;Westby;Home Town;0:3;980
    """,
    "american": """
        Date,Visitor,Home,Away Score,Home Score,Att.
        8/16/2025 7:30 PM,Eastby,Home Town,1,2,"1,250"
        8/23/2025 7:30 PM,Home Town,Westby,3,0,980
    """,
    "two header rows": """
        Date,Teams,,Goals,,Crowd
        ,Home,Away,Home,Away,
        16 Aug 2025,Home Town,Eastby,2,1,1250
        23 Aug 2025,Westby,Home Town,0,3,980
    """,
    "half times first": """
        ,,,Half time,,Full time,,
        Date,Home,Away,H,A,H,A,Gate
        16/8/25,Home Town,Eastby,0,0,2,1,1250
        23/8/25,Westby,Home Town,0,1,0,3,980
    """,
    "merged score header": """
        Date,Home,Score,,Away,Att
        16/8/25,Home Town,2,1,Eastby,1250
        23/8/25,Westby,0,3,Home Town,980
    """,
    "unnamed goals": """
        Date,Home,,,Away,Att
        16/8/25,Home Town,2,1,Eastby,1250
        23/8/25,Westby,0,3,Home Town,980
    """,
    "half-time column": """
        Date,Team 1,HT,FT,Team 2,Att
        Sat Aug 16 2025,Home Town,1-0,2-1,Eastby,1250
        Sat Aug 23 2025,Westby,0-0,0-3,Home Town,980
    """,
    "days as headings": """
        Home,Score,Away,Crowd
        Saturday 16th August 2025
        Home Town,2-1,Eastby,1250
        Saturday 23rd August 2025
        Westby,0-3,Home Town,980
    """,
    "one cell": "Date,Match,Att\n16/8/25,Home Town 2-1 Eastby,1250\n23/8/25,Westby 0 - 3 Home Town,980",
    "serial numbers": """
        Date,Home,Away,Score,Att
        45885,Home Town,Eastby,2-1,1250.0
        45892,Westby,Home Town,0-3,980.0
    """,
    "offset with totals": """
        ,,Results

        ,,Date,Home,Away,Score,Att
        ,,16/08/2025,Home Town,Eastby,2-1,1250
        ,,23/08/2025,Westby,Home Town,0-3,980
        ,,Average,,,,1115
        ,,Kept by the secretary
    """,
    "pipes": """
        | Date | Home | Away | Score | Att |
        | ---- | ---- | ---- | ----- | ---- |
        | 2025-08-16 | Home Town | Eastby | 2-1 | 1,250 |
        | 2025-08-23 | Westby | Home Town | 0-3 | 980 |
    """,
    "scores as written dates": """
        Date,Home,Score,Away,Att
        16/08/2025,Home Town,02-Jan,Eastby,1250
        23/08/2025,Westby,0-3,Home Town,980
    """,
}
LOGS = {
    "letters in the score": """
        Date,Opponents,H/A,Result,Gate
        16/08/25,Eastby,H,W 2-1,1250
        23/08/25,Westby,A,W 3-0,980
    """,
    "home side first": """
        Date,Opponents,H/A,Result,Gate
        16/08/25,Eastby,H,W 2-1,1250
        23/08/25,Westby,A,W 0-3,980
    """,
    "letter after": """
        Date,Opposition,Venue,Score,Att
        16/08/25,Eastby,Home,2-1 W,1250
        23/08/25,Westby,Away,3-0 (W),980
    """,
    "letter apart": """
        Date,Opponent,H/A,Result,Score,Att
        16/08/25,Eastby,H,Won,2-1,1250
        23/08/25,Westby,A,Won,3-0,980
    """,
    "for and against": "Date,Opponent,H/A,F,A,Att\n16/08/25,Eastby,h,2,1,1250\n23/08/25,Westby,a,3,0,980",
    "place beside the name": """
        Date,Opponent,Score,Crowd
        16/08/25,Eastby (H),2-1,1250
        23/08/25,Westby (A),3-0,980
    """,
    "season in the title": """
        Home Town 2025-26
        Date,Opponents,H/A,Result,Gate
        AUGUST
        Sat 16 Aug,Eastby,H,W2-1,1250
        Sat 23 Aug,Westby,A,W3-0,980
    """,
    "year from weekdays": """
        Date,Opponents,H/A,Result,Gate
        Sat 16 Aug,Eastby,H,W 2-1,1250
        Sat 23 Aug,Westby,A,W 3-0,980
    """,
    "german": """
        Datum;Gegner;H/A;Ergebnis;Zuschauer
        16.08.2025;Eastby;H;S 2:1;1.250
        23.08.2025;Westby;A;S 0:3;980
    """,
    "dutch": """
        Datum;Tegenstander;T/U;Uitslag;W/G/V;Publiek
        16-08-2025;Eastby;T;2-1;W;1250
        23-08-2025;Westby;U;0-3;W;980
    """,
    "spanish": "Fecha;Rival;L/V;GF;GC;Asistencia\n16/08/2025;Eastby;L;2;1;1250\n23/08/2025;Westby;V;3;0;980",
    "french": """
        Date;Adversaire;Lieu;Résultat;Spectateurs
        16/08/2025;Eastby;Dom.;V 2-1;1250
        23/08/2025;Westby;Ext.;V 3-0;980
    """,
    "unnamed place": "Date,,Opponent,Result,Att\n16/08/25,H,Eastby,W 2-1,1250\n23/08/25,A,Westby,W 3-0,980",
}


@pytest.mark.parametrize("text", [*LEAGUE_LISTS.values(), *LOGS.values()], ids=[*LEAGUE_LISTS, *LOGS])
def test_the_same_two_matches_in_many_forms(read, text):
    assert read(text).lines(RESULT) == TWO_MATCHES


def test_rows_with_no_header_are_known_by_their_values(read):
    sheet = read("16/08/2025\tHome Town\t2-1\tEastby\n23/08/2025\tWestby\t0-3\tHome Town")
    assert sheet.lines("date home away home_goals") == [
        "2025-08-16|Home Town|Eastby|2",
        "2025-08-23|Westby|Home Town|0",
    ]


def test_a_secretarys_log_with_its_mishaps(read):
    sheet = read("""
        Date,Opponents,H/A,Comp,Result,Gate,Takings,Costs,Notes
        16/08/2025,Eastby,H,League,L 2-0,closed doors,£0,£900,
        23/08/2025,Westby,H,League,P-P,,,,Waterlogged
        30/08/2025,Northby,A,County Cup,D 1-1 (5-4 pens),c. 300,,,
        06/09/2025,Southby,H,Friendly,A-A,412,"£3,100.50",£950,Floodlights
        13/09/2025,Upby,H,League,D 0-0,,,,Behind closed doors
        TBC,Downby,A,League,,,,,
        20/09/2025,Inby,H,League,,lots,,,
    """)
    assert sheet.lines("away home_goals away_goals kind status advanced attendance special revenue") == [
        "Eastby|0|2||||0|closed doors|0",
        "Westby||||postponed||||",
        "Home Town|1|1|cup||Home Town|300||",
        "Southby|||friendly|abandoned||412||3100.5",
        "Upby|0|0||||0|closed doors|",
        "Inby||||||||",
    ]
    assert [(d.row, d.column, d.cell, d.left_out) for d in sheet.doubts] == [
        (7, "Date", "TBC", True),
        (8, "Gate", "lots", False),
    ]


def test_a_kick_off_in_the_score_column_is_no_score(read):
    sheet = read("Datum;Heim;Ergebnis;Gast\n16.08.2025;Aby;02:01:00;Bby\n23.08.2025;Bby;15:30;Aby")
    assert sheet.lines("home_goals away_goals") == ["2|1", "|"]


def dated(*days, title="", weekdays=()):
    rows = [f"{day},{''.join(weekdays[n : n + 1])},Side {n},Eastby" for n, day in enumerate(days)]
    return "\n".join([title, "Date,Day,Home,Away", *rows])


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (dated("03/04/2025", "03/15/2025"), "2025-03-04"),
        (dated("03/04/2025", weekdays=["Thu"]), "2025-04-03"),
        (dated("03/04/2025", weekdays=["Tue"]), "2025-03-04"),
        (dated("08/09/2025", "09/06/2025", "10/04/2025", "10/11/2025"), "2025-08-09"),
        (dated("09/08/2025", "06/09/2025", "04/10/2025", "11/10/2025"), "2025-08-09"),
        (dated("02/09/2025", title="Season 2025/26"), "2025-09-02"),
        (dated("03.04.2025"), "2025-04-03"),
        (dated("03/04/2025", title="Printed 25/12/2025"), "2025-04-03"),
        (dated("04/04/2025", "05/05/2025"), "2025-04-04"),
    ],
)
def test_any_evidence_on_the_sheet_settles_the_order_of_dates(read, text, first):
    assert read(text).lines("date")[0] == first


def test_dates_that_fit_both_ways_raise_one_question_with_an_example(read):
    text = dated("02/03/2025", "03/05/2025", "05/06/2025")
    assert "02/03/2025" in read(text).asks["dates"].text
    assert read(text, dates="mdy").lines("date") == ["2025-02-03", "2025-03-05", "2025-05-06"]


def test_dates_without_a_year_ask_for_it_and_run_over_new_year(read):
    text = dated("20 Dec", "3 Jan")
    assert list(read(text).asks) == ["year"]
    assert read(text, year="2019").lines("date") == ["2019-12-20", "2020-01-03"]


def test_each_season_heading_gives_its_own_years(read):
    sheet = read("Date,Home,Away\n2023/24\n5 Aug,Aby,Bby\n2 Mar,Bby,Aby\n2024/25\n3 Aug,Aby,Bby")
    assert sheet.lines("date") == ["2023-08-05", "2024-03-02", "2024-08-03"]


def workbook(tmp_path, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def test_scores_that_excel_made_into_dates_follow_the_result_letters(read, tmp_path):
    rows = [("Date", "Home", "Away", "Score", "Res"), (date(2025, 9, 6), "Aby", "Bby", date(2025, 2, 1), "H")]
    rows += [
        (date(2025, 9, 7), "Cby", "Dby", date(2000, 3, 1), "H"),
        (date(2025, 9, 8), "Aby", "Dby", time(1, 4), "A"),
    ]
    assert read(workbook(tmp_path, *rows)).lines("home_goals away_goals") == ["2|1", "3|0", "1|4"]
    assert list(read(workbook(tmp_path, *(row[:4] for row in rows))).asks) == ["dates"]


@pytest.mark.parametrize("scores", [("1/2/2025", "3/1/2000"), ("2/1/2025", "3/1/2000"), ("45659", "36586")])
def test_such_scores_survive_being_saved_as_text(read, scores):
    sheet = read("Date,Home,Away,Score,FTR\n9/13/2025,Aby,Bby,{},H\n9/20/2025,Bby,Aby,{},H".format(*scores))
    assert sheet.lines("home_goals away_goals") == ["2|1", "3|0"]


def test_dates_that_excel_half_swapped_are_put_back(read, tmp_path):
    days = [datetime(2025, 9, 8), "16/08/2025", "30/08/2025", datetime(2025, 6, 9), "20/09/2025"]
    path = workbook(tmp_path, ("Date", "Home", "Away"), *((day, "Aby", "Bby") for day in days))
    assert read(path).lines("date") == ["2025-08-09", "2025-08-16", "2025-08-30", "2025-09-06", "2025-09-20"]


def test_gates_and_grounds_on_one_sheet(read):
    sheet = read("""
        Date,Home,Away,Público,Renda
        16/08/2025,Aby,Bby,"36.123","R$ 3.029.801,70"

        Grounds
        Team,Stadium,Capacity,Lat,Lon
        Aby,The Lane,"4,000",51.507,-0.128
    """)
    assert sheet.tables == ["matches", "grounds"]
    assert sheet.lines("attendance revenue") == ["36123|3029801.7"]


def test_grounds_in_german(read):
    sheet = read("Verein;Stadion;Kapazität;Breitengrad;Entfernung (km)\nAby;Am Wald;12.500;52,520;38,5")
    assert sheet.lines("club venue capacity latitude distance") == ["Aby|Am Wald|12500|52.52|38.5"]


@pytest.mark.parametrize("goals", ["G", "Score", ""])
def test_goals_follow_their_sides_when_the_visitors_come_first(read, goals):
    sheet = read(f"Date,Visitor,{goals},Home,{goals}\n2025-03-01,Aby,1,Bby,2\n2025-03-08,Bby,0,Aby,3")
    assert sheet.lines("home home_goals away_goals") == ["Bby|2|1", "Aby|3|0"]


def test_a_score_follows_the_sides_when_the_visitors_come_first(read):
    sheet = read("Date,Visitor,Home,Score\n2025-03-01,Aby,Bby,1-2")
    assert sheet.lines("home home_goals away_goals") == ["Bby|2|1"]


def test_an_unheaded_column_holds_results_among_fixtures(read):
    sheet = read("Date,Home,,Away\n2025-08-09,Aby,2 - 1,Bby\n2025-08-16,Bby,P-P,Cby\n2025-08-23,Cby,v,Aby")
    assert sheet.lines("home_goals away_goals status") == ["2|1|", "||postponed", "||"]


def test_a_log_names_its_own_column_for_a_missing_opponent(read):
    sheet = read("Date,Opponent,H/A\n2025-08-16,Eastby,H\n2025-08-23,TBC,A")
    assert [(doubt.row, doubt.column) for doubt in sheet.doubts] == [(3, "Opponent")]


@pytest.mark.parametrize(
    ("headers", "cells"),
    [
        ("Gate,Gate £,Ref & costs", "216,874,255"),
        ("Gate (£),Gate,Pitch costs,Ref costs,Cost per head", "874,216,200,55,1.2"),
        ("Gate,Crowd,Ref costs,Total match costs", "£874,216,55,255"),
        ("Att,Gate takings inc VAT,Our expenses", "216,874,255"),
    ],
)
def test_takings_and_costs_under_a_secretarys_own_headers(read, headers, cells):
    sheet = read(f"Date,Opponent,H/A,{headers}\n2025-08-16,Eastby,H,{cells}")
    assert sheet.lines("attendance revenue expenses") == ["216|874|255"]


@pytest.mark.parametrize(
    ("score", "kicks"), [("1-1 (3-4 pens)", "3|4"), ("1-1 (lost 4-3 on pens)", "3|4"), ("2-1 (1-0)", "|")]
)
def test_a_shoot_out_keeps_its_score(read, score, kicks):
    sheet = read(f"Date,Opponent,H/A,Result\n16/08/2025,Eastby,H,{score}")
    assert sheet.lines("home_kicks away_kicks") == [kicks]
