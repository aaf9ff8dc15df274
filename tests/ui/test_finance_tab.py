import pandas as pd

from manager_desk.queries.finance.cash import cash_outlook
from manager_desk.queries.finance.year import year_figures
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.forecasting import TreeSettings
from manager_desk.records.ledger import LEDGER
from tests.invented_books import ledger


def figures(page):
    return {figure.label: figure.value for figure in page.answer.headline.figures}


def test_a_line_is_overruled_from_its_forecast(manager):
    page = manager.visit("Finance", "Year and forecast")
    manager.click("Line by line")
    manager.pick("Line to forecast", "Rent and rates")
    manager.click("I know better…")
    manager.click("Save")
    assert "Give the amount" in manager.words
    manager.fill("Amount", "3000")
    manager.click("Save")
    manager.pick("Forecast by", "By quarter")
    assert figures(page)["Jan–Mar 2027"] == "£9,000"
    books = manager.visit("Finance", "Books")
    manager.click("What you know")
    assert books.tables["known"].grid.rows.value(0, 0) == "Rent and rates"


def test_a_method_is_chosen_and_tuning_says_what_happened(manager):
    before = year_figures(Club(manager.session.desk)).result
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
    assert year_figures(Club(manager.session.desk)).result != before


def test_a_year_of_forecasts_fits_the_window(manager):
    grid = manager.visit("Finance", "Year and forecast").forecasts.grid
    manager.click("Line by line")
    assert grid.horizontalHeader().length() <= grid.viewport().width()


def test_a_low_balance_warns_until_it_is_undone_and_a_limit_softens_it(manager):
    manager.visit("Finance", "Cash")
    before = cash_outlook(Club(manager.session.desk)).lowest
    manager.fill("Overdraft limit", "")
    manager.click("Type a balance…")
    manager.fill("Bank balance", "-1000")
    manager.click("Save")
    assert "The bank account is overdrawn" in manager.words
    manager.fill("Overdraft limit", "5,000,000")
    assert "Chance of passing the limit" in manager.words
    manager.choose("Edit", "Undo: Set the overdraft limit")
    manager.choose("Edit", "Undo: Add balance")
    assert cash_outlook(Club(manager.session.desk)).lowest == before


def test_a_known_bill_shows_in_its_week(manager):
    page = manager.visit("Finance", "Cash")
    manager.click("13 weeks")
    before = page.answer.sheet.rows.expected
    manager.click("Add a bill or receipt…")
    manager.fill("Amount", "7000")
    manager.fill("Due on", f"{page.answer.sheet.rows.ends[2]:%d/%m/%Y}")
    manager.click("Save")
    assert (page.answer.sheet.rows.expected - before).round().tolist() == [0, 0] + [-7000] * 11
    manager.click("Known bills")
    manager.type_cells(page.bills, 0, "value", "-8000")
    assert figures(page)["Bills to come"] == "£8,000"
    manager.click("Balances")
    assert page.chart.surface.picture.hover_texts


def test_a_one_off_is_overruled_and_then_comes_every_year(newcomer):
    newcomer.session.set_as_of(pd.Timestamp("2027-01-04").date())
    books = ledger({"Sponsorship": [1000] * 24, "Wages": [1000] * 24, "Grants": [0] * 14 + [5000] + [0] * 9})
    newcomer.session.apply(RowEdits(LEDGER).edit({}, books.to_dict("records")))
    page = newcomer.visit("Finance", "Year and forecast")
    newcomer.click("One-offs")
    assert figures(page)["Result 2026-27"] == "£0"
    page.findings.select(0)
    newcomer.click("Overrule")
    assert page.answer.sheet.rows.treatment.tolist() == ["Comes again every year"]
    assert figures(page)["Result 2026-27"] == "£5,000"
