from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def figures(page):
    return {figure.label: figure.value for figure in page.headline.shown.figures}


def test_break_even_is_typed_in_from_nothing(newcomer):
    assert newcomer.visit("Finance", "Break-even").empty.isVisible()
    newcomer.click("Type your prices…")
    page = newcomer.page
    newcomer.type_cells(page.pricing.price_list, -1, "ticket", "Adult", "10")
    newcomer.click("Crowd needed")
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
    QTest.keyClick(page.sliders["price"], Qt.Key.Key_PageUp)
    manager.wait()
    assert figures(page)["Season break-even"] < before
    assert page.chart.surface.picture is not chart
    manager.click("Put the sliders back")
    assert figures(page)["Season break-even"] == before


def test_the_table_catches_up_when_a_slider_is_let_go(manager):
    page = manager.visit("Finance", "Break-even")
    before, slider = page.table.grid.rows.shown.profit.tolist(), page.sliders["price"]
    slider.setSliderDown(True)
    slider.setValue(20)
    manager.wait()
    slider.setSliderDown(False)
    manager.wait()
    assert page.table.grid.rows.shown.profit.tolist() == page.answer.sheet.rows.profit.tolist() != before


def test_a_dearer_season_ticket_shows_in_next_years_takings(manager):
    page = manager.visit("Finance", "Break-even")
    manager.click("Ticket prices")
    manager.pick("Financial year", "2027-28")
    before = page.answer.sheet.rows.takings
    manager.click("Set prices…")
    manager.fill("Season ticket", "240")
    manager.click("Save")
    assert "Give the day" in manager.words
    manager.fill("From", "01/05/2027")
    manager.click("Save")
    assert (page.answer.sheet.rows.takings > before + 5000).all()
