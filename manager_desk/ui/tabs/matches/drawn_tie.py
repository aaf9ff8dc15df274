"""Asking what happened next in a knockout tie that was drawn."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from manager_desk.engine.columns import Column
from manager_desk.engine.league.ties import Tie
from manager_desk.records.cups import (
    AFTER_EXTRA_TIME,
    NEXT_DAY,
    play_again,
    settle_by_shoot_out,
    settle_in_extra_time,
)
from manager_desk.records.edits import Edit
from manager_desk.records.shoot_outs import OUR_KICKS_FIRST
from manager_desk.ui.parts.fields import Picker
from manager_desk.ui.parts.form import FormDialog
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.session import Session

ENDINGS = {
    "unknown": "Nothing yet",
    "won": "We won on penalties",
    "lost": "We lost on penalties",
    "extra time": "Extra time settled it",
    "replay": "There is a replay",
    "second leg": "There is a second leg",
}


class DrawnTieDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, tie: Tie) -> None:
        words = f"The tie with {tie.last.opponent} is level."
        super().__init__(parent, session, "What happened next?", (), self._settle, introduction=words)
        self._tie = tie
        self._ending = Picker("Next", ENDINGS)
        self._ending.edited.connect(self._show_fields)
        self.form.add(Column("next"), self._ending)
        for spec in (*OUR_KICKS_FIRST, *AFTER_EXTRA_TIME, NEXT_DAY):
            self.form.add(spec)
        self.form.set_values({spec.name: tie.last[spec.name] for spec in AFTER_EXTRA_TIME})
        self._show_fields()

    def _show_fields(self) -> None:
        ending = self._ending.value()
        self.form.set_shown(NEXT_DAY.name, ending in ("replay", "second leg"))
        for spec in OUR_KICKS_FIRST:
            self.form.set_shown(spec.name, ending in ("won", "lost"))
        for spec in AFTER_EXTRA_TIME:
            self.form.set_shown(spec.name, ending == "extra time")

    def _settle(self, values: dict[str, Any]) -> Edit | None:
        match ending := values["next"]:
            case "won" | "lost":
                return settle_by_shoot_out(self._tie, values, has_won=ending == "won")
            case "extra time":
                return settle_in_extra_time(self._tie, values["goals_for"], values["goals_against"])
            case "replay" | "second leg":
                return play_again(self._tie, values[NEXT_DAY.name], is_replay=ending == "replay")
        return None


class DrawnTieMessage(Message):
    """Hidden while no tie is level."""

    def __init__(self, page: QWidget, session: Session) -> None:
        super().__init__()
        self._page = page
        self._session = session

    def ask_about(self, level: Sequence[Tie]) -> None:
        if not level:
            self.hide()
            return
        tie = level[0]
        link = {"What happened next?": lambda: DrawnTieDialog(self._page, self._session, tie).open()}
        self.say(f"The tie with {tie.last.opponent} was drawn.", "warning", link)
