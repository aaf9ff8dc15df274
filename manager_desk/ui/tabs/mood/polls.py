"""The quick poll: a question to post, a form for its counts, and what it has said."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QWidget

from manager_desk.controllers.mood.polls import ALL_POLLS, POLL, POLL_TEXT, Voting
from manager_desk.engine.tables import MOODS
from manager_desk.errors import DeskError
from manager_desk.records.mood import PollEdits, save_poll
from manager_desk.ui.page import SIDE_PANEL_WIDTH
from manager_desk.ui.parts.basics import STRETCH, Card, button, column, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class PollsView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: Voting | None = None
        self.chart = ChartView(session)
        self.table = TableView(session, "Votes by day", ALL_POLLS)
        self.table.allow(PollEdits(), ALL_POLLS.names)
        self.form = InputForm(session, POLL)
        for entry in self.form.findChildren(QLineEdit):
            entry.returnPressed.connect(self._save)
        question, *_ = POLL_TEXT.splitlines()
        side = Card(
            label("Enter a poll", "heading"),
            label(question, "muted"),
            self.form,
            row(button("Save poll", self._save, "primary"), button("Copy the poll", self._copy), gap=8),
            label("A second poll for a day is added to the first.", "muted"),
            STRETCH,
        )
        side.setFixedWidth(SIDE_PANEL_WIDTH)
        self.setLayout(row((column((self.chart, 1), (self.table, 1)), 1), side))

    def present(self, voting: Voting) -> None:
        self.chart.show_chart(voting.chart)
        self.table.show_rows(voting.sheet.rows, voting.sheet.table)
        if self._shown is None or self._shown.today != voting.today:
            self.form.set_values({"date": voting.today})
        self._shown = voting

    def start_typing(self) -> None:
        self.form.fields[MOODS[0]].setFocus()

    def _save(self) -> None:
        if self._shown is None:
            return
        try:
            self._session.apply(save_poll(self.form.values(), self._shown.club_name, self._shown.today))
        except DeskError as error:
            self.form.refuse(error)
            return
        self.form.fields["date"].setFocus()
        self.form.set_values(dict.fromkeys(MOODS))
        self.form.refuse(None)
        self._session.said.emit("Poll saved")

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(POLL_TEXT)
        self._session.said.emit("Copied. Paste it into a form or a post.")
