"""The fans in their own words: surveys, comments and quick polls."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from manager_desk.controllers.mood.answers import SurveyAnswers, replies_sheet
from manager_desk.controllers.mood.comments import SurveyComments
from manager_desk.controllers.mood.places import SurveyPlace, SurveyView
from manager_desk.controllers.mood.surveys import Surveying, surveying
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.surveys import SURVEYS, delete_survey
from manager_desk.sheets.writing import save_table
from manager_desk.ui.page import Page
from manager_desk.ui.parts import exporting
from manager_desk.ui.parts.basics import STRETCH, button, holder, row
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.parts.table_view import TABLE_FILES
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.mood.answers import AnswersView
from manager_desk.ui.tabs.mood.comments import CommentsView
from manager_desk.ui.tabs.mood.polls import PollsView

PICKER_LETTERS = 26


class SurveysPage(Page[Surveying]):
    id = PageId.SURVEYS
    enters = ("votes",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._place = SurveyPlace()
        self._is_about_to_type = False
        self.view = Switch({view: view.value for view in SurveyView})
        self.view.edited.connect(lambda: self._move(view=self.view.value()))
        self.survey = Picker("Survey")
        self.survey.setMinimumContentsLength(PICKER_LETTERS)
        self.survey.edited.connect(lambda: self._move(survey=self.survey.value()))
        actions = {"Details…": self._edit, "Export replies…": self._export, "Delete survey": self._delete}
        edits = (button(text, action, "link") for text, action in actions.items())
        self._survey_tools = holder(row(self.survey, *edits, gap=4))
        self.answers = AnswersView(session, self.apply)
        self.answers.question.edited.connect(lambda: self._move(question=self.answers.question.value()))
        self.comments = CommentsView(session)
        self.comments.topic_chosen.connect(lambda topic: self._move(topic=topic))
        self.comments.search.textChanged.connect(self.refresh)
        self.polls = PollsView(session)
        self._panels = dict(zip(SurveyView, (self.answers, self.comments, self.polls), strict=True))
        importing = button("Import a survey…", session.import_wanted.emit)
        tools = row(self.view, STRETCH, self._survey_tools, importing, gap=8)
        self.arrange(tools, *((panel, 1) for panel in self._panels.values()))

    @property
    def subject(self) -> SurveyPlace:
        return self._place

    def show_subject(self, subject: SurveyPlace) -> None:
        self._place = subject
        self.refresh()

    def start_typing(self, table: str) -> None:
        self._is_about_to_type = True
        self._move(view=SurveyView.POLLS)

    def question(self) -> Callable[[Club], Surveying]:
        return partial(surveying, place=self._place, search=self.comments.search.text())

    def present(self, answer: Surveying) -> None:
        self.headline.show_headline(answer.shown.headline)
        self.view.set_value(answer.view)
        self.view.setVisible(bool(answer.names))
        self.survey.set_choices(answer.names)
        self.survey.set_value(answer.survey and answer.survey.id)
        self._survey_tools.setVisible(answer.view is not SurveyView.POLLS)
        for view, panel in self._panels.items():
            panel.setVisible(view is answer.view)
        if isinstance(answer.shown, SurveyAnswers):
            self.answers.present(answer.shown)
        elif isinstance(answer.shown, SurveyComments):
            self.comments.present(answer.shown)
        else:
            self.polls.present(answer.shown)
            if self._is_about_to_type:
                self.polls.start_typing()
        self._is_about_to_type = False

    def _move(self, **changes: Any) -> None:
        self.show_subject(self._place._replace(**changes))

    def _edit(self) -> None:
        if survey := self.answer and self.answer.survey:
            FormDialog(
                self,
                self.session,
                "Survey",
                SURVEYS.columns,
                lambda cells: RowEdits(SURVEYS).edit({survey.id: cells}),
                values={"name": survey.name, "is_rolling": survey.is_rolling},
            ).open()

    def _export(self) -> None:
        if not (survey := self.answer and self.answer.survey):
            return

        def write(path: Path) -> None:
            sheet = replies_sheet(survey)
            save_table(sheet.table, sheet.rows, path)

        exporting.export(self.session, self, survey.name, TABLE_FILES, write)

    def _delete(self) -> None:
        if (survey := self.answer and self.answer.survey) and self.apply(delete_survey(survey.id)):
            self.session.said.emit("Survey deleted. Edit > Undo brings it back.")
