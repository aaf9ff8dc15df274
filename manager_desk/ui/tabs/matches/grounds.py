"""Grounds, their capacities and how far away they are."""

from collections.abc import Callable
from typing import Any

from manager_desk.controllers.league.grounds import Grounds, grounds
from manager_desk.controllers.league.topics import Topic
from manager_desk.records.club import Club
from manager_desk.records.matches import GROUNDS
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, label
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.tabs.matches.views import View


class GroundsView(View[Grounds]):
    topic = Topic.GROUNDS

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page)
        session = page.session
        self.table = TableView(session, "Grounds", GROUNDS)
        advice = label("Give the distance, or else the latitude and longitude of both grounds.", "muted")
        moves = label("For a move or a new stand, add another row with its date under Since.", "muted")
        sheets = (
            button("Import…", session.import_wanted.emit),
            button("Save a template…", lambda: session.template_wanted.emit(GROUNDS.name)),
        )
        self.arrange((self.table, 1), side=(advice, moves, *sheets))

    def question(self) -> Callable[[Club], Grounds]:
        return grounds

    def present(self, answer: Grounds) -> None:
        self.table.allow(answer.edits)
        self.table.show_rows(answer.rows)
