"""One input for one declared column. Each has `value()`, `set_value()` and an `edited` signal."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QLineEdit

from manager_desk.engine.columns import Column, Kind
from manager_desk.formats import is_blank
from manager_desk.sheets.typed import as_typed, read_typed
from manager_desk.ui.session import Session

_UNDO_AND_REDO = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


def completer_for(words: Sequence[str], parent: QObject) -> QCompleter:
    completer = QCompleter(list(words), parent)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    return completer


class Picker(QComboBox):
    """One of several values, each with its own wording. `edited` is for the user's choices alone."""

    edited = Signal()

    def __init__(self, name: str, choices: Mapping[Any, str] | Sequence[str] = ()) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=8)
        self._values: list[Any] = []
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.set_choices(choices)
        self.activated.connect(self.edited)

    def set_choices(self, choices: Mapping[Any, str] | Sequence[str]) -> None:
        """The present value stays chosen if it is still on offer."""
        wording = dict(choices) if isinstance(choices, Mapping) else {choice: choice for choice in choices}
        shown = [self.itemText(number) for number in range(self.count())]
        if (list(wording), list(wording.values())) != (self._values, shown):
            chosen = self.value()
            self.clear()
            self._values = list(wording)
            self.addItems(list(wording.values()))
            self.set_value(chosen)

    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def set_value(self, value: Any) -> None:
        value = None if is_blank(value) else value
        self.setCurrentIndex(self._values.index(value) if value in self._values else min(0, self.count() - 1))


class Tick(QCheckBox):
    edited = Signal()

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.clicked.connect(self.edited)

    def value(self) -> bool:
        return self.isChecked()

    def set_value(self, value: Any) -> None:
        self.setChecked(not is_blank(value) and bool(value))


class Entry(QLineEdit):
    """Typed text, read as its column's kind. `value()` raises BadValue with the reason."""

    edited = Signal()

    def __init__(self, session: Session, column: Column) -> None:
        day = "mm/dd/yyyy" if session.formats.month_first else "dd/mm/yyyy"
        super().__init__(placeholderText={Kind.DATE: day, Kind.TIME: "hh:mm"}.get(column.kind, ""))
        self._session = session
        self._column = column
        self.setAccessibleName(column.title)
        self.editingFinished.connect(self._finish)

    def suggest(self, words: Sequence[str]) -> None:
        self.setCompleter(completer_for(words, self))

    def value(self) -> Any:
        return read_typed(self._column, self.text(), self._session.formats, self._session.today)

    def set_value(self, value: Any) -> None:
        """A refresh never wipes what is being typed, nor the selection that typing is about to replace."""
        if self.hasFocus() and self.isModified():
            return
        text = as_typed(self._column, value, self._session.formats)
        was_selected = self.hasSelectedText()
        if text != self.text():
            self.setText(text)
            if was_selected:
                self.selectAll()

    def event(self, event: QEvent) -> bool:
        """With nothing typed here to undo, the keys for Undo and Redo are the club's."""
        is_undo = isinstance(event, QKeyEvent) and any(map(event.matches, _UNDO_AND_REDO))
        if is_undo and event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            return False
        return super().event(event)

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.edited.emit()


Field = Picker | Tick | Entry


def field_for(session: Session, column: Column) -> Field:
    if column.kind is Kind.FLAG:
        return Tick(column.title)
    if column.kind is Kind.CHOICE:
        blank = {} if column.required else {None: ""}
        return Picker(column.title, {**blank, **{c: session.formats.cell(column, c) for c in column.choices}})
    return Entry(session, column)
