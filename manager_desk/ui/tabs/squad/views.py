"""The switch between a page's views, and the cards that the Player page is made of."""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from manager_desk.ui.parts.basics import STRETCH, Card, button, clear, column, label, row

V = TypeVar("V", bound=Enum)


class ViewSwitch(QWidget, Generic[V]):
    """One button for each view, of which one is down. `edited` is for the user's choices alone."""

    edited = Signal()

    def __init__(self, views: Iterable[V]) -> None:
        super().__init__()
        self._buttons = {view: button(view.value) for view in views}
        self._group = QButtonGroup(self)
        for each in self._buttons.values():
            each.setCheckable(True)
            self._group.addButton(each)
        self._group.buttonClicked.connect(self.edited)
        self.setLayout(row(*self._buttons.values(), gap=4))

    def value(self) -> V | None:
        return next((view for view, each in self._buttons.items() if each.isChecked()), None)

    def set_value(self, view: V) -> None:
        self._buttons[view].setChecked(True)


class FactCard(Card):
    """A heading, perhaps with a link, over a few short lines."""

    def __init__(self, title: str, *links: QWidget) -> None:
        self.title = label(title, "heading", wrap=False)
        self.lines = column(gap=3)
        super().__init__(row(self.title, STRETCH, *links, gap=0), self.lines, STRETCH, gap=4, margin=10)

    def show_facts(self, facts: Mapping[str, str], otherwise: str = "") -> None:
        """Each name with its value on the right."""
        self.show_lines([], "" if facts else otherwise)
        for name, value in facts.items():
            figure = label(value, wrap=False)
            figure.setAlignment(Qt.AlignmentFlag.AlignRight)
            self.lines.addLayout(row((label(name, "muted"), 1), figure))

    def show_lines(self, lines: list[str], otherwise: str = "") -> None:
        clear(self.lines)
        for line in lines:
            self.lines.addWidget(label(line))
        if otherwise and not lines:
            self.lines.addWidget(label(otherwise, "muted"))
