"""The budget builder, the playing budget, and the check of an imported budget's lines."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from manager_desk.controllers.finance.budget import (
    TYPED_COLUMNS,
    VIEWS,
    BudgetView,
    DraftView,
    MatchesView,
    budget_page,
)
from manager_desk.controllers.finance.playing_budget import PlayingView
from manager_desk.controllers.pages import PageId
from manager_desk.records.budget import match_budget_line
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, column, holder, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.dialogs import tell
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import FigureRow, SheetView
from manager_desk.ui.tabs.finance.playing_budget import PlayingPanel
from manager_desk.ui.tabs.finance.statement import StatementView

SIDE_WIDTH = 360
_HOW = (
    "Type a percentage or a sum beside a line, or a percentage beside a total. "
    "Each line keeps its shape through the year."
)


class BudgetPage(Page[BudgetView | PlayingView]):
    id = PageId.BUDGET

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Switch(VIEWS)
        self.year = Picker("Financial year")
        self.year.setMinimumWidth(120)
        self._chosen_year: int | None = None
        self.draft = StatementView(session, "Budget")
        self.chart = ChartView(session, 160)
        self.matches = SheetView(session, "Budget lines")
        self.playing = PlayingPanel(self)
        self.figures = FigureRow()
        self._clear = button("Clear the changes", self._clear_changes)
        self._save = button("Save as the budget", self._confirm_saving, "primary")
        side = holder(column(self.figures, (self.chart, 1), label(_HOW, "muted")))
        side.setFixedWidth(SIDE_WIDTH)
        self._builder = holder(row((self.draft, 1), side))
        self.matches.add_action("Change…", self._ask_for_match, as_button=True)
        self.matches.grid.row_activated.connect(self._ask_for_match)
        self.view.edited.connect(self.refresh)
        self.year.edited.connect(self._choose_year)
        choices = row(self.view, self.year, STRETCH, self._clear, self._save)
        self.arrange(choices, (self._builder, 1), (self.playing, 1), (self.matches, 1))

    @property
    def subject(self) -> str:
        return self.view.value()

    def show_subject(self, subject: str) -> None:
        """One of the page's views."""
        self.view.set_value(subject)
        self.refresh()

    def question(self) -> Callable[[Club], BudgetView | PlayingView]:
        view = self.view.value()
        return partial(
            budget_page, view=view, year=self._chosen_year, breakdown=self.playing.breakdown.value()
        )

    def present(self, answer: BudgetView | PlayingView) -> None:
        self.playing.setVisible(isinstance(answer, PlayingView))
        self.year.setVisible(isinstance(answer, BudgetView))
        self.matches.setVisible(isinstance(self._shown, MatchesView))
        for part in (self._builder, self._clear, self._save):
            part.setVisible(isinstance(self._shown, DraftView))
        if isinstance(answer, PlayingView):
            self.view.set_value("playing")
            self.headline.show_headline(answer.headline)
            self.playing.show_playing(answer)
            return
        content = answer.content
        self.headline.show_headline(content.headline)
        self.year.set_choices(answer.years)
        self.year.set_value(answer.year)
        if isinstance(content, MatchesView):
            self.matches.show_sheet(content.sheet)
            return
        self.chart.show_chart(content.chart)
        self.draft.allow(content.edits, TYPED_COLUMNS)
        self.draft.show_statement(content.statement)
        self.figures.show_figures(content.figures)
        self._clear.setEnabled(content.clear is not None)
        self._save.setEnabled(content.save is not None)

    @property
    def _shown(self) -> DraftView | MatchesView | None:
        return self.answer.content if isinstance(self.answer, BudgetView) else None

    def _choose_year(self) -> None:
        self._chosen_year = self.year.value()
        self.refresh()

    def _clear_changes(self) -> None:
        if isinstance(draft := self._shown, DraftView) and draft.clear:
            self.apply(draft.clear)

    def _confirm_saving(self) -> None:
        if not isinstance(draft := self._shown, DraftView) or not draft.save:
            return
        if not draft.replaces:
            self.apply(draft.save)
            return
        text = (
            f"{self.year.currentText()} already has a budget, shown under Saved. Edit > Undo brings it back."
        )
        tell(self, "Replace the saved budget?", text, {"Replace it": partial(self.apply, draft.save)})

    def _ask_for_match(self) -> None:
        if not isinstance(matches := self._shown, MatchesView) or not matches.covered:
            return
        budget_line = self.matches.grid.current_id or next(iter(matches.covered))
        choices = matches.choices[budget_line]
        ticks = QListWidget()
        ticks.setAccessibleName("Lines of the accounts")
        ticks.setMinimumHeight(280)
        items = {line: QListWidgetItem(name, ticks) for line, name in choices.items()}
        for line, item in items.items():
            is_covered = line in matches.covered[budget_line]
            item.setCheckState(Qt.CheckState.Checked if is_covered else Qt.CheckState.Unchecked)

        def to_edit(_: dict[str, Any]) -> Edit:
            ticked = [line for line, item in items.items() if item.checkState() == Qt.CheckState.Checked]
            return match_budget_line(budget_line, ticked)

        title = str(matches.sheet.rows.budget_line[budget_line])
        introduction = "Tick the lines of the accounts that this is the budget for."
        dialog = FormDialog(self, self.session, title, (), to_edit, introduction=introduction)
        dialog.body.insertWidget(2, ticks, 1)
        dialog.open()
