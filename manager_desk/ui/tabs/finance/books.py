"""The books and all that goes with them, to read and to type into."""

from collections.abc import Callable
from functools import partial

import pandas as pd
from PySide6.QtCore import QTimer

from manager_desk.controllers.finance.accounts import TREND
from manager_desk.controllers.finance.books import VIEWS, BooksView, PeriodChoices, books_view
from manager_desk.controllers.finance.transactions import TransactionsView, transactions_view
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, row
from manager_desk.ui.parts.cell_art import trend_line
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView, ask_what_is_known
from manager_desk.ui.tabs.finance.statement import TotalsFooter
from manager_desk.ui.tabs.finance.transactions import TransactionsPanel

_SWITCH = {
    "value": "Amounts",
    "transactions": "Transactions",
    "budget": "Budget",
    "lines": "Lines",
    "known": "What you know",
    "matches": "Matches",
}


class BooksPage(Page[BooksView | TransactionsView]):
    id = PageId.BOOKS
    enters = ("ledger", "transactions")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Switch(_SWITCH)
        self.year = Picker("Year")
        self.step = Picker("Length of a period")
        self.part = Picker("Periods shown")
        self._part_is_chosen = False
        self._line: str | None = None  # that a link has asked for
        self._is_finding = False
        self.step.setMinimumWidth(110)
        self.part.setMinimumWidth(120)
        self.tables = {view: SheetView(session, name, filtered=True) for view, name in VIEWS.items()}
        self.tables["known"].add_action("Add…", self._add_known, as_button=True)
        self.tables["lines"].draw(TREND.name, trend_line)
        self.totals = {view: TotalsFooter(session, table.grid) for view, table in self.tables.items()}
        for view, footer in self.totals.items():
            self.tables[view].body.addWidget(footer)
        self.transactions = TransactionsPanel(self)
        self._check_lines = button("Check the lines", partial(self._show, "lines"), "primary")
        self._confirm = button("These are right", self._confirm_lines, "primary")
        self.part.edited.connect(self._keep_part)
        for control in (self.view, self.year, self.part, self.step):
            control.edited.connect(self.refresh)
        choices = row(
            self.view, STRETCH, self.year, self.part, self.step, self._check_lines, self._confirm, gap=8
        )
        self.arrange(choices, (self.transactions, 1), *((table, 1) for table in self.tables.values()))

    @property
    def subject(self) -> str | None:
        return self._line

    def show_subject(self, subject: str) -> None:
        """The name of a line."""
        self._line = subject
        self._is_finding = True
        self.tables["value"].filter.clear()
        self._show("value")

    def question(self) -> Callable[[Club], BooksView | TransactionsView]:
        view = self.view.value()
        if view == "transactions":
            return transactions_view
        return partial(
            books_view, view=view, year=self.year.value(), step=self.step.value(), part=self.part.value()
        )

    def present(self, answer: BooksView | TransactionsView) -> None:
        view = self.view.value()
        self.headline.show_headline(answer.headline)
        self.transactions.setVisible(view == "transactions")
        for name, table in self.tables.items():
            table.setVisible(name == view)
        books = self._books
        self._offer(books.periods if books else PeriodChoices())
        self._check_lines.setVisible(bool(books and books.needs_checking) and view != "lines")
        self._confirm.setVisible(bool(books and books.confirm) and view == "lines")
        if isinstance(answer, TransactionsView):
            self.transactions.show_transactions(answer)
            return
        table = self.tables[view]
        if answer.edits:
            table.allow(answer.edits, answer.editable)
        table.show_sheet(answer.sheet)
        self.totals[view].show_rows(answer.totals)
        QTimer.singleShot(0, self, self._narrow_to_fit)  # once the table has been laid out
        if self._is_finding:
            self._find_line(table, answer.sheet.rows)

    def start_typing(self, table: str) -> None:
        self._show(table if table in _SWITCH else "value")

    @property
    def _books(self) -> BooksView | None:
        return self.answer if isinstance(self.answer, BooksView) else None

    def _offer(self, periods: PeriodChoices) -> None:
        for picker, choices in (
            (self.year, periods.years),
            (self.step, periods.steps),
            (self.part, periods.parts),
        ):
            picker.setVisible(len(choices) > 1)
            if choices:
                picker.set_choices(choices)
        if periods.years:
            self.year.set_value(periods.year)

    def _show(self, view: str) -> None:
        self.view.set_value(view)
        self.refresh()

    def _find_line(self, table: SheetView, rows: pd.DataFrame) -> None:
        """One that has no amounts, such as a payee in the bank's statements, is among the Lines."""
        self._is_finding = False
        if "indicator" in rows and len(found := rows.index[rows.indicator == self._line]):
            table.select(found[0])
            table.grid.selectRow(table.grid.currentIndex().row())
        elif self.view.value() == "value":
            self._is_finding = True
            self._show("lines")

    def _keep_part(self) -> None:
        self._part_is_chosen = True

    def _narrow_to_fit(self) -> None:
        """Show fewer periods where the amounts are too wide, but never move the columns under a typist."""
        table = self.tables.get(self.view.value())
        if not (table and self._books and self._books.periods.narrower) or self._part_is_chosen:
            return
        grid = table.grid
        cell = grid.currentIndex()
        is_typed_in = cell.isValid() and self.focusWidget() in (grid, grid.indexWidget(cell))
        if grid.horizontalHeader().length() > grid.viewport().width() and not is_typed_in:
            self.part.set_value(self._books.periods.narrower)
            self.refresh()

    def _confirm_lines(self) -> None:
        if self._books and self._books.confirm:
            self.apply(self._books.confirm)

    def _add_known(self) -> None:
        if self._books:
            ask_what_is_known(self, self.session, self._books.lines)
