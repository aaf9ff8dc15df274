"""Labels, buttons and layouts in the house style. Text given to them is always shown as typed."""

import html
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

GAP = 12
STRETCH = None  # among the items of a row or column: takes the spare room
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def label(text: str = "", role: str = "", *, wrap: bool = True) -> QLabel:
    """Roles: title, sentence, heading, figure, muted."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def button(text: str, pressed: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    """Roles: primary, link, arrow."""
    made = QPushButton(without_mnemonic(text), autoDefault=False)
    made.setProperty("role", role)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if pressed:
        made.clicked.connect(lambda: pressed())
    return made


def row(*items: Item, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    """An item may be (item, stretch)."""
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = GAP, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def holder(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


class Card(QFrame):
    def __init__(self, *items: Item, gap: int = 8, margin: int = GAP) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.body = column(*items, gap=gap, margin=margin)
        self.setLayout(self.body)


class Tools(QHBoxLayout):
    """The controls in a card's heading, which Tab reaches from left to right."""

    def __init__(self, *usual: QWidget) -> None:
        super().__init__()
        _filled(self, usual, gap=2, margin=0)
        self._added: list[QWidget] = []
        self._first_usual = usual[0]

    def add(self, *tools: QWidget) -> None:
        """Put them before the usual ones."""
        for tool in tools:
            self.insertWidget(len(self._added), tool)
            self._added.append(tool)
        # Qt can only move a control behind another, and forgets the order when a card joins its window.
        QTimer.singleShot(0, self, lambda: tab_through(self._first_usual, *self._added, self._first_usual))


def tab_through(*widgets: QWidget) -> None:
    """Make Tab take these in this order, however late each was made."""
    controls = (widget for widget in widgets if widget.focusPolicy() != Qt.FocusPolicy.NoFocus)
    for control, following in pairwise(controls):
        QWidget.setTabOrder(control, following)


def scrolling(content: QWidget) -> QScrollArea:
    """The content, with scroll bars for when the window is too small for it."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setObjectName("scrolled")
    area.setWidget(content)
    return area


def set_tone(widget: QWidget, tone: str) -> None:
    """Colour it plain, good, warning or bad."""
    if (widget.property("tone") or "plain") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def clear(layout: QLayout) -> None:
    """Delete everything in the layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so say that it is, and escape it."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def without_mnemonic(text: str) -> str:
    """For buttons, tabs and menus, which would swallow an ampersand."""
    return text.replace("&", "&&")


def _filled(layout: QBoxLayout, items: tuple[Item, ...], gap: int, margin: int) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout
