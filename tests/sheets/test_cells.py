from datetime import date
from functools import partial

import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal, get_decimal_symbol
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from manager_desk.engine.tables import LEDGER, MATCHES, PLAYERS
from manager_desk.errors import BadValue
from manager_desk.formats import Formats
from manager_desk.sheets.cells.dates import read_clock, read_written
from manager_desk.sheets.cells.numbers import read_number
from manager_desk.sheets.cells.players import read_positions
from manager_desk.sheets.cells.scores import read_score
from manager_desk.sheets.typed import as_typed, read_typed
from tests.sheets import fuzzing

LOCALES = {"en_GB": "GBP", "en_US": "USD", "es_ES": "EUR", "pt_BR": "BRL", "de_DE": "EUR", "de_CH": "CHF"}
LOCALES |= {"fr_FR": "EUR", "it_IT": "EUR", "nl_NL": "EUR", "sv_SE": "SEK", "en_IN": "INR"}
locales = st.sampled_from(list(LOCALES))
LARGEST = 10**11 - 1  # in cents. From a billion up, Babel garbles Swiss francs
money = st.integers(-LARGEST, LARGEST).map(lambda cents: cents / 100)
days = st.dates(date(1950, 1, 1), date(2035, 12, 31))


@settings(max_examples=300)
@given(money, locales, st.sampled_from(["standard", "accounting"]))
def test_money_is_read_as_any_locale_writes_it(amount, locale, style):
    mark = get_decimal_symbol(locale)
    assert (
        read_number(format_currency(amount, LOCALES[locale], locale=locale, format_type=style), mark)
        == amount
    )
    assert read_number(format_decimal(amount, locale=locale), mark) == amount


@settings(max_examples=400)
@given(days, locales, st.sampled_from(["short", "medium", "long", "full"]))
def test_a_day_is_read_as_any_locale_writes_it(day, locale, style):
    order = "mdy" if locale == "en_US" else "dmy"
    assert read_written(format_date(day, style, locale)).on(order, 2036) == day


@given(
    st.integers(0, 15),
    st.integers(0, 15),
    st.sampled_from(["{}-{}", "{} – {}", "{}:{} (0:0)", "{} x {}", "W {}-{} aet"]),
)
def test_a_score_is_read_however_it_is_joined(home, away, form):
    assert read_score(form.format(home, away)).goals == (home, away)


@pytest.mark.parametrize(
    "text",
    [
        "(4) 1–1 (3)",
        "1 (4)-(3) 1",
        "1-1 (4-3 pens)",
        "1-1 (4-3p)",
        "4:3 i.E. (1:1)",
        "1-1 (4-3)",
        "1-1 aet, won 4-3 on penalties",
    ],
)
def test_shoot_out_kicks_are_not_goals(text):
    assert read_score(text)[:2] == ((1, 1), (4, 3))


@pytest.mark.parametrize("text", ["1,25", "1.2.3", "12 34", "1,2345", "3 points", "--4", "(4", "1e999", "²"])
def test_a_malformed_number_is_refused(text):
    with pytest.raises(ValueError):
        read_number(text, ".")


@pytest.mark.parametrize(
    "cell", ["15:00", "3pm", "3.00 p.m.", "15.00", "15h", "1500", "15:00 (16:00)", "15:00 Uhr", 0.625, 15.0]
)
def test_three_in_the_afternoon(cell):
    assert read_clock(cell) == "15:00"


def test_football_managers_positions():
    assert read_positions("D/WB (RL), DM, M/AM (C), ST (C)") == "RB,LB,RWB,LWB,CDM,CM,CAM,ST"


@pytest.mark.parametrize(
    ("locale", "text"),
    [("en_GB", "1.250"), ("en_GB", "1.000"), ("en_GB", "1,25"), ("de_DE", "1,250"), ("de_DE", "1.25")],
)
@pytest.mark.parametrize("column", [MATCHES["attendance"], MATCHES["revenue"]])
def test_a_typed_number_that_could_be_misread_is_refused(column, locale, text):
    with pytest.raises(BadValue, match=text):
        read_typed(column, text, Formats(locale))


@given(st.integers(-(10**7), 10**7).map(lambda n: n / 1000), days, locales)
def test_what_an_editor_shows_is_read_back_the_same(number, day, locale):
    formats = Formats(locale)
    assert read_typed(LEDGER["value"], as_typed(LEDGER["value"], number, formats), formats) == number
    assert read_typed(PLAYERS["joined"], as_typed(PLAYERS["joined"], day, formats), formats).date() == day


def test_typed_cells_take_the_same_forms_as_imported_ones():
    typed = {"wage": "£1.2k", "positions": "left back, cb", "born": "3/4/99", "pool": "Scouted"}
    read = [read_typed(PLAYERS[name], text, Formats("en_US")) for name, text in typed.items()]
    assert [*read[:2], read[2].date(), read[3]] == [1200, "LB,CB", date(1999, 3, 4), "scouted"]


@settings(max_examples=200)
@given(fuzzing.cells, st.tuples(*fuzzing.TYPED))
def test_no_cell_breaks_a_parser(cell, typed):
    fuzzing.try_cell(cell)
    fuzzing.try_typed(*typed)


@settings(max_examples=12, suppress_health_check=list(HealthCheck))
@given(*fuzzing.SHEETS)
def test_no_spoilt_sheet_or_file_breaks_the_import(desk, tmp_path, random, junk):
    fuzzing.try_sheet(desk, random, junk)
    fuzzing.try_file(tmp_path, random, junk)


@pytest.mark.parametrize(
    ("typed", "day"), [("24 jan", "2027-01-24"), ("19/12", "2026-12-19"), ("14 Aug", None)]
)
def test_a_typed_day_needs_no_year_if_it_is_near(typed, day):
    read = partial(read_typed, PLAYERS["joined"], typed, Formats(), date(2027, 1, 2))
    if day:
        assert read().date() == date.fromisoformat(day)
    else:
        with pytest.raises(BadValue, match="with its year"):
            read()
