"""How the fans feel today."""

from collections.abc import Callable

from manager_desk.controllers.mood.summary import MoodToday, mood_today
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.session import Session


class MoodNowPage(Page[MoodToday]):
    id = PageId.MOOD_NOW

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chances = ChartView(session)
        self.reactions = ChartView(session)
        self.arrange((row((self.chances, 2), (self.reactions, 3)), 1))

    def question(self) -> Callable[[Club], MoodToday]:
        return mood_today

    def present(self, answer: MoodToday) -> None:
        self.headline.show_headline(answer.headline)
        self.chances.show_chart(answer.chances)
        self.reactions.show_chart(answer.reactions)
