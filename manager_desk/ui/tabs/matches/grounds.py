"""Grounds, their capacities and how far away they are."""

from collections.abc import Callable

from manager_desk.controllers.league.grounds import Grounds, grounds
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.records.matches import GROUNDS
from manager_desk.ui.page import Page
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class GroundsPage(Page[Grounds]):
    id = PageId.GROUNDS
    enters = ("grounds",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableView(session, "Grounds", GROUNDS)
        self.arrange((self.table, 1))

    def question(self) -> Callable[[Club], Grounds]:
        return grounds

    def present(self, answer: Grounds) -> None:
        self.headline.show_headline(answer.headline)
        self.table.allow(answer.edits)
        self.table.show_rows(answer.rows)
