"""Players side by side."""

from collections.abc import Callable
from functools import partial

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.comparison import (
    COMPARED,
    MOST_COMPARED,
    STYLES,
    PlayersCompared,
    comparison,
)
from manager_desk.records.club import Club
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import label
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session


class ComparePlayersPage(Page[PlayersCompared]):
    id = PageId.COMPARE_PLAYERS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = ChartView(session)
        self.table = TableView(session, "Players compared", COMPARED, filtered=False)
        self.table.setFixedHeight(216)
        self._view = Picker("Show", STYLES)
        self._players = [Picker(f"Player {number + 1}") for number in range(MOST_COMPARED)]
        for picker in (self._view, *self._players):
            picker.edited.connect(self.refresh)
        side = (label("Show", "muted"), self._view, label("Players", "muted"), *self._players)
        self.arrange((self.chart, 1), self.table, side=side)

    def question(self) -> Callable[[Club], PlayersCompared]:
        return partial(
            comparison, chosen=[picker.value() for picker in self._players], style=self._view.value()
        )

    def present(self, answer: PlayersCompared) -> None:
        self.headline.show_headline(answer.headline)
        self.chart.show_chart(answer.chart)
        self.table.show_rows(answer.rows)
        for picker in self._players:
            picker.set_choices({None: "Nobody", **answer.choices})
        if all(picker.value() is None for picker in self._players):
            for picker, player in zip(self._players, answer.rows.index.tolist(), strict=False):
                picker.set_value(player)
