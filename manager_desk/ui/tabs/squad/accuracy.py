"""How good the ratings are, the choice of method, and learning the coach's eye."""

from collections.abc import Callable

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.accuracy import (
    ERRORS,
    METHODS,
    RATE,
    RatingAccuracy,
    Retraining,
    accuracy,
    retrain,
)
from manager_desk.engine.columns import Column
from manager_desk.records.club import Club
from manager_desk.records.squad import discard_coach_weights, set_judging
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, column, holder, label
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class RatingAccuracyPage(Page[RatingAccuracy]):
    id = PageId.SQUAD_ACCURACY

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = ChartView(session)
        self.table = TableView(session, "Each method against the overall marks", ERRORS, filtered=False)
        self.table.setFixedHeight(164)
        self.settings = InputForm(session, stacked=True)
        self.settings.add(Column("paper", label="Method"), Picker("Method", METHODS))
        self.settings.add(RATE)
        self.settings.edited.connect(lambda name, value: self.apply(set_judging(name, value)))
        self._forget = button("Return to the standard ratings", lambda: self.apply(discard_coach_weights()))
        self._learning = holder(
            column(
                label("Your own eye", "heading"),
                label(
                    "Give ten or more players your own overall mark, and the ratings can learn from it. "
                    "The result is kept only if it does better on players that it has not seen.",
                    "muted",
                ),
                button("Learn my eye", lambda: self.run("Learning", retrain, self._learnt), "primary"),
                self._forget,
                gap=8,
            )
        )
        self.arrange((holder(column((self.chart, 1), self.table)), 1), side=(self.settings, self._learning))

    def question(self) -> Callable[[Club], RatingAccuracy]:
        return accuracy

    def present(self, answer: RatingAccuracy) -> None:
        judging = answer.judging
        self.headline.show_headline(answer.headline)
        self.chart.show_chart(answer.chart)
        self.table.setVisible(bool(len(answer.rows)))
        self.table.show_rows(answer.rows)
        self.settings.set_values({"paper": judging.paper, RATE.name: judging.learning_rate})
        self.settings.set_shown(RATE.name, judging.paper)
        self._learning.setVisible(not judging.paper)
        self._forget.setEnabled(answer.has_coach_weights)

    def _learnt(self, outcome: Retraining) -> None:
        if outcome.edit is None or self.apply(outcome.edit):
            self.message.say(outcome.notice.text, outcome.notice.tone, {"Dismiss": self.message.hide})
