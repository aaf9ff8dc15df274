"""Every player's rating and verdict."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.players import (
    THRESHOLD,
    TYPED_IN_THE_TABLE,
    VERDICTS,
    PlayerList,
    marks_table,
    verdicts,
)
from manager_desk.engine.columns import Column
from manager_desk.engine.squad.football import LEVELS
from manager_desk.records.club import Club
from manager_desk.records.squad import MarkScale, set_judging
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Entry, Picker, Tick
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.squad.absences import absence_actions
from manager_desk.ui.tabs.squad.actions import ask_to_merge, for_chosen
from manager_desk.ui.tabs.squad.form import open_player
from manager_desk.ui.tabs.squad.reasons import VerdictPage


class PlayersPage(Page[PlayerList]):
    id = PageId.PLAYERS
    enters = ("players",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = ChartView(session)
        self.chart.setFixedWidth(236)
        self.table = TableView(session, "Players", VERDICTS)
        self.every_mark = Tick("Show every mark")
        self.every_mark.edited.connect(self.refresh)
        self._level = Picker("Level")
        self._threshold = Entry(session, THRESHOLD)
        self.settings = InputForm(session, stacked=True)
        self.settings.add(Column("par", label="Level", help="Where the four classes lie"), self._level)
        self.settings.add(THRESHOLD, self._threshold)
        scales = Picker("Marks are out of", {scale: str(scale) for scale in get_args(MarkScale)})
        self.settings.add(Column("scale", label="Marks are out of"), scales)
        self.settings.edited.connect(lambda name, value: self.apply(set_judging(name, value)))
        open_form = for_chosen(self, self.table, partial(open_player, self))
        actions = {
            "Edit…": open_form,
            "Why?": for_chosen(self, self.table, self._explain),
            **absence_actions(self, self.table),
            "Merge…": for_chosen(self, self.table, partial(ask_to_merge, self, self.table)),
        }
        for name, action in actions.items():
            self.table.add_action(name, action)
        self.table.grid.row_activated.connect(open_form)
        edit, why, out, back, merge = (button(name, action) for name, action in actions.items())
        self.arrange(
            (row(self.chart, (self.table, 1)), 1),
            side=(
                button("Add a player…", partial(open_player, self), "primary"),
                label("The chosen player", "heading"),
                row(edit, why, gap=8),
                row(out, back, gap=8),
                merge,
                label("Your standards", "heading"),
                self.settings,
                self.every_mark,
            ),
        )

    def question(self) -> Callable[[Club], PlayerList]:
        return verdicts

    def present(self, answer: PlayerList) -> None:
        judging = answer.judging
        wide = self.every_mark.value()
        self.headline.show_headline(answer.headline)
        if answer.edits != self.table.grid.edits:
            self.table.allow(answer.edits, TYPED_IN_THE_TABLE)
        self.table.show_rows(answer.rows, marks_table(judging.scale) if wide else VERDICTS)
        suited = "Suit the squad" + (
            f": from {answer.standard.method.par:.0f}" if judging.par is None else ""
        )
        self._level.set_choices({None: suited, **{par: f"Very good from {par}" for par in LEVELS}})
        self._threshold.setPlaceholderText(
            f"{self.session.formats.number(answer.standard.threshold)}, chosen for you"
        )
        self.settings.set_values({"par": judging.par, "threshold": judging.threshold, "scale": judging.scale})
        self.chart.show_chart(None if wide else answer.chart)

    def start_typing(self, table: str) -> None:
        open_player(self)

    def _explain(self, player: int) -> None:
        self.session.go_to(PageId.PLAYER)
        for page in self.window().findChildren(VerdictPage):
            page.explain(player)
