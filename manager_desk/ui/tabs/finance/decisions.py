"""Events and plans, ranked from the manager's answers to simple questions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from manager_desk.controllers.finance.decisions import DecisionView, answers_to, decision_view, usual_criteria
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column
from manager_desk.formats import listed
from manager_desk.records.club import Club
from manager_desk.records.decisions import (
    MEASURED_CRITERIA,
    NO_CHANGE,
    Decision,
    delete_decision,
    judge,
    save_decision,
)
from manager_desk.records.edits import Edit
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, column, holder, label, row, tab_through
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.invitation import invitation
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView

BAR_HEIGHT = 18  # pixels, for each option
CHART_MARGINS = 85  # for the legend and the scale
_NAME = Column("name", label="What is to be decided", required=True)
_HOW = "List the options and what matters to you. Then say which of two is better, a pair at a time."
_MEASURED = f"For options that are your plans, their own figures answer {listed(list(MEASURED_CRITERIA))}."


class _Reply(Picker):
    """A closed list would take the first arrow key for an answer, and move on to the next question."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.showPopup()
        else:
            super().keyPressEvent(event)


class DecisionsPage(Page[DecisionView]):
    id = PageId.DECISIONS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.decision = Picker("Decision")
        self.reply = _Reply("Your answer")
        self.chart = ChartView(session)
        self.table = SheetView(session, "Questions")
        self._question = label(role="heading")
        self._wanted: str | None = None
        self._weigh_plans = [button("Weigh up my plans…", self._ask_about_plans) for _ in ("start", "side")]
        self._start = invitation(_HOW, button("New decision…", self._ask, "primary"), self._weigh_plans[0])
        self._results = holder(column((self.chart, 3), (self.table, 5)))
        tools = row(button("Edit…", self._edit), button("Delete", self._delete), gap=6)
        self.decision.edited.connect(lambda: self._open(self.decision.value()))
        self.reply.edited.connect(self._judge)
        self.table.grid.row_changed.connect(self._show_question)
        starting = button("New decision…", self._ask), self._weigh_plans[1]
        judging = label("Your judgement", "muted"), self._question, self.reply
        self.arrange(self._start, (self._results, 1), side=(*starting, self.decision, tools, *judging))

    def question(self) -> Callable[[Club], DecisionView]:
        return partial(decision_view, name=self._wanted)

    def present(self, answer: DecisionView) -> None:
        self.headline.show_headline(answer.headline)
        self.decision.set_choices(answer.names)
        self.decision.set_value(answer.name)
        for each in self._weigh_plans:
            each.setVisible(bool(answer.plans))
        self._start.setVisible(answer.name is None)
        for part in (self.table, self.side_panel):
            part.setVisible(answer.name is not None)
        self.chart.show_chart(answer.chart)
        if answer.decision:
            self.chart.surface.setMinimumHeight(CHART_MARGINS + BAR_HEIGHT * len(answer.decision.options))
        if answer.sheet:
            self.table.show_sheet(answer.sheet)
            self.table.select((self.table.grid.current_id or 0) if answer.ask is None else answer.ask)
            self._show_question()

    def _open(self, name: str) -> None:
        self._wanted = name
        self.refresh()

    def _asked(self) -> Any:
        """The chosen row of the questions, if there is one."""
        sheet = self.answer and self.answer.sheet
        number = self.table.grid.current_id
        return sheet.rows.loc[number] if sheet and number in sheet.rows.index else None

    def _show_question(self) -> None:
        if (asked := self._asked()) is not None:
            self._question.setText(asked.question)
            self.reply.set_choices(answers_to(asked.pair))
            self.reply.set_value(asked.ratio)

    def _judge(self) -> None:
        if (asked := self._asked()) is not None:
            self.apply(judge(self.decision.value(), asked.pair, self.reply.value()))

    def _edit(self) -> None:
        if self.answer:
            self._ask(self.answer.name, self.answer.decision)

    def _delete(self) -> None:
        self.apply(delete_decision(self.decision.value()))

    def _ask_about_plans(self) -> None:
        if self.answer:
            self._ask(offered=self.answer.plans)

    def _ask(
        self,
        name: str | None = None,
        decision: Decision | None = None,
        offered: Sequence[str] = ("Go ahead",),
    ) -> None:
        options = QPlainTextEdit("\n".join(decision.options if decision else (*offered, NO_CHANGE)))
        criteria = QPlainTextEdit(decision.outline if decision else usual_criteria())

        def to_edit(values: dict[str, Any]) -> Edit:
            self._wanted = values["name"]
            return save_decision(name, values["name"], options.toPlainText(), criteria.toPlainText())

        dialog = FormDialog(self, self.session, "Decision", [_NAME], to_edit, values={"name": name})
        if self.answer and self.answer.plans:
            dialog.body.insertWidget(2, label(_MEASURED, "muted"))
        boxes = []
        for box, title, hint in (
            (options, "Options", "one a line"),
            (criteria, "Criteria", "indent those that belong to another"),
        ):
            box.setAccessibleName(title)
            box.setTabChangesFocus(True)
            box.setMinimumHeight(100)
            boxes.append(column(label(f"{title}: {hint}", "muted"), box, gap=4))
        dialog.body.insertLayout(2, row(*boxes), 1)
        tab_through(dialog.form.fields["name"], options, criteria)
        dialog.setMinimumSize(620, 480)
        dialog.open()
