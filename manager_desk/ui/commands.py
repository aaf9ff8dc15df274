"""What the menus do to the open club."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow

from manager_desk.engine.columns import Column, Kind
from manager_desk.errors import DeskError
from manager_desk.records.club import Club
from manager_desk.sheets.writing import save_table
from manager_desk.storage.club_file import SUFFIX
from manager_desk.ui.club_details import DetailsDialog
from manager_desk.ui.file_notices import FileNotices
from manager_desk.ui.find import FindDialog
from manager_desk.ui.loading import load, with_importer, with_reports
from manager_desk.ui.opener import ClubOpener
from manager_desk.ui.parts import exporting
from manager_desk.ui.parts.basics import button
from manager_desk.ui.parts.bulk import work_on_rows
from manager_desk.ui.parts.dialogs import ask_save_path, tell
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.table_view import TABLE_FILES
from manager_desk.ui.preferences import Preferences
from manager_desk.ui.recovery import RestoreDialog
from manager_desk.ui.tab import TABS
from manager_desk.ui.workspace import Workspace


class Commands(QObject):
    def __init__(
        self, window: QMainWindow, workspace: Workspace, opener: ClubOpener, preferences: Preferences
    ) -> None:
        super().__init__(workspace)
        self._window = window
        self._workspace = workspace
        self._opener = opener
        self._preferences = preferences
        self._session = workspace.session
        self.file = workspace.session.desk.file
        self._session.import_wanted.connect(self.choose_files_to_import)
        self._session.find_wanted.connect(self.find)
        self._session.template_wanted.connect(self.save_template)
        FileNotices(
            workspace.banner, self._session, self.save_copy, partial(opener.open_file, self.file.path)
        )
        for number, tab in enumerate(TABS, 1):
            QShortcut(QKeySequence(f"Ctrl+{number}"), workspace, partial(workspace.open_tab, tab))

    def undo(self) -> None:
        self._revert(self.file.undo, self.file.rows_to_revert(redo=False), f"Undone: {self.file.undo_label}")

    def redo(self) -> None:
        self._revert(self.file.redo, self.file.rows_to_revert(redo=True), f"Redone: {self.file.redo_label}")

    def edit_details(self) -> None:
        DetailsDialog(self._window, self._session).open()

    def find(self) -> None:
        FindDialog(self._window, self._session, self._window.menuBar()).open()

    def go_back(self) -> None:
        self._workspace.go_back()

    def turn_page(self, step: int) -> None:
        if tab := self._workspace.tabs.get(self._workspace.tab_id):
            tab.bar.setCurrentIndex((tab.bar.currentIndex() + step) % tab.bar.count())

    def choose_day(self) -> None:
        def view(values: dict[str, Any]) -> None:
            day = values["day"] and values["day"].date()
            self._preferences.set_as_of(self.file.path, day)
            self._session.set_as_of(day)

        dialog = FormDialog(
            self._window,
            self._session,
            "View the club as of another day",
            [Column("day", Kind.DATE)],
            view,
            values={"day": self._session.desk.as_of},
            introduction="Whatever was not yet known on that day is hidden. Nothing is deleted.",
            verb="View",
        )
        today = button("Back to today", lambda: view({"day": None}))
        today.clicked.connect(dialog.accept)
        dialog.buttons.insertWidget(0, today)
        dialog.open()

    def choose_files_to_import(self) -> None:
        with_importer(self, lambda importer: importer.choose_files(self._window, self._session))

    def choose_folder_to_import(self) -> None:
        with_importer(self, lambda importer: importer.choose_folder(self._window, self._session))

    def import_files(self, paths: Sequence[Path]) -> None:
        with_importer(self, lambda importer: importer.import_files(self._window, self._session, paths))

    def import_clipboard(self) -> None:
        with_importer(self, lambda importer: importer.import_clipboard(self._window, self._session))

    def refresh_imports(self) -> None:
        with_importer(self, lambda importer: importer.refresh(self._window, self._session))

    def save_template(self, table: str) -> None:
        def write(path: Path) -> None:
            load("sheets.templates").save_template(load("records.tables").TABLES[table], path)

        exporting.export(self._session, self._window, f"{table} template", {".xlsx": "Excel workbook"}, write)

    def export_table(self, name: str) -> None:
        club = Club(self._session.desk)

        def write(path: Path) -> None:
            table = load("records.tables").TABLES[name]
            save_table(table, load("queries.exports").exported_rows(club, table), path)

        exporting.export(self._session, self._window, name, TABLE_FILES, write)

    def export_board_pack(self) -> None:
        with_reports(self, lambda reports: reports.export_board_pack(self._window, self._session))

    def export_season_review(self) -> None:
        with_reports(self, lambda reports: reports.export_season_review(self._window, self._session))

    def post_picture(self) -> None:
        with_reports(self, lambda reports: reports.post_result(self._window, self._session))

    def export_brief(self) -> None:
        with_reports(self, lambda reports: reports.export_brief(self._window, self._session))

    def export_charts(self) -> None:
        with_reports(self, lambda reports: reports.export_charts(self._window, self._session))

    def export_workbook(self) -> None:
        with_reports(self, lambda reports: reports.export_workbook(self._window, self._session))

    def restore(self) -> None:
        RestoreDialog(self._window, self._session).open()

    def save_copy(self) -> None:
        """Copy the club. If its own file takes no more changes, they go in, and work moves there."""
        desk = self._session.desk
        unsaved = self._session.unsaved
        name = f"{self.file.path.stem} copy"
        kinds = {SUFFIX: "Club file"}
        if not unsaved and not self.file.is_replaced:
            exporting.export(self._session, self._window, name, kinds, self.file.save_copy)
        elif path := ask_save_path(self._window, "Save a copy", name, kinds):
            self._opener.open(path.stem, lambda opening, _: opening.move_to_copy(desk, path, unsaved))

    def may_leave(self, leave: Callable[[], object]) -> bool:
        """Whether nothing would be lost. Otherwise it asks, and calls `leave` if the user is sure."""

        def discard() -> None:
            self._session.unsaved.clear()
            leave()

        if typing := self._window.focusWidget():
            typing.clearFocus()  # which saves a cell or a field that is still being typed
        if self._session.unsaved:
            text = (
                "Your latest changes could not be saved in the club file. A copy elsewhere would keep them."
            )
            choices = {"Leave without them": discard, "Save a copy…": self.save_copy}
            tell(self._window, "Some changes are not saved", text, choices)
        return not self._session.unsaved

    def _revert(self, revert: Callable[[], None], rows: int, confirmation: str) -> None:
        def done(_: None) -> None:
            self._session.said.emit(confirmation)
            self._session.announce()

        def refused(error: DeskError) -> None:
            tell(self._window, "That step could not be changed", str(error))
            self._session.announce()

        work_on_rows(self._window, rows, revert, done, refused)
