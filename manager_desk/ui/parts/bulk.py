"""Work on some rows: at once if they are few, and behind a notice if they are many."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from manager_desk.errors import DeskError
from manager_desk.ui.jobs import Worker
from manager_desk.ui.parts.basics import column, label
from manager_desk.ui.parts.dialogs import Dialog

MANY_ROWS = 1000
A = TypeVar("A")


def work_on_rows(
    parent: QWidget,
    rows: int,
    work: Callable[[], A],
    done: Callable[[A], object],
    refused: Callable[[DeskError], object],
) -> None:
    """`work` must touch no widget. The notice keeps any other change from overtaking it."""
    if rows >= MANY_ROWS:
        _Notice(parent, rows).run(work, done, refused)
        return
    try:
        result = work()
    except DeskError as error:
        refused(error)
    else:
        done(result)


class _Notice(Dialog):
    def __init__(self, parent: QWidget, rows: int) -> None:
        super().__init__(parent.window(), "One moment")
        self.setWindowFlag(Qt.WindowType.WindowCloseButtonHint, False)
        bar = QProgressBar(maximum=0, textVisible=False)
        self.setLayout(column(label(f"Working through {rows:,} rows…"), bar, margin=20))

    def run(
        self, work: Callable[[], A], done: Callable[[A], object], refused: Callable[[DeskError], object]
    ) -> None:
        def finish(result: A) -> None:
            self.accept()
            done(result)

        def fail(error: Exception) -> None:
            self.accept()
            if not isinstance(error, DeskError):
                raise error
            refused(error)

        self.open()
        Worker(self).run(lambda _: work(), finish, fail)

    def reject(self) -> None:
        """Escape cannot call the work back."""
