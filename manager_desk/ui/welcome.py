"""What the window shows while no club is open."""

from collections.abc import Callable

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from manager_desk.shipped import RESOURCES
from manager_desk.ui.parts.basics import STRETCH, Card, button, column, holder, label, row
from manager_desk.ui.parts.messages import Message

Action = Callable[[], object]


def app_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons" / "app.svg"))


class Welcome(QWidget):
    def __init__(self, try_sample: Action, start_own: Action, open_file: Action) -> None:
        super().__init__()
        logo = label()
        logo.setPixmap(app_icon().pixmap(64, 64))
        questions = "Whom do I pick? How many will come? Will we break even? How do the fans feel?"
        heading = row(
            logo, (column(label("Manager Desk", "title"), label(questions, "muted"), gap=2), 1), gap=16
        )
        self.message = Message()
        sample = button("Try the sample club", try_sample, "primary")
        own = button("Start my own club", start_own)
        existing = button("Open a club file", open_file)
        self._choices = holder(
            row(
                _choice("Look around", "An invented club with every tab filled in.", sample),
                _choice("Begin", "Drop your folder of spreadsheets here, or start with none.", own),
                _choice("Carry on", "Everything about a club is one file on this computer.", existing),
            )
        )
        middle = holder(column(heading, self.message, self._choices, gap=24))
        middle.setFixedWidth(760)
        self.setLayout(column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH, STRETCH))

    def show_opening(self, name: str) -> None:
        self.message.say(f"Opening {name}…")
        self._choices.setEnabled(False)

    def show_choices(self) -> None:
        self.message.hide()
        self._choices.setEnabled(True)


def _choice(heading: str, about: str, action: QWidget) -> tuple[Card, int]:
    return Card(label(heading, "heading"), label(about, "muted"), STRETCH, action, gap=10, margin=18), 1
