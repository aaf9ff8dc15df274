"""The whole squad: its record, verdicts, contracts and marks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import get_args

from manager_desk.controllers.pages import PageId
from manager_desk.controllers.squad.contracts import contracts_headline
from manager_desk.controllers.squad.players import (
    CONTRACTS,
    THRESHOLD,
    TYPED_IN_THE_TABLE,
    VERDICTS,
    PlayerList,
    marks_table,
    verdicts,
)
from manager_desk.controllers.squad.totals import LATEST, TOTALS, SquadTotals, season_record
from manager_desk.controllers.squad.views import PlayersView
from manager_desk.engine.columns import Column
from manager_desk.engine.squad.football import LEVELS
from manager_desk.queries.squad.totals import recorded_seasons
from manager_desk.records.club import Club
from manager_desk.records.squad import MarkScale, set_judging
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, holder, row
from manager_desk.ui.parts.cell_art import trend_line
from manager_desk.ui.parts.chart_view import ChartView
from manager_desk.ui.parts.fields import Entry, Field, Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.switch import Switch
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.squad.absences import absence_actions
from manager_desk.ui.tabs.squad.actions import ask_to_merge, for_chosen
from manager_desk.ui.tabs.squad.form import open_player
from manager_desk.ui.tabs.squad.register import open_register

CHART_WIDTH = 236
LEVEL = Column("par", label="Very good means", help="Average begins 15 below it, and exceptional 15 above")


def ask(
    club: Club, view: PlayersView | None, season: str | None, competition: str | None
) -> SquadTotals | PlayerList:
    """Until a view is chosen, the record if there is one."""
    has_record = bool(recorded_seasons(club))
    if (view is None and has_record) or (view is PlayersView.RECORD and (has_record or len(club.squad))):
        return season_record(club, season, competition)
    players = verdicts(club)
    return replace(players, headline=contracts_headline(club)) if view is PlayersView.CONTRACTS else players


class PlayersPage(Page[SquadTotals | PlayerList]):
    id = PageId.PLAYERS
    enters = ("players",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._view: PlayersView | None = None
        self.views = Switch({view: view.value for view in PlayersView})
        self.views.edited.connect(lambda: self.show_subject(self.views.value()))
        self.chart = ChartView(session)
        self.chart.setFixedWidth(CHART_WIDTH)
        self.chart.leads_to(PageId.PLAYER)
        self._make_totals()
        self._make_table()
        self._make_standards()
        actions = (
            button("Training register…", partial(open_register, self)),
            button("Add a player…", partial(open_player, self), "primary"),
        )
        self.arrange(
            row(self.views, STRETCH, *actions, gap=8),
            self._standards,
            (row((self.totals, 1), (self.table, 1), self.chart), 1),
        )

    @property
    def subject(self) -> PlayersView | None:
        return self._view

    def show_subject(self, subject: PlayersView | None) -> None:
        if isinstance(subject, PlayersView):
            self._view = subject
            self.refresh()

    def question(self) -> Callable[[Club], SquadTotals | PlayerList]:
        return partial(ask, view=self._view, season=self._season, competition=self._competitions.value())

    def present(self, answer: SquadTotals | PlayerList) -> None:
        is_record = isinstance(answer, SquadTotals)
        view = self._view or (PlayersView.RECORD if is_record else PlayersView.VERDICTS)
        self.views.set_value(view)
        self.headline.show_headline(answer.headline)
        self.totals.setVisible(is_record)
        self.table.setVisible(not is_record)
        self._standards.setVisible(view in (PlayersView.VERDICTS, PlayersView.MARKS))
        self.chart.show_chart(answer.chart if view in (PlayersView.RECORD, PlayersView.VERDICTS) else None)
        if isinstance(answer, SquadTotals):
            self._show_totals(answer)
        else:
            self._show_players(answer, view)

    def start_typing(self, table: str) -> None:
        open_player(self)

    def _make_totals(self) -> None:
        self._season: str | None = LATEST
        self.totals = TableView(self.session, "Squad totals", TOTALS)
        self.totals.link("player", PageId.PLAYER, by="player_id")
        self.totals.draw("form", trend_line)
        self.totals.draw("lately", trend_line)
        self._seasons = Picker("Season")
        self._competitions = Picker("Competition")
        self._seasons.edited.connect(self._choose_season)
        self._competitions.edited.connect(self.refresh)
        for picker in (self._seasons, self._competitions):
            picker.setSizeAdjustPolicy(Picker.SizeAdjustPolicy.AdjustToContents)
        self.totals.tools.add(self._seasons, self._competitions)

    def _make_table(self) -> None:
        self.table = TableView(self.session, "Players", VERDICTS)
        self.table.link("name", PageId.PLAYER)
        open_form = for_chosen(self, self.table, partial(open_player, self))
        actions = {
            "Edit…": open_form,
            **absence_actions(self, self.table),
            "Merge…": for_chosen(self, self.table, partial(ask_to_merge, self, self.table)),
        }
        for name, action in actions.items():
            self.table.add_action(name, action, as_button=True)
        self.table.grid.row_activated.connect(open_form)

    def _make_standards(self) -> None:
        self._level = Picker(LEVEL.title)
        self._threshold = Entry(self.session, THRESHOLD)
        scales = Picker("Marks are out of", {scale: str(scale) for scale in get_args(MarkScale)})
        fields: dict[Column, Field] = {
            THRESHOLD: self._threshold,
            LEVEL: self._level,
            Column("scale", label="Marks are out of"): scales,
        }
        self._settings = [InputForm(self.session) for _ in fields]
        for form, (spec, field) in zip(self._settings, fields.items(), strict=True):
            form.add(spec, field)
            form.edited.connect(lambda name, value: self.apply(set_judging(name, value)))
        self._standards = holder(row(*((form, 1) for form in self._settings), gap=24))

    def _choose_season(self) -> None:
        self._season = self._seasons.value()
        self.refresh()

    def _show_totals(self, answer: SquadTotals) -> None:
        self._seasons.set_choices({**{name: name for name in answer.seasons}, None: "All seasons"})
        self._seasons.set_value(answer.season)
        self._competitions.set_choices(
            {None: "League and cups", **{name: name for name in answer.competitions}}
        )
        self._competitions.set_value(answer.competition)
        self.totals.show_rows(answer.rows, answer.table)

    def _show_players(self, answer: PlayerList, view: PlayersView) -> None:
        judging = answer.judging
        number = self.session.formats.number
        if answer.edits != self.table.grid.edits:
            self.table.allow(answer.edits, TYPED_IN_THE_TABLE)
        tables = {PlayersView.CONTRACTS: CONTRACTS, PlayersView.MARKS: marks_table(judging.scale)}
        self.table.show_rows(answer.rows, tables.get(view, VERDICTS))
        chosen = f"{number(answer.standard.method.par)} or more, chosen for you"
        levels = {par: f"{par} or more" for par in LEVELS}
        self._level.set_choices({None: chosen if judging.par is None else "Choose for me", **levels})
        self._threshold.setPlaceholderText(f"{number(answer.standard.threshold)}, chosen for you")
        for form in self._settings[:-1]:  # the scale alone matters before anyone is rated
            form.setVisible(bool(answer.rows.rating.notna().any()))
        for form in self._settings:
            form.set_values({"par": judging.par, "threshold": judging.threshold, "scale": judging.scale})
