"""How each method did on the club's own books, which one is used, and LightGBM's settings."""

from collections.abc import Callable
from functools import partial

from manager_desk.controllers.finance.accuracy import (
    METHOD_NAMES,
    Accuracy,
    Tuned,
    accuracy,
    tune_trees,
)
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.records.edits import amend
from manager_desk.records.forecasting import TREE_SETTINGS, ForecastSettings, set_trees, standard_trees
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.finance.parts import SheetView

_ABOUT_TUNING = (
    "Tune tries many settings on your earlier books, each round near the best so far, as fruit flies close "
    "in on food. They are kept only if they also win on later books."
)


class FinanceAccuracyPage(Page[Accuracy]):
    id = PageId.FINANCE_ACCURACY

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.line = Picker("Line to test")
        self.method = Picker("Method", METHOD_NAMES)
        self.chart = ChartView(session, 150)
        self.search = ChartView(session, 150)
        self.table = SheetView(session, "Backtest")
        self.outcome = label(_ABOUT_TUNING, "muted")
        self.line.edited.connect(self.refresh)
        self.method.edited.connect(self._set_method)
        self.arrange(
            (row((self.chart, 1), (self.search, 1)), 4),
            (self.table, 5),
            side=(
                label("Tested on", "muted"),
                self.line,
                label("Method for every forecast", "muted"),
                self.method,
                label("LightGBM", "heading"),
                row(button("Settings…", self._ask_settings), button("Tune", self._tune), gap=6),
                self.outcome,
                button("Use the standard settings", lambda: self.apply(standard_trees()), "link"),
            ),
        )
        self.search.hide()

    def question(self) -> Callable[[Club], Accuracy]:
        return partial(accuracy, line_id=self.line.value())

    def present(self, answer: Accuracy) -> None:
        self.headline.show_headline(answer.headline)
        self.line.set_choices(answer.lines)
        self.method.set_value(answer.method)
        self.chart.show_chart(answer.chart)
        self.table.show_sheet(answer.sheet)

    def _set_method(self) -> None:
        self.apply(amend(ForecastSettings, "Change the forecast's method", {"method": self.method.value()}))

    def _ask_settings(self) -> None:
        if self.answer:
            values = vars(self.answer.trees)
            FormDialog(
                self, self.session, "LightGBM's settings", TREE_SETTINGS, set_trees, values=values
            ).open()

    def _tune(self) -> None:
        self.run("Tuning", tune_trees, self._show_tuning)

    def _show_tuning(self, tuned: Tuned) -> None:
        if tuned.edit is None or self.apply(tuned.edit):
            self.outcome.setText(tuned.outcome)
            self.search.show_chart(tuned.chart)
