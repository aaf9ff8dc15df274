"""A page's answer in one sentence and a few large figures."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from manager_desk.controllers.answers import Figure, Headline
from manager_desk.controllers.pages import Link
from manager_desk.ui.parts.basics import STRETCH, Card, button, column, label, row, set_tone
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.session import Session


class FigureCard(Card):
    """If the figure has a link, the whole card follows it."""

    followed = Signal(object)  # a Link

    def __init__(self) -> None:
        self._link: Link | None = None
        self._label = label(role="muted")
        self._value = label(role="figure")
        self._note = label(role="muted")
        self._arrow = button("›", self._follow, "arrow")
        super().__init__(row((self._label, 1), self._arrow, gap=0), self._value, self._note, STRETCH, gap=0)
        self.body.setContentsMargins(14, 9, 10, 9)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # equal widths

    def show_figure(self, figure: Figure) -> None:
        self._link = figure.link
        self._label.setText(figure.label)
        self._value.setText(figure.value)
        self._note.setText(figure.note)
        self._note.setVisible(bool(figure.note))
        set_tone(self._value, figure.tone)
        self.setAccessibleName(f"{figure.label}: {figure.value}. {figure.note}")
        self._arrow.setVisible(figure.link is not None)
        self._arrow.setAccessibleName(f"Open {figure.label}")
        self.setCursor(Qt.CursorShape.PointingHandCursor if figure.link else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._follow()

    def _follow(self) -> None:
        if self._link:
            self.followed.emit(self._link)


class HeadlineView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.shown = Headline("")
        self._sentence = label(role="sentence")
        self._cards: list[FigureCard] = []
        self._notices: list[Message] = []
        self._card_row = row()
        self._column = column(self._sentence, self._card_row, gap=8)
        self.setLayout(self._column)
        self.hide()

    def show_headline(self, headline: Headline) -> None:
        self.shown = headline
        self._sentence.setText(headline.sentence)
        while len(self._cards) < len(headline.figures):
            self._cards.append(FigureCard())
            self._cards[-1].followed.connect(self._session.page_wanted)
            self._card_row.addWidget(self._cards[-1], 1)
        while len(self._notices) < len(headline.notices):
            self._notices.append(Message())
            self._column.addWidget(self._notices[-1])
        for card, figure in zip_longest(self._cards, headline.figures):
            card.setVisible(figure is not None)
            if figure:
                card.show_figure(figure)
        for message, notice in zip_longest(self._notices, headline.notices):
            if notice is None:
                message.hide()
                continue
            page = notice.page
            links = {page.title: partial(self._session.go_to, page, notice.subject)} if page else None
            message.say(notice.text, notice.tone, links)
        self.show()
