"""A manager at the real window, for tests, benchmarks and screenshots."""

from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QCoreApplication, QLocale, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel, QMenu, QWidget
from shiboken6 import isValid

from manager_desk.controllers.pages import TabId
from manager_desk.ui import jobs
from manager_desk.ui.tab import TABS
from manager_desk.ui.window import MainWindow

LEFT = Qt.MouseButton.LeftButton


class Manager:
    def __init__(self, club_file=None, size=(1366, 768)):
        QLocale.setDefault(QLocale("en_GB"))
        self.window = MainWindow()
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()
        if club_file:
            self.window.open_club(Path(club_file))
        self.wait()

    @property
    def session(self):
        return self.window.workspace.session

    @property
    def page(self):
        return self.window.workspace.page

    @property
    def dialog(self):
        """The dialog in front, or None."""
        return next((d for d in reversed(self.window.findChildren(QDialog)) if d.isVisible()), None)

    @property
    def words(self):
        """All the labels in view."""
        labels = (self.dialog or self.window).findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())

    def wait(self):
        """Until every job has answered and every chart is drawn."""
        jobs.wait_until_quiet()
        if isValid(self.window) and self.window.isVisible() and not QApplication.activeWindow():
            self.window.activateWindow()  # a window manager's job, after a dialog closes
            QCoreApplication.processEvents()

    def visit(self, tab, page=None):
        """Click the tab, then one of its pages, and return that page."""
        tabs = self.window.workspace.list
        QTest.mouseClick(
            tabs.viewport(), LEFT, pos=tabs.visualItemRect(tabs.item(list(TABS).index(TabId(tab)))).center()
        )
        self.wait()
        if page:
            bar = self.window.workspace.tabs[TabId(tab)].bar
            number = [bar.tabText(each) for each in range(bar.count())].index(page)
            QTest.mouseClick(bar, LEFT, pos=bar.tabRect(number).center())
            self.wait()
        return self.page

    def click(self, text, within=None):
        buttons = (within or self.dialog or self.window).findChildren(QAbstractButton)
        found = [button for button in buttons if button.text() == text and button.isVisible()]
        assert found, f"no button says {text!r}"
        QTest.mouseClick(found[0], LEFT, pos=QPoint(10, found[0].height() // 2))
        self.wait()

    def choose(self, *path):
        """Pick from the menus, such as choose("File", "Export", "Matches…"). A name's start is enough."""
        menu = self.window.menuBar()
        for name in path:
            action = next(a for a in menu.actions() if a.text().replace("&", "").startswith(name))
            menu = next((m for m in menu.findChildren(QMenu) if m.menuAction() is action), None)
        assert action.isEnabled()
        action.trigger()
        self.wait()

    def control(self, name):
        """The visible control with that accessible name."""
        widgets = (self.dialog or self.window).findChildren(QWidget)
        return next(widget for widget in widgets if widget.accessibleName() == name and widget.isVisible())

    def fill(self, name, text):
        """Replace the text of an entry, and leave it."""
        entry = self.control(name)
        entry.setFocus()
        entry.selectAll()
        entry.insert(text)
        entry.setModified(True)
        entry.editingFinished.emit()
        self.wait()

    def pick(self, name, text):
        picker = self.control(name)
        number = picker.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert number >= 0, f"{name} does not offer {text!r}"
        picker.setCurrentIndex(number)
        picker.activated.emit(number)
        self.wait()

    def type_cells(self, table, row, column, *texts):
        """Type into a TableView from that row and column name, pressing Enter after each text."""
        grid = table.grid
        grid.setFocus()
        grid.go_to(row % grid.rows.rowCount(), grid.rows.table.names.index(column))
        for text in texts:
            QTest.keyClick(grid, Qt.Key.Key_F2)
            editor = grid.indexWidget(grid.currentIndex())
            editor.setText(text)
            QTest.keyClick(editor, Qt.Key.Key_Return)
            self.wait()

    def saving_to(self, path):
        """Within this block, the system's save dialog answers with that path."""
        return patch.object(QFileDialog, "getSaveFileName", return_value=(str(path), ""))

    def opening(self, *paths):
        return patch.object(QFileDialog, "getOpenFileNames", return_value=(list(map(str, paths)), ""))

    def screenshot(self, path):
        self.wait()
        assert (self.dialog or self.window).grab().save(str(path))

    def leave(self):
        if self.window.workspace:
            self.session.unsaved.clear()
        self.window.close()
        self.window.deleteLater()
        self.wait()
