import re

import numpy as np
import pandas as pd
import pytest

from manager_desk.controllers import finance
from manager_desk.controllers.finance.accuracy import accuracy
from manager_desk.controllers.finance.books import books_view
from manager_desk.controllers.finance.break_even import break_even
from manager_desk.controllers.finance.forecast import forecast
from manager_desk.controllers.pages import PageId
from manager_desk.errors import BadValue
from manager_desk.queries.attendance.forecasts import crowd_draws
from manager_desk.queries.finance.books import described_lines
from manager_desk.queries.finance.cash import cash_outlook, money_draws
from manager_desk.queries.finance.home_matches import home_matches
from manager_desk.queries.finance.projection import backtest
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.bank import BALANCES
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits, amend
from manager_desk.records.finance import PRICES, FinanceSettings
from manager_desk.records.forecasting import add_known_change
from manager_desk.records.ledger import LEDGER
from manager_desk.records.matches import MATCHES
from tests.invented_books import US, ledger, seasonal, statements

STEADY = {"Sponsorship": [1000] * 24, "Wages": [800] * 24}


def coming(club, line):
    rows = forecast(club).sheet.rows.set_index("line")
    return rows.loc[line].drop(["unit", "is_total"]).tolist()


def know(club, line, change, since, amount=None, until=None):
    lines = described_lines(club)
    days = {"since": pd.Timestamp(since), "until": until and pd.Timestamp(until)}
    values = {"line_id": lines.index[lines.indicator == line][0], "change": change, "amount": amount, **days}
    club.desk.apply(add_known_change(values))


def bank(club, balance, day="2026-12-31"):
    club.desk.apply(RowEdits(BALANCES).edit({}, [{"date": pd.Timestamp(day), "balance": balance}]))


def play_a_year(add):
    """Twenty-six matches of 500 at 10 a head, booked exactly, and next year's fixtures."""
    matches = statements([500] * 26).assign(home_goals=1, away_goals=0)
    monthly = matches.set_index("date").resample("MS").revenue.sum()
    add(LEDGER, ledger({"Gate receipts": monthly, "Wages": [5000] * 12}))
    add(MATCHES, matches)
    days = pd.to_datetime(["2027-01-09", "2027-01-23", "2027-03-06"])
    days = days.append(pd.date_range("2027-04-03", periods=20, freq="13D"))
    add(
        MATCHES,
        pd.DataFrame({"date": days, "home": US, "away": [f"Visitors {each % 5}" for each in range(23)]}),
    )


def test_the_year_is_actual_plus_forecast_against_budget(club, add):
    add(LEDGER, ledger(STEADY))
    year = pd.DataFrame({"indicator": list(STEADY), "budget": [12_000, 9000], "months": 12})
    add(LEDGER, year.assign(period=pd.Timestamp("2026-07-01")))
    year = year_figures(club)
    assert (year.income, year.costs, year.result.expected, year.gap) == (12_000, 9600, 2400, -600)
    found = finance.year_end(club)
    assert (
        found.headline.sentence
        == "2026-27 should end with a profit of about £2,400, about £600 worse than budget."
    )
    assert found.sheet.rows.line.tolist() == ["Sponsorship", "All income", "Wages", "All costs", "Result"]


def test_a_finished_year_agrees_with_the_ledger_to_the_penny(club, add):
    income, costs = seasonal(2, 24)
    add(LEDGER, ledger({"Bar": income, "Rent": -costs}))
    club.desk.apply(amend(FinanceSettings, "", {"year_starts": 1}))
    result = year_figures(club, 2026 * 12).result
    assert result.expected == round(income[12:].sum() - costs[12:].sum(), 2) == pytest.approx(result.low)
    assert "2026 ended" in finance.year_end(club, 2026 * 12).headline.sentence


def test_a_month_that_the_books_skip_is_estimated_and_said(club, add):
    books = ledger(STEADY)
    add(LEDGER, books[books.period != "2026-09-01"])
    club.desk.apply(books_view(club, "lines").confirm)
    assert year_figures(club).income == 12_000
    assert "skip Sep 2026" in finance.year_end(club).headline.notices[0].text


def test_a_line_with_no_side_is_still_reported_after_the_rest_are_confirmed(club, add):
    add(LEDGER, ledger(STEADY | {"Widgets": [70] * 24}))
    club.desk.apply(books_view(club, "lines").confirm)
    assert "Left out of the sums" in finance.year_end(club).headline.notices[0].text
    assert books_view(club, "value").needs_checking


def test_what_the_manager_knows_wins(club, add):
    add(LEDGER, ledger(STEADY | {"Grants": [50] * 22 + [9050, 50]}))
    know(club, "Wages", "set", "2027-03-15", 900.5, "2027-04-01")
    know(club, "Sponsorship", "end", "2027-02-01")
    know(club, "Grants", "one-off", "2026-11-01", 9000)
    know(club, "Grants", "one-off", "2027-02-10", 400)
    assert coming(club, "Wages")[:5] == [800, 800, 901, 901, 800]
    assert coming(club, "Sponsorship")[:3] == [1000, 0, 0]
    assert coming(club, "Grants") == [50, 450] + [50] * 10
    assert finance.year_end(club).sheet.rows.set_index("line").booked["Grants"] == 9300


