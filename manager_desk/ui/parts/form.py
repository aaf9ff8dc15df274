"""Labelled inputs for declared columns, in a side panel or in a dialog."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFormLayout, QWidget

from manager_desk.engine.columns import Column
from manager_desk.errors import BadValue, DeskError
from manager_desk.records.edits import Edit
from manager_desk.ui.parts.basics import STRETCH, button, column, label, row, set_tone, tab_through, tooltip
from manager_desk.ui.parts.dialogs import Dialog
from manager_desk.ui.parts.fields import Entry, Field, Tick, field_for
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.session import Session


class InputForm(QWidget):
    """A bad value is refused at its field, and stays there to be corrected."""

    edited = Signal(str, object)  # a column's name, and the sound value that the user has given it

    def __init__(self, session: Session, columns: Iterable[Column] = (), *, stacked: bool = False) -> None:
        """`stacked` puts labels above their fields, for a narrow panel."""
        super().__init__()
        self._session = session
        self.fields: dict[str, Field] = {}
        self.message = Message()
        self._rows = QFormLayout(verticalSpacing=4 if stacked else 7, horizontalSpacing=10)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        if stacked:
            self._rows.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        self.setLayout(column(self._rows, self.message, gap=8))
        for spec in columns:
            self.add(spec)

    def add(self, spec: Column, field: Field | None = None) -> None:
        """Add a row. Give `field` where the column's usual one will not do."""
        field = self.fields[spec.name] = field_for(self._session, spec) if field is None else field
        field.setToolTip(tooltip(spec.help))
        field.edited.connect(partial(self._report, spec.name))
        if isinstance(field, Tick):
            self._rows.addRow(field)
        else:
            self._rows.addRow(label(spec.title, "muted", wrap=False), field)

    def set_shown(self, name: str, shown: bool) -> None:
        self._rows.setRowVisible(self.fields[name], shown)

    def values(self) -> dict[str, Any]:
        """Raises BadValue for the first field that holds one."""
        return {name: field.value() for name, field in self.fields.items()}

    def set_values(self, values: Mapping[str, Any]) -> None:
        for name, field in self.fields.items():
            if name in values:
                field.set_value(values[name])
                if field.property("tone") == "bad" and not (isinstance(field, Entry) and field.isModified()):
                    self.refuse(None)  # what was refused has just been replaced

    def refuse(self, error: DeskError | None) -> None:
        """Show the error, marking its field if it has one. None clears it."""
        at_fault = error.column if isinstance(error, BadValue) else None
        for name, field in self.fields.items():
            set_tone(field, "bad" if name == at_fault else "plain")
        self.message.say(str(error or ""), "bad")

    def _report(self, name: str) -> None:
        try:
            value = self.fields[name].value()
        except BadValue as error:
            self.refuse(error)
            return
        self.refuse(None)
        self.edited.emit(name, value)


class FormDialog(Dialog):
    """Asks for some values and saves the edit made of them. It stays open until they are accepted."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        title: str,
        columns: Iterable[Column],
        to_edit: Callable[[dict[str, Any]], Edit | None],
        *,
        values: Mapping[str, Any] | None = None,
        introduction: str = "",
        verb: str = "Save",
    ) -> None:
        super().__init__(parent, title)
        self._session = session
        self._to_edit = to_edit
        self.form = InputForm(session, columns)
        self.form.set_values(values or {})
        save = button(verb, self._save, "primary")
        save.setDefault(True)
        self.buttons = row(STRETCH, button("Cancel", self.reject), save, gap=8)
        words = [label(introduction, "muted")] if introduction else []
        self.body = column(label(title, "sentence"), *words, self.form, STRETCH, self.buttons, margin=20)
        self.setLayout(self.body)
        self.setMinimumWidth(440)

    def showEvent(self, event: QShowEvent) -> None:
        tab_through(*self.form.fields.values())
        super().showEvent(event)

    def _save(self) -> None:
        try:
            if edit := self._to_edit(self.form.values()):
                self._session.apply(edit)
        except DeskError as error:
            self.form.refuse(error)
        else:
            self.accept()
