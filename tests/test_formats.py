from datetime import date

import pandas as pd
import pytest

from manager_desk.formats import Formats, counted, listed, ordinal, roughly

BRITISH, GERMAN = Formats("en_GB", "GBP"), Formats("de_DE", "EUR")


@pytest.mark.parametrize(
    ("shown", "wanted"),
    [
        (BRITISH.number(1e6), "1,000,000"),
        (BRITISH.number(-0.2), "0"),
        (BRITISH.number(2.5, None), "2.5"),
        (GERMAN.number(1234.5, 1), "1.234,5"),
        (BRITISH.money(-1234.5, exact=True), "−£1,234.50"),
        (GERMAN.money(1234, signed=True), "+1.234\u00a0€"),
        (Formats("C", "JPY").money(1200, exact=True), "JP¥1,200"),
        (BRITISH.short(999_999, money=True), "£1m"),
        (BRITISH.short(12_540), "12.5k"),
        (BRITISH.chance(0.999), "over 99%"),
        (BRITISH.day(date(2027, 1, 9), weekday=True), "Sat 9 Jan 2027"),
        (counted(2, "match") + listed(["A", "B", "C"]) + ordinal(12), "2 matchesA, B and C12th"),
        (roughly(4312.7), 4310),
        (roughly(31_149.7), roughly(31_150)),
    ],
)
def test_figures_read_as_the_user_writes_them(shown, wanted):
    assert shown == wanted


def test_the_month_comes_first_only_where_people_write_it_so():
    regions = ["en_GB", "en_US", "de_DE", "sv_SE", "en_ZA", "fr_CA", "ja_JP", "hu_HU"]
    assert [region for region in regions if Formats(region).month_first] == ["en_US", "ja_JP", "hu_HU"]


@pytest.mark.parametrize("unknown", [None, float("nan"), float("inf"), pd.NaT])
def test_an_unknown_figure_is_blank(unknown):
    shows = (BRITISH.number, BRITISH.money, BRITISH.short, BRITISH.percent, BRITISH.chance, BRITISH.day)
    assert {show(unknown) for show in shows} == {""}


def test_a_long_list_counts_what_it_leaves_out():
    assert [listed(list("ABCD"), most) for most in (None, 4, 3)] == ["A, B, C and D"] * 2 + [
        "A, B and 2 more"
    ]


def test_a_half_rounds_away_from_zero_as_in_a_spreadsheet():
    formats = Formats()
    assert [formats.money(each) for each in (20_648.5, -0.5, 0.49)] == ["£20,649", "−£1", "£0"]
    assert (formats.number(376.5), formats.money(2.675, exact=True)) == ("377", "£2.68")
