"""Names that may be two spellings of one thing, each with a tick to merge them."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from manager_desk.importing.spellings import Lookalike, describe
from manager_desk.ui.parts.basics import STRETCH, clear, column, holder, label, scrolling, without_mnemonic
from manager_desk.ui.parts.fields import Tick


class LookalikesView(QWidget):
    decided = Signal(object, bool)

    def __init__(self) -> None:
        super().__init__()
        self._ticks: dict[Lookalike, Tick] = {}
        self._list = column(gap=8)
        advice = label(
            "Tick the names that are one club or one line. The choice is kept for later imports.", "muted"
        )
        self.setLayout(column(scrolling(holder(column(advice, self._list, STRETCH, margin=12)))))

    def show_lookalikes(self, lookalikes: Sequence[Lookalike], merged: Collection[Lookalike]) -> None:
        if list(self._ticks) != list(lookalikes):
            clear(self._list)
            self._ticks = {each: self._tick(each) for each in lookalikes}
        for lookalike, tick in self._ticks.items():
            tick.set_value(lookalike in merged)

    def _tick(self, lookalike: Lookalike) -> Tick:
        tick = Tick(without_mnemonic(f"“{describe(lookalike.drop)}” is “{describe(lookalike.keep)}”"))
        tick.clicked.connect(partial(self._report, lookalike))
        self._list.addWidget(tick)
        return tick

    def _report(self, lookalike: Lookalike, *_: object) -> None:
        self.decided.emit(lookalike, self._ticks[lookalike].value())
