"""Gate logs, held against their own totals."""

import pytest

HEADER = "Date,Opponents,Adults @ £10,Concessions @ £6,Season tickets,Comps"


def log(more, first, second, *foot):
    rows = [f"16/08/2025,Eastby,100,50,60,10{first}", f"23/08/2025,Westby,120,40,0,20{second}"]
    return "\n".join([HEADER + more, *rows, *foot])


def test_the_total_of_the_ticket_types_is_the_crowd(read):
    sheet = read(log(",Total,Gate £,Bar £", ",220,1300,900", ",180,1440,800"))
    assert sheet.lines("home attendance paying revenue") == [
        "Home Town|220|150|1300",
        "Home Town|180|160|1440",
    ]
    assert [proof.agrees for proof in sheet.proofs] == [True]
    assert sheet.unused == ["Bar £"]


def test_without_a_total_they_are_added_up(read):
    assert read(log("", "", "")).lines("attendance") == ["220", "180"]


@pytest.mark.parametrize("header", ["Total", "Total £", "Gate", "Taken £"])
def test_a_total_that_is_their_price_is_the_takings(read, header):
    assert read(log(f",{header}", ",1300", ",1440")).lines("attendance revenue") == ["220|1300", "180|1440"]


def test_beside_a_proved_crowd_the_gate_is_money(read):
    sheet = read(log(",Total,Gate", ",220,1250", ",180,1400"))
    assert sheet.lines("attendance revenue") == ["220|1250", "180|1400"]


def test_arithmetic_finds_ticket_types_with_unknown_names(read):
    assert read(log(",Walk-ups,Total", ",5,225", ",7,187")).lines("attendance") == ["225", "187"]


def test_a_log_of_visitors_in_which_season_is_a_type_of_ticket(read):
    sheet = read("Date,Visitors,Adult,Child,Season,Total\n16/08/2025,Eastby,113,62,53,228")
    assert sheet.lines("home season attendance paying") == ["Home Town||228|175"]


def test_a_total_of_cards_is_no_crowd(read):
    sheet = read("Date,Opponent,H/A,Yellow,Red,Total\n16/08/2025,Eastby,H,3,1,4\n23/08/2025,Westby,A,2,0,2")
    assert sheet.lines("attendance") == ["", ""]


def test_one_slip_is_shown_and_does_not_stop_the_import(read):
    sheet = read(log(",Total", ",220", ",180", "30/08/2025,Upby,90,30,50,5,185"))
    assert sheet.lines("attendance") == ["220", "180", "185"]
    (proof,) = sheet.proofs
    assert (proof.agrees, proof.row) == (False, 4)
    assert "175" in proof.text


def test_a_total_that_never_agrees_is_asked_about(read):
    assert list(read(log(",Total", ",999", ",998")).asks) == ["disagrees"]


def test_a_coming_match_has_no_crowd_though_its_formula_shows_nil(read):
    sheet = read(log(",Total", ",220", ",180", "30/08/2026,Upby,,,,,0"))
    assert sheet.lines("attendance") == ["220", "180", ""]


@pytest.mark.parametrize(
    "foot", ["Total,,220,90,60,30,400", ",Totals,220,90,60,30,400", ",,220,90,60,30,400", "Average,,,,,,200"]
)
def test_a_row_of_totals_proves_the_rows_above_it(read, foot):
    sheet = read(log(",Total", ",220", ",180", foot))
    assert sheet.lines("attendance") == ["220", "180"]
    assert [proof.agrees for proof in sheet.proofs] == [True, True]
    assert not sheet.worries


def test_a_row_of_totals_that_differs_says_where(read):
    sheet = read("Date,Opponent,H/A,Crowd\n16/08/2025,Eastby,H,220\n23/08/2025,Westby,H,180\nTotal,,,650")
    assert "add up to 400, but row 4 says 650" in sheet.asks["disagrees"].text


@pytest.mark.parametrize(
    ("header", "cells", "line"),
    [
        ("Att,Cash,Card,Total", "200,700,300,1000", "200|1000"),
        ("Att,Cash,Card", "200,700,300", "200|1000"),
        ("Att,Cash,Card,Raffle,Total", "200,700,300,50,1050", "200|1050"),
        ("Cash,Card,Att", "120,80,200", "200|"),
    ],
)
def test_cash_and_card_are_takings_unless_they_count_the_crowd(read, header, cells, line):
    sheet = read(f"Date,Opponent,{header}\n16/08/2025,Eastby,{cells}\n23/08/2025,Westby,{cells}")
    assert sheet.lines("attendance revenue") == [line, line]
