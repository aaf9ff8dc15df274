"""A box to paste or type into, for a club that keeps no spreadsheets."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from manager_desk.ui.parts.basics import STRETCH, button, column, label, row
from manager_desk.ui.parts.dialogs import Dialog

SIZE = (640, 480)


class TextBoxDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, advice: str, example: str, take: Callable[[QWidget, str], Dialog]
    ) -> None:
        """`take` makes the dialog that comes next. This one stays behind it, so that no typing is lost."""
        super().__init__(parent, title)
        self._take = take
        self._box = QPlainTextEdit(placeholderText=example, tabChangesFocus=True)
        self._box.setAccessibleName(title)
        self._box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        go_on = button("Continue", self._go_on, "primary")
        go_on.setEnabled(False)
        self._box.textChanged.connect(lambda: go_on.setEnabled(bool(self._box.toPlainText().strip())))
        foot = row(STRETCH, button("Cancel", self.reject), go_on, gap=8)
        self.setLayout(
            column(label(title, "sentence"), label(advice, "muted"), (self._box, 1), foot, margin=20)
        )
        self.resize(*SIZE)
        self._box.setFocus()

    def _go_on(self) -> None:
        following = self._take(self, self._box.toPlainText())
        following.accepted.connect(self.accept)
        following.open()
