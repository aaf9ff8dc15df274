"""One small form for the score, crowd, takings and costs. Then it shows how the forecast did."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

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
from manager_desk.records.edits import Edit
from manager_desk.ui.parts.basics import STRETCH, button, column, label, row
from manager_desk.ui.parts.dialogs import Dialog
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.headline import HeadlineView
from manager_desk.ui.session import Session


class AfterMatchDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, forecasts: Sequence[MatchForecast]) -> None:
        super().__init__(parent, session, "After the match", (), self._record)
        self._parent = parent
        self._forecasts = forecasts
        names = (each.name(session.formats, session.desk.today) for each in forecasts)
        self._match = Picker("Match", dict(enumerate(names)))
        self._match.edited.connect(self._fill)
        self.form.add(Column("match"), self._match)
        for spec in (PLAYED_ON, *SCORE, *GATE, EARLY):
            self.form.add(spec)
        self._fill()
        self.setMinimumWidth(540)
        self.accepted.connect(self._review)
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
        for spec in GATE:
            self.form.set_shown(spec.name, bool(match.at_home))

    def _record(self, values: dict[str, Any]) -> Edit:
        desk = self._session.desk
        return record_match(self._chosen.match, values, desk.today, desk.as_of)

    def _review(self) -> None:
        dialog = Dialog(self._parent, "How the forecast did")
        headline = HeadlineView(self._session)
        close = button("Close", dialog.accept, "primary")
        close.setDefault(True)
        saved = label("Saved. Every forecast now counts this match.", "muted")
        dialog.setLayout(column(headline, STRETCH, row((saved, 1), close), margin=20))
        headline.show_headline(review(self._chosen, self.form.values(), self._session.formats))
        dialog.setMinimumWidth(940)
        dialog.open()
