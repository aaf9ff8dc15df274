"""One form for the score, the gate and who did what. Then it shows how the forecast did."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd
from PySide6.QtWidgets import QStackedWidget, QWidget

from manager_desk.controllers.answers import Headline
from manager_desk.controllers.overview.after_match import (
    EARLY,
    GATE,
    PLAYED_ON,
    SCORE,
    MatchEntry,
    match_entries,
    may_have_shoot_out,
    record_match,
    review,
    with_record,
)
from manager_desk.controllers.overview.match_day import MatchForecast, is_early, is_postponed
from manager_desk.engine.league.ties import Tie
from manager_desk.errors import BadValue, DeskError
from manager_desk.queries.league.ties import level_tie_of
from manager_desk.records.edits import Edit
from manager_desk.records.postponing import POSTPONED_WORDS, postpone
from manager_desk.records.shoot_outs import OUR_KICKS_FIRST, kicks_for_and_against
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, column, holder, label, row
from manager_desk.ui.parts.dialogs import Dialog, tell
from manager_desk.ui.parts.fields import Entry, Picker
from manager_desk.ui.parts.form import InputForm
from manager_desk.ui.parts.headline import HeadlineView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.matches.drawn_tie import DrawnTieDialog
from manager_desk.ui.tabs.matches.line_up_editor import LineUpEditor

TITLE = "After the match"
SIZE = (1200, 680)  # with a line-up; it fits a screen of 1366×768


def open_after_match(page: Page[Any], match_id: int | None = None) -> None:
    """For any of the club's matches, to enter or correct it. With no id, it offers those that are waiting."""
    work = partial(match_entries, match_id=match_id)
    page.run("Finding the match", work, lambda entries: AfterMatchDialog(page, entries).open())


