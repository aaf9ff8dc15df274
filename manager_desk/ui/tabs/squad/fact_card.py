"""The cards that the Player page is made of."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from manager_desk.ui.parts.basics import STRETCH, Card, clear, column, label, row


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
