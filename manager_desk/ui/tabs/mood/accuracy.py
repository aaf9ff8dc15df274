"""Every model on the club's own polls, and the choice between them."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict

from manager_desk.controllers.mood.accuracy import (
    METHODS,
    SELECTABLE,
    SETTINGS,
    TOPICS,
    MoodAccuracy,
    accuracy,
)
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Table
from manager_desk.records.club import Club
from manager_desk.records.mood import change_setting
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class MoodAccuracyPage(Page[MoodAccuracy]):
    id = PageId.MOOD_ACCURACY

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableView(session, "Every model", Table("scores", ()), filtered=False)
        self.chart = ChartView(session)
        self.view = Picker("Show", TOPICS)
        self.method = Picker("Model to look into", {None: "The model in use", **METHODS})
        for picker in (self.view, self.method):
            picker.edited.connect(self.refresh)
        self.model = Picker("Model in use", SELECTABLE)
        self.model.edited.connect(lambda: self.apply(change_setting("model", self.model.value())))
        self.settings = InputForm(session, SETTINGS)
        self.settings.edited.connect(lambda name, value: self.apply(change_setting(name, value)))
        side = (
            *(label("Show", "heading"), self.view, self.method),
            *(label("Model in use", "heading"), self.model, self.settings),
            label("Blank zones follow the league's promotion and relegation places.", "muted"),
        )
        self.arrange((row((self.table, 6), (self.chart, 5)), 1), side=side)

    def question(self) -> Callable[[Club], MoodAccuracy]:
        return partial(accuracy, topic=self.view.value(), method=self.method.value())

    def present(self, answer: MoodAccuracy) -> None:
        self.headline.show_headline(answer.headline)
        self.model.set_value(answer.settings.model)
        self.settings.set_values(asdict(answer.settings))
        self.table.setVisible(answer.sheet is not None)
        if answer.sheet:
            self.table.title.setText(answer.sheet.title)
            self.table.show_rows(answer.sheet.rows, answer.sheet.table)
        self.chart.show_chart(answer.chart)
