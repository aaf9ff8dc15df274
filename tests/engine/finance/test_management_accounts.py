import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from manager_desk.engine.finance.books import Books
from manager_desk.engine.finance.budget_draft import changed_budget
from manager_desk.engine.finance.budget_matching import match_budget
from manager_desk.engine.finance.management_accounts import management_accounts
from manager_desk.engine.finance.statement import RowRole

JULY = 2026 * 12 + 6
SEPTEMBER = JULY + 2


def line(name, actual=0, budget=np.nan, side="cost", group=None, kind="ordinary"):
    return {"indicator": name, "side": side, "group": group, "kind": kind, "actual": actual, "budget": budget}


def books_of(*lines, months=15):
    """The same amounts every month to September 2026, and a budget for the year from July."""
    rows = pd.DataFrame(lines, range(1, len(lines) + 1)).assign(unit=None, is_total=False)
    values = np.tile(rows.pop("actual").to_numpy(float)[:, None], months)
    budget = pd.DataFrame(dict.fromkeys(range(JULY, JULY + 12), rows.pop("budget")))
    return Books(
        rows,
        SEPTEMBER + 1 - months,
        1,
        values,
        months,
        budget,
        np.zeros(months, bool),
        np.zeros(months, bool),
    )


def statement(books, chosen=None):
    found = management_accounts(books, JULY, SEPTEMBER, match_budget(books, JULY, chosen or {}))
    return found.figures.set_axis([f"{row.role} {row.name or row.side}".strip() for row in found.rows])


def test_a_period_and_the_year_to_date_stand_against_budget_and_last_year():
    books = books_of(
        line("Bar", 100, 120, "income"),
        line("Wages", 70, 60, group="Staff"),
        line("Pensions", 5, 10, group="Staff"),
        line("Rent", 40, group="Ground"),
        line("Loan repaid", 9, 9, kind="cash only"),
        line("Unused"),
    )
    books.values[0, :3] = 90
    rows = statement(books)
    assert rows.index.tolist() == [
        *("heading income", "line Bar", "total income", "heading cost"),
        *("heading Staff", "line Wages", "line Pensions", "subtotal Staff"),
        *("heading Ground", "line Rent", "subtotal Ground", "total cost", "result"),
    ]
    assert rows.loc["line Bar"].tolist() == [100, 120, -20, 90, 300, 360, -60, 270]
    assert rows.loc["subtotal Staff"].tolist() == [75, 70, -5, 75, 225, 210, -15, 225]
    assert rows.loc["result"].tolist() == [-15, 50, -65, -25, -45, 150, -195, -75]


@pytest.mark.parametrize(("turnover", "overheads"), [(None, None), ("Sales", "Administration")])
def test_books_with_a_cost_of_sales_show_gross_profit_before_other_income(turnover, overheads):
    rows = statement(
        books_of(
            line("Bar", 100, 120, "income", turnover),
            line("Beer", 40, 45, group="Cost of Sales"),
            line("Interest", 7, 0, "income", "Other Income"),
            line("Rent", 50, 50, group=overheads),
        )
    )
    sales = turnover or "income"
    rest = overheads or "cost"
    assert rows.index.tolist() == [
        *(f"heading {sales}", "line Bar", f"subtotal {sales}"),
        *("heading Cost of Sales", "line Beer", "subtotal Cost of Sales", "gross_profit"),
        *("heading Other Income", "line Interest", "subtotal Other Income"),
        *(f"heading {rest}", "line Rent", f"subtotal {rest}", "total income", "total cost", "result"),
    ]
    assert rows.loc["gross_profit"].tolist() == [60, 75, -15, 60, 180, 225, -45, 180]
    assert rows.period_actual.tail(3).tolist() == [107, 90, 17]


def test_a_missing_month_is_left_out_of_the_budget_too_and_part_of_last_year_is_not_shown():
    books = books_of(line("Bar", 100, 100, "income"), months=13)
    books.values[:, -2] = np.nan
    found = management_accounts(books, JULY, SEPTEMBER)
    assert found.missing_months == (JULY + 1,)
    assert found.figures.loc["result"].fillna(-1).tolist() == [100, 100, 0, 100, 200, 200, 0, -1]


@pytest.mark.parametrize(
    ("in_accounts", "in_budget"),
    [
        (line("Players' Wages", 70), line("Player wages", budget=60, group="Football")),
        (line("Repairs & Maintenance", 70), line("Repairs and maintenence", budget=60)),
        (line("Insurance", 70, group="Overheads"), line("Insurance", budget=60, side=None)),
        (line("Travel - Team Coach", 70), line("Travel costs", budget=60)),
        (line("Stewarding", 70, kind="match cost"), line("Match costs", budget=60, kind="match cost")),
    ],
)
def test_a_budget_line_under_another_name_is_compared_with_its_line(in_accounts, in_budget):
    rows = statement(books_of(in_accounts, line("Rent", 10, 10), in_budget))
    lines = rows[rows.index.str.startswith("line")]
    assert lines.period_variance.to_dict() == {f"line {in_accounts['indicator']}": -10, "line Rent": 0}


