"""The panes about one coming match: its reasons, its alternatives and its plan."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from manager_desk.controllers.attendance.forms import RATIOS
from manager_desk.controllers.attendance.plan import CAUTIONS
from manager_desk.controllers.attendance.view import CrowdView
from manager_desk.controllers.attendance.what_if import RUNS
from manager_desk.engine.columns import Column, Table
from manager_desk.records.matches import MATCHES
from manager_desk.ui.parts.basics import STRETCH, Card, Item, button, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

FORM_WIDTH = 226


class Pane(QWidget):
    """A chart, which a click turns into its table, with any inputs beside it."""

    def __init__(self, session: Session, *inputs: Item) -> None:
        super().__init__()
        self.chart = ChartView(session, minimum_height=140)
        self.table = TableView(session, "Figures", Table("", ()), filtered=False)
        self.chart.tools.add(button("As a table", lambda: self._turn(to_table=True), "link"))
        self.table.tools.add(button("As a chart", lambda: self._turn(to_table=False), "link"))
        layout = row((self.chart, 1), (self.table, 1))
        if inputs:
            card = Card(*inputs, STRETCH)
            card.setFixedWidth(FORM_WIDTH)
            layout.addWidget(card)
        self.setLayout(layout)
        self._turn(to_table=False)

    def show_view(self, view: CrowdView) -> None:
        self.chart.show_chart(view.chart)
        self.table.title.setText(view.sheet.title)
        self.table.show_rows(view.sheet.rows, view.sheet.table)
        self._turn(to_table=not self.table.isHidden())

    def _turn(self, *, to_table: bool) -> None:
        self.chart.setHidden(to_table)
        self.table.setVisible(to_table)


class WhatIfPane(Pane):
    supposed = Signal()

    def __init__(self, session: Session) -> None:
        self.visitors = Picker("Visitors")
        self.form = InputForm(session, MATCHES.only("date", "kickoff").columns, stacked=True)
        self.form.add(Column("away", label="Visitors"), self.visitors)
        self.form.add(Column("run", label="Results before it"), Picker("Results before it", RUNS))
        again = button("Back to the plan", self._start_again)
        super().__init__(session, label("Suppose instead", "heading"), self.form, again)
        self.changes: dict[str, Any] = {}
        self.form.edited.connect(self._suppose)

    def show_view(self, view: CrowdView) -> None:
        super().show_view(view)
        self.visitors.set_choices(view.inputs["visitors"])
        self.form.set_values(view.inputs)

    def forget(self) -> None:
        self.changes = {}
        self.form.refuse(None)

    def _suppose(self, name: str, value: Any) -> None:
        self.changes[name] = value
        self.supposed.emit()

    def _start_again(self) -> None:
        self.forget()
        self.supposed.emit()


class PlanPane(Pane):
    def __init__(self, session: Session) -> None:
        self.form = InputForm(session, stacked=True)
        self.form.add(Column("caution"), Picker("Caution", CAUTIONS))
        for ratio in RATIOS:
            self.form.add(ratio)
        super().__init__(session, self.form)

    def show_view(self, view: CrowdView) -> None:
        super().show_view(view)
        self.form.set_values(view.inputs)
