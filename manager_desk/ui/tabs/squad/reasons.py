"""The reasons for one player's verdict."""

from collections.abc import Callable, Mapping
from functools import partial

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.reasons import RULES, VerdictReasons, reasons
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, Card, button, clear, column, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.squad.form import open_player


class VerdictPage(Page[VerdictReasons]):
    id = PageId.PLAYER

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wanted: int | None = None
        self.player = Picker("Player")
        self.player.edited.connect(lambda: self.explain(self.player.value()))
        self.chart = ChartView(session)
        self.rules = TableView(session, "The rules that decided it", RULES, filtered=False)
        self._positions = Card(gap=4)
        self._training = Card(gap=4)
        choice = row((self.player, 1), button("Edit…", lambda: open_player(self, self.player.value())), gap=8)
        advice = row((self._positions, 1), (self._training, 1))
        self.arrange((row((column(choice, (self.chart, 1)), 2), (column(advice, (self.rules, 1)), 3)), 1))

    def explain(self, player: int) -> None:
        self._wanted = player
        self.refresh()

    def question(self) -> Callable[[Club], VerdictReasons]:
        return partial(reasons, player=self._wanted)

    def present(self, answer: VerdictReasons) -> None:
        self._wanted = answer.player
        self.headline.show_headline(answer.headline)
        self.player.set_choices(answer.choices)
        self.player.set_value(answer.player)
        self.chart.show_chart(answer.chart)
        self.rules.show_rows(answer.rules)
        _fill(self._positions, "Best positions", answer.positions)
        _fill(self._training, answer.training_title, answer.training)


def _fill(card: Card, title: str, lines: Mapping[str, str]) -> None:
    clear(card.body)
    card.body.addWidget(label(title, "heading"))
    for name, figure in lines.items():
        card.body.addLayout(row(label(name, wrap=False), STRETCH, label(figure, wrap=False)))
    card.body.addStretch()
