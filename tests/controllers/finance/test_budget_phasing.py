"""A budget given as one figure a year."""

import pandas as pd
import pytest

from manager_desk.controllers.finance.books import books_view
from manager_desk.controllers.finance.management_accounts import accounts_view
from manager_desk.controllers.finance.sources import sources
from manager_desk.queries.finance.management_accounts import matched_budget
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.ledger import LEDGER
from tests.invented_books import budget, ledger

JULY = 2026 * 12 + 6
DECEMBER = JULY + 5
TICKETS = [4500, 1500] + [0] * 10  # July to June
WAGES = [0] + [900] * 9 + [0, 0]
BOOKS = {"Season tickets": TICKETS + TICKETS[:6], "Wages": WAGES + WAGES[:6]}


def by_month(club, year=JULY):
    return matched_budget(club).loc[:, year : year + 11].dropna(how="all").to_numpy().tolist()


def notices(view):
    return [notice.text for notice in view.headline.notices]


@pytest.mark.parametrize("sign", [1, -1])
def test_every_page_follows_last_years_pattern(club, add, sign):
    add(LEDGER, pd.concat([ledger(BOOKS), budget(**{"Season ticket sales": 6000, "Wages": sign * 8100})]))
    view = accounts_view(club, DECEMBER)
    assert view.statement.rows.to_date_variance.dropna().eq(0).all()
    assert notices(view) == ["Yearly budget figures follow each line's pattern in 2025-26."]
    assert sources(club, DECEMBER, "result", "to_date_budget").sheet.rows.budget.sum() == 1500
    assert year_figures(club).path.budget[DECEMBER] == 1500
    grid = books_view(club, "budget")
    months = [str(JULY + number) for number in range(12)]
    assert grid.sheet.rows.set_index("indicator").loc["Wages", months].tolist() == [sign * w for w in WAGES]
    assert grid.totals[months[0]].tolist() == [4500, 0, 4500]
    assert notices(grid)[0] == notices(view)[0]


def test_the_year_adds_up_to_the_penny(club, add):
    add(LEDGER, pd.concat([ledger(BOOKS), budget(Wages=10_000.01)]))
    (months,) = by_month(club)
    assert sum(round(100 * month) for month in months) == 1_000_001


def test_a_budget_by_month_is_never_phased_even_if_it_is_flat(club, add):
    monthly = ledger({"Wages": [675] * 12}, "2027-06-01").rename(columns={"value": "budget"})
    add(LEDGER, ledger(BOOKS).merge(monthly, "outer"))
    assert by_month(club) == [[675] * 12]
    assert not notices(accounts_view(club, DECEMBER))


def test_a_month_that_was_given_stays_and_the_rest_of_the_year_is_phased(club, add):
    may = ledger({"Wages": [900]}, "2027-05-01", months=1).rename(columns={"value": "budget"})
    add(LEDGER, pd.concat([ledger(BOOKS), budget(Wages=9000), may]))
    assert by_month(club) == [[0] + [900] * 10 + [0]]


def test_without_a_full_year_it_is_in_twelfths(club, add):
    add(LEDGER, pd.concat([ledger({"Wages": BOOKS["Wages"][1:]}), budget(Wages=8100)]))
    assert by_month(club) == [[675] * 12]
    assert "in twelfths, as the books have no full year" in notices(accounts_view(club, DECEMBER))[0]


def test_a_new_line_is_named_as_being_in_twelfths(club, add):
    add(LEDGER, pd.concat([ledger(BOOKS | {"Rent": [0] * 12 + [50] * 6}), budget(Wages=8100, Rent=600)]))
    assert by_month(club) == [WAGES, [50] * 12]
    assert notices(accounts_view(club, DECEMBER))[-1].endswith("In twelfths, for want of one: Rent.")


def test_next_years_budget_passes_over_the_year_under_way(club, add):
    add(LEDGER, pd.concat([ledger(BOOKS), budget(Wages=8100).assign(period=pd.Timestamp("2027-07-01"))]))
    assert by_month(club, JULY + 12) == [WAGES]


def test_last_years_refund_is_not_budgeted_again(club, add):
    add(LEDGER, pd.concat([ledger(BOOKS | {"Rent": [50] * 3 + [-80] + [50] * 14}), budget(Rent=600)]))
    assert by_month(club) == [[50] * 12]


def test_quarterly_books_give_a_pattern_by_quarter(club, add):
    books = ledger({"Wages": [300, 900, 900, 0, 300, 900]}, "2026-10-01", step=3, months=3)
    add(LEDGER, pd.concat([books, budget(Wages=4200)]))
    assert by_month(club) == [[200] * 3 + [600] * 6 + [0] * 3]
