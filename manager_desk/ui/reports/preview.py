"""A dialog that shows a paper or a picture as it will be saved, beside the choices that shape it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from manager_desk.controllers.reports import Printout, unprintable_in_words
from manager_desk.errors import DeskError, NeedsData
from manager_desk.files import as_private_as
from manager_desk.progress import Progress, stage
from manager_desk.records.club import Club
from manager_desk.ui.jobs import Worker
from manager_desk.ui.parts.basics import STRETCH, Item, button, clear, column, holder, label, row, scrolling
from manager_desk.ui.parts.dialogs import Dialog, ask_save_path
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.parts.progress_strip import ProgressStrip
from manager_desk.ui.session import Session

PANEL_WIDTH = 310
DIALOG_HEIGHT = 690
SCROLL_ROOM = 24


@dataclass(frozen=True)
class Draft:
    printout: Printout
    name: str  # for its file
    caution: str = ""
    extra: Any = None  # whatever else the dialog asked of the club


Recipe = Callable[[Club], Draft]


class PreviewDialog(Dialog):
    """Subclasses give a `recipe`, call `lay_out` once, and call `refresh` whenever a choice changes."""

    kinds: Mapping[str, str] = {".pdf": "PDF"}
    save_words = "Save as PDF…"
    page_width = 680

    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent, title)
        self.session = session
        self.draft: Draft | None = None
        self.message = Message()
        self._drawer = Worker(self)
        self._saver = Worker(self)  # of its own, so that a new preview never displaces a saving
        self.finished.connect(self._drawer.cancel)
        self.finished.connect(self._saver.cancel)
        self.save_button = button(self.save_words, self._save, "primary")
        self.buttons = row(STRETCH, button("Close", self.reject), self.save_button, gap=8)
        self._pages = column()
        self._count = label(role="muted")

    @property
    def pages(self) -> list[QPixmap]:
        return [page.pixmap() for page in self.findChildren(QLabel, "page") if not page.isHidden()]

    def recipe(self) -> Recipe:
        """Of the choices as they stand. It runs on another thread. Raise DeskError to refuse a choice."""
        raise NotImplementedError

    def show_draft(self, draft: Draft) -> None:
        """Override it to bring the choices into line with what was drawn."""

    def saved(self) -> None:
        """Called once the file is written."""
        self.accept()

    def shown_width(self) -> int:
        """Of each page on the screen."""
        return self.page_width

    def lay_out(self, *choices: Item) -> None:
        view = scrolling(holder(column(STRETCH, self._pages, STRETCH)))
        view.setAccessibleName("Preview")
        view.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        view.setMinimumWidth(self.page_width + SCROLL_ROOM)
        title = label(self.windowTitle(), "sentence")
        strips = ProgressStrip(self._drawer, "Drawing"), ProgressStrip(self._saver, "Saving")
        panel = holder(column(title, *choices, self.message, STRETCH, self._count, self.buttons, gap=8))
        panel.setFixedWidth(PANEL_WIDTH)
        self.setLayout(row(panel, (column((view, 1), *strips), 1), gap=20, margin=20))
        self.resize(0, min(DIALOG_HEIGHT, self.screen().availableGeometry().height() - 60))
        self.save_button.setEnabled(False)
        self.refresh()

    def refresh(self) -> None:
        width = round(self.shown_width() * self.devicePixelRatioF())

        def look(draft: Draft, progress: Progress) -> tuple[Draft, list[QImage]]:
            return draft, [as_image(page) for page in draft.printout.pages(width, progress)]

        self._run(self._drawer, look, self._show)

    def hand_out(self, use: Callable[[Draft], Any], done: Callable[[Any], object]) -> None:
        """Make a draft of the present choices and `use` it, both in the background."""
        self._run(self._saver, lambda draft, _: use(draft), done)

    def _run(
        self, worker: Worker, use: Callable[[Draft, Progress], Any], done: Callable[[Any], object]
    ) -> None:
        desk = self.session.desk
        if (recipe := self._checked_recipe()) is None:
            return

        def work(progress: Progress) -> Any:
            return use(recipe(Club(desk, stage(progress, 0, 0.8))), stage(progress, 0.8, 1))

        worker.run(work, done, self._fail)

    def _checked_recipe(self) -> Recipe | None:
        try:
            return self.recipe()
        except DeskError as error:
            self._drawer.cancel()
            self._fail(error)
            return None

    def _show(self, answer: tuple[Draft, list[QImage]]) -> None:
        self.draft, images = answer
        clear(self._pages)
        for number, image in enumerate(images, 1):
            image.setDevicePixelRatio(self.devicePixelRatioF())
            page = QLabel(pixmap=QPixmap.fromImage(image))
            page.setObjectName("page")
            page.setStyleSheet(f"border: 1px solid {self.session.theme.border}")
            page.setAccessibleName(f"Page {number}")
            self._pages.addWidget(page, alignment=Qt.AlignmentFlag.AlignHCenter)
            page.show()
        self._count.setText(f"{len(images)} pages" if len(images) > 1 else "")
        printout = self.draft.printout
        warnings = [*printout.failures, unprintable_in_words(printout.unprintable), self.draft.caution]
        self.message.say("\n".join(filter(None, warnings)), "warning")
        self.save_button.setEnabled(True)
        self.show_draft(self.draft)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, DeskError):
            raise error
        if isinstance(error, NeedsData):
            self.draft = None
            clear(self._pages)
            self._count.clear()
            self.save_button.setEnabled(False)
        self.message.say(str(error), "plain" if isinstance(error, NeedsData) else "bad")

    def _save(self) -> None:
        if self._checked_recipe() is None:
            return
        club_file = self.session.desk.file.path
        name = f"{Club(self.session.desk).name} {self.draft.name if self.draft else ''}"
        if (path := ask_save_path(self, f"Save the {self.windowTitle().lower()}", name, self.kinds)) is None:
            return

        def write(draft: Draft) -> Path:
            with as_private_as(club_file):
                draft.printout.save(path)
            return path

        self.hand_out(write, self._finish)

    def _finish(self, path: Path) -> None:
        self.session.said.emit(f"Saved {path.name}")
        self.saved()


def as_image(picture: Any) -> QImage:
    """Of one of a Printout's pages."""
    width, height = picture.size
    return QImage(picture.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()
