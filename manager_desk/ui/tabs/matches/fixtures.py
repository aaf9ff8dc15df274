"""Fixtures, results and crowds, to read and to type into."""

from collections.abc import Callable
from functools import partial

from manager_desk.controllers.league.matches import Listing, fixtures
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES, MatchEdits
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, row
from manager_desk.ui.parts.fields import Picker, Tick
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

_FIRST = ("date", "home", "away", "home_goals", "away_goals", "attendance", "revenue", "expenses", "kickoff")
_EVERYDAY = MATCHES.only(*_FIRST, "kind", "status")
_EVERYTHING = MATCHES.only(*dict.fromkeys([*_EVERYDAY.names, *MATCHES.names]))


class FixturesPage(Page[Listing]):
    id = PageId.FIXTURES
    enters = ("matches",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.season = Picker("Season")
        self.whose = Picker("Whose matches", {True: "Our matches", False: "All clubs' matches"})
        self.whose.setMinimumWidth(160)
        self.every_column = Tick("Every column")
        self.table = TableView(session, "Matches", _EVERYDAY)
        self.table.grid.row_added.connect(self.refresh)
        self._shown: tuple[object, ...] = ()
        for choice in (self.season, self.whose, self.every_column):
            choice.edited.connect(self.refresh)
        template = button("Save a template…", partial(session.template_wanted.emit, MATCHES.name))
        sheets = row(template, button("Import…", session.import_wanted.emit), gap=8)
        self.arrange(row(self.season, self.whose, self.every_column, STRETCH, sheets), (self.table, 1))

    def question(self) -> Callable[[Club], Listing]:
        chosen = (self.season.value(), self.whose.value())
        following = self.table.grid.current_id if chosen == self._shown else None
        return partial(fixtures, season=chosen[0], own_only=chosen[1], following=following)

    def present(self, answer: Listing) -> None:
        self.headline.show_headline(answer.headline)
        self.season.set_choices(answer.seasons)
        self.season.set_value(answer.season)
        self.season.setVisible(bool(answer.seasons))
        self.table.allow(MatchEdits(as_of=self.session.desk.as_of))
        self.table.show_rows(answer.rows, _EVERYTHING if self.every_column.value() else _EVERYDAY)
        if self._shown != (answer.season, self.whose.value()):
            self._shown = (answer.season, self.whose.value())
            if not self.table.grid.hasFocus():
                self.table.select(answer.focus, "home_goals")
