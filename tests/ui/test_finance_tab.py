import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from manager_desk.controllers.finance.cash_flow import set_balance
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.forecasting import TreeSettings
from manager_desk.records.ledger import LEDGER
from tests.invented_books import ledger


def figures(page):
    return {figure.label: figure.value for figure in page.headline.shown.figures}


def test_from_an_empty_club_to_an_exported_chart(newcomer, tmp_path):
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
    page = newcomer.visit("Finance", "Year end")
    assert "should end with a profit" in newcomer.words
    with newcomer.saving_to(tmp_path / "year.png"):
        newcomer.click("Export…", page.charts[0])
    with newcomer.saving_to(tmp_path / "year.csv"):
        newcomer.click("Export…", page.table)
    assert (tmp_path / "year.png").stat().st_size > 5000
    assert pd.read_csv(tmp_path / "year.csv")["In the books"].tolist()[:3] == [3000.10, 1200, 1800.10]


def test_break_even_is_typed_in_from_nothing(newcomer):
    newcomer.visit("Finance", "Break-even")
    newcomer.click("Type your prices…")
    newcomer.type_cells(newcomer.page.tables["prices"], -1, "ticket", "Adult", "10")
    page = newcomer.visit("Finance", "Break-even")
    newcomer.click("Type your costs…")
    newcomer.fill("Fixed cost of a match", "900")
    newcomer.fill("Season tickets in the crowd", "50")
    newcomer.fill("Gate paid away in cup ties (%)", "50")
    newcomer.click("Save")
    assert figures(page)["Match-only break-even"] == "140"
    newcomer.pick("Break-even of", "A home cup tie")
    assert figures(page)["Match-only break-even"] == "180"


def test_sliders_move_the_break_even_point_and_go_back(manager):
    page = manager.visit("Finance", "Break-even")
    before, chart = figures(page)["Season break-even"], page.chart.surface.picture
    QTest.keyClick(manager.control("Ticket prices"), Qt.Key.Key_PageUp)
    manager.wait()
    assert figures(page)["Season break-even"] < before
    assert page.chart.surface.picture is not chart
    manager.click("Put the sliders back")
    assert figures(page)["Season break-even"] == before


def test_a_low_balance_warns_and_can_be_undone(manager):
    page = manager.visit("Finance", "Cash")
    before = page.answer.lowest
    manager.fill("Bank balance", "1000")
    assert "likely to be overdrawn" in manager.words
    manager.choose("Edit", "Undo: Set the bank balance")
    assert page.answer.lowest == before


def test_a_line_is_overruled_from_its_forecast(manager):
    page = manager.visit("Finance", "Forecast")
    manager.pick("Line to forecast", "Rent and rates")
    manager.click("I know better…")
    manager.click("Save")
    assert "Give the amount" in manager.words
    manager.fill("Amount", "3000")
    manager.click("Save")
    manager.pick("Forecast by", "Quarter")
    assert figures(page)["Jan–Mar 2027"] == "£9,000"
    books = manager.visit("Finance", "Books")
    manager.pick("Show", "What you already know")
    assert books.tables["known"].grid.rows.value(0, 0) == "Rent and rates"


def test_correcting_a_lines_kind_changes_the_result(manager):
    before = manager.visit("Finance").answer.year_end.result
    table = manager.visit("Finance", "Books").tables["lines"]
    manager.pick("Show", "What each line is")
    row = table.grid.rows.shown.indicator.tolist().index("Rent and rates")
    manager.type_cells(table, row, "kind", "Gate")
    assert "wrong side" in table.message.text
    manager.type_cells(table, row, "kind", "Cash only")
    assert round(manager.visit("Finance", "Year end").answer.year_end.result - before) == 30_000


def test_a_scenario_is_added_edited_and_deleted(manager):
    page = manager.visit("Finance", "Scenarios")
    manager.click("A wage rise…")
    manager.click("Save")
    rows = page.answer.sheet.rows
    assert rows.difference.iloc[-1] < 0
    page.table.select(rows.index[-1])
    manager.click("Edit…")
    manager.fill("Wages, change in %", "-10")
    manager.click("Save")
    assert page.answer.sheet.rows.difference.iloc[-1] == -rows.difference.iloc[-1]
    manager.click("Delete")
    assert len(page.answer.sheet.rows) == len(rows) - 1


