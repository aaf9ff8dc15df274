"""A page with several views, each of which has its own question and its own side panel."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from manager_desk.controllers.league.topics import Topic
from manager_desk.errors import NeedsData
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import Item, column, holder
from manager_desk.ui.parts.empty_state import EmptyState
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.session import Session

A = TypeVar("A")


class _Lacking(NamedTuple):
    """Wrapped, since a Page would give its whole room to a bare NeedsData."""

    need: NeedsData


class View(QObject, Generic[A]):
    """It is written like a Page. Its answer has a `headline`."""

    topic: ClassVar[Topic]

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page)
        self.page = page
        self.session = page.session
        self.answer: A | None = None

    def question(self) -> Callable[[Club], A]:
        raise NotImplementedError

    def present(self, answer: A) -> None:
        raise NotImplementedError

    def arrange(self, *main: Item, side: tuple[Item, ...]) -> None:
        self.main = holder(column(*main))
        self.side = holder(column(*side, gap=8))


class PageOfViews(Page[Any]):
    """Its subject is a `Topic`. A view that lacks data leaves the way to the others open."""

    kinds: ClassVar[tuple[type[View[Any]], ...]]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._by_topic = {kind.topic: kind(self) for kind in self.kinds}
        self._switch = Switch({topic: topic.value for topic in self._by_topic})
        self._switch.edited.connect(self.refresh)
        self._lacking = EmptyState(session)
        views = self._by_topic.values()
        self._parts = [self._lacking, *(view.main for view in views), *(view.side for view in views)]
        self.arrange(
            (self._lacking, 1),
            *((view.main, 1) for view in views),
            side=(self._switch, *(view.side for view in views)),
        )
        self._show_only()

    @property
    def view(self) -> View[Any]:
        return self._by_topic[self._switch.value()]

    @property
    def subject(self) -> Topic:
        return self.view.topic

    def show_subject(self, subject: Topic) -> None:
        if subject is not self.subject:
            self._switch.set_value(subject)
            self._show_only()
            self.refresh()

    def question(self) -> Callable[[Club], Any]:
        question = self.view.question()

        def ask(club: Club) -> Any:
            try:
                return question(club)
            except NeedsData as need:
                return _Lacking(need.with_traceback(None))

        return ask

    def present(self, answer: Any) -> None:
        view = self.view
        if isinstance(answer, _Lacking):
            view.answer = None
            self._lacking.explain(answer.need)
            self._show_only(self._lacking)
        else:
            view.answer = answer
            self._show_only(view.main, view.side)
            self.headline.show_headline(answer.headline)
            view.present(answer)

    def _show_only(self, *wanted: QWidget) -> None:
        for part in self._parts:
            if part not in wanted:
                part.hide()
        for part in wanted:
            part.show()
        self.headline.setVisible(self.view.main in wanted)
