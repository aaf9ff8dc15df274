"""A month or a line, wherever it is clicked, opens its page."""

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from manager_desk.controllers.finance import attention
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club


def click_cell(manager, table, line):
    grid = table.grid
    cell = grid.rows.index(grid.rows.shown.line.tolist().index(line), 0)
    spot = grid.visualRect(cell)
    QTest.mouseClick(
        grid.viewport(), Qt.MouseButton.LeftButton, pos=spot.adjusted(0, 0, 60 - spot.width(), 0).center()
    )
    manager.wait()


def chosen_line(manager):
    grid = manager.page.tables["value"].grid
    return grid.rows.frame.indicator[grid.current_id]


def test_a_line_of_the_accounts_or_of_the_year_opens_in_the_books(manager):
    click_cell(manager, manager.visit("Finance", "The month").accounts, "Club shop")
    assert chosen_line(manager) == "Club shop"
    click_cell(manager, manager.visit("Finance", "Year and forecast").table, "Sponsorship")
    assert chosen_line(manager) == "Sponsorship"


def test_a_booked_month_in_the_years_chart_opens_its_accounts(manager):
    page = manager.visit("Finance", "Year and forecast")
    september = page.charts[0].surface.picture.subjects[2]
    manager.session.go_to(page.charts[0].surface.destination, september)
    manager.wait()
    assert manager.page.headline.shown.sentence.startswith("Sep 2026 made")


def test_this_week_is_told_of_a_month_to_close_and_nothing_about_method(manager):
    notices = attention(Club(manager.session.desk))
    assert [notice.page for notice in notices] == [PageId.CASH, PageId.MONTH]
    assert notices[-1].subject == pd.Timestamp("2026-12-01")


def test_next_years_budget_leads_to_the_survey_of_who_will_renew(manager):
    page = manager.visit("Finance", "Budget")
    assert [notice.page for notice in page.headline.shown.notices] == [PageId.SURVEYS]
    manager.pick("Financial year", "2026-27")
    assert not page.headline.shown.notices
