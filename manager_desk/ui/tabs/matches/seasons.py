"""The seasons and their competitions, to rename, to date and to sort out."""

from collections.abc import Callable
from typing import Any

from manager_desk.controllers.league.seasons import COMPETITION_LIST, SEASON_LIST, SeasonList, list_seasons
from manager_desk.controllers.league.topics import Topic
from manager_desk.records.club import Club
from manager_desk.records.season_edits import CompetitionEdits, SeasonEdits
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, label
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.tabs.matches.next_season import start_next_season
from manager_desk.ui.tabs.matches.views import View


class SeasonsView(View[SeasonList]):
    topic = Topic.SEASONS

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page)
        session = page.session
        self.seasons = TableView(session, "Seasons", SEASON_LIST, filtered=False)
        self.seasons.allow(SeasonEdits())
        self.seasons.grid.row_changed.connect(self._show_competitions)
        self.competitions = TableView(session, "Competitions", COMPETITION_LIST)
        self.competitions.allow(CompetitionEdits())
        about_seasons = "New dates move matches in or out. To join two seasons, give them one name."
        about_competitions = "Only a league counts in the table. To move single matches, use Fixtures."
        start = button("Start next season…", lambda: start_next_season(page), "primary")
        side = (label(about_seasons, "muted"), label(about_competitions, "muted"), start)
        self.arrange((self.seasons, 1), (self.competitions, 1), side=side)

    def question(self) -> Callable[[Club], SeasonList]:
        return list_seasons

    def present(self, answer: SeasonList) -> None:
        self.seasons.show_rows(answer.seasons)
        if self.seasons.grid.current_id is None and not self.seasons.grid.hasFocus():
            self.seasons.select(answer.current)
        self._show_competitions()

    def _show_competitions(self) -> None:
        if self.answer is None:
            return
        chosen = self.seasons.grid.current_id or self.answer.current
        rows = self.answer.competitions
        name = self.answer.seasons.name.get(chosen)
        self.competitions.title.setText(f"Competitions in {name}" if name else "Competitions")
        self.competitions.show_rows(rows[rows.season_id == chosen])
