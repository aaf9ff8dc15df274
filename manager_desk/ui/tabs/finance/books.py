"""The books and all that goes with them, to read and to type into."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer

from manager_desk.controllers.finance.books import VIEWS, BooksView, books_view
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, row
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView, ask_what_is_known


class BooksPage(Page[BooksView]):
    id = PageId.BOOKS
    enters = ("ledger",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Picker("Show", VIEWS)
        self.year = Picker("Year")
        self.step = Picker("Length of a period")
        self.part = Picker("Periods shown")
        self._part_is_chosen = False
        self.view.setMinimumWidth(220)
        self.step.setMinimumWidth(120)
        self.part.setMinimumWidth(170)
        self.tables = {view: SheetView(session, name, filtered=True) for view, name in VIEWS.items()}
        self.tables["known"].add_action("Add…", self._add_known, as_button=True)
        self._check_lines = button("Check the lines", partial(self._show, "lines"), "primary")
        self._confirm = button("These are right", self._confirm_lines, "primary")
        pickers = self.view, self.year, self.part, self.step
        self.part.edited.connect(self._keep_part)
        for picker in pickers:
            picker.edited.connect(self.refresh)
        choices = row(*pickers, STRETCH, self._check_lines, self._confirm)
        self.arrange(choices, *((table, 1) for table in self.tables.values()))

    def question(self) -> Callable[[Club], BooksView]:
        view, year, step, part = (picker.value() for picker in (self.view, self.year, self.step, self.part))
        return partial(books_view, view=view, year=year, step=step, part=part)

    def present(self, answer: BooksView) -> None:
        view = self.view.value()
        self.headline.show_headline(answer.headline)
        for picker, choices in (
            (self.year, answer.years),
            (self.step, answer.steps),
            (self.part, answer.parts),
        ):
            picker.setVisible(len(choices) > 1)
            if choices:
                picker.set_choices(choices)
        self.year.set_value(answer.year)
        self._check_lines.setVisible(answer.needs_checking and view != "lines")
        self._confirm.setVisible(answer.confirm is not None and view == "lines")
        for name, table in self.tables.items():
            table.setVisible(name == view)
        table = self.tables[view]
        if answer.edits and (table.grid.edits is None or answer.sheet.table != table.grid.rows.table):
            table.allow(answer.edits, answer.editable)
        table.grid.edits = answer.edits  # allowing them afresh would interrupt typing
        table.show_sheet(answer.sheet)
        QTimer.singleShot(0, self, self._narrow_to_fit)  # once the table has been laid out

    def start_typing(self, table: str) -> None:
        self._show(table if table in VIEWS else "value")

    def _show(self, view: str) -> None:
        self.view.set_value(view)
        self.refresh()

    def _keep_part(self) -> None:
        self._part_is_chosen = True

    def _narrow_to_fit(self) -> None:
        """Show fewer periods where the amounts are too wide, but never move the columns under a typist."""
        grid = self.tables[self.view.value()].grid
        cell = grid.currentIndex()
        is_typed_in = cell.isValid() and self.focusWidget() in (grid, grid.indexWidget(cell))
        is_too_wide = grid.horizontalHeader().length() > grid.viewport().width()
        if self.answer and self.answer.narrower and is_too_wide and not (self._part_is_chosen or is_typed_in):
            self.part.set_value(self.answer.narrower)
            self.refresh()

    def _confirm_lines(self) -> None:
        if self.answer and self.answer.confirm:
            self.apply(self.answer.confirm)

    def _add_known(self) -> None:
        if self.answer:
            ask_what_is_known(self, self.session, self.answer.lines)
