"""Depth, ages, wages and progress."""

from collections.abc import Callable
from functools import partial

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.planning import (
    DEPTH,
    PlanningView,
    age_plan,
    depth_plan,
    progress_plan,
    wage_plan,
)
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import column, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

VIEWS = {
    depth_plan: "Depth chart",
    age_plan: "Age profile",
    wage_plan: "Rating against wage",
    progress_plan: "Progress",
}


class PlanningPage(Page[PlanningView]):
    id = PageId.PLANNING

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = ChartView(session, minimum_height=330)
        self.chart.leads_to(PageId.PLAYER)
        self.table = TableView(session, "Players", DEPTH, filtered=False)
        self._view = Picker("Show", VIEWS)
        self._view.edited.connect(self.refresh)
        self.table.grid.row_changed.connect(self._follow_row)
        beside = column(row(label("Show", "muted"), (self._view, 1)), (self.table, 1))
        self.arrange((row((self.chart, 4), (beside, 3)), 1))

    def question(self) -> Callable[[Club], PlanningView]:
        view = self._view.value()
        if view is not progress_plan:
            return view
        grid = self.table.grid
        player = None if grid.rows.table is DEPTH else grid.current_id  # the depth chart's rows are places
        return partial(view, player=player)

    def present(self, answer: PlanningView) -> None:
        self.headline.show_headline(answer.headline)
        self.chart.show_chart(answer.chart)
        self.table.title.setText(answer.sheet.title)
        self.table.show_rows(answer.sheet.rows, answer.sheet.table)

    def _follow_row(self) -> None:
        if self._view.value() is progress_plan:
            self.refresh()
