"""One small form for the score, crowd, takings and costs. Then it shows how the forecast did."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd
from PySide6.QtWidgets import QWidget

from manager_desk.controllers.answers import Headline
from manager_desk.controllers.overview.match_day import (
    EARLY,
    GATE,
    PLAYED_ON,
    SCORE,
    MatchForecast,
    is_early,
    is_postponed,
    record_match,
    review,
)
from manager_desk.engine.columns import Column
from manager_desk.engine.league.ties import Tie
from manager_desk.errors import DeskError
from manager_desk.queries.league.ties import level_tie_of
from manager_desk.records.edits import Edit
from manager_desk.records.postponing import POSTPONED_WORDS, postpone
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, button, column, label, row
from manager_desk.ui.parts.dialogs import Dialog
from manager_desk.ui.parts.fields import Entry, Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.headline import HeadlineView
from manager_desk.ui.session import Session
from manager_desk.ui.tabs.matches.drawn_tie import DrawnTieDialog


class AfterMatchDialog(FormDialog):
    def __init__(self, parent: Page[Any], session: Session, forecasts: Sequence[MatchForecast]) -> None:
        super().__init__(parent, session, "After the match", (), self._record)
        self._parent = parent
        self._forecasts = forecasts
        names = (each.name(session.formats, session.desk.today) for each in forecasts)
        self._match = Picker("Match", dict(enumerate(names)))
        self._match.edited.connect(self._fill)
        self.form.add(Column("match"), self._match)
        for spec in (PLAYED_ON, *SCORE, *GATE, EARLY):
            self.form.add(spec)
        self._postpone_button = button("It was postponed", self._postpone)
        self.buttons.insertWidget(0, self._postpone_button)
        self._fill()
        self.setMinimumWidth(540)
        self.accepted.connect(self._follow_up)
        self.form.fields[SCORE[0].name].setFocus()

    @property
    def _chosen(self) -> MatchForecast:
        return self._forecasts[self._match.value()]

    def _fill(self) -> None:
        match = self._chosen.match
        today = self._session.desk.today
        self.form.set_values(dict(match) | {PLAYED_ON.name: today, EARLY.name: False})
        self.form.refuse(None)
        self.form.set_shown(PLAYED_ON.name, is_postponed(match))
        self.form.set_shown(EARLY.name, is_early(match, today))
        self._postpone_button.setVisible(not (match.played or is_postponed(match)))
        for spec in GATE:
            self.form.set_shown(spec.name, bool(match.at_home))

    def _record(self, values: dict[str, Any]) -> Edit:
        desk = self._session.desk
        return record_match(self._chosen.match, values, desk.today, desk.as_of)

    def _save(self) -> None:
        entries = (self.form.fields[spec.name] for spec in SCORE)
        if any(
            isinstance(each, Entry) and each.text().strip().casefold() in POSTPONED_WORDS for each in entries
        ):
            self._postpone()
        else:
            super()._save()

    def _postpone(self) -> None:
        try:
            self._session.apply(postpone(pd.DataFrame([self._chosen.match]), self._session.desk.as_of))
        except DeskError as error:
            self.form.refuse(error)
        else:
            self._session.said.emit("Postponed. Give its new date on the Matches tab once it is known.")
            self.reject()  # so that nothing is reviewed

    def _follow_up(self) -> None:
        """A drawn tie asks what happened next. Any other result is set beside its forecast."""
        page = self._parent
        session = self._session
        headline = review(self._chosen, self.form.values(), session.formats)

        def show(tie: Tie | None) -> None:
            (DrawnTieDialog(page, session, tie) if tie else ReviewDialog(page, session, headline)).open()

        page.run("Saving", partial(level_tie_of, match_id=int(str(self._chosen.match.name))), show)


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
