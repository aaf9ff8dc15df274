"""What the Attendance pages share: a headline, a chart and a table."""

from PySide6.QtWidgets import QBoxLayout

from manager_desk.controllers.attendance.view import CrowdView
from manager_desk.engine.columns import Table
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class CrowdPage(Page[CrowdView]):
    def __init__(self, session: Session, table: Table | None = None, *, filtered: bool = False) -> None:
        super().__init__(session)
        self.chart = ChartView(session, minimum_height=140)
        self.table = TableView(session, self.id.title, table or Table("", ()), filtered=filtered)

    def side_by_side(self, chart: int = 1, table: int = 1) -> tuple[QBoxLayout, int]:
        """The chart and the table, sharing the width in this ratio."""
        return row((self.chart, chart), (self.table, table)), 1

    def present(self, answer: CrowdView) -> None:
        self.headline.show_headline(answer.headline)
        self.chart.show_chart(answer.chart)
        self.table.title.setText(answer.sheet.title)
        self.table.show_rows(answer.sheet.rows, answer.sheet.table)