@pytest.mark.parametrize("cells", [{"amount": None}, {"until": pd.Timestamp("2027-01-01")}])
def test_a_known_change_cannot_be_spoilt_in_its_table(club, add, cells):
    add(LEDGER, ledger(STEADY))
    know(club, "Wages", "set", "2027-03-01", 900)
    view = books_view(club, "known")
    with pytest.raises(BadValue):
        club.desk.apply(view.edits.edit({view.sheet.rows.index[0]: cells}))
    assert coming(club, "Wages")[2] == 900


def test_profit_is_not_cash_and_a_loan_is_never_projected(club, add):
    odd = {"Depreciation": [100] * 24, "Loan repayments": [500] * 24, "Director's loan": [2000] * 24}
    add(LEDGER, ledger(STEADY | odd))
    bank(club, 1000)
    cash = finance.cash(club)
    assert year_figures(club).result.expected == 1200
    assert cash.sheet.rows.expected.tolist()[:4] == [700, 400, 100, -200]
    assert cash_outlook(club).chance_below_zero is None  # one balance says nothing of when money moves
    assert cash.headline.sentence == "The bank account is likely to be overdrawn by the end of Apr 2027."
    assert finance.attention(club)[0].page is PageId.CASH


def test_money_moved_between_the_clubs_accounts_is_in_neither_result_nor_cash(club, add):
    add(LEDGER, ledger(STEADY | {"TRANSFER TO SAVINGS": [-300] * 24, "TFR FROM CURRENT": [100] * 24}))
    bank(club, 1000)
    year = year_figures(club)
    assert (year.income, year.costs, cash_outlook(club).months.expected.iloc[0]) == (12_000, 9600, 1200)
    assert forecast(club).sheet.rows.line.tolist()[-3:] == [
        "Result",
        "TRANSFER TO SAVINGS",
        "TFR FROM CURRENT",
    ]
    club.desk.apply(books_view(club, "lines").confirm)
    assert not books_view(club, "value").needs_checking


@pytest.mark.parametrize("months", [14, 18, 24, 36])
def test_money_that_comes_in_the_same_months_every_year_leaves_little_doubt(club, add, months):
    month = pd.date_range(end="2026-12-01", periods=months, freq="MS").month
    lines = {"Sponsorship": month.isin([1, 12]) * 4500, "Player expenses": ~month.isin([6, 7]) * 1050}
    add(LEDGER, ledger(lines))
    assert coming(club, "Sponsorship") == [4500] + [0] * 10 + [4500]
    result = year_figures(club).result
    assert result.expected == 9000 - 10_500
    assert 100 < result.high - result.expected < 2000


def test_a_lumpy_lines_misses_in_timing_do_not_add_up_over_a_year(club, add):
    add(LEDGER, ledger({"Donations": np.isin(np.arange(24), [1, 8, 15, 18, 22]) * 500}))
    assert 1500 < year_figures(club, 2027 * 12 + 6).result.high < 4000


def test_the_forecast_table_has_units_only_where_they_differ(club, add):
    add(LEDGER, ledger(STEADY))
    sheet = forecast(club).sheet
    assert [column.title for column in sheet.table.columns[:3]] == ["Line", "Jan 2027", "Feb"]
    assert sheet.title == "Forecast of every line, in £"
    add(LEDGER, ledger({"Members": [90] * 24}))
    assert "unit" in forecast(club).sheet.table.names


def test_an_abandoned_match_with_a_crowd_counts_among_the_home_matches(club, add):
    add(MATCHES, statements([500] * 5).assign(status=[None] * 4 + ["abandoned"]))
    assert home_matches(club).revenue.sum() == 25_000


def test_an_older_balance_is_carried_forward_by_the_books(club, add):
    add(LEDGER, ledger(STEADY))
    bank(club, 1000, "2026-09-15")
    assert cash_outlook(club).months.expected.iloc[0] == 1000 + 100 + 4 * 200
    club.desk.apply(RowEdits(BALANCES).edit({1: {"date": pd.Timestamp("2019-01-01")}}))
    assert cash_outlook(club).lowest is None


def test_the_books_own_balance_serves_until_a_later_one_is_typed(club, add):
    balances = {"Opening balance": np.arange(24) * 200, "Cash at bank": np.arange(1, 25) * 200 + 385}
    add(LEDGER, ledger(STEADY | balances))
    cash = finance.cash(club)
    assert [figure.value for figure in cash.headline.figures[:2]] == ["£5,185", "£5,185"]
    assert (cash_outlook(club).lowest_month, cash.sheet.rows.expected.iloc[0]) == (None, 5385)
    assert not set(balances) & set(forecast(club).subjects.values())
    bank(club, 1000, "2026-11-30")
    assert cash_outlook(club).balance == 5185
    bank(club, -50, "2027-01-03")
    assert (cash_outlook(club).lowest.expected, cash_outlook(club).chance_below_zero) == (-50, 1)


