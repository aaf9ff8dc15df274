import pandas as pd
import pytest
from PySide6.QtGui import QGuiApplication

from manager_desk.queries.finance.year import year_figures
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.ledger import LEDGER
from tests.invented_books import ledger


def test_from_an_empty_club_to_an_exported_statement(newcomer, tmp_path):
    newcomer.session.set_as_of(pd.Timestamp("2026-10-05").date())
    newcomer.visit("Finance")
    newcomer.click("Type it in")
    table = newcomer.page.tables["value"]
    newcomer.type_cells(table, -1, "indicator", "Bar takings", "Income")
    newcomer.type_cells(table, 0, str(2026 * 12 + 6), "1,000.10")
    newcomer.type_cells(table, 0, str(2026 * 12 + 7), "1100")
    QGuiApplication.clipboard().setText("Rent\t\t400\t400\t400\n")
    table.grid.go_to(1, 0)
    table.grid.paste()
    newcomer.type_cells(table, 0, str(2026 * 12 + 8), "900")
    assert Club(newcomer.session.desk).ledger.value.sum() == 4200.10
    newcomer.click("Check the lines")
    newcomer.click("These are right")
    assert "Please check" not in newcomer.words
    page = newcomer.visit("Finance", "The month")
    assert "The year to date shows a profit of £1,800" in newcomer.words
    with newcomer.saving_to(tmp_path / "month.csv"):
        newcomer.click("Export…", page.accounts)
    exported = pd.read_csv(tmp_path / "month.csv").set_index("Line")["Year to date actual"]
    assert exported[["Total income", "Total costs", "Profit or loss"]].tolist() == [3000.10, 1200, 1800.10]


def test_correcting_a_lines_kind_changes_the_result(manager):
    before = year_figures(Club(manager.session.desk)).result.expected
    table = manager.visit("Finance", "Books").tables["lines"]
    manager.click("Lines")
    row = table.grid.rows.shown.indicator.tolist().index("Rent and rates")
    manager.type_cells(table, row, "kind", "Gate takings")
    assert "wrong side" in table.message.text
    manager.type_cells(table, row, "kind", "Loan or investment")
    assert round(year_figures(Club(manager.session.desk)).result.expected - before) == 30_000


@pytest.mark.parametrize(("amount", "months"), [(1234.56, "Whole year"), (123_456_789.89, "Jan to Jun")])
def test_the_books_show_as_many_months_as_fit(newcomer, amount, months):
    newcomer.session.set_as_of(pd.Timestamp("2027-01-04").date())
    books = ledger({"Sponsorship": [amount] * 18, "Wages": [amount] * 18}, "2026-06-01")
    newcomer.session.apply(RowEdits(LEDGER).edit({}, books.to_dict("records")))
    page = newcomer.visit("Finance", "Books")
    grid = page.tables["value"].grid
    assert page.part.currentText() == months
    assert grid.horizontalScrollBar().maximum() == 0
    assert grid.rows.shown.total.tolist() == [round(12 * amount, 2)] * 2


def test_many_years_of_accounts_are_shown_a_few_at_a_time(newcomer):
    books = ledger({"Sponsorship": [2_500_000] * 20}, "2026-01-01", 12)
    newcomer.session.apply(RowEdits(LEDGER).edit({}, books.to_dict("records")))
    grid = newcomer.visit("Finance", "Books").tables["value"].grid
    assert grid.horizontalScrollBar().maximum() == 0
    newcomer.pick("Periods shown", "All years")
    assert grid.rows.table.columns[-1].title == "2007"
