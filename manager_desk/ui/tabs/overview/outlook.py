"""The season's likely end, for the club and for the whole table, and how far to trust it."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from manager_desk.controllers.overview.questions import QUESTIONS
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import Section
from manager_desk.engine.columns import Table
from manager_desk.records.club import Club
from manager_desk.ui.loading import load
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, column, holder, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.headline import HeadlineView
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.overview.review import review_button

if TYPE_CHECKING:  # the models load with the first question, so that This week need not wait for them
    from manager_desk.controllers.overview.outlook import Outlook


class OutlookPage(Page["Outlook"]):
    id = PageId.OUTLOOK

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.asked = Switch(QUESTIONS)
        self.asked.edited.connect(self.refresh)
        self.match = Picker("Match")
        self.match.setMaximumWidth(300)
        self.match.edited.connect(self._weigh_match)
        self.charts = (ChartView(session, 130), ChartView(session, 130))
        self.table = TableView(session, "The season's end", Table("season outlook", ()), filtered=False)
        self._basis = label(role="muted")
        self._charts = holder(column(*((chart, 1) for chart in self.charts)))
        # The questions stand above the answer, so that they stay put as it grows and shrinks.
        self.summary = HeadlineView(session)
        self.arrange(
            row(self.asked, (self.match, 100), STRETCH, review_button(self), gap=4),
            self.summary,
            (row((self._charts, 5), (self.table, 8)), 1),
            self._basis,
        )

    def question(self) -> Callable[[Club], "Outlook"]:
        return partial(_outlook, question=self.asked.value(), match_id=self.match.value())

    def present(self, answer: "Outlook") -> None:
        self.summary.show_headline(answer.headline)
        self.match.set_choices(answer.matches)
        self.match.setVisible(bool(answer.matches))
        for question in QUESTIONS:
            self.asked.set_offered(question, question in answer.questions)
        self._charts.setVisible(bool(answer.charts))
        for view, chart in zip_longest(self.charts, answer.charts):
            view.show_chart(chart)
        self.table.title.setText(answer.sheet.title)
        self.table.show_rows(answer.sheet.rows, answer.sheet.table)
        self._basis.setText(answer.assumptions)
        self._basis.setVisible(bool(answer.assumptions))

    def _weigh_match(self) -> None:
        self.asked.set_value("worth")
        self.refresh()


class AccuracyPage(Page[Section]):
    id = PageId.OUTLOOK_ACCURACY

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = ChartView(session)
        self.table = TableView(session, "By season", Table("errors by season", ()), filtered=False)
        self.arrange((row((self.chart, 1), (self.table, 1)), 1))

    def question(self) -> Callable[[Club], Section]:
        return _how_good

    def present(self, answer: Section) -> None:
        self.headline.show_headline(answer.headline)
        self.chart.show_chart(answer.charts[0])
        self.table.show_rows(answer.sheets[0].rows, answer.sheets[0].table)


def _outlook(club: Club, question: str, match_id: int | None) -> "Outlook":
    return load("controllers.overview.final_table").season_page(club, question, match_id)


def _how_good(club: Club) -> Section:
    return load("controllers.overview.accuracy").how_good(club)
