"""Opening a club in the background. The present one stays until that has succeeded."""

from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from manager_desk.ui.jobs import Worker
from manager_desk.ui.loading import load
from manager_desk.ui.region import regional_settings

if TYPE_CHECKING:
    from manager_desk.formats import Formats
    from manager_desk.records.desk import Desk

Way = Callable[[ModuleType, "Formats"], "Desk"]  # given records.opening, which is slow to import


class ClubOpener(QObject):
    started = Signal(str)  # the name of what is being opened
    opened = Signal(object)  # its Desk

    def __init__(
        self, parent: QObject, prepare: Callable[[], object], refuse: Callable[[Exception], None]
    ) -> None:
        """`prepare` loads whatever will show the club. It runs on workers, and may be called twice."""
        super().__init__(parent)
        self._prepare = prepare
        self._refuse = refuse
        self.worker = Worker(self)
        self._preparer = Worker(self)

    def open_file(self, path: Path) -> None:
        self.open(path.stem, lambda opening, formats: opening.open_club(path, formats))

    def open(self, name: str, way: Way) -> None:
        settings = regional_settings()

        def load_storage(_: object) -> tuple[ModuleType, "Formats"]:
            return load("records.opening"), load("formats").Formats(**settings)

        def begin(loaded: tuple[ModuleType, "Formats"]) -> None:
            """SQLite checks the file without the interpreter, so the pages load meanwhile."""

            def work(_: object) -> "Desk":
                desk = way(*loaded)
                self._prepare()  # waits for the other worker
                return desk

            self.worker.run(work, self.opened.emit, self._refuse)
            self._preparer.run(lambda _: self._prepare(), lambda _: None)

        self.started.emit(name)
        self.worker.run(load_storage, begin, self._refuse)
