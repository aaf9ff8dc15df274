import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from manager_desk.records.club import Club
from manager_desk.records.edits import Edit, RowEdits
from manager_desk.records.players import PLAYERS
from manager_desk.ui.parts.bulk import MANY_ROWS
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.table_view import TableView

SQUAD = pd.DataFrame({"name": ["bo", "Al", "Cy"], "wage": [1200.5, None, 90]}, index=[7, 8, 9])


def squad_table(manager):
    table = TableView(manager.session, "Squad", PLAYERS.only("name", "wage"))
    table.setParent(manager.window)
    table.show_rows(SQUAD)
    return table


def test_the_model_keeps_qts_rules(newcomer, qtmodeltester):
    table = squad_table(newcomer)
    table.allow(RowEdits(PLAYERS))
    qtmodeltester.check(table.grid.rows)


def test_rows_sort_by_value_with_blanks_last_and_filter_by_word(newcomer):
    table = squad_table(newcomer)
    table.grid.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    assert table.grid.rows.ids.tolist() == [9, 7, 8]
    table.grid.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    assert table.grid.rows.ids.tolist() == [8, 7, 9]
    table.filter.setText("B")
    assert table.grid.rows.ids.tolist() == [7]


@pytest.mark.parametrize("typed", ["1200.5", "1,200.50"])
def test_the_filter_finds_a_sum_of_money(newcomer, typed):
    table = squad_table(newcomer)
    table.filter.setText(typed)
    assert table.grid.rows.ids.tolist() == [7]


def test_copied_cells_are_plain_figures_for_a_spreadsheet(newcomer):
    table = squad_table(newcomer)
    table.grid.selectAll()
    table.grid.copy()
    assert QGuiApplication.clipboard().text() == "bo\t1200.5\nAl\t\nCy\t90\n"


def test_tab_reaches_a_tables_buttons_from_left_to_right(newcomer):
    table = newcomer.visit("Matches").table
    table.grid.setFocus()
    reached = []
    for _ in range(4):
        QTest.keyClick(newcomer.window.focusWidget(), Qt.Key.Key_Backtab)
        reached.append(newcomer.window.focusWidget().text())
    assert reached == ["", "Export…", "Delete", "Add"]


def stored_squad(manager, *names):
    manager.session.apply(RowEdits(PLAYERS).edit({}, [{"name": name} for name in names]))
    table = squad_table(manager)
    table.allow(RowEdits(PLAYERS))
    table.show_rows(Club(manager.session.desk).squad)
    return table.grid


def drag_down_the_wages(grid):
    grid.go_to(0, 1)
    QTest.keyClick(grid, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)


@pytest.mark.parametrize(("copied", "wages"), [("10\n20\n", [10, 20, 0]), ("15", [15, 15, 0])])
def test_a_paste_lands_in_the_selected_cells(newcomer, copied, wages):
    grid = stored_squad(newcomer, "Al", "Bo", "Cy")
    drag_down_the_wages(grid)
    QGuiApplication.clipboard().setText(copied)
    grid.paste()
    assert Club(newcomer.session.desk).squad.wage.fillna(0).tolist() == wages


def test_a_copied_name_is_no_formula_and_pastes_back_as_it_was(newcomer):
    grid = stored_squad(newcomer, "=1+1", "Bo")
    grid.go_to(0)
    grid.copy()
    assert QGuiApplication.clipboard().text() == "'=1+1\n"
    grid.go_to(1)
    grid.paste()
    assert Club(newcomer.session.desk).squad.name.tolist() == ["=1+1"] * 2


def test_pointing_at_a_chart_gives_its_value(manager):
    surface = manager.visit("Attendance").findChild(ChartView).surface
    QTest.mouseMove(surface, QPoint(*map(round, surface.picture.hover_at[0])))
    assert surface.picture.hover_texts[0].splitlines()[0] in QToolTip.text()


def test_thousands_of_rows_are_copied_deleted_and_brought_back_behind_a_notice(newcomer):
    players = pd.DataFrame({"name": [f"Player {number}" for number in range(MANY_ROWS)]})
    newcomer.session.apply(Edit("Add", lambda change: change.add(PLAYERS, players)))
    table = squad_table(newcomer)
    table.allow(RowEdits(PLAYERS))
    table.show_rows(Club(newcomer.session.desk).squad)
    table.grid.selectAll()
    for action, left in (
        (table.grid.copy, MANY_ROWS),
        (table.grid.delete_rows, 0),
        (newcomer.window.commands.undo, MANY_ROWS),
    ):
        action()
        assert newcomer.words == "Working through 1,000 rows…"
        newcomer.wait()
        assert newcomer.dialog is None
        assert len(Club(newcomer.session.desk).squad) == left
    assert QGuiApplication.clipboard().text().splitlines()[-1] == "Player 999\t"
