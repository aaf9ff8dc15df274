"""One player's line in After the match: a button for each thing that they can have done."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from manager_desk.charts.squad.names import shortened
from manager_desk.engine.columns import Column, Kind
from manager_desk.engine.squad.match_record import MatchRecord, MatchRole, Part
from manager_desk.engine.tables import APPEARANCES
from manager_desk.ui.parts.basics import STRETCH, button, holder, label, row, tooltip
from manager_desk.ui.parts.fields import Entry
from manager_desk.ui.parts.icons import icon
from manager_desk.ui.session import Session

HEADINGS = ("", "", "Goals", "Assists", "Cards", "Substitution", "Minutes", "Mark", "")
MINUTE = Column("came_on", Kind.INTEGER, "Minute", low=0, high=APPEARANCES["minutes"].high)
YELLOW_CARD = "#e8b500"
RED_CARD = "#d8321f"
HEIGHT = 25
NAME_ROOM = 20  # letters
REPLACED_ROOM = 9


def chip(name: str, pressed: Callable[[], object], text: str = "", width: int = 28) -> QPushButton:
    """A small button, whose `name` is read out and shown as its tip."""
    made = button(text, pressed)
    made.setAccessibleName(name)
    made.setToolTip(tooltip(name))
    made.setFixedSize(width, HEIGHT)
    made.setStyleSheet("padding: 0")
    return made


def small_entry(session: Session, spec: Column, name: str, value: float | None) -> Entry:
    entry = Entry(session, replace(spec, label=name))
    entry.setFixedSize(46, HEIGHT)
    entry.setStyleSheet("padding: 0 4px; min-height: 0")
    entry.setAlignment(Qt.AlignmentFlag.AlignRight)
    entry.set_value(value)
    return entry


class Counter(QWidget):
    """A click adds one. The button to take one away shows once there is any."""

    stepped = Signal(int)

    def __init__(self, session: Session, name: str, drawing: str) -> None:
        super().__init__()
        self._theme = session.theme
        self._drawing = drawing
        self._more = chip(name, partial(self.stepped.emit, 1), width=40)
        self._more.setCheckable(True)
        self._fewer = chip(f"Take back: {name}", partial(self.stepped.emit, -1), "−", 18)
        self._fewer.setProperty("role", "link")
        self.setLayout(row(self._more, self._fewer, STRETCH, gap=0))
        self.setFixedWidth(60)

    def show_count(self, count: int) -> None:
        self._more.setText(str(count or ""))
        self._more.setChecked(count > 0)
        self._more.setIcon(icon(self._drawing, self._theme.accent if count else self._theme.muted))
        if not count and self._fewer.hasFocus():
            self._more.setFocus()
        self._fewer.setVisible(count > 0)


class PartRow(QObject):
    """`cells` go under the `HEADINGS`. Clicks alter the part at once, and `entries` are read on saving."""

    changed = Signal()
    going_off = Signal()
    taken_out = Signal()

    def __init__(self, parent: QWidget, session: Session, part: Part) -> None:
        super().__init__(parent)
        self._part = part
        self._muted = session.theme.muted
        name = part.name
        self._counters = {
            "goals": Counter(session, f"Goal for {name}", "ball"),
            "assists": Counter(session, f"Assist for {name}", "assist"),
        }
        for deed, counter in self._counters.items():
            counter.stepped.connect(partial(self._step, deed))
        self._yellow = chip(f"Yellow card for {name}", self._book, width=34)
        self._red = chip(f"Red card for {name}", self._send_off)
        self._off = chip(f"Substitute {name}", self.going_off.emit)
        self._off.setIcon(icon("substitution", self._muted))
        for each in (self._yellow, self._red, self._off):
            each.setCheckable(True)
        self._change = label(role="muted", wrap=False)
        self.entries = {
            "came_on": small_entry(session, MINUTE, f"Minute when {name} came on", part.came_on),
            "given_minutes": small_entry(session, MINUTE, f"Minutes of {name}", part.given_minutes),
            "rating": small_entry(session, APPEARANCES["rating"], f"Mark for {name}", part.rating),
        }
        change = row(self._off, self.entries["came_on"], (self._change, 1), gap=4)
        out = chip(f"{name} did not play", self.taken_out.emit, "×", 22)
        out.setProperty("role", "link")
        self._name = label(wrap=False)
        self.cells: list[QWidget] = [
            label("" if part.shirt is None else str(part.shirt), "muted", wrap=False),
            self._name,
            *self._counters.values(),
            holder(row(self._yellow, self._red, gap=2)),
            holder(change),
            self.entries["given_minutes"],
            self.entries["rating"],
            out,
        ]

    def show_part(self, record: MatchRecord, *, is_going_off: bool) -> None:
        part = self._part
        metrics = self._name.fontMetrics()
        name = shortened([part.name], NAME_ROOM)[part.name]
        self._name.setText(f"{name} (c)" if part.captain else name)
        for deed, counter in self._counters.items():
            counter.show_count(getattr(part, deed))
        for card, count, colour in (
            (self._yellow, part.yellow, YELLOW_CARD),
            (self._red, part.red, RED_CARD),
        ):
            card.setChecked(count > 0)
            card.setIcon(icon("card" if count else "no-card", colour))
        self._yellow.setText("2" if part.yellow == 2 else "")
        follower = record.replacement(part)
        self._off.setChecked(is_going_off or follower is not None)
        self._off.setEnabled(follower is None)
        self.entries["came_on"].setVisible(part.role is MatchRole.CAME_ON)
        if part.role is MatchRole.CAME_ON:
            note = (
                f"for {shortened([part.replaced.name], REPLACED_ROOM)[part.replaced.name]}"
                if part.replaced
                else "came on"
            )
        else:
            note = f"off in {follower.came_on}′" if follower and follower.came_on else ""
        self._change.setText(metrics.elidedText(note, Qt.TextElideMode.ElideRight, 84))
        minutes = record.minutes(part)
        self.entries["given_minutes"].setPlaceholderText("" if minutes is None else str(minutes))

    def _step(self, deed: str, step: int) -> None:
        setattr(self._part, deed, max(getattr(self._part, deed) + step, 0))
        self.changed.emit()

    def _book(self) -> None:
        """A second booking is a sending-off, and a third click clears both."""
        part = self._part
        if part.yellow:
            part.red = int(part.yellow == 1)
        part.yellow = (part.yellow + 1) % 3
        self.changed.emit()

    def _send_off(self) -> None:
        part = self._part
        part.red = 1 - part.red
        part.yellow = min(part.yellow, 1)
        self.changed.emit()
