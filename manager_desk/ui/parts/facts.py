"""Small figures in a list, each of which may lead to its workings."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from manager_desk.controllers.answers import Figure
from manager_desk.controllers.pages import Link
from manager_desk.ui.parts.basics import button, clear, column, label, row, set_tone
from manager_desk.ui.session import Session


def link_button(session: Session, link: Link, text: str = "") -> QPushButton:
    """It bears the page's title, unless it is given a `text`."""
    return button(f"{text or link.page.title} ›", partial(session.go_to, *link), "link")


class FactList(QWidget):
    """A line for each figure, with any note under it. With no figures, it hides."""

    def __init__(self, session: Session, title: str = "") -> None:
        super().__init__()
        self._session = session
        self._lines = column(gap=4)
        heading = [label(title, "heading")] if title else []
        self.setLayout(column(*heading, self._lines, gap=4))

    def show_figures(self, figures: Sequence[Figure]) -> None:
        clear(self._lines)
        for figure in figures:
            note = [label(figure.note, "muted")] if figure.note else []
            self._lines.addLayout(
                column(row((label(figure.label), 1), *self._value(figure), gap=2), *note, gap=0)
            )
        self.setVisible(bool(figures))

    def _value(self, figure: Figure) -> list[QWidget]:
        value = label(figure.value, "heading", wrap=False)
        value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        set_tone(value, figure.tone)
        if figure.link is None:
            return [value]
        arrow = button("›", partial(self._session.go_to, *figure.link), "arrow")
        arrow.setAccessibleName(f"Open {figure.label}")
        return [value, arrow]
