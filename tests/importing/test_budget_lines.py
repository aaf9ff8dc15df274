"""A budget with fewer headings than the accounts."""

import pandas as pd
import pytest

from manager_desk.engine.finance.books import tabulate
from manager_desk.records.ledger import LEDGER, LINES, line_labels
from tests.importing.conftest import table

GATE, KIT, RENT = ("income", "Matchday", "Gate"), ("cost", "Team", "Kit"), ("cost", "Ground", "Rent")
ORDERS = [
    [("accounts.csv", "budget.csv")],
    [("accounts.csv",), ("budget.csv",)],
    [("budget.csv",), ("accounts.csv",)],
]


def import_in_turn(folder, order, lines):
    months = ("2025-07", "2025-08")
    booked = [(month, *line, 100 + n) for month in months for n, line in enumerate(lines)]
    planned = [(month, *line) for month in months for line in (("cost", "Rent", 90), ("income", "Gate", 70))]
    files = {
        "accounts.csv": table("Period,Side,Group,Indicator,Value", booked),
        "budget.csv": table("Period,Side,Indicator,Budget", planned),
    }
    for names in order:
        folder.drop({name: files[name] for name in names})
    assert folder.drop({}) == "Nothing was new."
    ledger = folder.stored(LEDGER)
    assert ledger.value.sum() == sum(row[-1] for row in booked)
    return (
        ledger.fillna({"group": ""}).groupby(["group", "indicator"]).budget.sum().loc[lambda sums: sums > 0]
    )


@pytest.mark.parametrize("order", ORDERS)
def test_a_budget_line_is_its_one_namesake_in_the_accounts(folder, order):
    budget = import_in_turn(folder, order, [GATE, KIT, RENT])
    assert budget.to_dict() == {("Matchday", "Gate"): 140, ("Ground", "Rent"): 180}
    lines = line_labels(folder.stored(LINES))
    assert sorted(lines) == sorted([GATE, KIT, RENT])
    assert lines == [GATE, KIT, RENT] or "budget.csv" in order[0]


@pytest.mark.parametrize("order", ORDERS)
def test_a_budget_line_with_two_namesakes_is_neither(folder, order):
    budget = import_in_turn(folder, order, [GATE, RENT, ("cost", "Bar", "Rent")])
    assert budget.to_dict() == {("Matchday", "Gate"): 140, ("", "Rent"): 180}


@pytest.mark.parametrize("order", ORDERS)
def test_a_budget_that_quotes_last_years_totals_makes_no_twin_lines(folder, order):
    months = pd.period_range("2025-07", "2026-06", freq="M")
    booked = [(str(month), *line, 100 + n) for month in months for n, line in enumerate([GATE, RENT])]
    planned = [("Income", "", ""), ("Gate", 1200, 1300), ("Costs", "", ""), ("Rent", 1212, 1250)]
    files = {
        "accounts.csv": table("Period,Side,Group,Indicator,Value", booked),
        "budget.csv": table("Item,2025/26 actual,2026/27 budget", planned),
    }
    for names in order:
        folder.drop({name: files[name] for name in names})
    assert folder.drop({}) == "Nothing was new."
    assert sorted(line_labels(folder.stored(LINES))) == sorted([GATE, RENT])
    books = tabulate(folder.stored(LEDGER))
    assert sorted(books.values.sum(axis=1)) == [1200, 1212]
    assert sorted(books.budget.sum(axis=1).round()) == [1250, 1300]
