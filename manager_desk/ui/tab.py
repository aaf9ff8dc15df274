"""A tab: a row of pages, each built when it is first shown."""

from importlib import import_module
from typing import Any, NamedTuple

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from manager_desk.controllers.pages import PageId, TabId
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import column
from manager_desk.ui.session import Session


class TabEntry(NamedTuple):
    package: str  # in ui/tabs, with a tuple PAGES; also the name of its page in the manual
    enters: tuple[str, ...] = ()  # the tables that are typed in here

    def pages(self) -> tuple[type[Page[Any]], ...]:
        """Slow the first time, because it imports the tab's models."""
        return import_module(f"manager_desk.ui.tabs.{self.package}").PAGES


TABS = {
    TabId.OVERVIEW: TabEntry("overview"),
    TabId.SQUAD: TabEntry("squad", ("players",)),
    TabId.ATTENDANCE: TabEntry("attendance"),
    TabId.FINANCE: TabEntry("finance", ("ledger", "balances", "transactions")),
    TabId.MOOD: TabEntry("mood", ("votes",)),
    TabId.MATCHES: TabEntry("matches", ("matches", "grounds")),
}


class Tab(QWidget):
    def __init__(self, session: Session, kinds: tuple[type[Page[Any]], ...]) -> None:
        super().__init__()
        self._session = session
        self.kinds = kinds
        self._pages: dict[int, Page[Any]] = {}
        self._stack = QStackedWidget()
        self.bar = QTabBar(expanding=False, drawBase=False)
        self.bar.setAccessibleName("Pages")
        for kind in kinds:
            self.bar.addTab(kind.id.title)
        self.bar.currentChanged.connect(self._show)
        layout = column(self.bar, (self._stack, 1))
        layout.setContentsMargins(18, 6, 18, 14)
        self.setLayout(layout)
        self._show(0)

    @property
    def page(self) -> Page[Any]:
        return self._pages[self.bar.currentIndex()]

    def open_page(self, page: PageId) -> None:
        self.bar.setCurrentIndex([kind.id for kind in self.kinds].index(page))

    def start_typing(self, table: str) -> None:
        self.open_page(next(kind.id for kind in self.kinds if table in kind.enters))
        self.page.start_typing(table)

    def _show(self, number: int) -> None:
        if number not in self._pages:
            self._pages[number] = self.kinds[number](self._session)
            self._stack.addWidget(self._pages[number])
        self._stack.setCurrentWidget(self._pages[number])
