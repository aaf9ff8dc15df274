"""Fixtures, results and crowds, to read and to type into."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from manager_desk.controllers.league.columns import COLUMN_SETS, RESULTS, WITH_WINNER
from manager_desk.controllers.league.matches import FixtureEdits, FixtureList, fixtures
from manager_desk.controllers.league.wording import name_matches
from manager_desk.controllers.pages import PageId
from manager_desk.engine.columns import Table
from manager_desk.engine.league.matches import SCORE
from manager_desk.formats import counted
from manager_desk.records.club import Club
from manager_desk.records.matches import MATCHES
from manager_desk.records.postponing import POSTPONED_WORDS, postpone, rearrange
from manager_desk.records.season_edits import move_matches
from manager_desk.ui import reports
from manager_desk.ui.loading import with_importer
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, row
from manager_desk.ui.parts.cell_art import result_badge
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.grid import Shorthands
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.matches.drawn_tie import DrawnTieMessage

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
        self.columns = Picker("Columns", list(COLUMN_SETS))
        self.columns.setMinimumWidth(160)
        self.table = TableView(session, "Matches", RESULTS)
        self.table.draw("result", result_badge)
        self.table.link("page", PageId.MATCH, by="match_id")
        self.table.grid.row_added.connect(self.refresh)
        self.table.add_action("Postpone", self._postpone, as_button=True)
        self.table.add_action("Rearrange…", self._rearrange, as_button=True)
        self.table.add_action("Move to…", self._move, as_button=True)
        self._shown: tuple[object, ...] = ()
        self._wanted: int | None = None  # the match that a link has asked for
        for choice in (self.season, self.whose, self.columns):
            choice.edited.connect(self.refresh)
        template = button("Save a template…", partial(session.template_wanted.emit, MATCHES.name))
        self._picture = button("Picture to post…", lambda: reports.post_fixtures(self, session))
        paste = button("Paste fixtures…", self._paste_fixtures)
        sheets = row(self._picture, template, paste, button("Import…", session.import_wanted.emit), gap=8)
        self.drawn = DrawnTieMessage(self, session)
        choices = row(self.season, self.whose, self.columns, STRETCH, sheets)
        self.arrange(self.drawn, choices, (self.table, 1))

    @property
    def subject(self) -> int | None:
        return self.table.grid.current_id

    def show_subject(self, subject: int | str) -> None:
        """A match, or the name of a set of columns."""
        if isinstance(subject, str):
            self.columns.set_value(subject)
        else:
            self._wanted = int(subject)
        self.refresh()

    def _paste_fixtures(self) -> None:
        with_importer(self, lambda importing: importing.paste_fixtures(self.window(), self.session))

    def question(self) -> Callable[[Club], FixtureList]:
        chosen = (self.season.value(), self.whose.value())
        following = self.table.grid.current_id if chosen == self._shown else None
        return partial(fixtures, season=chosen[0], own_only=chosen[1], following=self._wanted or following)

    def present(self, answer: FixtureList) -> None:
        self.headline.show_headline(answer.headline)
        self.drawn.ask_about(answer.level)
        self.season.set_choices(answer.seasons)
        self.season.set_value(answer.season)
        self.season.setVisible(bool(answer.seasons))
        self._picture.setVisible(bool(answer.seasons))
        self.table.allow(FixtureEdits(as_of=self.session.desk.as_of))
        columns = COLUMN_SETS[self.columns.value()]
        lacks_winner = ((answer.rows.status == "awarded") & answer.rows.outcome.isna()).any()
        self.table.grid.shorthands = _shorthands(columns)
        self.table.show_rows(answer.rows, WITH_WINNER if columns is RESULTS and lacks_winner else columns)
        if self._shown != (answer.season, self.whose.value()):
            self._shown = (answer.season, self.whose.value())
            if not self.table.grid.hasFocus():
                self._select(answer.focus)
        if self._wanted:
            self._select(self._wanted)
            self._wanted = None

    def _select(self, match_id: int | None) -> None:
        """At the first cell after the sides, ready to type."""
        self.table.select(match_id, self.table.grid.rows.table.names[3])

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


def _shorthands(columns: Table) -> Shorthands:
    """P for a score postpones the match, in whichever column shows its status."""
    status = "status" if "status" in columns.names else "result"
    cells = {status: "postponed", **dict.fromkeys(SCORE, "")}
    return {(name, word): cells for name in SCORE for word in POSTPONED_WORDS}
