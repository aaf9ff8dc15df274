"""The strip down the left: the club, Find, the tabs and the day."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QListWidget

from manager_desk.records.club import Club
from manager_desk.ui.crest import crest_picture
from manager_desk.ui.keys import FIND_KEY
from manager_desk.ui.parts.basics import button, column, label, set_tone
from manager_desk.ui.parts.icons import icon
from manager_desk.ui.session import Session
from manager_desk.ui.tab import ICONS, TABS

CONFIRMATION_MS = 6000
CREST_SIZE = 56
WHITE = "#ffffff"


class Sidebar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("sidebar")
        self.setFixedWidth(176)
        self.list = QListWidget()
        self.list.setAccessibleName("Tabs")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setIconSize(QSize(20, 20))
        self.list.addItems([f" {tab.title}" for tab in TABS])
        key = QKeySequence(FIND_KEY).toString(QKeySequence.SequenceFormat.NativeText)
        find = button(f" Find ({key})", session.find_wanted.emit)
        find.setIcon(icon("search", WHITE))
        self._crest = label()
        self._name = label(role="heading")
        self._about = label("An invented club", "muted")
        self.confirmation = label()
        self._day = label(role="muted")
        self._fade = QTimer(self, singleShot=True, interval=CONFIRMATION_MS)
        self._fade.timeout.connect(self.confirmation.clear)
        club = column(self._crest, column(self._name, self._about, gap=2), gap=8, margin=8)
        foot = column(self.confirmation, self._day, margin=8)
        self.setLayout(column(club, find, (self.list, 1), foot, gap=8, margin=8))
        session.changed.connect(self._describe)
        session.said.connect(self._confirm)
        self._describe()

    def _describe(self) -> None:
        desk = self._session.desk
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

    def _confirm(self, text: str) -> None:
        self.confirmation.setText(text)
        self._fade.start()
