from datetime import date

import pandas as pd
import pytest

from manager_desk.controllers import finance
from manager_desk.controllers.finance.books import books_view
from manager_desk.controllers.finance.forecast import forecast
from manager_desk.errors import NeedsData
from manager_desk.queries.finance.books import calendar
from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.ledger import LEDGER, LINES
from manager_desk.records.matches import MATCHES
from tests.controllers.finance.test_money import STEADY, bank, know
from tests.importing.conftest import Importer
from tests.invented_books import US, ledger, statements

JANUARY = 2027 * 12
EACH_MONTH = {
    1: ("Rent", -450),
    5: ("Subs", 100),
    10: ("Sponsorship", 4500),
    22: ("Subs", 260),
    27: ("Wages", -600),
}


@pytest.fixture
def importer(desk, tmp_path):
    return Importer(desk, tmp_path)


def statement(last, first="2026-01-01"):
    days = [day for day in pd.date_range(first, last) if day.day in EACH_MONTH]
    rows = [f"{day:%Y-%m-%d},{EACH_MONTH[day.day][0]},{EACH_MONTH[day.day][1]}" for day in days]
    return "\n".join(["Date,Description,Amount", *rows])


def january(club, day):
    """The first row of Cash, from a balance of 19,000 on that day."""
    club.desk.as_of = date(2027, 1, day)
    bank(club, 19_000, f"2027-01-{day}")
    return finance.cash(club).sheet.rows.iloc[0]


@pytest.mark.parametrize("last", ["2026-12-31", "2027-01-05", "2027-01-20", "2027-01-31"])
def test_a_mid_month_balance_gains_only_what_comes_later_in_the_month(club, importer, last):
    importer.take(statement(last))
    row = january(club, 20)
    assert (row.money_in, row.money_out, row.expected) == (260, 600, 18_660)
    assert row.high - row.low < 500


def test_a_balance_within_a_finished_month_gains_its_later_transactions(club, importer):
    importer.take(statement("2026-12-31"))
    bank(club, 1000, "2026-12-20")
    assert cash_outlook(club).months.expected.iloc[0] == 1000 + 260 - 600 + 3810


def test_a_payment_that_is_late_is_still_expected(club, importer):
    importer.take(statement("2027-01-22").replace("2027-01-10,Sponsorship,4500\n", ""))
    assert january(club, 22).money_in == 4500


def test_without_days_the_range_allows_for_money_that_has_or_has_not_come(club, add):
    add(LEDGER, ledger(STEADY))
    row = january(club, 20)
    assert row.expected == round(19_000 + 200 * 11 / 31)
    assert row.low < 19_000 - 500 < 19_000 + 500 < row.high


def test_what_is_typed_for_the_month_under_way_is_not_added_again(club, add, monkeypatch):
    add(LEDGER, pd.concat([ledger(STEADY), ledger({"Sponsorship": [1000]}, "2027-01-01")]))
    club.desk.as_of = None
    monkeypatch.setattr(type(club.desk), "today", date(2027, 1, 20))
    bank(club, 19_000, "2027-01-20")
    assert cash_outlook(club).months.expected.iloc[0] == 19_000 - 800
    assert finance.year_end(club).sheet.rows.loc["income", ["booked", "to_come"]].tolist() == [7000, 5000]


@pytest.mark.parametrize(("day", "counted"), [("2027-01-15", 0), ("2027-01-25", 5000)])
def test_a_one_off_counts_by_its_day(club, add, day, counted):
    add(LEDGER, ledger({"Sponsorship": [3100] * 24}))
    know(club, "Sponsorship", "one-off", day, 5000)
    assert january(club, 20).money_in == 1100 + counted


def test_gate_money_waits_for_its_match(club, add):
    matches = statements([500] * 26).assign(home_goals=1, away_goals=0)
    add(LEDGER, ledger({"Gate receipts": matches.set_index("date").resample("MS").revenue.sum()}))
    add(MATCHES, matches)
    fixtures = statements([500] * 23, end="2027-12-18")[["date", "home", "away"]]
    add(MATCHES, [{"date": "2027-01-23", "home": US, "away": "Visitors 1"}, *fixtures.to_dict("records")])
    assert january(club, 20).money_in == pytest.approx(5000, rel=0.05)
    assert january(club, 24).money_in == 0


def test_as_of_shows_the_months_transactions_up_to_the_day(club, importer):
    importer.take(statement("2027-02-28"))
    importer.edit(lambda change: change.update(LINES, {1: {"group": "Renamed"}}))
    club.desk.as_of = date(2027, 1, 5)
    view = books_view(club, "value")
    assert view.sheet.rows.set_index("indicator")[str(JANUARY)].dropna().abs().to_dict() == {
        "Rent": 450,
        "Subs": 100,
    }
    assert "As of" not in view.headline.notices[0].text
    assert forecast(club).sheet.rows.loc["result", ["Jan 2027", "Feb 2027"]].tolist() == [3810, 3810]


def test_as_of_says_why_a_month_without_days_is_blank(club, add):
    add(LEDGER, ledger(STEADY, "2027-01-01"))
    view = books_view(club, "value")
    assert view.sheet.rows[str(JANUARY)].isna().all()
    assert "not yet known" in view.headline.notices[0].text


@pytest.mark.parametrize(("last", "finished"), [("2027-01-05", 0), ("2027-01-22", 0), ("2027-01-27", 1)])
def test_a_statement_that_stops_within_a_month_leaves_it_open(club, importer, last, finished):
    importer.take(statement(last))
    club.desk.as_of = date(2027, 3, 1)
    assert calendar(club).open_from == JANUARY + finished
    assert year_figures(club).result.expected == 12 * 3810


def test_a_statement_that_starts_within_a_month_teaches_nothing_of_it(club, importer):
    importer.take(statement("2026-12-31", first="2026-10-20"))
    assert set(forecast(club).sheet.rows.loc["result"].drop(["line", "unit", "is_total"])) == {3810}


@pytest.mark.parametrize("today", [date(2027, 1, 20), date(2027, 2, 20)])
def test_part_of_a_first_month_is_shown_but_not_forecast_from(club, importer, today):
    importer.take(statement("2027-01-20", first="2027-01-01"))
    club.desk.as_of = today
    assert books_view(club, "value").sheet.rows[str(JANUARY)].abs().sum() == 5050
    assert books_view(club, "matches").sheet.rows.empty
    with pytest.raises(NeedsData, match="one whole month"):
        finance.year_end(club)
