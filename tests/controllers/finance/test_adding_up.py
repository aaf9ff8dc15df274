"""Wherever a page shows parts and a total, the figures add up as they are written."""

import numpy as np
import pytest

from manager_desk.controllers.finance.cash_flow import cash
from manager_desk.controllers.finance.cash_views import cash_view
from manager_desk.controllers.finance.financial_year import year_end
from manager_desk.controllers.finance.forecast import forecast
from manager_desk.controllers.finance.management_accounts import accounts_statement
from manager_desk.controllers.finance.pence import with_pence
from manager_desk.controllers.reports import PackChoices, PackSection, board_pack
from manager_desk.queries.finance.management_accounts import latest_period
from manager_desk.records.bank import BALANCES
from manager_desk.records.ledger import LEDGER
from tests.invented_books import ledger, seasonal
from tests.printouts import pages
from tests.shown import amounts, shown

INCOME = ("Sponsorship", "Hall hire", "Donations")
COSTS = ("Wages", "Rent", "Repairs")


@pytest.fixture
def books(club, add):
    values = seasonal(6, 30)
    add(LEDGER, ledger(dict(zip(INCOME, 3 * values[:3], strict=True)), side="income"))
    add(LEDGER, ledger(dict(zip(COSTS, values[3:], strict=True)), side="cost"))
    add(BALANCES, [{"date": "2026-11-27", "balance": 10_000.49}])
    return club


def assert_totals(figures):
    """Of a column by the name of each line, with the totals under their keys."""
    assert figures[list(INCOME)].sum() == figures["income"]
    assert figures[list(COSTS)].sum() == figures["cost"]
    assert figures["income"] - figures["cost"] == figures["result"]


def by_line(sheet, figures):
    return figures.set_axis(sheet.rows.line.where(~sheet.rows.is_total, sheet.rows.index.to_series()))


def test_the_management_accounts(books):
    sheet = with_pence(books.formats, accounts_statement(books, latest_period(books)))
    for name in ("period_actual", "to_date_actual", "to_date_last_year"):
        assert_totals(by_line(sheet, shown(books.formats, sheet, name)))


def test_accounts_too_large_for_pence_say_that_they_are_rounded(club, add):
    add(LEDGER, ledger({"Sponsorship": [900_000.4] * 6, "Wages": [800_000.4] * 6}))
    sheet = with_pence(club.formats, accounts_statement(club, latest_period(club)))
    assert sheet.title.endswith("to the nearest £1")


def test_the_year_line_by_line(books):
    sheet = year_end(books).sheet
    booked, to_come, year = (shown(books.formats, sheet, name) for name in ("booked", "to_come", "year"))
    assert (booked + to_come).tolist() == year.tolist()
    assert_totals(by_line(sheet, sheet.rows.year.map(lambda amount: round(100 * amount))))
    assert sheet.title.endswith("to the nearest £1")
    assert (year % 1 == 0).all()


def test_the_years_large_figures(books):
    cards = {each.label: amounts(f"{each.value} {each.note}") for each in year_end(books).headline.figures}
    result = cards["Result 2026-27"][0]
    income, costs = cards["Income 2026-27"]
    gap, last_year = cards["Against last year"]
    assert income - costs == result == last_year + gap


def test_the_forecast_of_every_line(books):
    sheet = forecast(books, length=12).sheet
    for name in sheet.table.names[1:]:
        assert (sheet.rows[name] % 1 == 0).all()
        assert_totals(by_line(sheet, sheet.rows[name]))


@pytest.mark.parametrize("view", ["months", "weeks"])
def test_each_balance_is_the_one_before_with_what_came_in_and_went_out(books, view):
    sheet = cash_view(books, view).sheet
    money_in, money_out, balance = (
        shown(books.formats, sheet, name) for name in ("money_in", "money_out", "expected")
    )
    assert np.diff(balance).tolist() == (money_in - money_out).tolist()[1:]


def test_cash_follows_on_from_an_old_balance_without_skipping_a_month(books):
    rows = cash(books).sheet.rows
    assert rows.name.tolist()[:3] == ["Rest of Nov", "Dec 2026", "Jan 2027"]
    assert 10_000 + rows.money_in.sum() - rows.money_out.sum() == rows.expected.iloc[-1]
    text = " ".join(pages(board_pack(books, PackChoices((PackSection.CASH,)))))
    assert f"Dec 2026 {books.formats.money(rows.expected.iloc[1])}" in text
