"""The scouting list."""

from collections.abc import Callable
from functools import partial
from typing import Any

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.scouting import AGE_LIMIT, WAGE_LIMIT, Shortlist, shortlist
from manager_desk.engine.columns import Column
from manager_desk.engine.squad.football import POSITION_NAMES
from manager_desk.queries.squad.planning import TARGETS
from manager_desk.records.club import Club
from manager_desk.records.players import PlayerEdits, sign
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.squad.actions import for_chosen
from manager_desk.ui.tabs.squad.form import open_player


class ScoutingPage(Page[Shortlist]):
    id = PageId.SCOUTING

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._limits: dict[str, Any] = {}
        self.chart = ChartView(session, minimum_height=150)
        self.table = TableView(session, "Scouted players", TARGETS)
        self.table.allow(PlayerEdits(), ())
        positions = {position: name.capitalize() for position, name in POSITION_NAMES.items()}
        limits = InputForm(session, [WAGE_LIMIT, AGE_LIMIT], stacked=True)
        limits.add(Column("position"), Picker("Position", {None: "Any", **positions}))
        limits.edited.connect(self._limit)
        edit = for_chosen(self, self.table, partial(open_player, self, pool="scouted"))
        self.table.grid.row_activated.connect(edit)
        signing = button(
            "Sign", for_chosen(self, self.table, lambda player: self.apply(sign(player, session.today)))
        )
        self.arrange(
            (self.chart, 2),
            (self.table, 3),
            side=(
                label("Your limits", "heading"),
                limits,
                label("The chosen player", "heading"),
                row(button("Edit…", edit), signing, gap=8),
                label("More players", "heading"),
                button("Import a list…", session.import_wanted.emit),
                button("Add a scouted player…", partial(open_player, self, pool="scouted")),
            ),
        )

    def question(self) -> Callable[[Club], Shortlist]:
        return partial(shortlist, **self._limits)

    def present(self, answer: Shortlist) -> None:
        self.headline.show_headline(answer.headline)
        self.chart.show_chart(answer.chart)
        self.table.show_rows(answer.rows)

    def _limit(self, name: str, value: Any) -> None:
        self._limits[name] = value
        self.refresh()
