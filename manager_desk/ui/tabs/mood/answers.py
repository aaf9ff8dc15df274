"""A survey's questions, and one question's answers as they were given."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from manager_desk.charts.mood.scale import first_line
from manager_desk.controllers.mood.answers import ANSWERS, CHANGE_NOTE, KINDS, SurveyAnswers
from manager_desk.controllers.pages import PageId
from manager_desk.records.edits import Edit
from manager_desk.records.surveys import StanceEdits, set_question_kind
from manager_desk.ui.parts.basics import column, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

LONGEST_CHOICE = 70


class AnswersView(QWidget):
    def __init__(self, session: Session, apply: Callable[[Edit], object]) -> None:
        super().__init__()
        self.chart = ChartView(session)
        self.chart.leads_to(PageId.SURVEYS)
        self.question = Picker("Question")
        self.kind = Picker("What the question asks for", KINDS)
        self.kind.setMinimumContentsLength(max(map(len, KINDS.values())) - 3)
        self.kind.edited.connect(lambda: apply(set_question_kind(self.question.value(), self.kind.value())))
        self.table = TableView(session, "Answers", ANSWERS, filtered=False)
        self.table.tools.add(self.kind)
        self._note = label(CHANGE_NOTE, "muted")
        self.table.body.addWidget(self._note)
        self.setLayout(row((self.chart, 1), (column(self.question, (self.table, 1), gap=6), 1)))

    def present(self, answers: SurveyAnswers) -> None:
        self.chart.show_chart(answers.chart)
        self.question.set_choices(
            {n: first_line(text, LONGEST_CHOICE) for n, text in answers.questions.items()}
        )
        self.question.set_value(answers.question.id)
        self.kind.set_value(answers.question.kind)
        self._note.setVisible("change" in answers.sheet.table.names)
        rows = answers.sheet.rows
        self.table.allow(StanceEdits(question=answers.question.text, answers=tuple(rows.answer)))
        self.table.show_rows(rows, answers.sheet.table)
