"""How each result of the next match would go down, and the path from there."""

from collections.abc import Callable

from manager_desk.controllers.mood.ahead import MoodAhead, next_match_mood
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Table
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class MoodAheadPage(Page[MoodAhead]):
    id = PageId.MOOD_AHEAD

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = ChartView(session)
        self.table = TableView(session, "Mood after each coming fixture", Table("moods", ()), filtered=False)
        self.arrange((self.chart, 3), (self.table, 2))

    def question(self) -> Callable[[Club], MoodAhead]:
        return next_match_mood

    def present(self, answer: MoodAhead) -> None:
        self.headline.show_headline(answer.headline)
        self.chart.show_chart(answer.chart)
        self.table.show_rows(answer.sheet.rows, answer.sheet.table)
