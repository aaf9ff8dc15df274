"""A player beside others, as a view of the Player page."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.comparison import COMPARED, MOST_COMPARED, STYLES, PlayersCompared
from manager_desk.ui.parts.basics import column, holder, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class ComparisonView(QWidget):
    edited = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.chart = ChartView(session)
        self.table = TableView(session, "Players compared", COMPARED, filtered=False)
        self.table.link("name", PageId.PLAYER)
        self.styles = Picker("Show", STYLES)
        self._sentence = label()
        self._others = [Picker(f"Other player {number}") for number in range(1, MOST_COMPARED)]
        for picker in (self.styles, *self._others):
            picker.edited.connect(self.edited)
        choices = row(label("With", "muted", wrap=False), *((picker, 1) for picker in self._others), gap=8)
        left = column(self._sentence, (self.table, 1), gap=8)
        self._scores = holder(column(self.styles, (self.chart, 1), gap=8))
        self.setLayout(column(choices, (row((left, 5), (self._scores, 4)), 1)))

    @property
    def others(self) -> list[int]:
        return [picker.value() for picker in self._others if picker.value() is not None]

    def forget(self) -> None:
        for picker in self._others:
            picker.set_value(None)

    def show_comparison(self, compared: PlayersCompared, choices: dict[int, str]) -> None:
        self._sentence.setText(compared.sentence)
        self.chart.show_chart(compared.chart)
        self._scores.setVisible(compared.has_scores)
        self.table.show_rows(compared.rows, compared.table)
        for picker in self._others:
            picker.set_choices({None: "Nobody", **choices})
        if not self.others:
            for picker, player in zip(self._others, compared.rows.index[1:].tolist(), strict=False):
                picker.set_value(player)
