"""Links, Back and Find."""

from datetime import date

import pandas as pd
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from manager_desk.charts.canvas import Chart
from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.find import SearchIndex, Target, search
from manager_desk.controllers.pages import Link, PageId
from manager_desk.engine.columns import Column, Table
from manager_desk.records.club import Club
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.headline import FigureCard, HeadlineView
from manager_desk.ui.parts.table_view import TableView
from tests.manager import LEFT


def followed(manager):
    links = []
    manager.session.page_wanted.disconnect()
    manager.session.page_wanted.connect(links.append)
    return links


def shown(manager, qtbot, widget):
    qtbot.addWidget(widget)
    widget.resize(600, 300)
    widget.show()
    manager.wait()
    return widget


def test_back_retraces_the_pages_visited(newcomer):
    newcomer.visit("Finance", "Cash")
    newcomer.visit("Attendance")
    newcomer.click("‹ Back to Cash")
    assert newcomer.page.id is PageId.CASH
    newcomer.choose("View", "Back")
    assert newcomer.page.id is PageId.MONTH
    newcomer.choose("View", "Back")
    newcomer.choose("View", "Back")
    assert newcomer.page.id is PageId.THIS_WEEK


def test_a_click_on_a_name_opens_it_and_a_click_beside_it_only_selects(newcomer, qtbot):
    links = followed(newcomer)
    table = TableView(newcomer.session, "Players", Table("players", (Column("name"),)))
    table.link("name", PageId.PLAYERS, by="player")
    table.show_rows(pd.DataFrame({"name": ["Zed", "Abe", "Nobody"], "player": [7, 8, None]}))
    grid = shown(newcomer, qtbot, table).grid
    grid.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    for row, inset in ((0, 100), (1, 12), (0, 12)):
        QTest.mouseClick(
            grid.viewport(), LEFT, pos=grid.visualRect(grid.rows.index(row, 0)).topLeft() + QPoint(inset, 9)
        )
    grid.go_to(2)
    QTest.keyClick(grid, Qt.Key.Key_Return)
    assert links == [Link(PageId.PLAYERS, 8), Link(PageId.PLAYERS, 7)]


def test_a_click_on_a_point_of_a_chart_opens_its_subject(newcomer, qtbot):
    def draw(canvas):
        axes = canvas.axes()
        axes.plot([1, 2], [3, 4])
        canvas.hover(axes, [1, 2], [3, 4], ["First", "Second"], [11, 12])

    links = followed(newcomer)
    view = ChartView(newcomer.session)
    view.leads_to(PageId.FIXTURES)
    view.show_chart(Chart("Crowds", draw))
    surface = shown(newcomer, qtbot, view).surface
    QTest.mouseClick(surface, LEFT, pos=QPoint(*map(int, surface.picture.hover_at[1])))
    assert links == [Link(PageId.FIXTURES, 12)]


def test_a_click_on_a_figure_opens_its_workings(newcomer, qtbot):
    links = followed(newcomer)
    view = HeadlineView(newcomer.session)
    view.show_headline(Headline("", (Figure("Cash", "£5", link=Link(PageId.CASH)), Figure("Other", "1"))))
    for card in shown(newcomer, qtbot, view).findChildren(FigureCard):
        QTest.mouseClick(card, LEFT)
    assert links == [Link(PageId.CASH)]


def find(manager, text):
    manager.choose("View", "Find")
    manager.fill("Find", text)
    first = manager.dialog.found[0]
    QTest.keyClick(manager.dialog.entry, Qt.Key.Key_Return)
    manager.wait()
    return first


def test_find_opens_pages_and_runs_commands(newcomer):
    find(newcomer, "break")
    assert newcomer.page.id is PageId.BREAK_EVEN
    find(newcomer, "club det")
    assert newcomer.dialog.windowTitle() == "Club details"


def test_find_ignores_accents_and_prefers_the_start_of_a_word():
    index = SearchIndex(Target(name, "Player", None) for name in ("Al Schmuller", "Gerd Müller", "Ian Rush"))
    assert [target.name for target in search([index], "MULLER")] == ["Gerd Müller", "Al Schmuller"]
    assert search([index], "rush gerd") == []


def test_find_opens_a_player_and_a_match_and_back_returns_to_each(manager):
    player = Club(manager.session.desk).squad.iloc[3]
    find(manager, player["name"])
    assert (manager.page.id, manager.page.subject) == (PageId.PLAYER, player.name)
    match = find(manager, "harnsea 9 jan 2027").destination
    assert (manager.page.id, manager.page.subject) == match
    find(manager, "harnsea 25 aug 2026")
    manager.choose("View", "Back")
    assert (manager.page.id, manager.page.subject) == match
    manager.choose("View", "Back")
    assert (manager.page.id, manager.page.subject) == (PageId.PLAYER, player.name)


def test_a_narrow_window_gives_the_sidebars_room_to_the_page_unless_as_of_is_set(sit_down, empty_file):
    manager = sit_down(empty_file, size=(960, 520))
    assert manager.visit("Finance").id is PageId.MONTH
    assert manager.page.width() > 850
    manager.session.set_as_of(date(2026, 1, 1))
    assert "As of Thu 1 Jan 2026" in manager.words
