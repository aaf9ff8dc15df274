"""Fixtures, results and crowds, to read and to type into."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from manager_desk.controllers.league.matches import FixtureList, fixtures, name_matches
from manager_desk.controllers.pages import PageId
from manager_desk.engine.league.matches import SCORE
from manager_desk.formats import counted
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES, MatchEdits
from manager_desk.records.postponing import POSTPONED_WORDS, postpone, rearrange
from manager_desk.records.season_edits import move_matches
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, row
from manager_desk.ui.parts.fields import Picker, Tick
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.matches.drawn_tie import DrawnTieMessage

_FIRST = ("date", "home", "away", "home_goals", "away_goals", "attendance", "revenue", "expenses", "kickoff")
_EVERYDAY = MATCHES.only(*_FIRST, "kind", "status")
_WITH_WINNER = MATCHES.only(*(name for name in _EVERYDAY.names if name != "kickoff"), "advanced")  # to fit
_EVERYTHING = MATCHES.only(*dict.fromkeys([*_EVERYDAY.names, *MATCHES.names]))
_POSTPONED = {"status": "postponed", "home_goals": "", "away_goals": ""}
_SHORTHANDS = {(name, word): _POSTPONED for name in SCORE for word in POSTPONED_WORDS}
_NEW_DAY = (replace(MATCHES["date"], label="New date"), MATCHES["kickoff"])
_DESTINATION = (
    replace(MATCHES["season"], help="A new name makes a new season", required=True),
    MATCHES["competition"],
    replace(MATCHES["kind"], help="Only league matches count in the table", required=True),
)


class FixturesPage(Page[FixtureList]):
    id = PageId.FIXTURES
    enters = ("matches",)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.season = Picker("Season")
        self.whose = Picker("Whose matches", {True: "Our matches", False: "All clubs' matches"})
        self.whose.setMinimumWidth(160)
        self.every_column = Tick("Every column")
        self.table = TableView(session, "Matches", _EVERYDAY)
        self.table.grid.row_added.connect(self.refresh)
        self.table.grid.shorthands = _SHORTHANDS
        self.table.add_action("Postpone", self._postpone, as_button=True)
        self.table.add_action("Rearrange…", self._rearrange, as_button=True)
        self.table.add_action("Move to…", self._move, as_button=True)
        self._shown: tuple[object, ...] = ()
        for choice in (self.season, self.whose, self.every_column):
            choice.edited.connect(self.refresh)
        template = button("Save a template…", partial(session.template_wanted.emit, MATCHES.name))
        sheets = row(template, button("Import…", session.import_wanted.emit), gap=8)
        self.drawn = DrawnTieMessage(self, session)
        choices = row(self.season, self.whose, self.every_column, STRETCH, sheets)
        self.arrange(self.drawn, choices, (self.table, 1))

    def question(self) -> Callable[[Club], FixtureList]:
        chosen = (self.season.value(), self.whose.value())
        following = self.table.grid.current_id if chosen == self._shown else None
        return partial(fixtures, season=chosen[0], own_only=chosen[1], following=following)

    def present(self, answer: FixtureList) -> None:
        self.headline.show_headline(answer.headline)
        self.drawn.ask_about(answer.level)
        self.season.set_choices(answer.seasons)
        self.season.set_value(answer.season)
        self.season.setVisible(bool(answer.seasons))
        self.table.allow(MatchEdits(as_of=self.session.desk.as_of))
        usual = _WITH_WINNER if (answer.rows.status == "awarded").any() else _EVERYDAY
        self.table.show_rows(answer.rows, _EVERYTHING if self.every_column.value() else usual)
        if self._shown != (answer.season, self.whose.value()):
            self._shown = (answer.season, self.whose.value())
            if not self.table.grid.hasFocus():
                self.table.select(answer.focus, "home_goals")

    def _postpone(self) -> None:
        ids = self.table.grid.selected_ids
        if not ids or self.answer is None:
            self.table.message.say("Select the match to postpone, or type P as its score.")
            return
        matches = self.answer.rows.loc[ids]
        with self.table.message.refusals():
            self.session.apply(postpone(matches, self.session.desk.as_of))
            which = name_matches(matches, self.session.formats)
            self.session.said.emit(f"Postponed: {which}. Type the new date once it is known.")

    def _rearrange(self) -> None:
        ids = self.table.grid.selected_ids
        if len(ids) != 1 or self.answer is None:
            self.table.message.say("Select the one match that has a new date.")
            return
        match = self.answer.rows.loc[ids]
        FormDialog(
            self,
            self.session,
            "Rearrange the match",
            _NEW_DAY,
            partial(rearrange, ids[0], self.session.desk.as_of),
            values={"kickoff": match.kickoff.iloc[0]},
            introduction=f"{name_matches(match, self.session.formats)}.",
        ).open()

    def _move(self) -> None:
        ids = self.table.grid.selected_ids
        if not ids or self.answer is None:
            self.table.message.say("Select the matches to move to another season or competition.")
            return
        FormDialog(
            self,
            self.session,
            f"Move {counted(len(ids), 'match')}",
            _DESTINATION,
            partial(move_matches, ids),
            values=dict(self.answer.rows.loc[ids[0]]),
            introduction="Name the season and the competition. Either may be new.",
            verb="Move",
        ).open()
