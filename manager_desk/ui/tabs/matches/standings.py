"""The league table, and the rules that order it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from manager_desk.controllers.league import pasting
from manager_desk.controllers.league import table as league
from manager_desk.controllers.league.topics import Topic
from manager_desk.errors import DeskError
from manager_desk.records.club import Club
from manager_desk.records.edits import Edit
from manager_desk.records.league import DeductionEdits, forget_pasted_tables, set_rules
from manager_desk.records.seasons.tables import DEDUCTIONS
from manager_desk.ui import reports
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, column, label, row
from manager_desk.ui.parts.cell_art import form_strip
from manager_desk.ui.parts.dialogs import Dialog
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog, InputForm
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.tabs.matches.paste import PasteDialog
from manager_desk.ui.tabs.matches.views import View


class StandingsView(View[league.Standings]):
    topic = Topic.LEAGUE

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page)
        session = page.session
        self.season = Picker("Season")
        self.season.edited.connect(self.page.refresh)
        self.scope = Picker("Show", league.VIEWS)
        self.scope.setMinimumWidth(130)
        self.scope.edited.connect(self.page.refresh)
        self.table = TableView(session, "League table", league.ON_SCREEN, filtered=False)
        self.table.draw("form", form_strip)
        self.table.tools.add(self.season, self.scope)
        self.rules = InputForm(session, league.RULE_FIELDS)
        self.ties = InputForm(session, stacked=True)
        self.ties.add(league.TIE_BREAK, Picker(league.TIE_BREAK.title, league.TIE_BREAKERS))
        self.ties.add(league.MOVE, Picker(league.MOVE.title, league.MOVE_CHOICES))
        for form in (self.rules, self.ties):
            form.edited.connect(partial(self._set_rule, form))
        self._forget = button("Remove the pasted table", self._forget_pasted)
        self._confirm = button("These rules are right", self._confirm_rules)
        side = (
            label("The season's rules", "heading"),
            self.rules,
            self.ties,
            self._confirm,
            button("Play-offs and split…", self._edit_format),
            button("Points deductions…", self._edit_deductions),
            label("No need to type the other clubs' results: the league's own table will do.", "muted"),
            button("Paste a league table…", self._paste, "primary"),
            self._forget,
            button("Picture to post…", lambda: reports.post_table(page, session)),
        )
        self.arrange((self.table, 1), side=side)

    def question(self) -> Callable[[Club], league.Standings]:
        return partial(league.standings, wanted=self.season.value(), view=self.scope.value())

    def present(self, answer: league.Standings) -> None:
        self.season.set_choices(answer.seasons)
        self.season.set_value(answer.season)
        for form in (self.rules, self.ties):
            form.set_values(league.rule_values(answer.settings) | {"moved": answer.moved})
        self._confirm.setVisible(not answer.settings.has_rules)
        self._forget.setVisible(answer.is_pasted)
        self.table.show_rows(answer.rows)
        for dialog in self.page.findChildren(DeductionsDialog):
            dialog.table.show_rows(answer.deductions)

    def _set_rule(self, form: InputForm, name: str, value: Any) -> None:
        if not self.answer:
            return
        try:
            self.session.apply(_rules_edit(self.answer, {name: value}))
        except DeskError as error:
            form.refuse(error)

    def _confirm_rules(self) -> None:
        if self.answer:
            self.page.apply(_rules_edit(self.answer, {}))

    def _edit_format(self) -> None:
        if self.answer:
            FormDialog(
                self.page,
                self.session,
                "Play-offs and split",
                league.FORMAT_FIELDS,
                partial(_rules_edit, self.answer),
                values=league.rule_values(self.answer.settings),
                introduction="A lone play-off place plays one club from the other division.",
            ).open()

    def _forget_pasted(self) -> None:
        if self.answer:
            self.page.apply(forget_pasted_tables(self.answer.settings.season_id))

    def _edit_deductions(self) -> None:
        if self.answer:
            DeductionsDialog(self.page, self.answer).open()

    def _paste(self) -> None:
        if self.answer:
            work = partial(pasting.league_clubs, season=self.answer.season)
            self.page.run("Opening", work, lambda clubs: PasteDialog(self.page, self.session, clubs).open())


def _rules_edit(standings: league.Standings, cells: dict[str, Any]) -> Edit:
    return set_rules(
        standings.settings.season_id, standings.settings.rules, cells, standings.clubs, standings.listed_homes
    )


class DeductionsDialog(Dialog):
    def __init__(self, page: Page[Any], standings: league.Standings) -> None:
        super().__init__(page, "Points deductions")
        shown = DEDUCTIONS.only("club", "points", "date")
        self.table = TableView(page.session, f"Deductions in {standings.season}", shown, filtered=False)
        self.table.allow(
            DeductionEdits(season_id=standings.settings.season_id, as_of=page.session.desk.as_of)
        )
        self.table.show_rows(standings.deductions)
        words = label("A pasted table is taken to show any deduction that has no date.", "muted")
        title = label(self.windowTitle(), "sentence")
        close = button("Close", self.accept)
        self.setLayout(column(title, words, (self.table, 1), row(STRETCH, close), margin=20))
        self.resize(520, 400)
        self.table.grid.setFocus()
