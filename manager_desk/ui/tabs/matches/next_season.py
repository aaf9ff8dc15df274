"""The questions with which a new season starts."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from manager_desk.controllers.league.table import MOVE, MOVE_CHOICES, RULE_FIELDS
from manager_desk.controllers.overview.next_season import BUDGET, DIVISION, Proposal, propose, start_season
from manager_desk.errors import BadValue, DeskError
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.finance import PRICES
from manager_desk.ui.jobs import Worker
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, Card, Item, button, column, holder, label, row, scrolling
from manager_desk.ui.parts.dialogs import Dialog
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.session import Session


def start_next_season(page: Page) -> None:
    page.run("Looking back", propose, lambda asked: NextSeasonDialog(page, page.session, asked).open())


class NextSeasonDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, proposal: Proposal) -> None:
        super().__init__(parent, "Start next season")
        self._session = session
        self._proposal = proposal
        self._worker = Worker(self)
        self._division = InputForm(session)
        self._division.add(MOVE, Picker(MOVE.title, MOVE_CHOICES))
        for field in (*DIVISION, *RULE_FIELDS):
            self._division.add(field)
        self._division.edited.connect(self._follow_move)
        self._division.set_values(proposal.values)
        self._fixtures = QPlainTextEdit(placeholderText="Date\tHome\tAway", tabChangesFocus=True)
        self._fixtures.setAccessibleName("Fixtures")
        self._leavers = QListWidget()
        self._leavers.setAccessibleName("Leavers")
        for name in proposal.players.values():
            QListWidgetItem(name, self._leavers).setCheckState(Qt.CheckState.Unchecked)
        tickets = {f"price {n}": ticket for n, ticket in enumerate(proposal.prices.ticket)}
        self._prices = InputForm(
            session, [replace(PRICES["price"], name=key, label=name) for key, name in tickets.items()]
        )
        self._prices.set_values(dict(zip(tickets, proposal.prices.price, strict=True)))
        self._budget = InputForm(session, BUDGET if proposal.budget_year else ())
        self._message = Message()
        self._start = button("Start the season", self._prepare, "primary")
        self._start.setDefault(True)
        introduction = "Past seasons keep their rules and prices. Edit > Undo takes all of this back."
        buttons = row(STRETCH, button("Cancel", self.reject), self._start, gap=8)
        heading = column(label("Start next season", "sentence"), label(introduction, "muted"), gap=4)
        self.setLayout(column(heading, (self._questions(), 1), self._message, buttons, margin=20))
        self.resize(1000, 600)

    def _questions(self) -> QLayout:
        def part(title: str, advice: str, *items: Item) -> Card:
            return Card(label(title, "heading"), label(advice, "muted"), *items)

        asked = self._proposal
        advice = (
            "Paste them from a spreadsheet, or import them later. "
            "Until then, forecasts assume the number of home matches that you give."
        )
        division = part("1. Division", asked.finding, self._division, STRETCH)
        fixtures = part("2. Fixtures", advice, self._fixtures)
        advice = "Tick those who go." if asked.players else "There are no players yet."
        leavers = part("3. Leavers", advice, self._leavers)
        advice = (
            "From the day that it begins." if len(asked.prices) else "Set them under Finance > Break-even."
        )
        prices = part("4. Ticket prices", advice, (scrolling(holder(column(self._prices, STRETCH))), 1))
        advice = "A budget can be drafted once the books are in."
        if asked.budget_year:
            advice = f"Drafts {asked.budget_year[1]} from the year before. Leave both blank to draft none."
        budget = part("5. Budget", advice, self._budget)
        return row((division, 1), (column((fixtures, 1), (leavers, 1)), 1), (column((prices, 1), budget), 1))

    def _follow_move(self, name: str, value: int) -> None:
        if name == MOVE.name:
            self._division.set_values(self._proposal.divisions[value])

    def _prepare(self) -> None:
        try:
            values = self._proposal.values | self._division.values() | self._budget.values()
            prices = list(self._prices.values().values())
        except DeskError as error:
            self._refuse(error)
            return
        ticks = (
            self._leavers.item(n).checkState() == Qt.CheckState.Checked for n in range(self._leavers.count())
        )
        leavers = [player for player, ticked in zip(self._proposal.players, ticks, strict=True) if ticked]
        desk = self._session.desk
        fixtures = self._fixtures.toPlainText()
        answers = (self._proposal, values, prices, leavers, fixtures)
        self._start.setEnabled(False)
        self._worker.run(
            lambda progress: start_season(Club(desk, progress), *answers), self._save, self._refuse
        )

    def _save(self, edit: Edit) -> None:
        try:
            self._session.apply(edit)
        except DeskError as error:
            self._refuse(error)
        else:
            self._session.said.emit(f"Done: {edit.label}")
            self.accept()

    def _refuse(self, error: Exception) -> None:
        self._start.setEnabled(True)
        if isinstance(error, BadValue) and error.column in self._division.fields:
            self._message.hide()
            self._division.refuse(error)
        else:
            self._division.refuse(None)
            self._message.complain(error)

    def reject(self) -> None:
        self._worker.cancel()
        super().reject()
