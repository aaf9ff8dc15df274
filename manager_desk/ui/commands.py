"""What the menus do to the open club."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence, QShortcut

from manager_desk.engine.columns import Column, Kind
from manager_desk.errors import DeskError
from manager_desk.records.club import Club
from manager_desk.records.tables import TABLES
from manager_desk.sheets.writing import save_table
from manager_desk.storage.club_file import SUFFIX
from manager_desk.ui import importing, reports
from manager_desk.ui.club_details import DetailsDialog
from manager_desk.ui.parts.basics import button
from manager_desk.ui.parts.dialogs import ask_save_path, tell
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.table_view import TABLE_FILES
from manager_desk.ui.recovery import RestoreDialog
from manager_desk.ui.tab import TABS
from manager_desk.ui.workspace import Workspace

if TYPE_CHECKING:
    from manager_desk.ui.window import MainWindow


class Commands(QObject):
    def __init__(self, window: "MainWindow", workspace: Workspace) -> None:
        super().__init__(workspace)
        self._window, self._workspace = window, workspace
        self._session = session = workspace.session
        session.import_wanted.connect(self.choose_files_to_import)
        session.template_wanted.connect(self.save_template)
        session.not_saved.connect(self._offer_copy)
        session.changed.connect(self._withdraw_offer)
        for number, tab in enumerate(TABS, 1):
            QShortcut(QKeySequence(f"Ctrl+{number}"), workspace, partial(workspace.open_tab, tab))

    def undo(self) -> None:
        file = self._session.desk.file
        self._revert(file.undo, f"Undone: {file.undo_label}")

    def redo(self) -> None:
        file = self._session.desk.file
        self._revert(file.redo, f"Redone: {file.redo_label}")

    def edit_details(self) -> None:
        DetailsDialog(self._window, self._session).open()

    def turn_page(self, step: int) -> None:
        if tab := self._workspace.tabs.get(self._workspace.tab_id):
            tab.bar.setCurrentIndex((tab.bar.currentIndex() + step) % tab.bar.count())

    def choose_day(self) -> None:
        def view(values: dict[str, Any]) -> None:
            day = values["day"] and values["day"].date()
            self._window.preferences.set_as_of(self._session.desk.file.path, day)
            self._session.set_as_of(day)

        dialog = FormDialog(
            self._window,
            self._session,
            "View the club as of another day",
            [Column("day", Kind.DATE)],
            view,
            values={"day": self._session.desk.as_of},
            introduction="Later results, crowds, books and votes are hidden. Nothing is deleted.",
            verb="View",
        )
        today = button("Back to today", lambda: view({"day": None}))
        today.clicked.connect(dialog.accept)
        dialog.buttons.insertWidget(0, today)
        dialog.open()

    def choose_files_to_import(self) -> None:
        importing.choose_files(self._window, self._session)

    def import_files(self, paths: Sequence[Path]) -> None:
        importing.import_files(self._window, self._session, paths)

    def import_clipboard(self) -> None:
        importing.import_clipboard(self._window, self._session)

    def refresh_imports(self) -> None:
        importing.refresh(self._window, self._session)

    def save_template(self, table: str) -> None:
        importing.save_template(self._window, self._session, table)

    def export_table(self, name: str) -> None:
        table, club = TABLES[name], Club(self._session.desk)
        self._session.export(
            self._window, name, TABLE_FILES, lambda path: save_table(table, club.stored(table), path)
        )

    def export_board_pack(self) -> None:
        reports.export_board_pack(self._window, self._session)

    def choose_board_pack(self) -> None:
        reports.choose_board_pack(self._window, self._session)

    def export_brief(self) -> None:
        reports.export_brief(self._window, self._session)

    def export_charts(self) -> None:
        reports.export_charts(self._window, self._session)

    def export_workbook(self) -> None:
        reports.export_workbook(self._window, self._session)

    def restore(self) -> None:
        RestoreDialog(self._window, self._session).open()

    def save_copy(self) -> None:
        """Copy the club. If it holds changes that could not be saved, they go in, and work moves there."""
        session, desk = self._session, self._session.desk
        name, kinds = f"{desk.file.path.stem} copy", {SUFFIX: "Club file"}
        if not session.unsaved:
            session.export(self._window, name, kinds, desk.file.save_copy)
        elif path := ask_save_path(self._window, "Save a copy", name, kinds):
            self._window.open_with(
                path.stem, lambda opening, _: opening.move_to_copy(desk, path, session.unsaved)
            )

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

    def _offer_copy(self, why: str) -> None:
        text = f"{why} What you typed is kept, and will go into a copy."
        self._workspace.banner.say(
            text, "bad", {"Try again": self._try_again, "Save a copy…": self.save_copy}
        )

    def _withdraw_offer(self) -> None:
        if not self._session.unsaved:
            self._workspace.banner.hide()

    def _try_again(self) -> None:
        try:
            self._session.save_unsaved()
        except DeskError as error:
            self._offer_copy(str(error))

    def _revert(self, revert: Callable[[], None], confirmation: str) -> None:
        try:
            revert()
        except DeskError as error:
            tell(self._window, "That step could not be changed", str(error))
        else:
            self._session.said.emit(confirmation)
        self._session.announce()
