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
        """`prepare` runs on the worker first, to load whatever will show the club."""
        super().__init__(parent)
        self._prepare = prepare
        self._refuse = refuse
        self.worker = Worker(self)

    def open_file(self, path: Path) -> None:
        self.open(path.stem, lambda opening, formats: opening.open_club(path, formats))

    def open(self, name: str, way: Way) -> None:
        settings = regional_settings()

        def work(_: object) -> "Desk":
            self._prepare()
            formats = load("formats").Formats(**settings)
            return way(load("records.opening"), formats)

        self.started.emit(name)
        self.worker.run(work, self.opened.emit, self._refuse)
