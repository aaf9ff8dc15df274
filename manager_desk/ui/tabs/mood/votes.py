"""The fans' votes: a poll to post, and a form for its counts."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from manager_desk.controllers.mood.votes import ALL_POLLS, POLL, POLL_TEXT, Voting, voting
from manager_desk.controllers.pages import PageId
from manager_desk.engine.tables import MOODS
from manager_desk.errors import DeskError
from manager_desk.records.club import Club
from manager_desk.records.mood import PollEdits, save_poll
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class VotesPage(Page[Voting]):
    id = PageId.VOTES
    enters = ("votes",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = ChartView(session)
        self.table = TableView(session, "Votes by day", ALL_POLLS)
        self.table.allow(PollEdits(), ALL_POLLS.names)
        self.form = InputForm(session, POLL)
        for entry in self.form.findChildren(QLineEdit):
            entry.returnPressed.connect(self._save)
        self._offered_day: object = None
        side = (
            label("Enter a poll", "heading"),
            self.form,
            row(
                button("Save poll", self._save, "primary"),
                button("Import…", session.import_wanted.emit),
                gap=8,
            ),
            label("Ask the fans", "heading"),
            label(POLL_TEXT.replace("\n", "\n○ ")),
            label("These answers import as they are.", "muted"),
            button("Copy the poll", self._copy),
        )
        self.arrange((self.chart, 1), (self.table, 1), side=side)

    def question(self) -> Callable[[Club], Voting]:
        return voting

    def present(self, answer: Voting) -> None:
        self.headline.show_headline(answer.headline)
        self.chart.show_chart(answer.chart)
        self.table.show_rows(answer.sheet.rows, answer.sheet.table)
        if self._offered_day != answer.today:
            self._offered_day = answer.today
            self.form.set_values({"date": answer.today})

    def start_typing(self, table: str) -> None:
        self.form.fields[MOODS[0]].setFocus()

    def _save(self) -> None:
        if self.answer is None:
            return
        try:
            self.session.apply(save_poll(self.form.values(), self.answer.club_name, self.answer.today))
        except DeskError as error:
            self.form.refuse(error)
            return
        self.form.fields["date"].setFocus()
        self.form.set_values(dict.fromkeys(MOODS))
        self.form.refuse(None)
        self.session.said.emit("Poll saved")

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(POLL_TEXT)
        self.session.said.emit("Copied. Paste it into a form or a post.")
