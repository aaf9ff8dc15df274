"""An answer that arrives in parts."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from manager_desk.progress import Progress
from manager_desk.records.club import Club
from manager_desk.records.desk import Stamps
from manager_desk.ui.jobs import Worker
from manager_desk.ui.session import Session

A = TypeVar("A")


class Instalments(QObject, Generic[A]):
    """Asks its questions in turn while the page is in view, and each again when its answer may differ."""

    arrived = Signal()
    completed = Signal()  # the first time only

    def __init__(
        self, page: QWidget, session: Session, questions: Callable[[], Iterable[Callable[[Club], A]]]
    ) -> None:
        """`questions` is called on another thread, so it may load the models that they need."""
        super().__init__(page)
        self.is_whole = False
        self._page = page
        self._session = session
        self._questions = questions
        self._found: dict[Callable[[Club], A], tuple[Stamps, A]] = {}
        self._is_started = False
        self._worker = Worker(self)
        page.installEventFilter(self)
        session.changed.connect(self._ask_next)

    @property
    def answers(self) -> list[A]:
        return [answer for _, answer in self._found.values()]

    def start(self) -> None:
        self._is_started = True
        self._ask_next()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._ask_next()
        elif event.type() == QEvent.Type.Hide and not event.spontaneous():
            self._worker.cancel()
        return False

    def _ask_next(self) -> None:
        desk = self._session.desk
        current = {question for question, (stamps, _) in self._found.items() if desk.is_current(stamps)}
        questions = self._questions

        def work(progress: Progress) -> dict[Callable[[Club], A], tuple[Stamps, A]]:
            question = next((each for each in questions() if each not in current), None)
            if question is None:
                return {}
            club = Club(desk, progress)
            answer = question(club)
            return {question: (club.stamps, answer)}

        if self._is_started and self._page.isVisible():
            self._worker.run(work, self._receive)

    def _receive(self, found: dict[Callable[[Club], A], tuple[Stamps, A]]) -> None:
        self._found |= found
        if found:
            self._ask_next()
        elif not self.is_whole:
            self.is_whole = True
            self.completed.emit()
        self.arrived.emit()