def test_a_decision_is_reached_by_answering_questions(newcomer):
    page = newcomer.visit("Finance", "Decisions")
    newcomer.click("New decision…")
    newcomer.fill("What is to be decided", "Fireworks")
    QTest.keyClick(newcomer.control("What is to be decided"), Qt.Key.Key_Tab)
    assert newcomer.dialog.focusWidget() is newcomer.control("Options")
    newcomer.control("Options").setPlainText("Go ahead")
    newcomer.click("Save")
    assert "List from 2" in newcomer.words
    newcomer.control("Options").setPlainText("Go ahead\nDo nothing")
    newcomer.control("Criteria").setPlainText("Money\nFans\nEffort")
    newcomer.click("Save")
    for answer in ("Money, clearly", "Effort, clearly", "Fans, clearly", *["Go ahead, a little"] * 3):
        newcomer.pick("Your answer", answer)
    assert "Go ahead is the best choice" in newcomer.words
    assert "Think again about: Which matters more" in newcomer.words
    assert figures(page)["First"] == "75%"
    page.table.select(1)
    newcomer.pick("Your answer", "Money, overwhelmingly")
    page.table.select(2)
    newcomer.pick("Your answer", "Fans, a little")
    assert figures(page)["Your answers agree"] == "Yes"


def test_the_table_catches_up_when_a_slider_is_let_go(manager):
    page = manager.visit("Finance", "Break-even")
    before, slider = page.table.grid.rows.shown.profit.tolist(), page.sliders["price"]
    slider.setSliderDown(True)
    slider.setValue(20)
    manager.wait()
    slider.setSliderDown(False)
    manager.wait()
    assert page.table.grid.rows.shown.profit.tolist() == page.answer.sheet.rows.profit.tolist() != before


def test_a_method_is_chosen_and_tuning_says_what_happened(manager):
    before = manager.visit("Finance").answer.year_end.result
    page = manager.visit("Finance", "How good is this?")
    assert "Relative error leaves out" in manager.words
    manager.pick("Method", "LightGBM and network")
    manager.click("Settings…")
    manager.fill("Trees", "30")
    manager.click("Sample rows by gradient (GOSS)")
    manager.click("Save")
    assert (page.answer.trees.num_iterations, page.answer.trees.goss) == (30, True)
    settings = Club(manager.session.desk).document(TreeSettings)
    manager.click("Tune")
    changed = Club(manager.session.desk).document(TreeSettings) != settings
    assert ("now in use" if changed else "nothing was changed") in page.outcome.text()
    assert page.search.surface.picture.hover_texts
    assert manager.visit("Finance", "Year end").answer.year_end.result != before


def test_an_arrow_key_opens_the_answers_and_gives_none(manager):
    page = manager.visit("Finance", "Decisions")
    before = page.answer.decision
    QTest.keyClick(page.reply, Qt.Key.Key_Down)
    assert page.reply.view().isVisible()
    page.reply.hidePopup()
    manager.wait()
    assert page.answer.decision == before


@pytest.mark.parametrize(("amount", "months"), [(1234.56, "Whole year"), (1_234_567.89, "Jan to Jun")])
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


def test_a_refusal_goes_when_the_date_is_put_back(manager):
    page = manager.visit("Finance", "Cash")
    manager.fill("At the end of", "soon")
    assert "needs a date" in manager.words
    manager.visit("Finance", "Books")
    manager.session.apply(set_balance("balance", 5))
    manager.visit("Finance", "Cash")
    assert page.form.fields["balance_on"].value()
    assert "needs a date" not in manager.words


def test_a_year_of_forecasts_fits_the_window(manager):
    grid = manager.visit("Finance", "Forecast").table.grid
    assert grid.horizontalHeader().length() <= grid.viewport().width()
