"""A tab: a row of pages, each built when it is first shown."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from manager_desk.controllers.pages import Link, PageId, TabId
from manager_desk.ui.loading import load
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, column, holder, row
from manager_desk.ui.session import Session
from manager_desk.ui.style import follow_theme


class TabEntry(NamedTuple):
    package: str  # in ui/tabs, with a tuple PAGES; also the name of its page in the manual
    enters: tuple[str, ...] = ()  # the tables that are typed in here

    def pages(self) -> tuple[type[Page[Any]], ...]:
        """Slow the first time, because it imports the tab's models."""
        return load(f"ui.tabs.{self.package}").PAGES


TABS = {
    TabId.OVERVIEW: TabEntry("overview"),
    TabId.SQUAD: TabEntry("squad", ("players",)),
    TabId.ATTENDANCE: TabEntry("attendance"),
    TabId.FINANCE: TabEntry("finance", ("ledger", "balances", "transactions")),
    TabId.MOOD: TabEntry("mood", ("votes",)),
    TabId.MATCHES: TabEntry("matches", ("matches", "grounds")),
}


ICONS = dict(zip(TABS, ("overview", "shirt", "crowd", "money", "mood", "ball"), strict=True))


class Tab(QWidget):
    def __init__(
        self, session: Session, kinds: tuple[type[Page[Any]], ...], go_back: Callable[[], object]
    ) -> None:
        super().__init__()
        self._session = session
        self.kinds = kinds
        self._pages: dict[int, Page[Any]] = {}
        self._stack = QStackedWidget()
        self.bar = QTabBar(expanding=False, drawBase=False)
        self.bar.setAccessibleName("Pages")
        for kind in kinds:
            self.bar.addTab(kind.id.title)
        self.bar.currentChanged.connect(lambda number: session.go_to(kinds[number].id))
        self._back = button("", go_back, "link")
        heading = holder(row((self.bar, 1), self._back))
        follow_theme(heading)
        layout = column(heading, (self._stack, 1))
        layout.setContentsMargins(18, 6, 18, 14)
        self.setLayout(layout)

    @property
    def page(self) -> Page[Any]:
        return self._pages[self.bar.currentIndex()]

    def open(self, link: Link) -> None:
        number = [kind.id for kind in self.kinds].index(link.page)
        if number not in self._pages:
            self._pages[number] = self.kinds[number](self._session)
            self._stack.addWidget(self._pages[number])
        with QSignalBlocker(self.bar):
            self.bar.setCurrentIndex(number)
        if link.subject is not None:
            self.page.show_subject(link.subject)
        self._stack.setCurrentWidget(self.page)

    def open_latest(self) -> None:
        self.open(Link(self.kinds[self.bar.currentIndex()].id))

    def start_typing(self, table: str) -> None:
        self.open(Link(next(kind.id for kind in self.kinds if table in kind.enters)))
        QTimer.singleShot(0, self.page, partial(self.page.start_typing, table))  # once the tab is on show

    def offer_way_back(self, page: PageId | None) -> None:
        self._back.setVisible(page is not None)
        if page:
            self._back.setText(f"‹ Back to {page.title}")
