"""The record in each competition, and a cup's rounds, prizes and terms."""

from collections.abc import Callable
from functools import partial
from typing import Any

from manager_desk.controllers.league.topics import Topic
from manager_desk.controllers.overview.cups import (
    AFTER_A_DRAW,
    DIVISIONS,
    NEW_TIE,
    PAST_ROUNDS,
    RECORDS,
    ROUNDS,
    CupsReport,
    cups_report,
)
from manager_desk.records.club import Club
from manager_desk.records.cups import CUP_ROUNDS, CUP_TERMS, add_tie, place_opponent, set_cup_terms
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import button, column, holder, label
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog, InputForm
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.tabs.matches.drawn_tie import DrawnTieMessage
from manager_desk.ui.tabs.matches.views import View

_THEIR_DIVISION = CUP_ROUNDS["divisions_above"]


class CupsView(View[CupsReport]):
    topic = Topic.CUPS

    def __init__(self, page: Page[Any]) -> None:
        super().__init__(page)
        session = page.session
        self.season = Picker("Season")
        self.cup = Picker("Cup")
        for choice in (self.season, self.cup):
            choice.edited.connect(self.page.refresh)
        self.drawn = DrawnTieMessage(self.page, session)
        self.rounds = TableView(session, "Round by round", ROUNDS, filtered=False)
        self.records = TableView(session, "The record in each competition", RECORDS, filtered=False)
        self.terms = InputForm(session, [CUP_TERMS["gate_share"]], stacked=True)
        after_a_draw = CUP_TERMS["after_a_draw"]
        self.terms.add(after_a_draw, Picker(after_a_draw.title, AFTER_A_DRAW))
        self.terms.add(_THEIR_DIVISION, Picker(_THEIR_DIVISION.title, DIVISIONS))
        self.terms.edited.connect(self._set_term)
        note = "The forecast counts the gates of listed home ties. All else here would come on top of it."
        self._about_the_cup = holder(
            column(label("Cup", "heading"), self.cup, self.terms, label(note, "muted"), gap=8)
        )
        add = button("Add a tie…", self._add_tie, "primary")
        side = (label("Season", "heading"), self.season, self._about_the_cup, add)
        self.arrange(self.drawn, (self.rounds, 1), (self.records, 1), side=side)

    def question(self) -> Callable[[Club], CupsReport]:
        return partial(cups_report, season=self.season.value(), wanted=self.cup.value())

    def present(self, answer: CupsReport) -> None:
        self.season.set_choices(answer.seasons)
        self.season.set_value(answer.season)
        self.cup.set_choices(answer.cups)
        self.cup.set_value(answer.chosen)
        self.records.show_rows(answer.records)
        cup = answer.cup
        self.drawn.ask_about([tie for tie in cup.run.ties if tie.state == "level"] if cup else [])
        self._about_the_cup.setVisible(cup is not None)
        self.rounds.setVisible(cup is not None)
        if cup and answer.rounds is not None:
            self.terms.set_values({"gate_share": cup.gate_share, "after_a_draw": cup.after_a_draw})
            self.terms.set_values({_THEIR_DIVISION.name: answer.divisions_above})
            self.terms.set_shown(_THEIR_DIVISION.name, answer.unknown is not None)
            self.rounds.allow(answer.prize_edits())
            self.rounds.show_rows(answer.rounds, ROUNDS if len(cup.run.ahead) else PAST_ROUNDS)

    def _set_term(self, name: str, value: Any) -> None:
        answer = self.answer
        if not (answer and answer.chosen):
            return
        if name != _THEIR_DIVISION.name:
            self.page.apply(set_cup_terms(answer.chosen, {name: value}))
        elif answer.unknown:
            self.page.apply(place_opponent(answer.chosen, answer.unknown.round, value))

    def _add_tie(self) -> None:
        if self.answer:
            save = partial(add_tie, self.answer.club)
            values = self.answer.next_tie
            FormDialog(self.page, self.session, "Add a tie", NEW_TIE, save, values=values, verb="Add").open()
