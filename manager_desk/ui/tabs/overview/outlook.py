"""The season outlook, every club's likely finish, and how far to trust them."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QButtonGroup

from manager_desk.controllers.answers import Headline
from manager_desk.controllers.overview.accuracy import BY_SEASON, how_good
from manager_desk.controllers.overview.final_table import final_table
from manager_desk.controllers.overview.outlook import QUESTIONS, Outlook, season_outlook
from manager_desk.controllers.pages import PageId
from manager_desk.controllers.sections import Section, TitledTable
from manager_desk.engine.columns import Table
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, column, holder, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class OutlookPage(Page[Outlook]):
    id = PageId.OUTLOOK

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._questions = QButtonGroup(self)
        for number, text in enumerate(QUESTIONS.values()):
            choice = button(text)
            choice.setCheckable(True)
            choice.setChecked(number == 0)
            self._questions.addButton(choice, number)
        self._questions.idClicked.connect(self.refresh)
        self.match = Picker("Match")
        self.match.setMinimumWidth(260)
        self.match.edited.connect(self._questions.button(list(QUESTIONS).index("worth")).click)
        self._asking = holder(row(*self._questions.buttons(), self.match, STRETCH, gap=8))
        self.charts = (ChartView(session, 130), ChartView(session, 130))
        self.table = TableView(session, "The season's end", Table("season outlook", ()), filtered=False)
        charts = column(*((chart, 1) for chart in self.charts))
        self.arrange(self._asking, (row((charts, 5), (self.table, 8)), 1))

    def question(self) -> Callable[[Club], Outlook]:
        asked = list(QUESTIONS)[self._questions.checkedId()]
        return partial(season_outlook, question=asked, match_id=self.match.value())

    def present(self, answer: Outlook) -> None:
        self.headline.show_headline(answer.headline)
        self.match.set_choices(answer.matches)
        self._asking.setVisible(bool(answer.matches))
        for view, chart in zip_longest(self.charts, answer.charts):
            view.setVisible(chart is not None)
            if chart:
                view.show_chart(chart)
        self.table.show_rows(answer.sheet.rows, answer.sheet.table)


class FinalTablePage(Page[tuple[Headline, TitledTable | None]]):
    id = PageId.FINAL_TABLE

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableView(session, "The likely final table", Table("final table", ()), filtered=False)
        self.arrange((holder(column(self.table)), 1))  # which keeps its room when there is no table

    def question(self) -> Callable[[Club], tuple[Headline, TitledTable | None]]:
        return final_table

    def present(self, answer: tuple[Headline, TitledTable | None]) -> None:
        headline, sheet = answer
        self.headline.show_headline(headline)
        self.table.setVisible(sheet is not None)
        if sheet:
            self.table.show_rows(sheet.rows, sheet.table)


class AccuracyPage(Page[Section]):
    id = PageId.OUTLOOK_ACCURACY

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = ChartView(session)
        self.table = TableView(session, "By season", BY_SEASON, filtered=False)
        self.arrange((row((self.chart, 1), (self.table, 1)), 1))

    def question(self) -> Callable[[Club], Section]:
        return how_good

    def present(self, answer: Section) -> None:
        self.headline.show_headline(answer.headline)
        self.chart.show_chart(answer.charts[0])
        self.table.show_rows(answer.sheets[0].rows, answer.sheets[0].table)