def test_a_rearranged_match_is_not_expected_again(club, add):
    days = pd.date_range("2025-01-01", periods=24, freq="MS") + pd.Timedelta(days=14)
    days = days.where(days != "2026-10-15", pd.Timestamp("2026-11-25"))
    add(MATCHES, statements([500] * 24).assign(date=days, home_goals=1, away_goals=0))
    add(LEDGER, ledger({"Gate receipts": [5000] * 24}))
    year = coming(club, "Gate receipts")
    assert max(year) == pytest.approx(min(year), abs=1) == pytest.approx(5000, rel=0.05)


def test_relative_error_leaves_out_zeros_and_says_so(club, add):
    add(LEDGER, ledger({"Bar": [100, 0, 130] * 8, "Rent": [50] * 24}))
    found = accuracy(club)
    assert found.sheet.rows.relative.notna().all()
    assert "Relative error leaves out" in found.headline.notices[1].text


def test_empty_months_do_not_flatter_the_usual_miss(club, add):
    add(LEDGER, ledger({"Donations": np.isin(np.arange(24), [1, 8, 15, 18, 22]) * 500}))
    assert re.search(r"within £[45]\d\d, not counting empty months", accuracy(club).headline.sentence)


def test_gate_lines_follow_fixtures_and_prices(club, add):
    play_a_year(add)
    assert coming(club, "Gate receipts")[:3] == pytest.approx([10_000, 0, 5000], rel=0.05)
    add(PRICES, [{"ticket": "Adult", "price": 10}, {"ticket": "Adult", "price": 12, "since": "2027-03-01"}])
    assert coming(club, "Gate receipts")[:3] == pytest.approx([10_000, 0, 6000], rel=0.05)


def test_gate_money_from_months_without_a_match_recurs(club, add):
    matches = statements([500] * 26)
    matches = matches[matches.date.dt.month != 7]
    monthly = matches.set_index("date").resample("MS").revenue.sum()
    add(MATCHES, matches)
    add(LEDGER, ledger({"Tickets": monthly.replace(0, 30_000)}))
    assert sum(coming(club, "Tickets")) == pytest.approx(matches.revenue.sum() + 30_000, rel=0.1)


def test_match_entries_stand_in_until_the_books_arrive(club, add):
    play_a_year(add)
    club.desk.as_of = pd.Timestamp("2027-02-02").date()
    played = club.matches.index[club.matches.date.between("2027-01-01", "2027-01-31")]
    entries = {match: {"attendance": 510, "revenue": 4321.55} for match in played}
    club.desk.apply(RowEdits(MATCHES).edit(entries))
    assert coming(club, "Gate receipts")[0] == 8643
    before = finance.year_end(club).sheet.rows.set_index("line").booked["Gate receipts"]
    add(LEDGER, ledger({"Gate receipts": [8600], "Wages": [5000]}, "2027-01-01"))
    assert finance.year_end(club).sheet.rows.set_index("line").booked["Gate receipts"] == before + 8600
    assert books_view(club, "matches").sheet.rows.revenue_difference.iloc[0] == -43.10


def test_every_page_gives_the_same_figure(sample_desk):
    club = Club(sample_desk)
    year = year_figures(club)
    by_year = forecast(club, "result", 12)
    assert by_year.sheet.rows.loc["result", "2026-27"] == round(year.result.expected)
    assert by_year.headline.figures[0].note == finance.year_end(club).headline.figures[0].note
    assert break_even(club).sheet.rows.set_index("case").profit["Expected"] == year.result.expected
    draws = money_draws(club, crowd_draws(club, 10_000, 5), 5)
    _, low, high = year.result
    assert np.quantile(draws.result, [0.1, 0.9]) == pytest.approx([low, high], abs=0.04 * (high - low))
    chance = (draws.balances < 0).any(axis=1).mean()
    assert chance == pytest.approx(cash_outlook(club).chance_below_zero, abs=0.02)


def test_larger_crowds_bring_in_more(sample_desk):
    club = Club(sample_desk)
    crowds = crowd_draws(club, 100, 0)
    usual, larger = (money_draws(club, each, 0) for each in (crowds, crowds + 100))
    assert (larger.result - usual.result).min() > (larger.result - usual.result).max() - 1 > 9000
    assert (larger.balances[:, -1] > usual.balances[:, -1]).all()


def test_the_backtest_follows_a_correction_on_either_side_of_its_origins(club, add):
    ids = add(LEDGER, ledger({"Sponsorship": [1000] * 36}, side="income"))
    before = backtest(club)
    club.desk.apply(RowEdits(LEDGER).edit({ids[-1]: {"value": 1010}}))
    assert backtest(club).actual[0, -1] == 1010
    assert np.array_equal(backtest(club).forecasts["last year"], before.forecasts["last year"])
    club.desk.apply(RowEdits(LEDGER).edit({ids[-13]: {"value": 1020}}))
    assert backtest(club).forecasts["last year"][0, -1] == 1020
