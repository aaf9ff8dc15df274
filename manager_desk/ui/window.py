"""The main window, which shows the welcome or one club.

It has to appear before pandas has loaded, so whatever needs a club is imported when one is opened.
"""

from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QDialog, QMainWindow, QStackedWidget

from manager_desk import APPLICATION
from manager_desk.charts.theme import make_theme
from manager_desk.controllers.pages import TabId
from manager_desk.errors import DeskError
from manager_desk.storage.failures import Damaged
from manager_desk.ui import jobs, manual
from manager_desk.ui.loading import load
from manager_desk.ui.menus import Menus, WindowCommands
from manager_desk.ui.opener import ClubOpener
from manager_desk.ui.parts.dialogs import ask_open_paths, tell
from manager_desk.ui.preferences import Preferences, data_folder, remove_stored_picture
from manager_desk.ui.style import apply_theme, follow_theme, is_dark, request_colour_scheme
from manager_desk.ui.welcome import Welcome, app_icon

if TYPE_CHECKING:
    from manager_desk.records.desk import Desk
    from manager_desk.ui.commands import Commands
    from manager_desk.ui.workspace import Workspace

USUAL_SIZE = QSize(1366, 768)
TITLE_BAR = 60


def _load_first_screen() -> None:
    load("ui.commands")
    load("ui.tabs.overview")


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences | None = None) -> None:
        super().__init__()
        remove_stored_picture()
        self.preferences = preferences or Preferences()
        request_colour_scheme(self.preferences.appearance)
        self.workspace: Workspace | None = None
        self.commands: Commands | None = None
        self._waiting_sheets: list[Path] = []
        self._opener = ClubOpener(self, _load_first_screen, self._refuse)
        self._dress()
        self.welcome = Welcome(self.try_sample, self.start_club, self.choose_club)
        self._opener.started.connect(self.welcome.show_opening)
        self._opener.opened.connect(self._show_club)
        self._views = QStackedWidget()
        self._views.addWidget(self.welcome)
        self.setCentralWidget(self._views)
        self.menus = Menus(self.menuBar(), self.preferences, self._window_commands())
        follow_theme(self.menuBar(), self.welcome)
        self.setWindowTitle(APPLICATION)
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        self.setMinimumSize(900, 480)
        if not self.restoreGeometry(self.preferences.geometry):
            self.resize(USUAL_SIZE)
            room = self.screen().availableSize()
            if room.width() < self.width() or room.height() < self.height() + TITLE_BAR:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_appearance)

    @property
    def is_taken(self) -> bool:
        """Whether a club is open, or on its way."""
        return self.workspace is not None or self._opener.worker.busy

    def open_club(self, path: Path) -> None:
        file = self.workspace.session.desk.file if self.workspace else None
        if file and file.is_sound and file.is_at(path):
            self._opener.worker.cancel()
            return  # opening it again would end its undo history, and release this process's locks on it
        self._opener.open_file(path)

    def try_sample(self) -> None:
        folder = data_folder()
        self._opener.open("the sample club", lambda opening, formats: opening.open_sample(folder, formats))

    def choose_club(self) -> None:
        for path in ask_open_paths(self, "Open a club file", "Club files (*.club);;All files (*)")[:1]:
            self.open_club(path)

    def start_club(self) -> None:
        self._ask_for_club([])

    def set_appearance(self, name: str) -> None:
        self.preferences.appearance = name
        request_colour_scheme(name)
        self._follow_appearance()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.commands and not self.commands.may_leave(self.close):
            event.ignore()
            return
        self.preferences.geometry = self.saveGeometry()
        self.hide()  # before waiting for a job that cannot be stopped at once
        self._close_club()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if clubs := [path for path in paths if path.suffix == ".club"]:
            self.open_club(clubs[0])
        elif self.commands:
            self.commands.import_files(paths)
        else:
            self._ask_for_club(paths)

    def _ask_for_club(self, sheets: list[Path]) -> None:
        """The sheets are imported as soon as the new club is open."""

        def ask(details: ModuleType) -> None:
            self._waiting_sheets = sheets
            dialog = details.NewClubDialog(self, self._opener, has_sheets=bool(sheets))
            dialog.rejected.connect(self._waiting_sheets.clear)
            dialog.open()

        self._opener.worker.run(lambda _: load("ui.club_details"), ask)

    def _show_club(self, desk: "Desk") -> None:
        from manager_desk.ui.commands import Commands
        from manager_desk.ui.session import Session
        from manager_desk.ui.workspace import Workspace

        if self.commands and not self.commands.may_leave(lambda: self._show_club(desk)):
            return
        self._close_club()
        path = desk.file.path
        desk.as_of = self.preferences.as_of(path)
        session = Session(self, desk, dark=is_dark(self.preferences.appearance))
        apply_theme(session.theme)
        self.workspace = Workspace(session)
        self.commands = Commands(self, self.workspace, self._opener, self.preferences)
        session.setParent(self.workspace)
        session.theme_changed.connect(self._dress)
        session.changed.connect(self._refresh_menus)
        self._views.addWidget(self.workspace)
        self._views.setCurrentWidget(self.workspace)
        self.workspace.open_tab(TabId.OVERVIEW)
        self.workspace.setFocus()
        self.preferences.opened(path)
        self.setWindowTitle(f"{path.stem} – {APPLICATION}")
        self._refresh_menus()
        if self._waiting_sheets:
            self.commands.import_files(self._waiting_sheets)
            self._waiting_sheets = []

    def _window_commands(self) -> WindowCommands:
        return WindowCommands(
            start_club=self.start_club,
            choose_club=self.choose_club,
            open_club=self.open_club,
            try_sample=self.try_sample,
            set_appearance=self.set_appearance,
            show_manual=self._show_manual,
            show_about=partial(manual.show_about, self),
            quit=self.close,
        )

    def _show_manual(self) -> None:
        manual.show_page(self, self.workspace.manual_page if self.workspace else manual.CONTENTS)

    def _refresh_menus(self) -> None:
        self.menus.refresh(self.commands)

    def _close_club(self) -> None:
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        if self.workspace:
            self.workspace.hide()
        jobs.cancel_all()
        if self.workspace:
            self.workspace.session.close()
            self.workspace.deleteLater()
        self.workspace = None
        self.commands = None
        self._refresh_menus()

    def _refuse(self, error: Exception) -> None:
        self.welcome.show_choices()
        self._waiting_sheets = []
        if isinstance(error, Damaged):
            load("ui.recovery").offer_backup(self, self._opener, error)
        elif isinstance(error, DeskError):
            tell(self, "That club could not be opened", str(error))
        else:
            raise error

    def _follow_appearance(self) -> None:
        if self.workspace:
            self.workspace.session.set_dark(is_dark(self.preferences.appearance))
        self._dress()

    def _dress(self) -> None:
        dark = is_dark(self.preferences.appearance)
        apply_theme(self.workspace.session.theme if self.workspace else make_theme(dark=dark))
