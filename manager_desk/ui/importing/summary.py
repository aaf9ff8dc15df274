"""The import's first page: what each sheet holds, whether it agrees with itself, and what is not taken."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from manager_desk.controllers.importing.summary import SheetSummary
from manager_desk.ui.parts.basics import (
    STRETCH,
    button,
    clear,
    column,
    holder,
    label,
    row,
    scrolling,
    set_tone,
)

MOST_SHEETS = 60  # the others are in the list of sheets
_MARKS = {"plain": "", "good": "✓", "warning": "!", "bad": "✗"}  # for those who cannot tell the colours apart


class SummaryView(QWidget):
    chosen = Signal(int)  # a sheet, by its place among the sources

    def __init__(self) -> None:
        super().__init__()
        self._shown: Sequence[SheetSummary] = ()
        self._list = column(gap=12)
        area = scrolling(holder(column(self._list, STRETCH, margin=12)))
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setAccessibleName("Summary of each sheet")
        self.setLayout(column(area))

    def show_summaries(self, summaries: Sequence[SheetSummary]) -> None:
        if summaries == self._shown:
            return
        self._shown = summaries
        clear(self._list)
        for summary in summaries[:MOST_SHEETS]:
            details = button("Details", partial(self.chosen.emit, summary.number), "link")
            details.setAccessibleName(f"Details of {summary.title}")
            lines = column(row((label(summary.title, "heading"), 1), details), gap=3)
            for line in summary.lines:
                mark = label(_MARKS[line.tone], wrap=False)
                text = label(line.text)
                mark.setFixedWidth(14)
                mark.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
                for each in (mark, text):
                    set_tone(each, line.tone)
                lines.addLayout(row(mark, (text, 1), gap=4))
            self._list.addLayout(lines)
