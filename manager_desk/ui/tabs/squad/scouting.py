"""The scouting list, and the best use of the club's money on it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.scouting import (
    LIMITS,
    MONEY,
    MOST_SIGNINGS,
    TARGETS,
    USUAL_SIGNINGS,
    Advice,
    Shortlist,
    shortlist,
)
from manager_desk.engine.columns import Column
from manager_desk.engine.plans.changes import Sign
from manager_desk.engine.squad.football import POSITION_NAMES
from manager_desk.engine.squad.scouting import ScoutingLimits
from manager_desk.formats import counted
from manager_desk.records.club import Club
from manager_desk.records.players import PlayerEdits, sign
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, Card, button, column, holder, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Entry, Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.invitation import invitation
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.squad.actions import for_chosen
from manager_desk.ui.tabs.squad.form import open_player


class ScoutingPage(Page[Shortlist]):
    id = PageId.SCOUTING

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._limits = ScoutingLimits()
        self._money: float | None = None
        self.chart = ChartView(session, minimum_height=210)
        self.chart.leads_to(PageId.PLAYER)
        self.table = TableView(session, "Scouted players", TARGETS)
        self.table.allow(PlayerEdits(), ())
        self.table.link("name", PageId.PLAYER)
        positions = {position: name.capitalize() for position, name in POSITION_NAMES.items()}
        limits = InputForm(session, LIMITS, stacked=True)
        limits.add(Column("position"), Picker("Position", {None: "Any", **positions}))
        limits.edited.connect(self._limit)
        chosen = partial(for_chosen, self, self.table)
        open_scouted = partial(open_player, self, pool="scouted")
        edit = chosen(open_scouted)
        self.table.grid.row_activated.connect(edit)
        signing = button("Sign", chosen(lambda player: self.apply(sign(player, session.today))))
        self._advice = holder(row((self._advice_card(), 5), (self.chart, 6)))
        self._start = invitation(
            "A name and a position are enough. A mark and a wage show what each would add, and for how much.",
            button("Import a list…", session.import_wanted.emit, "primary"),
            button("Add a scouted player…", open_scouted),
        )
        self.arrange(
            self._start,
            (holder(column((self._advice, 2), (self.table, 3))), 1),
            side=(
                label("Your limits", "heading"),
                limits,
                label("The chosen player", "heading"),
                button("Can we afford it?…", chosen(self._plan_signing), "primary"),
                row(button("Edit…", edit), signing, gap=8),
                label("More players", "heading"),
                button("Import a list…", session.import_wanted.emit),
                button("Add a scouted player…", open_scouted),
            ),
        )

    def question(self) -> Callable[[Club], Shortlist]:
        return partial(shortlist, limits=self._limits, money=self._money, most=self.most.value())

    def present(self, answer: Shortlist) -> None:
        self.headline.show_headline(answer.headline)
        self.chart.show_chart(answer.chart)
        self.table.show_rows(answer.rows, answer.table)
        self._start.setVisible(not answer.has_list)
        for part in (self.table, self.side_panel):
            part.setVisible(answer.has_list)
        self._advice.setVisible(answer.advice is not None)
        if answer.advice:
            self._present_advice(answer.advice)

    def _advice_card(self) -> Card:
        self.money = Entry(self.session, MONEY)
        self.most = Picker(
            "Signings", {count: counted(count, "signing") for count in range(1, MOST_SIGNINGS + 1)}
        )
        self.most.set_value(USUAL_SIGNINGS)
        self.most.edited.connect(self.refresh)
        spending = InputForm(self.session)
        spending.add(MONEY, self.money)
        spending.edited.connect(self._spend)
        self._signings = label()
        self._summary = label(role="muted")
        self._try = button("Try it as a plan", self._plan_best_set, "link")
        heading = row((label("The best use of the money", "heading"), 1), self._try)
        choices = row((spending, 1), label("for up to", "muted", wrap=False), self.most, gap=8)
        return Card(heading, choices, self._signings, self._summary, STRETCH, gap=6)

    def _present_advice(self, advice: Advice) -> None:
        self.money.setPlaceholderText(self.session.formats.cell(MONEY, advice.usual_money))
        self._signings.setText("\n".join(advice.signings.values()))
        self._summary.setText(advice.summary)
        for part in (self._signings, self._try):
            part.setVisible(bool(advice.signings))

    def _limit(self, name: str, value: Any) -> None:
        self._limits = self._limits._replace(**{name: value})
        self.refresh()

    def _spend(self, _name: str, money: float | None) -> None:
        self._money = money
        self.refresh()

    def _plan_signing(self, *players: int) -> None:
        self.session.go_to(PageId.PLANS, tuple(Sign(player=int(player)) for player in players))

    def _plan_best_set(self) -> None:
        if self.answer and self.answer.advice:
            self._plan_signing(*self.answer.advice.signings)
