"""A match as a scoreboard, in the club's colour: the sides, their form, the score and the chances."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from manager_desk.charts.theme import Theme, ink_on, make_theme
from manager_desk.controllers.league.banner import Banner, BannerSide
from manager_desk.ui.parts.basics import STRETCH, column, label, row
from manager_desk.ui.parts.cell_art import CHIP, form_strip, result_colour
from manager_desk.ui.session import Session

BAR_HEIGHT = 20  # pixels
BAR_PADDING = 10
_CENTRE = Qt.AlignmentFlag.AlignCenter


class BannerView(QFrame):
    def __init__(self, session: Session, role: str) -> None:
        """`role` is that of the labels with the sides' names."""
        super().__init__()
        self.setObjectName("scoreboard")
        self._caption = _centred("muted")
        self._score = label(role="title", wrap=False)
        self._note = _centred("muted")
        self._home = _SideView(session, role, is_home=True)
        self._away = _SideView(session, role, is_home=False)
        self.chances = ChanceBar(session)
        self._score.setAlignment(Qt.AlignmentFlag.AlignTop)
        sides = row((self._home, 1), self._score, (self._away, 1), gap=18)
        self.body = column(self._caption, sides, self._note, self.chances, gap=4)
        self.frame = row((self.body, 1), margin=9, gap=8)
        self.setLayout(self.frame)

    def show_banner(self, banner: Banner) -> None:
        self._caption.setText(banner.caption)
        self._score.setText(banner.score)
        self._note.setText(banner.note)
        self._note.setVisible(bool(banner.note))
        self._home.show_side(banner.home)
        self._away.show_side(banner.away)


class _SideView(QWidget):
    """The name, and under it the place, the form and the scorers, all set towards the score."""

    def __init__(self, session: Session, role: str, *, is_home: bool) -> None:
        super().__init__()
        self._name = label(role=role)
        self._scorers = label()
        for text in (self._name, self._scorers):
            text.setAlignment(Qt.AlignmentFlag.AlignRight if is_home else Qt.AlignmentFlag.AlignLeft)
        self._place = label(role="muted", wrap=False)
        self._form = FormStrip(session, on_dark=True)
        under = (self._form, self._place, STRETCH)
        standing = row(*(under[::-1] if is_home else under), gap=6)
        self.setLayout(column(self._name, standing, self._scorers, STRETCH, gap=2))

    def show_side(self, side: BannerSide) -> None:
        self._name.setText(side.name)
        self._place.setText(side.place)
        self._form.show_form(side.form)
        self._scorers.setText(side.scorers)
        self._scorers.setVisible(bool(side.scorers))


class FormStrip(QWidget):
    def __init__(self, session: Session, *, on_dark: bool = False) -> None:
        super().__init__()
        self._session = session
        self._on_dark = on_dark
        self._form = ""

    def show_form(self, form: str) -> None:
        self._form = form
        self.setAccessibleName(f"Form, the latest last: {form}")
        self.setFixedSize(form_strip.width(self.fontMetrics(), form), CHIP)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = _on_dark(self._session) if self._on_dark else self._session.theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            form_strip.paint(painter, QRectF(self.rect()), self._form, theme)


class ChanceBar(QWidget):
    """A win, a draw and a defeat. Each has room for its words, and the rest of the width goes by chance."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._parts: list[tuple[str, float]] = []
        self.setFixedHeight(BAR_HEIGHT)

    def show_chances(self, chances: Sequence[float]) -> None:
        words = zip(("We win", "Draw", "We lose"), chances, strict=False)
        self._parts = [(f"{word} {self._session.formats.chance(share)}", share) for word, share in words]
        self.setAccessibleName(", ".join(text for text, _ in self._parts))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = _on_dark(self._session)
        least = [self.fontMetrics().horizontalAdvance(text) + BAR_PADDING for text, _ in self._parts]
        wanted = [
            max(0, share * self.width() - room) for (_, share), room in zip(self._parts, least, strict=True)
        ]
        left = 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for letter, (text, _), room, more in zip("WDL", self._parts, least, wanted, strict=False):
                width = room + (self.width() - sum(least)) * more / (sum(wanted) or 1)
                box = QRectF(left + 1, 0, width - 2, BAR_HEIGHT)
                colour = result_colour(letter, theme)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(box, 4, 4)
                painter.setPen(QColor(ink_on(colour)))
                painter.drawText(box, _CENTRE, text)
                left += width


def _centred(role: str) -> QLabel:
    made = label(role=role)
    made.setAlignment(_CENTRE)
    return made


def _on_dark(session: Session) -> Theme:
    """The scoreboard is dark in either appearance."""
    return make_theme(session.profile.colour, dark=True)
