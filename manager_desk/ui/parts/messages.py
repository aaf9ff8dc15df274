"""Messages that appear inside a page, where the problem is."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from PySide6.QtWidgets import QFrame

from manager_desk.errors import DeskError
from manager_desk.ui.parts.basics import button, clear, label, row, set_tone


class Message(QFrame):
    """Hidden until it has something to say."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "message")
        self._text = label()
        self._actions = row(gap=4)
        layout = row((self._text, 1), self._actions)
        layout.setContentsMargins(10, 6, 6, 6)
        self.setLayout(layout)
        self.hide()

    @property
    def text(self) -> str:
        return "" if self.isHidden() else self._text.text()

    def say(
        self, text: str, tone: str = "plain", actions: Mapping[str, Callable[[], object]] | None = None
    ) -> None:
        self._text.setText(text)
        set_tone(self, tone)
        clear(self._actions)
        for name, action in (actions or {}).items():
            self._actions.addWidget(button(name, action, "link"))
        self.setVisible(bool(text))

    def complain(self, error: Exception) -> None:
        """Show what the user can put right. Any other error is the program's, and goes on its way."""
        if not isinstance(error, DeskError):
            raise error
        self.say(str(error), "bad", {"Dismiss": self.hide})

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """A DeskError ends the block, and is shown here."""
        try:
            yield
        except DeskError as error:
            self.complain(error)
