"""The banner about the club file as a whole: changes that it would not take, its replacement, its upgrade."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from manager_desk.controllers.upgrade import upgrade_notice
from manager_desk.errors import DeskError
from manager_desk.records.club import Club
from manager_desk.records.upgrade import acknowledge_upgrade
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.session import Session


class FileNotices(QObject):
    def __init__(
        self, banner: Message, session: Session, save_copy: Callable[[], object], reopen: Callable[[], object]
    ) -> None:
        super().__init__(banner)
        self._banner = banner
        self._session = session
        self._save_copy = save_copy
        self._reopen = reopen
        self._why_not_saved = ""
        session.not_saved.connect(self._note_failure)
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        file = self._session.desk.file
        if file.is_replaced:
            text = (
                f"{file.path.name} has been replaced by another copy. This window still shows your version, "
                "which is also among the backups. To go on working in it, save a copy."
            )
            self._banner.say(text, "bad", {"Save a copy…": self._save_copy, "Open the other": self._reopen})
        elif self._session.unsaved:
            text = f"{self._why_not_saved} What you typed is kept, and will go into a copy."
            self._banner.say(text, "bad", {"Try again": self._try_again, "Save a copy…": self._save_copy})
        else:
            self._banner.say(
                upgrade_notice(Club(self._session.desk)), "warning", {"Got it": self._acknowledge}
            )

    def _note_failure(self, why: str) -> None:
        self._why_not_saved = why
        self._refresh()

    def _try_again(self) -> None:
        try:
            self._session.save_unsaved()
        except DeskError as error:
            self._note_failure(str(error))

    def _acknowledge(self) -> None:
        with self._banner.refusals():
            self._session.apply(acknowledge_upgrade())
