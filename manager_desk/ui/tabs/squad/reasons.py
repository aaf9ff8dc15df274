"""The reasons for a player's verdict, as a view of the Player page."""

from PySide6.QtWidgets import QWidget

from manager_desk.controllers.squad.reasons import RULES, VerdictReasons
from manager_desk.ui.parts.basics import STRETCH, button, column, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.dialogs import Dialog
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.squad.fact_card import FactCard


class ReasonsView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.chart = ChartView(session)
        self._why = FactCard("What decided it", button("Show the rules", self._show_rules, "link"))
        self._why.lines.setSpacing(8)
        self._scores = FactCard("Scores")
        self._positions = FactCard("Best positions")
        self._training = FactCard("")
        advice = row((self._scores, 1), (self._positions, 1), (self._training, 1))
        self.setLayout(row((self.chart, 2), (column(advice, (self._why, 1)), 4)))

    def show_reasons(self, reasons: VerdictReasons) -> None:
        self._rules = reasons.rules
        self.chart.show_chart(reasons.chart)
        self._why.show_lines(reasons.sentences)
        self._scores.show_facts(reasons.scores)
        self._positions.show_facts(reasons.positions)
        self._training.title.setText(reasons.training_title)
        self._training.show_facts(reasons.training, "No one mark would add to the rating.")

    def _show_rules(self) -> None:
        dialog = Dialog(self, "The rules that decided it")
        table = TableView(self._session, dialog.windowTitle(), RULES, filtered=False)
        table.show_rows(self._rules)
        dialog.setLayout(column((table, 1), row(STRETCH, button("Close", dialog.accept)), margin=16))
        dialog.resize(880, 420)
        dialog.open()