@pytest.mark.parametrize(
    ("in_accounts", "in_budget"),
    [
        (line("Academy under 16", 70), line("Academy under 18", budget=60)),
        (line("Rent", 70), line("Rates", budget=60)),
        (line("Programmes", 70, side="income"), line("Programmes", budget=60)),
    ],
)
def test_lines_that_only_look_alike_stay_apart(in_accounts, in_budget):
    assert match_budget(books_of(in_accounts, in_budget), JULY, {})[0].lines == ()


@pytest.mark.parametrize(("second_team", "found"), [(10, (1,)), (100, ())])
def test_a_budget_line_with_no_word_in_common_is_matched_if_only_one_line_has_its_amounts(second_team, found):
    books = books_of(line("First team", 100), line("Reserves", second_team), line("Players", budget=105))
    books.values[:2, [0, 10, 11, 12]] = 0  # May to July
    books.budget.loc[3, [JULY, JULY + 10, JULY + 11]] = 0
    assert match_budget(books, JULY, {})[0].lines == found


def test_one_budget_for_several_lines_is_compared_with_their_sum_alone():
    rows = statement(
        books_of(
            line("Rent", 30, group="Ground"),
            line("Rates", 10, group="Office"),
            line("Phone", 5, 5, group="Office"),
            line("Rent and rates", budget=50),
        )
    )
    assert rows.period_variance.dropna().to_dict() == {
        "pool Rent and rates": 10,
        "line Phone": 0,
        "total cost": 10,
        "result": 10,
    }


def test_a_budget_line_may_be_a_heading_of_the_accounts_and_the_reverse():
    rows = statement(
        books_of(
            line("Coaches", 30, group="Academy"),
            line("Balls", 10, group="Academy"),
            line("Utilities", 25),
            line("Academy", budget=50),
            line("Gas", budget=8, group="Utilities"),
            line("Water", budget=12, group="Utilities"),
        )
    )
    assert rows.period_variance[["subtotal Academy", "line Utilities", "result"]].tolist() == [10, -5, 5]


def test_the_users_match_overrules_the_guess():
    books = books_of(line("Travel", 70), line("Minibus", 20), line("Travel costs", budget=25))
    assert statement(books, {3: [2]}).period_variance[["line Travel", "line Minibus"]].tolist() == [-70, 5]
    assert statement(books, {3: []}).period_variance["line Travel costs"] == 25


NAMES = st.sampled_from(["Rent", "Rates", "Rent and rates", "Staff", "Staff wages", "Wages", "Bar"])
AMOUNTS = st.integers(0, 500)
LINES = st.builds(
    line,
    NAMES,
    st.just(0) | AMOUNTS,
    st.just(np.nan) | AMOUNTS,
    st.sampled_from(["income", "cost"]),
    st.none() | NAMES,
)


@given(st.lists(LINES, max_size=8))
def test_however_lines_are_matched_the_result_and_its_budget_are_the_plain_sums(lines):
    lines = [line("Gate", 1, 1, "income"), *lines]
    found = management_accounts(books := books_of(*lines), JULY, SEPTEMBER, match_budget(books, JULY, {}))
    signs = np.where(books.lines.side == "cost", -1, 1)
    expected = [3 * np.nansum(signs * [each[name] for each in lines]) for name in ("actual", "budget")]
    assert found.figures.loc["result", ["to_date_actual", "to_date_budget"]].tolist() == pytest.approx(
        expected
    )
    assert found.figures.index.is_unique
    assert found.rows[-1].role is RowRole.RESULT


def test_a_changed_line_keeps_its_seasonal_shape_and_an_empty_one_is_spread_evenly():
    forecast = pd.DataFrame([[100, 300, 0], [100, 300, 0], [0, 0, 0]], dtype=float)
    budget = changed_budget(forecast, pd.Series({0: 0.1}), pd.Series({1: -100, 2: 1000}))
    assert budget.to_numpy().tolist() == [[110, 330, 0], [75, 225, 0], [333, 334, 333]]


@pytest.mark.parametrize(
    ("planned", "booked", "lines"),
    [
        ("Utilities", ["Gas, elec & water", "Cellar gas"], (2,)),
        ("Utilities", ["Electricity", "Water"], (2, 3)),
        ("Heat and light", ["Energy"], (2,)),
        ("Travel", ["Away coach", "Goalkeeping coach"], (2,)),
        ("Electricity", ["Water"], ()),
    ],
)
def test_a_subject_named_as_a_whole_stands_for_its_parts(planned, booked, lines):
    books = books_of(line(planned, budget=100), *(line(name, 50) for name in booked))
    assert match_budget(books, JULY, {}) == [((1,), lines)]
