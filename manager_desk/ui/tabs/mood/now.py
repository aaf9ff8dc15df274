"""How the fans feel today, and how each result of the next match would go down."""

from collections.abc import Callable

from manager_desk.controllers.mood.ahead import OUTCOMES
from manager_desk.controllers.mood.summary import MoodToday, mood_today
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Column, Kind
from manager_desk.records.club import Club
from manager_desk.records.mood import set_rivals
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, column, holder, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

RIVALS = tuple(Column(f"rival_{number}", Kind.CLUB) for number in range(1, 5))
NEXT_MATCH_HEIGHT = 200


class MoodNowPage(Page[MoodToday]):
    id = PageId.MOOD_NOW

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.reactions = ChartView(session)
        self.reactions.leads_to(PageId.MATCH)
        self.reactions.tools.add(button("Derbies…", self._name_rivals, "link"))
        self.next_match = TableView(session, "The next match", OUTCOMES, filtered=False)
        self.next_match.title.setWordWrap(True)
        self.next_match.setMinimumHeight(NEXT_MATCH_HEIGHT)
        self.split = ChartView(session, minimum_height=110)
        self._beside = holder(column(self.next_match, (self.split, 1)))
        self.arrange((row((self.reactions, 3), (self._beside, 2)), 1))

    def question(self) -> Callable[[Club], MoodToday]:
        return mood_today

    def present(self, answer: MoodToday) -> None:
        self.headline.show_headline(answer.headline)
        self.reactions.show_chart(answer.reactions)
        self.split.show_chart(answer.split)
        self.next_match.setVisible(answer.next_match is not None)
        self._beside.setVisible(bool(answer.next_match or answer.split))
        if answer.next_match:
            self.next_match.title.setText(answer.next_match.title)
            self.next_match.show_rows(answer.next_match.rows)

    def _name_rivals(self) -> None:
        rivals = self.answer.rivals if self.answer else []
        FormDialog(
            self,
            self.session,
            "Derbies",
            RIVALS,
            set_rivals,
            values={field.name: name for field, name in zip(RIVALS, rivals, strict=False)},
            introduction="A match with one of these clubs counts half as much again with the fans.",
        ).open()
