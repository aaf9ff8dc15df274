"""Past crowds, to check, to correct, to mark as special and to split by ticket type."""

from collections.abc import Callable

from manager_desk.controllers.attendance.forms import NEW_TICKET_TYPE
from manager_desk.controllers.attendance.past import PAST, past_view
from manager_desk.controllers.attendance.tickets import ticket_view
from manager_desk.controllers.attendance.view import CrowdView
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.matches import MATCHES
from manager_desk.records.tickets import TicketEdits, add_ticket_type
from manager_desk.ui.parts.basics import button
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.attendance.crowd_page import CrowdPage

TOPICS = {past_view: "Whole crowds", ticket_view: "By ticket type"}
CROWD_EDITS = RowEdits(MATCHES, can_add=False, can_delete=False)


class PastCrowdsPage(CrowdPage[CrowdView]):
    id = PageId.PAST_CROWDS

    def __init__(self, session: Session) -> None:
        super().__init__(session, PAST, filtered=True)
        self.chart = ChartView(session, minimum_height=140)
        self.topic = Picker("Show", TOPICS)
        self.topic.setMinimumWidth(150)
        self.topic.edited.connect(self.refresh)
        self.new_type = button("New type…", self._add_type, "link")
        self.table.add_action("Advance sales…", self._count_sales, as_button=True)
        self.table.tools.add(self.new_type, self.topic)
        self.table.link("away", PageId.MATCH)
        self.chart.leads_to(PageId.MATCH)
        self._wanted: int | None = None  # the match that a link has asked for
        self.arrange((self.chart, 2), (self.table, 3))

    def show_subject(self, subject: int) -> None:
        self._wanted = subject
        self.refresh()

    def question(self) -> Callable[[Club], CrowdView]:
        return self.topic.value()

    def present(self, answer: CrowdView) -> None:
        super().present(answer)
        self.chart.show_chart(answer.chart)
        self.table.select(self._wanted)
        self._wanted = None
        self.new_type.setVisible(bool(answer.inputs))
        if answer.inputs:
            self.table.allow(TicketEdits(types=answer.inputs), answer.inputs)
        else:
            self.table.allow(CROWD_EDITS, ("attendance", "special", "venue"))

    def _add_type(self) -> None:
        words = "It becomes a column for every match."
        self._ask_about_match("A new ticket type against", NEW_TICKET_TYPE, add_ticket_type, words)
