"""What each of a sheet's columns holds, to check and to change."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from manager_desk.controllers.importing.columns import described_columns, header_choices, role_titles
from manager_desk.sheets.finding import Found
from manager_desk.ui.parts.basics import STRETCH, clear, column, holder, label, row, scrolling, tab_through
from manager_desk.ui.parts.fields import Picker


class _StillPicker(Picker):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling down the list must not change the mapping


class MappingView(QWidget):
    header_chosen = Signal(int)
    role_chosen = Signal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self._found: Found | None = None
        self._built_for: tuple[object, ...] = ()
        self._pickers: dict[int, Picker] = {}
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(16)
        self._grid.setColumnStretch(1, 1)
        self._header = _StillPicker("Header row")
        self._header.edited.connect(lambda: self.header_chosen.emit(self._header.value()))
        header = row(label("Header row", "muted", wrap=False), (self._header, 1))
        self.setLayout(column(scrolling(holder(column(header, self._grid, STRETCH, margin=12)))))

    def show_mapping(self, found: Found) -> None:
        self._found = found
        if self.isVisible():
            self._fill(found)

    def forget(self) -> None:
        self._found = None
        self._built_for = ()

    def showEvent(self, event: object) -> None:
        if self._found:  # a hundred lists take a moment to make, so they wait until they are wanted
            self._fill(self._found)

    def _fill(self, found: Found) -> None:
        if self._built_for != (found.layout, found.table):
            self._built_for = found.layout, found.table
            self._build(found)
        for number, picker in self._pickers.items():
            picker.set_value(found.roles.get(number))

    def _build(self, found: Found) -> None:
        self._header.set_choices(header_choices(found))
        self._header.set_value(found.layout.at)
        clear(self._grid)
        self._pickers = {}
        for place, text in enumerate(("In the sheet", "For example", "Holds")):
            self._grid.addWidget(label(text, "heading", wrap=False), 0, place)
        for line, (number, name, examples) in enumerate(described_columns(found), 1):
            picker = self._pickers[number] = _StillPicker(f"Column {name}", role_titles(found.table))
            picker.setMinimumWidth(220)
            picker.setEnabled(found.table is not None)
            picker.edited.connect(partial(self._report, number))
            shown = label(examples, "muted", wrap=False)
            shown.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            for place, widget in enumerate((label(name, wrap=False), shown, picker)):
                self._grid.addWidget(widget, line, place)
        tab_through(self._header, *self._pickers.values())

    def _report(self, number: int) -> None:
        self.role_chosen.emit(number, self._pickers[number].value())
