"""Past crowds, to check, to correct and to mark as special."""

from collections.abc import Callable

from manager_desk.controllers.attendance.past import PAST, past_view
from manager_desk.controllers.attendance.view import CrowdView
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.matches import MATCHES
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.attendance.crowd_page import CrowdPage


class PastCrowdsPage(CrowdPage):
    id = PageId.PAST_CROWDS

    def __init__(self, session: Session) -> None:
        super().__init__(session, PAST, filtered=True)
        self.table.allow(RowEdits(MATCHES, can_add=False, can_delete=False), ("attendance", "special"))
        self.arrange(self.side_by_side(2, 3))

    def question(self) -> Callable[[Club], CrowdView]:
        return past_view
