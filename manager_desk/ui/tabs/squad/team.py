"""The team sheet."""

from collections.abc import Callable
from functools import partial

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.team import PICKS, TeamView, team_page
from manager_desk.engine.columns import Column
from manager_desk.records import team_sheets
from manager_desk.records.club import Club
from manager_desk.records.squad import set_judging
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, column, holder, label, row
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Picker, Tick
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.squad.actions import absence_actions
from manager_desk.ui.tabs.squad.dragging import Dragging


class TeamSheetPage(Page[TeamView]):
    id = PageId.TEAM_SHEET

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart = ChartView(session, minimum_height=330)
        self.table = TableView(session, "Team", PICKS, filtered=False)
        self.table.setFixedWidth(450)
        for name, action in absence_actions(self, self.table).items():
            self.table.add_action(name, action, as_button=True)
        self._dragging = Dragging(self.chart.surface, self.table.grid)
        self._dragging.dropped.connect(self._pin)
        self._wanted: int | None = None  # until a match is chosen, whichever is next
        self._match = Picker("Match")
        self._formation = Picker("Formation")
        self._bench = Picker(
            "Substitutes", {size: str(size) for size in range(team_sheets.LARGEST_BENCH + 1)}
        )
        self._player = Picker("Player to pin")
        self._place = Picker("Place to pin at")
        self._match.edited.connect(self._choose_match)
        self._formation.edited.connect(lambda: self.apply(team_sheets.set_formation(self._formation.value())))
        self._bench.edited.connect(lambda: self.apply(team_sheets.set_bench(self._bench.value())))
        self._keep = Tick("Keep to positions")
        self._keep.edited.connect(lambda: self.apply(set_judging("keep_positions", self._keep.value())))
        self.table.grid.row_changed.connect(lambda: self._player.set_value(self.table.grid.current_id))
        self._unpin = button("Unpin all", lambda: self.apply(team_sheets.unpin_all()))
        self.table.add_action("Unpin", lambda: self.apply(team_sheets.unpin(self.table.grid.selected_ids)))
        pin = button("Pin", lambda: self._pin(self._player.value(), self._place.value()))
        self._save = button("Save for this match", self._save_or_discard, "primary")
        shape = InputForm(session, stacked=True)
        shape.add(Column("formation"), self._formation)
        shape.add(Column("substitutes"), self._bench)
        self._picking = holder(
            column(
                shape,
                self._keep,
                label("Pin a player", "heading"),
                label(
                    "Drag a player to a place, or choose here. The rest are picked around the pins.", "muted"
                ),
                self._player,
                self._place,
                row(pin, self._unpin, gap=8),
                gap=8,
            )
        )
        self.arrange(
            (row((self.chart, 1), self.table), 1),
            side=(label("Match", "muted"), self._match, self._save, self._picking),
        )

    def question(self) -> Callable[[Club], TeamView]:
        return partial(team_page, match_id=self._wanted)

    def present(self, answer: TeamView) -> None:
        team = answer.team
        self.headline.show_headline(answer.headline)
        self.table.show_rows(answer.rows)
        self._match.set_choices(answer.matches)
        self._match.set_value(team.match)
        self._formation.set_choices(answer.formations)
        self._formation.set_value(answer.selection.formation)
        self._bench.set_value(answer.selection.bench)
        self._keep.set_value(answer.keep_positions)
        self._player.set_choices(answer.players)
        self._place.set_choices(answer.places)
        self._picking.setVisible(not team.saved)
        self._unpin.setEnabled(bool(answer.selection.pins))
        self._save.setEnabled(team.match is not None)
        self._save.setText("Discard and pick again" if team.saved else "Save for this match")
        self._dragging.shirts = team.shirts
        self.chart.show_chart(team.chart)

    def _choose_match(self) -> None:
        self._wanted = self._match.value()
        self.refresh()

    def _pin(self, player: int | None, place: str) -> None:
        if self.answer and player is not None:
            with self.message.refusals():
                self.apply(self.answer.team.pin(player, place))

    def _save_or_discard(self) -> None:
        if self.answer and (match := self.answer.team.match) is not None:
            team = self.answer.team
            self.apply(
                team_sheets.discard_sheet(match)
                if team.saved
                else team_sheets.save_sheet(match, team.shirts, self.session.today)
            )
