"""A row of buttons, one of which is down."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from manager_desk.ui.parts.basics import button, row


class Switch(QWidget):
    """Like a Picker, with every choice in view. `edited` is for the user's choices alone."""

    edited = Signal()

    def __init__(self, choices: Mapping[Any, str]) -> None:
        super().__init__()
        self._values = list(choices)
        self._buttons = QButtonGroup(self)
        for number, text in enumerate(choices.values()):
            choice = button(text)
            choice.setCheckable(True)
            choice.setChecked(number == 0)
            self._buttons.addButton(choice, number)
        self._buttons.idClicked.connect(self.edited)
        self.setLayout(row(*self._buttons.buttons(), gap=4))

    def value(self) -> Any:
        return self._values[self._buttons.checkedId()]

    def set_value(self, value: Any) -> None:
        self._buttons.button(self._values.index(value)).setChecked(True)

    def set_offered(self, value: Any, is_offered: bool) -> None:
        self._buttons.button(self._values.index(value)).setVisible(is_offered)
