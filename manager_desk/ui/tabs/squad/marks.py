"""A mark that is typed or slid."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from manager_desk.engine.columns import Column
from manager_desk.errors import BadValue
from manager_desk.ui.parts.basics import STRETCH, column, holder, label
from manager_desk.ui.parts.fields import Entry
from manager_desk.ui.session import Session

ROWS = 8
_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


class MarkEntry(Entry):
    """Tab goes from mark to mark, and the arrow keys do the slider's work."""

    def __init__(self, session: Session, spec: Column) -> None:
        super().__init__(session, spec)
        self.title = spec.title
        self._estimate = int(spec.high) // 2
        self._read: dict[str, float | None] = {"": None}
        self.setFixedWidth(56)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(int(spec.high))
        self.slider.setPageStep(int(spec.high) // 10)
        self.slider.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.slider.setAccessibleName(f"{spec.title} slider")
        self.slider.actionTriggered.connect(lambda _: self._write(self.slider.sliderPosition()))
        self.textChanged.connect(self._follow)

    def value(self) -> float | None:
        """Every mark is read at each keystroke, so each text is checked only once."""
        if self.text() not in self._read:
            self._read[self.text()] = super().value()
        return self._read[self.text()]

    def show_estimate(self, mark: int | None) -> None:
        self.setPlaceholderText("" if mark is None else f"≈ {mark}")
        self._estimate = self._estimate if mark is None else mark

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            start = self.slider.value() if self.text() else self._estimate
            self._write(min(max(start + step, 0), self.slider.maximum()))
        else:
            super().keyPressEvent(event)

    def _write(self, mark: int) -> None:
        self.setText(str(mark))

    def _follow(self) -> None:
        with suppress(BadValue):
            self.slider.setValue(round(self.value() or 0))


def marks_panel(entries: list[MarkEntry]) -> QWidget:
    """In columns of eight."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(5)
    for number, entry in enumerate(entries):
        line = number % ROWS
        left = number // ROWS * 3
        for step, part in enumerate((label(entry.title, "muted", wrap=False), entry.slider, entry)):
            grid.addWidget(part, line, left + step)
        grid.setColumnStretch(left + 1, 1)
    return holder(column(grid, STRETCH, gap=0))
