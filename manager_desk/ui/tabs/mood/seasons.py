"""A season's timeline, and seasons side by side."""

from collections.abc import Callable
from functools import partial

from manager_desk.controllers.mood.seasons import (
    SEASONS,
    SeasonMood,
    SeasonsCompared,
    compare_seasons,
    season_mood,
)
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Table
from manager_desk.records.club import Club
from manager_desk.records.edits import RowEdits
from manager_desk.records.mood import NOTES
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class MoodSeasonPage(Page[SeasonMood]):
    id = PageId.MOOD_SEASON

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.season = Picker("Season")
        self.season.edited.connect(self._choose)
        self._wanted: str | None = None  # until a season is chosen, whichever is the latest
        self.chart = ChartView(session)
        self.chart.tools.add(self.season)
        self.table = TableView(session, "Mood after each match", Table("moods", ()))
        self.notes = TableView(session, "Your notes", NOTES, filtered=False)
        self.notes.allow(RowEdits(NOTES))
        self.arrange((row((self.chart, 5), (self.notes, 2)), 3), (self.table, 2))

    def question(self) -> Callable[[Club], SeasonMood]:
        return partial(season_mood, season=self._wanted)

    def present(self, answer: SeasonMood) -> None:
        self.headline.show_headline(answer.headline)
        self.season.set_choices(answer.seasons)
        self.season.set_value(answer.season)
        self.chart.show_chart(answer.chart)
        self.table.show_rows(answer.sheet.rows, answer.sheet.table)
        self.notes.show_rows(answer.notes)

    def _choose(self) -> None:
        self._wanted = self.season.value()
        self.refresh()


class CompareSeasonsPage(Page[SeasonsCompared]):
    id = PageId.COMPARE_SEASONS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.pickers = season, other = Picker("Season"), Picker("Season to compare with")
        for picker in self.pickers:
            picker.edited.connect(self._choose)
        self._wanted: list[str | None] = [None, None]  # until they are chosen, the latest two
        self.chart = ChartView(session)
        against = label("against", "muted", wrap=False)
        against.setMargin(4)
        self.chart.tools.add(season, against, other)
        self.table = TableView(session, "Mood by season", SEASONS, filtered=False)
        self.arrange((self.chart, 3), (self.table, 2))

    def question(self) -> Callable[[Club], SeasonsCompared]:
        season, other = self._wanted
        return partial(compare_seasons, season=season, other=other)

    def present(self, answer: SeasonsCompared) -> None:
        self.headline.show_headline(answer.headline)
        for picker, season in zip(self.pickers, answer.chosen, strict=True):
            picker.set_choices(answer.seasons)
            picker.set_value(season)
        self.chart.show_chart(answer.chart)
        self.table.show_rows(answer.sheet.rows)

    def _choose(self) -> None:
        self._wanted = [picker.value() for picker in self.pickers]
        self.refresh()
