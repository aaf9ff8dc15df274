"""An open club: the sidebar, the chosen tab beside it, and the way back through the pages visited."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from manager_desk.controllers.pages import Link, TabId
from manager_desk.ui.jobs import Worker
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import column, row
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.session import Session
from manager_desk.ui.sidebar import Sidebar
from manager_desk.ui.style import follow_theme
from manager_desk.ui.tab import TABS, Tab

STEPS_REMEMBERED = 50
NARROW = 1150  # pixels; a full-HD screen at 200% has 960


class Workspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.tabs: dict[TabId, Tab] = {}
        self.banner = Message()  # about the club file as a whole
        self.sidebar = Sidebar(session)
        self.list = self.sidebar.list
        follow_theme(self.banner, self.sidebar)
        self._visited: deque[Link] = deque(maxlen=STEPS_REMEMBERED)
        self._shown: Page[Any] | None = None
        self._loader = Worker(self)
        self._blank = QWidget()
        self._stack = QStackedWidget()
        self._stack.addWidget(self._blank)
        self.list.currentRowChanged.connect(lambda _: self.open_tab(self.tab_id))
        self.setLayout(row(self.sidebar, (column(self.banner, (self._stack, 1), gap=0), 1), gap=0))
        self.setFocusProxy(self.list)
        session.page_wanted.connect(self.follow)
        session.typing_wanted.connect(self._start_typing)

    @property
    def tab_id(self) -> TabId:
        return list(TABS)[self.list.currentRow()]

    @property
    def manual_page(self) -> str:
        return TABS[self.tab_id].package

    @property
    def page(self) -> Page[Any] | None:
        tab = self.tabs.get(self.tab_id)
        return tab.page if tab else None

    def open_tab(self, tab: TabId) -> None:
        self._go(tab, Tab.open_latest, self._place)

    def follow(self, link: Link) -> None:
        self._go(link.page.tab, lambda tab: tab.open(link), self._place, link.subject)

    def go_back(self) -> None:
        if self._visited:
            link = self._visited.pop()
            self._go(link.page.tab, lambda tab: tab.open(link), None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sidebar.set_slim(self.width() < NARROW)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.go_back()

    @property
    def _place(self) -> Link | None:
        return Link(self._shown.id, self._shown.subject) if self._shown else None

    def _start_typing(self, table: str) -> None:
        name = next(name for name, entry in TABS.items() if table in entry.enters)
        self._go(name, lambda tab: tab.start_typing(table), self._place)

    def _go(
        self, name: TabId, choose_page: Callable[[Tab], object], origin: Link | None, subject: Hashable = None
    ) -> None:
        """Show the tab, once its models have loaded. Back will lead to `origin`."""

        def arrive(tab: Tab) -> None:
            choose_page(tab)
            self._stack.setCurrentWidget(tab)
            self._shown = tab.page
            if origin and (origin.page is not tab.page.id or subject not in (None, origin.subject)):
                self._visited.append(origin)
            tab.offer_way_back(self._visited[-1].page if self._visited else None)

        def build(kinds: tuple[type[Page[Any]], ...]) -> None:
            self.tabs[name] = Tab(self.session, kinds, self.go_back)
            self._stack.addWidget(self.tabs[name])
            arrive(self.tabs[name])

        with QSignalBlocker(self.list):
            self.list.setCurrentRow(list(TABS).index(name))
        if name in self.tabs:
            self._loader.cancel()
            arrive(self.tabs[name])
        else:
            self._stack.setCurrentWidget(self._blank)
            self._loader.run(lambda _: TABS[name].pages(), build)
