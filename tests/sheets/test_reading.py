"""What holds for every table: each row and column is accounted for, and only facts are taken."""

import csv
import io
import random
from datetime import date

import pandas as pd
import pytest
import xlsxwriter

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.engine.tables import MATCHES
from manager_desk.errors import DeskError
from manager_desk.sheets.finding import HIDDEN, OWN_RESULT, find_tables
from manager_desk.sheets.opening import open_file, open_pasted
from manager_desk.sheets.reading import read_table
from manager_desk.sheets.sheet import UNREAD, Context
from manager_desk.sheets.writing import save_table
from tests.sheets.fuzzing import sound_sheets, spoil

CONTEXT = Context(date(2026, 1, 15), "Home Town")


def readings(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    tables = find_tables(open_pasted(text.getvalue())[0])
    return [(found, read_table(found, CONTEXT)) for found in tables if found.is_complete]


def test_every_row_of_a_spoilt_sheet_is_stored_counted_or_listed():
    chance = random.Random(1)
    checked = 0
    for rows in sound_sheets():
        for found, reading in readings(spoil(rows, chance, "junk")):
            layout = found.layout
            listed = {doubt.row for doubt in reading.doubts if doubt.left_out}
            header = layout.block.rows[layout.header_rows]
            assert set(layout.block.rows) == {*reading.rows.index, *reading.counted_in, *listed, *header}
            checked += 1
    assert checked > 60


def test_no_row_of_a_sound_sheet_is_left_without_its_own_reason():
    unread = [
        (found.layout.headers, doubt)
        for rows in sound_sheets()
        for found, reading in readings(rows)
        for doubt in reading.doubts
        if doubt.reason == UNREAD
    ]
    assert not unread


def test_titles_repeated_headers_and_unused_columns_are_named(read):
    sheet = read("""
        Results
        Date,Home,Away,Referee,Spare
        2025-08-16,Aby,Bby,,
        Date,Home,Away,Referee,Spare
        2025-08-23,Bby,Aby,J. Whistle,
    """)
    assert [(doubt.row, doubt.is_expected) for doubt in sheet.doubts] == [(1, True), (4, True)]
    assert sheet.unused == ["Referee"]


def test_a_match_above_the_header_is_not_taken_for_a_title(read):
    sheet = read("2025-08-09,Cby,Aby,1-0\n\n\nDate,Home,Away,Score\n2025-08-16,Aby,Bby,2-2")
    assert [doubt.row for doubt in sheet.worries] == [1]


def test_a_hidden_sheet_is_recognised_and_says_why_it_is_left_out(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        for name in ("Shown", "Hidden", "Very hidden"):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["Date", "Home", "Away"])
            sheet.write_row(1, 0, ["2025-08-16", "Aby", "Bby"])
        book.worksheets()[1].hide()
        book.worksheets()[2].very_hidden()
    found = [find_tables(grid)[0] for grid in open_file(tmp_path / "a.xlsx")]
    assert [(each.table, each.reason) for each in found] == [("matches", r) for r in ("", HIDDEN, HIDDEN)]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_exported_result_is_never_taken_for_facts(tmp_path, suffix):
    table = Table("forecast", (Column("line"), *(Column(m, Kind.MONEY) for m in ("Jul 2025", "Aug 2025"))))
    save_table(
        table, pd.DataFrame({"line": ["Wages"], "Jul 2025": 1, "Aug 2025": 2}), tmp_path / f"a{suffix}"
    )
    (found,) = find_tables(open_file(tmp_path / f"a{suffix}")[0])
    with pytest.raises(DeskError, match=OWN_RESULT):
        read_table(found, CONTEXT)


def test_some_columns_of_a_stored_table_are_still_facts(read, tmp_path):
    frame = pd.DataFrame({"date": ["2025-08-16"], "home": "Aby", "away": "Bby"})
    save_table(MATCHES.only(*frame), frame, tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx").lines("home") == ["Aby"]


@pytest.mark.parametrize(
    ("text", "is_result"),
    [
        ("Line,Unit,Jan 2027,Feb\nAll income,£,70335,67584\nWages,£,100,100", True),
        ("Line,Unit,Jan 2027,Feb\nGate,£,70335,67584\nWages,£,100,100", False),
        ("Name,Positions,Rating,Class,Verdict,Availability\nAna Ruiz,GK,65.5,Good,Select,", True),
        ("Name,Positions,Age,Rating\nAna Ruiz,GK,24,65.5056768696292", True),
        ("Name,Positions,Age,Rating\nAna Ruiz,GK,24,65.5", False),
        ("Date,Opponent,Mood,Great,Good,Worried,Rests on\n2027-01-09,Eastby,Good,0.2,0.5,0.3,Votes", True),
    ],
)
def test_the_unmarked_results_of_version_1_1_are_known_by_their_headers(text, is_result):
    assert (find_tables(open_pasted(text)[0])[0].reason == OWN_RESULT) == is_result


@pytest.mark.parametrize(
    "text",
    [
        "Player,16/08/2025,23/08/2025,Total\nAna Ruiz,90,45,135\nBo Lind,64,,64",
        "Name,Pos,16/08 Eastby (H),23/08 Westby (A),Rating\nAna Ruiz,GK,90,90 Y,6.5",
        "Name,2025-11-04,2025-11-06\nAna Ruiz,Y,N\nBo Lind,Y,Work",
        ",16 Aug 2025,23 Aug 2025\nAna Ruiz,90,90\nBo Lind,64,90",
        "Date,Player,Opponent,Minutes\n16/08/2025,Ana Ruiz,Eastby,90\n16/08/2025,Bo Lind,Eastby,64",
    ],
)
def test_a_record_of_who_played_is_not_taken_for_something_else(text):
    (found,) = find_tables(open_pasted(text)[0])
    assert found.table == ("training" if "Work" in text else "appearances")


def test_a_score_in_the_future_is_stored_as_a_fixture_unless_vouched_for(read):
    text = "Date,Home,Away,Score\n2026-01-15,Aby,Bby,1-0\n2026-10-01,Bby,Aby,2-2"
    assert read(text).lines("home_goals away_goals") == ["1|0", "|"]
    assert [(doubt.row, doubt.left_out) for doubt in read(text).doubts] == [(3, False)]
    assert read(text, future="keep").lines("home_goals") == ["1", "2"]


def test_a_date_decades_from_the_rest_is_left_out_unless_vouched_for(read):
    text = "Date,Home,Away\n2025-08-16,Aby,Bby\n2052-08-23,Bby,Aby\n2025-08-30,Aby,Cby"
    assert read(text).lines("date") == ["2025-08-16", "2025-08-30"]
    assert [(doubt.row, doubt.cell) for doubt in read(text).doubts] == [(3, "2052-08-23")]
    assert len(read(text, far_dates="keep").rows) == 3


def test_money_with_such_a_date_is_never_left_out_unasked(read):
    text = "Date,Description,Amount\n2025-08-16,Gate,100\n2052-08-23,Referee,-40\n2025-09-30,Bar,50"
    assert "far_dates" in read(text).asks


def test_the_two_sides_of_a_cash_book_are_two_tables(read):
    sheet = read("""
        Receipts,,,Payments,,
        Date,Details,Amount,Date,Details,Amount
        14/03/2025,Gate,500,15/03/2025,Pitch hire,450
        16/03/2025,Subs,20,17/03/2025,Referee,50
    """)
    assert sheet.lines("value") == ["500", "20", "-450", "-50"]


def test_a_stated_balance_is_no_part_of_the_header():
    text = 'Ending balance,,"3,050.00"\n\nDate,Description,Amount\n14/03/2025,Gate,500'
    assert find_tables(open_pasted(text)[0])[0].layout.headers == ["Date", "Description", "Amount"]


@pytest.mark.parametrize(
    "text",
    [
        "Account,12345678\nSort,11-22-33\nBooked,What for,Amount (GBP)\n14/3/25,Gate,500\n15/3/25,Kit,-5",
        "Variance\nAby\nAccount,31 Dec 2025,Budget,Variance\nGate,500,450,50\nWages,400,400,0",
    ],
)
def test_a_header_is_found_under_titles_though_it_holds_a_date_or_few_known_words(text):
    (found,) = find_tables(open_pasted(text)[0])
    assert (found.is_complete, found.layout.at) == (True, 2)


def test_the_headers_of_matches_down_the_side_with_no_match_are_no_table(tmp_path):
    (tmp_path / "a.csv").write_text("Jornada\nFecha\nLocal\nResultado\nVisitante\nResultado\n")
    assert [found.table for found in find_tables(open_file(tmp_path / "a.csv")[0])] == [None]
