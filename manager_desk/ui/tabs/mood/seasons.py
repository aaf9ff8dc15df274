"""A season's mood, match by match or against another season."""

from collections.abc import Callable
from functools import partial

from manager_desk.controllers.mood.seasons import MATCHES, SeasonMood, season_mood
from manager_desk.controllers.pages import PageId
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.mood import NOTES
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import row
from manager_desk.ui.parts.cell_art import result_badge
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

Seasons = tuple[str | None, str | None]  # the one on show, and the one that it is compared with
TABLE_HEIGHT = 246


class MoodSeasonPage(Page[SeasonMood]):
    id = PageId.MOOD_SEASON

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.season = Picker("Season")
        self.other = Picker("Season to compare with")
        self.other.setMinimumContentsLength(15)
        for picker in (self.season, self.other):
            picker.edited.connect(lambda: self.show_subject((self.season.value(), self.other.value())))
        self._wanted: Seasons = (None, None)  # until a season is chosen, whichever is the latest
        self.chart = ChartView(session)
        self.chart.leads_to(PageId.MATCH)
        self.chart.tools.add(self.season, self.other)
        self.table = TableView(session, "After each match", MATCHES, filtered=False)
        self.table.link("match", PageId.MATCH)
        self.table.draw("badge", result_badge)
        self.table.setMinimumHeight(TABLE_HEIGHT)
        self.notes = TableView(session, "Your notes", NOTES, filtered=False)
        self.notes.allow(RowEdits(NOTES))
        self.arrange((self.chart, 4), (row((self.table, 5), (self.notes, 3)), 3))

    @property
    def subject(self) -> Seasons:
        return self._wanted

    def show_subject(self, subject: str | Seasons) -> None:
        self._wanted = (subject, None) if isinstance(subject, str) else subject
        self.refresh()

    def question(self) -> Callable[[Club], SeasonMood]:
        season, other = self._wanted
        return partial(season_mood, season=season, other=other)

    def present(self, answer: SeasonMood) -> None:
        self.headline.show_headline(answer.headline)
        self.season.set_choices(answer.seasons)
        self.season.set_value(answer.season)
        others = {season: f"Against {season}" for season in answer.seasons if season != answer.season}
        self.other.set_choices({None: "Match by match", **others})
        self.other.set_value(answer.other)
        self.other.setVisible(bool(others))
        self.chart.show_chart(answer.chart)
        self.table.title.setText(answer.sheet.title)
        self.table.show_rows(answer.sheet.rows, answer.sheet.table)
        self.notes.show_rows(answer.notes)
