"""Taking the register at training. Everyone is there until unticked."""

from dataclasses import replace
from typing import Any

import pandas as pd
from PySide6.QtWidgets import QGridLayout

from manager_desk.controllers.squad.register import RegisterDraft, register_draft
from manager_desk.engine.squad.availability import at_the_club
from manager_desk.errors import BadValue
from manager_desk.records.edits import Edit
from manager_desk.records.training import TRAINING, take_register
from manager_desk.ui.page import Page
from manager_desk.ui.parts.basics import STRETCH, clear, column, holder, scrolling, without_mnemonic
from manager_desk.ui.parts.fields import Entry, Tick
from manager_desk.ui.parts.form import FormDialog

DAY = replace(TRAINING["date"], label="Day")


def open_register(page: Page[Any]) -> None:
    page.run("Opening", register_draft, lambda draft: RegisterDialog(page, draft).open())


class RegisterDialog(FormDialog):
    def __init__(self, page: Page[Any], draft: RegisterDraft) -> None:
        words = "Untick whoever was missing. To correct an earlier session, give its day."
        today = page.session.desk.today
        super().__init__(
            page,
            page.session,
            "Training register",
            [DAY],
            self._edit,
            values={"date": today},
            introduction=words,
        )
        self._draft = draft
        self._lines: dict[int, tuple[Tick, Entry]] = {}
        self._is_stored = False  # whether the ticks on show are an earlier session's
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        self.body.insertWidget(
            self.body.indexOf(self.form) + 1, scrolling(holder(column(self._grid, STRETCH))), 100
        )
        self.form.edited.connect(lambda _, day: self._fill(day))
        self._fill(pd.Timestamp(today))
        self.resize(760, 660)

    def _fill(self, day: pd.Timestamp) -> None:
        """With that day's register if there is one. Otherwise, the ticks of a new session stay."""
        sessions = self._draft.sessions.dropna(subset="player_id")
        stored = sessions[sessions.date == day].drop_duplicates("player_id").set_index("player_id")
        shown = {} if self._is_stored else {who: (t.value(), e.text()) for who, (t, e) in self._lines.items()}
        self._is_stored = len(stored) > 0
        squad = self._draft.squad
        if self._is_stored:
            shown = dict(zip(stored.index, zip(stored.attended, stored.reason, strict=True), strict=True))
        names = squad.name[at_the_club(squad, day) | squad.index.isin(stored.index)]
        clear(self._grid)
        self._lines = {}
        depth = (len(names) + 1) // 2
        for number, (player, name) in enumerate(zip(names.index.tolist(), names, strict=True)):
            self._lines[player] = self._line(name, *shown.get(player, (not self._is_stored, None)))
            for step, field in enumerate(self._lines[player]):
                self._grid.addWidget(field, number % depth, number // depth * 2 + step)

    def _line(self, name: str, attended: bool, why: str | None) -> tuple[Tick, Entry]:
        tick = Tick(without_mnemonic(name))
        tick.set_value(attended)
        reason = Entry(self._session, replace(TRAINING["reason"], label=f"Why {name} was missing"))
        reason.setPlaceholderText("Why not?")
        reason.suggest(self._draft.reasons)
        reason.set_value(why)
        room = reason.sizePolicy()
        room.setRetainSizeWhenHidden(True)
        reason.setSizePolicy(room)
        if attended:
            reason.hide()
        tick.toggled.connect(reason.setHidden)
        return tick, reason

    def _edit(self, values: dict[str, Any]) -> Edit:
        day = values[DAY.name].date()
        if day > self._session.desk.today:
            raise BadValue("That day has not come yet.", DAY.name)
        rows = [
            {
                "player_id": player,
                "player": self._draft.squad.name[player],
                "attended": tick.value(),
                "reason": None if tick.value() else reason.value(),
            }
            for player, (tick, reason) in self._lines.items()
        ]
        return take_register(day, rows)
