"""One page of a tab. It asks its question in the background, and asks again when the answer may differ."""

from collections.abc import Callable, Hashable
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QStackedLayout, QWidget

from manager_desk.controllers.pages import PageId
from manager_desk.errors import DeskError, NeedsData
from manager_desk.progress import Progress
from manager_desk.records.club import Club
from manager_desk.records.desk import Stamps
from manager_desk.records.edits import Edit
from manager_desk.ui.jobs import Worker
from manager_desk.ui.parts.basics import GAP, STRETCH, Card, Item, column, holder, row, scrolling
from manager_desk.ui.parts.empty_state import EmptyState
from manager_desk.ui.parts.headline import HeadlineView
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.parts.progress_strip import ProgressStrip
from manager_desk.ui.session import Session
from manager_desk.ui.style import follow_theme

A = TypeVar("A")
SIDE_PANEL_WIDTH = 264


class Page(QWidget, Generic[A]):
    """A subclass sets `id`, calls `arrange` in its constructor, and writes `question` and `present`.

    If the question raises NeedsData the page shows the empty state; any other DeskError appears as a message.
    """

    id: ClassVar[PageId]
    enters: ClassVar[tuple[str, ...]] = ()  # the tables for which "Type it in" leads here

    def __init__(self, session: Session) -> None:
        super().__init__()
        follow_theme(self)
        self.session = session
        self.answer: A | None = None
        self.headline = HeadlineView(session)
        self.message = Message()
        self.empty = EmptyState(session)
        self._failure = Message()
        self._stamps: Stamps | None = None
        self._worker = Worker(self)
        self._errand = Worker(self)
        self._views = QStackedLayout()
        self._views.addWidget(QWidget())
        self._views.addWidget(self.empty)
        self.setLayout(column(self._failure, self.message, (self._views, 1), gap=8))
        self._strips = [ProgressStrip(self._worker), ProgressStrip(self._errand)]
        for strip in self._strips:
            strip.setParent(self)
        self._worker.stopped.connect(lambda: self._fail_with("Stopped before the answer was ready.", "plain"))
        self._errand.stopped.connect(lambda: self.message.say("Stopped. Nothing was changed."))
        session.changed.connect(self._check)
        session.theme_changed.connect(self.update)

    def question(self) -> Callable[[Club], A]:
        """Read the page's inputs and return the work, which runs on another thread: no widgets there."""
        raise NotImplementedError

    def present(self, answer: A) -> None:
        raise NotImplementedError

    @property
    def subject(self) -> Hashable:
        """The match, player, month or line on show, to which Back will return."""
        return None

    def show_subject(self, subject: Any) -> None:
        """A link has led here. The page may be hidden, and may have no answer yet."""

    def start_typing(self, table: str) -> None:
        """The user has come here to type in that table."""

    def arrange(self, *main: Item, side: tuple[Item, ...] = ()) -> None:
        """Put `main` under the headline, and `side` in a narrow panel on the right."""
        self._main = holder(column(self.headline, *main))
        content = row((scrolling(self._main), 1))
        if side:
            self.side_panel = Card(scrolling(holder(column(*side, STRETCH, gap=8, margin=GAP))), margin=0)
            self.side_panel.setFixedWidth(SIDE_PANEL_WIDTH)
            content.addWidget(self.side_panel)
        self._content = holder(content)
        self._views.addWidget(self._content)

    def refresh(self) -> None:
        """Ask again. Connect an input's signal to this; edits to the club need no such call."""
        self._stamps = None
        if not self.isVisible():
            self._worker.cancel()
            return
        question = self.question()
        desk = self.session.desk

        def work(progress: Progress) -> tuple[Stamps, A | DeskError]:
            club = Club(desk, progress)
            try:
                answer: A | DeskError = question(club)
            except DeskError as error:
                answer = error.with_traceback(None)
            return club.stamps, answer

        self._worker.run(work, self._receive, self._break)

    def apply(self, edit: Edit) -> bool:
        """Save the edit, or say on the page why not."""
        with self.message.refusals():
            self.session.apply(edit)
            self.message.hide()
            return True
        return False

    def run(self, doing: str, work: Callable[[Club], Any], done: Callable[[Any], object]) -> None:
        """Do something long that the user has asked for, with progress and Cancel."""
        desk = self.session.desk
        self.message.hide()
        self._strips[1].doing.setText(f"{doing}…")
        self._errand.run(lambda progress: work(Club(desk, progress)), done, self.message.complain)

    @property
    def failure(self) -> str:
        return self._failure.text

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            QTimer.singleShot(0, self, self._check_on_arrival)
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self._worker.cancel()
        elif event.type() == QEvent.Type.Resize:
            for strip in self._strips:
                strip.setGeometry((self.width() - 440) // 2, self.height() - 60, 440, 44)
        return super().event(event)

    def _check_on_arrival(self) -> None:
        if not self._worker.busy:
            self._check()

    def _check(self) -> None:
        if self._stamps is None or not self.session.desk.is_current(self._stamps):
            self.refresh()

    def _receive(self, outcome: tuple[Stamps, A | DeskError]) -> None:
        self._stamps, answer = outcome
        self._failure.hide()
        self.answer = None if isinstance(answer, DeskError) else answer
        if isinstance(answer, NeedsData):
            self.empty.explain(answer)
            self._views.setCurrentWidget(self.empty)
        elif isinstance(answer, DeskError):
            self._fail_with(str(answer), "bad")
        else:
            self._main.show()
            self._views.setCurrentWidget(self._content)
            self.present(answer)

    def _fail_with(self, text: str, tone: str) -> None:
        """Take the old answer away, but leave the side panel, which may hold the remedy."""
        self._main.hide()
        self._views.setCurrentWidget(self._content)
        self._failure.say(text, tone, {"Try again": self.refresh})

    def _break(self, error: Exception) -> None:
        self.answer = None
        self._fail_with(
            "This page could not be worked out. Your data is safe, and the other pages work.", "bad"
        )
        raise error
