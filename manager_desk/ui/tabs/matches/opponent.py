"""The next opponent, or that of any coming match."""

from collections.abc import Callable
from functools import partial

from manager_desk.controllers.league.opponent import (
    MEETINGS,
    RECORDS,
    THEIR_RESULTS,
    OpponentReport,
    opponent_report,
)
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, column, row
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class OpponentPage(Page[OpponentReport]):
    id = PageId.NEXT_OPPONENT

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.match = Picker("Match")
        self.match.setMinimumWidth(340)
        self.match.edited.connect(self.refresh)
        self.records = TableView(session, "In the league this season", RECORDS, filtered=False)
        self.results = TableView(session, "Their results", THEIR_RESULTS, filtered=False)
        self.meetings = TableView(session, "Past meetings", MEETINGS, filtered=False)
        theirs = column((self.records, 5), (self.results, 4))
        self.arrange(row(self.match, STRETCH), (row((theirs, 6), (self.meetings, 7)), 1))

    def question(self) -> Callable[[Club], OpponentReport]:
        return partial(opponent_report, match_id=self.match.value())

    def present(self, answer: OpponentReport) -> None:
        self.headline.show_headline(answer.headline)
        self.match.set_choices(answer.matches)
        self.records.show_rows(answer.records)
        for table, rows in ((self.results, answer.results), (self.meetings, answer.meetings)):
            table.show_rows(rows)
            table.setVisible(len(rows) > 0)
