"""An open club: the list of tabs on the left, and the chosen tab beside it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QFrame, QListWidget, QStackedWidget, QWidget

from manager_desk.controllers.pages import PageId, TabId
from manager_desk.records.club import Club
from manager_desk.ui.jobs import Worker
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import column, label, row, set_tone
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.session import Session
from manager_desk.ui.tab import TABS, Tab

CONFIRMATION_MS = 6000
CREST_SIZE = 44


class Workspace(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.tabs: dict[TabId, Tab] = {}
        self.banner = Message()  # about the club file as a whole
        self._loader = Worker(self)
        self._blank = QWidget()
        self._stack = QStackedWidget()
        self._stack.addWidget(self._blank)
        self.list = QListWidget()
        self.list.setAccessibleName("Tabs")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([tab.title for tab in TABS])
        self.list.currentRowChanged.connect(lambda _: self._show(self.tab_id))
        self._crest = label()
        self._name = label(role="heading")
        self._about = label(role="muted")
        self.confirmation = label()
        self._day = label(role="muted")
        self._fade = QTimer(self, singleShot=True, interval=CONFIRMATION_MS)
        self._fade.timeout.connect(self.confirmation.clear)
        self.setLayout(row(self._sidebar(), (column(self.banner, (self._stack, 1), gap=0), 1), gap=0))
        session.changed.connect(self._describe)
        session.said.connect(self._confirm)
        session.page_wanted.connect(self.open_page)
        session.typing_wanted.connect(self._start_typing)
        self._describe()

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
        self._open(tab, lambda opened: None)

    def open_page(self, page: PageId) -> None:
        self._open(page.tab, lambda opened: opened.open_page(page))

    def _start_typing(self, table: str) -> None:
        tab = next(name for name, entry in TABS.items() if table in entry.enters)
        self._open(tab, lambda opened: opened.start_typing(table))

    def _open(self, name: TabId, then: Callable[[Tab], object]) -> None:
        self.list.setCurrentRow(list(TABS).index(name))
        self._show(name, then)

    def _show(self, name: TabId, then: Callable[[Tab], object] = lambda tab: None) -> None:
        def build(kinds: tuple[type[Page[Any]], ...]) -> None:
            self.tabs[name] = Tab(self.session, kinds)
            self._stack.addWidget(self.tabs[name])
            self._show(name, then)

        if name in self.tabs:
            self._loader.cancel()
            self._stack.setCurrentWidget(self.tabs[name])
            then(self.tabs[name])
        else:
            self._stack.setCurrentWidget(self._blank)
            self._loader.run(lambda _: TABS[name].pages(), build)

    def _sidebar(self) -> QFrame:
        sidebar = QFrame()
        sidebar.setObjectName("sidebar")
        sidebar.setFixedWidth(176)
        club = column(self._crest, self._name, self._about, gap=2, margin=8)
        sidebar.setLayout(
            column(club, (self.list, 1), column(self.confirmation, self._day, margin=8), margin=8)
        )
        return sidebar

    def _describe(self) -> None:
        desk = self.session.desk
        profile = self.session.profile
        crest = QPixmap()
        if profile.crest and crest.loadFromData(profile.crest, "PNG"):
            scale = self.devicePixelRatio()
            crest = crest.scaledToHeight(
                round(CREST_SIZE * scale), Qt.TransformationMode.SmoothTransformation
            )
            crest.setDevicePixelRatio(scale)
        self._crest.setPixmap(crest)
        self._crest.setVisible(not crest.isNull())
        self._name.setText(Club(desk).name or "Your club")
        self._about.setText("An invented club")
        self._about.setVisible(profile.sample_day is not None)
        day = self.session.formats.day(desk.today, weekday=True)
        self._day.setText(f"As of {day}. Later results are hidden." if desk.as_of else day)
        set_tone(self._day, "warning" if desk.as_of else "plain")

    def _confirm(self, text: str) -> None:
        self.confirmation.setText(text)
        self._fade.start()
