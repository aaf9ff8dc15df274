"""The menu bar. It exists before any club does, and hands the work to the window or the club's commands."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from manager_desk.engine import TABLE_NAMES
from manager_desk.ui.keys import FIND_KEY
from manager_desk.ui.parts.basics import without_mnemonic
from manager_desk.ui.preferences import Preferences
from manager_desk.ui.style import APPEARANCES

if TYPE_CHECKING:
    from manager_desk.ui.commands import Commands

_KEY = QKeySequence.StandardKey
Shortcut = QKeySequence.StandardKey | str


class WindowCommands(NamedTuple):
    """What the menus can do with no club open."""

    start_club: Callable[[], object]
    choose_club: Callable[[], object]
    open_club: Callable[[Path], object]
    try_sample: Callable[[], object]
    set_appearance: Callable[[str], object]
    show_manual: Callable[[], object]
    show_about: Callable[[], object]
    quit: Callable[[], object]


class Menus:
    def __init__(self, bar: QMenuBar, preferences: Preferences, window: WindowCommands) -> None:
        self._preferences = preferences
        self._window = window
        self._club: Commands | None = None
        self._needing_a_club: list[QAction] = []
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self._help(bar.addMenu("&Help"))
        self.refresh(None)

    def refresh(self, club: "Commands | None") -> None:
        self._club = club
        for action in self._needing_a_club:
            action.setEnabled(club is not None)
        _name_step(self.undo, "&Undo", club.file.undo_label if club else None)
        _name_step(self.redo, "&Redo", club.file.redo_label if club else None)
        self._recent.clear()
        for path in self._preferences.recent:
            self._item(self._recent, without_mnemonic(str(path)), partial(self._window.open_club, path))
        self._recent.setEnabled(not self._recent.isEmpty())

    def _file(self, menu: QMenu) -> None:
        self._item(menu, "&New club…", self._window.start_club, _KEY.New)
        self._item(menu, "&Open…", self._window.choose_club, _KEY.Open)
        self._recent = menu.addMenu("Open &recent")
        self._item(menu, "Open the sa&mple club", self._window.try_sample)
        menu.addSeparator()
        self._command(menu, "&Import…", lambda club: club.choose_files_to_import(), "Ctrl+I")
        self._command(menu, "Import a fol&der…", lambda club: club.choose_folder_to_import())
        self._command(menu, "Import from the &clipboard", lambda club: club.import_clipboard(), _KEY.Paste)
        self._command(menu, "Re&fresh from my spreadsheets", lambda club: club.refresh_imports(), "F5")
        self._tables(menu.addMenu("Save a &template"), lambda table, club: club.save_template(table))
        menu.addSeparator()
        export = menu.addMenu("&Export")
        self._command(export, "&Board pack…", lambda club: club.export_board_pack(), "Ctrl+P")
        self._command(export, "Match-day b&rief…", lambda club: club.export_brief())
        self._command(export, "Season re&view…", lambda club: club.export_season_review())
        self._command(export, "&Picture to post…", lambda club: club.post_picture())
        self._command(export, "All &charts to a folder…", lambda club: club.export_charts())
        self._command(export, "All &tables to one workbook…", lambda club: club.export_workbook())
        export.addSeparator()
        self._tables(export, lambda table, club: club.export_table(table))
        self._command(menu, "&Save a copy…", lambda club: club.save_copy(), "Ctrl+Shift+S")
        self._command(menu, "Restore a &backup…", lambda club: club.restore())
        menu.addSeparator()
        self._item(menu, "&Quit", self._window.quit, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        self.undo = self._command(menu, "&Undo", lambda club: club.undo(), _KEY.Undo)
        self.redo = self._command(menu, "&Redo", lambda club: club.redo(), _KEY.Redo)
        menu.addSeparator()
        self._command(menu, "Club &details…", lambda club: club.edit_details(), "Ctrl+,")

    def _view(self, menu: QMenu) -> None:
        self._command(menu, "&Find…", lambda club: club.find(), FIND_KEY)
        self._command(menu, "&Back", lambda club: club.go_back(), _KEY.Back)
        menu.addSeparator()
        self._command(menu, "&As of…", lambda club: club.choose_day(), "Ctrl+T")
        appearances = menu.addMenu("A&ppearance")
        group = QActionGroup(appearances)
        for name in APPEARANCES:
            action = group.addAction(
                self._item(appearances, f"&{name}", partial(self._window.set_appearance, name))
            )
            action.setCheckable(True)
            action.setChecked(name == self._preferences.appearance)
        menu.addSeparator()
        self._command(menu, "&Next page", lambda club: club.turn_page(1), "Ctrl+PgDown")
        self._command(menu, "P&revious page", lambda club: club.turn_page(-1), "Ctrl+PgUp")

    def _help(self, menu: QMenu) -> None:
        self._item(menu, "&Manual", self._window.show_manual, "F1")
        self._item(menu, "&About Manager Desk", self._window.show_about)

    def _tables(self, menu: QMenu, run: Callable[[str, "Commands"], object]) -> None:
        for table in TABLE_NAMES:
            self._command(menu, f"{table.replace('_', ' ').capitalize()}…", partial(run, table))

    def _command(
        self, menu: QMenu, text: str, run: Callable[["Commands"], object], key: Shortcut = ""
    ) -> QAction:
        action = self._item(menu, text, lambda: self._club and run(self._club), key)
        self._needing_a_club.append(action)
        return action

    def _item(self, menu: QMenu, text: str, run: Callable[[], object], key: Shortcut = "") -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
        action.triggered.connect(lambda: run())
        return action


def _name_step(action: QAction, verb: str, step: str | None) -> None:
    action.setEnabled(step is not None)
    action.setText(f"{verb}: {without_mnemonic(step)}" if step else verb)
