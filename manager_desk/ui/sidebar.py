"""The strip down the left: the club, Find, the tabs and the day."""

import textwrap

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from manager_desk.records.club import Club
from manager_desk.ui.crest import crest_picture
from manager_desk.ui.keys import FIND_KEY
from manager_desk.ui.parts.basics import button, column, holder, label, set_tone, tooltip
from manager_desk.ui.parts.icons import icon
from manager_desk.ui.session import Session
from manager_desk.ui.tab import ICONS, TABS

CONFIRMATION_MS = 6000
LONGEST_CONFIRMATION = 100  # letters
WIDTH = 176
SLIM_WIDTH = 58
CREST_SIZE = 56
WHITE = "#ffffff"


class Sidebar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("sidebar")
        self.list = QListWidget()
        self.list.setAccessibleName("Tabs")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setIconSize(QSize(20, 20))
        for tab in TABS:
            item = QListWidgetItem(self.list)
            item.setData(Qt.ItemDataRole.AccessibleTextRole, tab.title)
        self._find = button("", session.find_wanted.emit)
        self._find.setAccessibleName("Find")
        self._find.setIcon(icon("search", WHITE))
        self._crest = label()
        self._name = label(role="heading")
        self._about = label("An invented club", "muted")
        self.confirmation = label()
        self._day = label(role="muted")
        self._fade = QTimer(self, singleShot=True, interval=CONFIRMATION_MS)
        self._fade.timeout.connect(self.confirmation.clear)
        self._club = holder(column(self._crest, column(self._name, self._about, gap=2), gap=8, margin=8))
        self._foot = holder(column(self.confirmation, self._day, margin=8))
        self.setLayout(column(self._club, self._find, (self.list, 1), self._foot, gap=8, margin=8))
        self._is_slim = False
        session.changed.connect(self._describe)
        session.said.connect(self._confirm)
        self._describe()

    def set_slim(self, slim: bool) -> None:
        """With icons alone, for a narrow window."""
        if slim != self._is_slim:
            self._is_slim = slim
            self._describe()

    def _describe(self) -> None:
        desk = self._session.desk
        self._show_words(not self._is_slim or desk.as_of is not None)  # As of must never go unseen
        profile = self._session.profile
        name = Club(desk).name or "Your club"
        self._crest.setPixmap(crest_picture(profile, name, CREST_SIZE, self.devicePixelRatio()))
        self._name.setText(name)
        self._about.setVisible(profile.sample_day is not None)
        for number, drawing in enumerate(ICONS.values()):
            self.list.item(number).setIcon(icon(drawing, WHITE, self._session.theme.accent))
        day = self._session.formats.day(desk.today, weekday=True)
        self._day.setText(f"As of {day}. Later results are hidden." if desk.as_of else day)
        set_tone(self._day, "warning" if desk.as_of else "plain")

    def _show_words(self, shown: bool) -> None:
        self.setFixedWidth(WIDTH if shown else SLIM_WIDTH)
        self._club.setVisible(shown)
        self._foot.setVisible(shown)
        key = QKeySequence(FIND_KEY).toString(QKeySequence.SequenceFormat.NativeText)
        self._find.setText(f" Find ({key})" if shown else "")
        for number, tab in enumerate(TABS):
            self.list.item(number).setText(f" {tab.title}" if shown else "")
            self.list.item(number).setToolTip("" if shown else tab.title)

    def _confirm(self, text: str) -> None:
        self.confirmation.setText(textwrap.shorten(text, LONGEST_CONFIRMATION, placeholder="…"))
        self.confirmation.setToolTip(tooltip(text))
        self._fade.start()