class AfterMatchDialog(Dialog):
    def __init__(self, page: Page[Any], entries: Sequence[MatchEntry]) -> None:
        super().__init__(page, TITLE)
        session = self._session = page.session
        self._page = page
        self._entries = entries
        self._editors: dict[int, LineUpEditor] = {}
        self._line_ups = QStackedWidget()
        names = (each.forecast.name(session.formats, session.desk.today) for each in entries)
        self._match = Picker("Match", dict(enumerate(names)))
        self._match.setSizeAdjustPolicy(Picker.SizeAdjustPolicy.AdjustToContents)
        self._match.edited.connect(self._fill)
        self._score = [Entry(session, spec) for spec in SCORE]
        self.form = InputForm(session, [PLAYED_ON], stacked=True)
        for spec, entry in zip(SCORE, self._score, strict=True):
            self.form.add(spec, entry)
            entry.textChanged.connect(self._follow_score)
        for spec in (*OUR_KICKS_FIRST, *GATE, EARLY):
            self.form.add(spec)
        self.form.edited.connect(self._follow_score)
        self._postpone_button = button("It was postponed", self._postpone)
        self._lay_out()
        self._fill()
        self.accepted.connect(self._follow_up)
        self._score[0].setFocus()

    @property
    def line_up(self) -> LineUpEditor:
        """The chosen match's. Each keeps what was entered in it."""
        number = self._match.value()
        if number not in self._editors:
            self._editors[number] = LineUpEditor(self._session, self._entries[number])
            self._editors[number].changed.connect(self._follow_score)
            self._line_ups.addWidget(self._editors[number])
        return self._editors[number]

    def reject(self) -> None:
        """Escape is too easily pressed to lose a line-up by."""
        if any(editor.is_touched for editor in self._editors.values()):
            tell(
                self, "Leave without saving?", "What you have entered will be lost.", {"Leave": self._discard}
            )
        else:
            self._discard()

    def _discard(self) -> None:
        super().reject()

    @property
    def _chosen(self) -> MatchForecast:
        return self._entries[self._match.value()].forecast

    @property
    def _match_id(self) -> int:
        return int(str(self._chosen.match.name))

    def _lay_out(self) -> None:
        save = button("Save", self._save, "primary")
        save.setDefault(True)
        hint = label("The score alone is enough.", "muted")
        result = holder(column(self.form, hint, STRETCH, gap=8))
        buttons = row(self._postpone_button, STRETCH, button("Cancel", self._discard), save, gap=8)
        title = row(label(TITLE, "sentence", wrap=False), self._match, STRETCH)
        self.setLayout(column(title, (row(result, (self._line_ups, 1), gap=16), 1), buttons, margin=16))
        if any(entry.draft.record.parts for entry in self._entries):
            result.setFixedWidth(220)
            self.resize(*SIZE)
        else:
            self._line_ups.hide()
            hint.setText("Add your players on the Squad tab to record who played and scored.")
            self.setMinimumWidth(480)

    def _fill(self) -> None:
        match = self._chosen.match
        today = self._session.desk.today
        blanks = {PLAYED_ON.name: today, EARLY.name: False}
        self.form.set_values(dict(match) | kicks_for_and_against(match) | blanks)
        self.form.set_shown(PLAYED_ON.name, is_postponed(match))
        self.form.set_shown(EARLY.name, is_early(match, today))
        self._postpone_button.setVisible(not (match.played or is_postponed(match)))
        for spec in GATE:
            self.form.set_shown(spec.name, bool(match.at_home))
        self._line_ups.setCurrentWidget(self.line_up)
        self._follow_score()

    def _follow_score(self) -> None:
        """As it is typed: a level tie offers a shoot-out, and too many scorers are refused at once."""
        scored, conceded = (
            int(text) if (text := each.text().strip()).isdecimal() else None for each in self._score
        )
        for spec in OUR_KICKS_FIRST:
            self.form.set_shown(spec.name, may_have_shoot_out(self._chosen.match, scored, conceded))
        self.form.refuse(None)
        try:
            if scored is not None:
                self.line_up.record.check_goals(scored, SCORE[0].name)
        except BadValue as error:
            self.form.refuse(error)

    def _save(self) -> None:
        if any(each.text().strip().casefold() in POSTPONED_WORDS for each in self._score):
            self._postpone()
            return
        self.form.refuse(None)
        try:
            if edit := self._edit():
                self._session.apply(edit)
                self.accept()
        except DeskError as error:
            self.form.refuse(error)

    def _edit(self) -> Edit | None:
        """None if the line-up has refused something, which it shows itself."""
        desk = self._session.desk
        values = self.form.values()
        result = record_match(self._chosen, values, desk.today, desk.as_of)
        editor = self.line_up
        if not editor.is_sound():
            return None
        editor.record.check_goals(int(values[SCORE[0].name]), SCORE[0].name)
        if not editor.has_news:
            return result
        return with_record(result, self._chosen.match, editor.record, has_line_up=editor.is_confirmed)

    def _postpone(self) -> None:
        try:
            self._session.apply(postpone(pd.DataFrame([self._chosen.match]), self._session.desk.as_of))
        except DeskError as error:
            self.form.refuse(error)
        else:
            self._session.said.emit("Postponed. Give its new date on the Matches tab once it is known.")
            self._discard()  # so that nothing is reviewed

    def _follow_up(self) -> None:
        """A drawn tie asks what happened next. Any other new result is set beside its forecast."""
        page = self._page
        session = self._session
        before = self._chosen.match
        values = self.form.values()
        headline = review(self._chosen, values, session.formats)
        is_news = not before.played or (
            before.at_home and pd.isna(before.attendance) and values["attendance"]
        )

        def show(tie: Tie | None) -> None:
            if tie:
                DrawnTieDialog(page, session, tie).open()
            elif is_news:
                ReviewDialog(page, session, headline).open()
            else:
                session.said.emit("Saved. Edit > Undo takes it back.")

        page.run("Saving", partial(level_tie_of, match_id=self._match_id), show)


class ReviewDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, verdict: Headline) -> None:
        super().__init__(parent, "How the forecast did")
        headline = HeadlineView(session)
        close = button("Close", self.accept, "primary")
        close.setDefault(True)
        saved = label("Saved. Every forecast now counts this match.", "muted")
        self.setLayout(column(headline, STRETCH, row((saved, 1), close), margin=20))
        headline.show_headline(verdict)
        self.setMinimumWidth(940)
