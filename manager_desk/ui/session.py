"""What every page of an open club shares: the desk, the look, and the way to each other."""

from collections.abc import Hashable
from datetime import date
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from manager_desk.controllers.pages import Link, PageId
from manager_desk.records.club import Club
from manager_desk.records.desk import Desk
from manager_desk.records.edits import Edit
from manager_desk.storage.failures import CannotSave

LOOK_AROUND_MS = 1000  # for another window's changes, and for midnight


class Session(QObject):
    changed = Signal()  # the club or the day; each page works out whether that concerns it
    theme_changed = Signal()
    said = Signal(str)  # a passing confirmation
    not_saved = Signal(str)  # why the file would not take `unsaved`
    page_wanted = Signal(object)  # a Link
    find_wanted = Signal()
    import_wanted = Signal()
    typing_wanted = Signal(str)  # a table's name
    template_wanted = Signal(str)

    def __init__(self, parent: QObject, desk: Desk, *, dark: bool) -> None:
        super().__init__(parent)
        self.desk = desk
        self.unsaved: list[Edit] = []
        self._dark = dark
        self.today = desk.today
        self._read_profile()
        self._watch = QTimer(self, interval=LOOK_AROUND_MS)
        self._watch.timeout.connect(self.look_around)
        self._watch.start()

    def apply(self, edit: Edit) -> Any:
        """Save the edit and tell every page. A refusal is a DeskError, for the caller to show in place."""
        try:
            return self.save(edit)
        finally:
            self.announce()

    def save(self, edit: Edit) -> Any:
        """As `apply`, but it may be called on any thread, and the caller must then `announce`."""
        try:
            self.desk.catch_up_on(self.unsaved)
            return self.desk.apply(edit)
        except CannotSave as error:
            self.keep_unsaved(edit, error)
            raise

    def keep_unsaved(self, edit: Edit, error: CannotSave) -> None:
        """Hold on to an edit that the file would not take, so that it can go into a copy."""
        self.unsaved.append(edit)
        self.not_saved.emit(str(error))

    def save_unsaved(self) -> None:
        try:
            self.desk.catch_up_on(self.unsaved)
        finally:
            self.announce()

    def announce(self) -> None:
        """Tell every page that something has changed. Call it after a job has applied an edit."""
        if not self._watch.isActive():  # the club has been closed
            return
        theme = self.theme
        formats = self.formats
        self.today = self.desk.today
        self._read_profile()
        if (theme, formats) != (self.theme, self.formats):
            self.theme_changed.emit()
        self.changed.emit()

    def set_as_of(self, day: date | None) -> None:
        self.desk.as_of = day
        self.announce()

    def set_dark(self, dark: bool) -> None:
        self._dark = dark
        self.announce()

    def go_to(self, page: PageId, subject: Hashable = None) -> None:
        self.page_wanted.emit(Link(page, subject))

    def close(self) -> None:
        self._watch.stop()
        self.desk.file.close()

    def _read_profile(self) -> None:
        club = Club(self.desk)
        self.profile = club.profile
        self.formats = club.formats
        self.theme = self.profile.theme(dark=self._dark)
        self.paper_theme = self.profile.theme()  # exports are for white paper

    def look_around(self) -> None:
        if self.desk.file.notice_outside_changes() or self.desk.today != self.today:
            self.announce()
