"""A picture of the Overview as it was left, shown while an unchanged club's libraries load.

It is shown only if nothing that the answers depend on has changed, so it is never out of date.
"""

import os
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QImage, QImageReader, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from manager_desk.shipped import PACKAGE, RESOURCES
from manager_desk.ui import jobs
from manager_desk.ui.preferences import cache_folder
from manager_desk.ui.style import is_dark

if TYPE_CHECKING:
    from manager_desk.ui.window import MainWindow

WATCH_MS = 250
_KEY = "circumstances"


class LastView(QLabel):
    def __init__(self, window: "MainWindow", room: QWidget) -> None:
        """`room` is the part of the window that the picture covers."""
        super().__init__(window)
        self._window, self._room = window, room
        self._file = cache_folder() / "overview.png"
        self._picture = QImage()
        self.setCursor(Qt.CursorShape.BusyCursor)
        self.hide()
        self._timer = QTimer(self, interval=WATCH_MS)
        self._timer.timeout.connect(self._watch)
        self._timer.start()

    def stand_in_for(self, club_file: Path) -> None:
        stored, now = QImageReader(str(self._file)), self._circumstances(club_file)
        if now and stored.text(_KEY) == now:
            picture = stored.read()
            picture.setDevicePixelRatio(self.devicePixelRatio())
            self.setPixmap(QPixmap.fromImage(picture))
            self.setGeometry(self._room.geometry())
            self.show()
            self.raise_()

    def store(self) -> None:
        self._watch()
        if not self._picture.isNull():
            self._picture.save(str(self._file))

    def _watch(self) -> None:
        """Step aside once the real page is ready, and picture it afresh whenever it has changed."""
        workspace = self._window.workspace
        if jobs.all_quiet() or self.geometry() != self._room.geometry():
            self.hide()
        if workspace is None or not workspace.is_as_it_opens:
            return
        now = self._circumstances(workspace.session.desk.file.path)
        if now != self._picture.text(_KEY):
            workspace.session.look_around()
            if jobs.all_quiet():
                self._picture = workspace.grab().toImage()
                self._picture.setText(_KEY, now)

    def _circumstances(self, club_file: Path) -> str:
        preferences, room = self._window.preferences, self._room.size().toTuple()
        with suppress(OSError):
            file = club_file.stat()
            club = (file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns)
            day = (date.today(), preferences.as_of(club_file.resolve()))
            look = (is_dark(preferences.appearance), QLocale().name(), room, self.devicePixelRatio())
            return repr((club, day, look, _program_changed_at()))
        return ""


@cache
def _program_changed_at() -> int:
    """An update replaces files, which dates the folders that hold them."""
    folders = (folder for top in (PACKAGE, RESOURCES) for folder, _, _ in os.walk(top))
    return max(Path(folder).stat().st_mtime_ns for folder in folders if "__pycache__" not in folder)
