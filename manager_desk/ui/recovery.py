"""Going back to a backup."""

import pandas as pd
from PySide6.QtWidgets import QWidget

from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.formats import Formats
from manager_desk.progress import Progress
from manager_desk.storage.backups import Backup, backups_of, folder_of, newest_good_backup
from manager_desk.storage.failures import Damaged
from manager_desk.ui.jobs import Worker
from manager_desk.ui.opener import ClubOpener
from manager_desk.ui.parts.basics import STRETCH, button, column, label, row
from manager_desk.ui.parts.dialogs import Dialog, tell
from manager_desk.ui.parts.messages import Message
from manager_desk.ui.parts.table_view import TableView
from manager_desk.ui.session import Session

_COUNTS = {
    "matches": "Matches",
    "players": "Players",
    "amounts": "Ledger amounts",
    "transactions": "Transactions",
    "votes": "Vote counts",
}
_BACKUPS = Table(
    "backups",
    (
        *(Column("day", Kind.DATE), Column("time", Kind.TIME), Column("made")),
        *(Column(name, Kind.INTEGER, title) for name, title in _COUNTS.items()),
    ),
)


def offer_backup(window: QWidget, opener: ClubOpener, damage: Damaged) -> None:
    def offer(backup: Backup | None) -> None:
        if backup is None:
            tell(window, "The club file is damaged", f"{damage} No sound backup was found beside it.")
            return

        def recover() -> None:
            opener.open("the backup", lambda opening, formats: opening.recover(damage.path, backup, formats))

        when = f"{Formats().day(backup.made, weekday=True)} at {backup.made:%H:%M}"
        text = (
            f"{damage} The newest sound backup is from {when}. It opens as a new file beside the damaged one."
        )
        tell(window, "The club file is damaged", text, {"Open that backup": recover})

    Worker(window).run(lambda _: newest_good_backup(damage.path), offer)


class RestoreDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Restore a backup")
        self._session = session
        self._backups = backups_of(session.desk.file.path)
        self._worker = Worker(self)
        self._message = Message()
        self.table = TableView(session, "Backups, newest first", _BACKUPS, filtered=False)
        self._restore = button("Restore", self._start, "primary")
        self._restore.setEnabled(False)
        self.table.grid.row_changed.connect(
            lambda: self._restore.setEnabled(self.table.grid.current_id is not None)
        )
        about = (
            "A backup is made at the first change of each day and before every import. They are kept in "
            f"“{folder_of(session.desk.file.path).name}”, beside the club file. "
            "Restoring backs up the present state first, and can be undone."
        )
        self._close = button("Close", self.reject)
        buttons = row(STRETCH, self._close, self._restore, gap=8)
        words = label(self.windowTitle(), "sentence"), label(about, "muted")
        self.setLayout(column(*words, (self.table, 1), self._message, buttons, margin=20))
        self.table.grid.setFocus()
        self.resize(880, 480)
        self._worker.run(self._describe, self.table.show_rows)

    def reject(self) -> None:
        if self._close.isEnabled():  # a restore under way cannot be called back
            super().reject()

    def _describe(self, progress: Progress) -> pd.DataFrame:
        rows = []
        for number, backup in enumerate(self._backups):
            progress(number / len(self._backups))
            held = backup.contents()
            about = (
                {"made": backup.reason.capitalize(), **held} if held else {"made": "Damaged", "tone": "bad"}
            )
            rows.append({"day": backup.made, "time": f"{backup.made:%H:%M}", **about})
        return pd.DataFrame(rows)

    def _start(self) -> None:
        backup = self._backups[self.table.grid.current_id]
        file = self._session.desk.file
        self.setEnabled(False)
        self._worker.run(lambda _: file.restore(backup), self._finish, self._refuse)

    def _finish(self, _: None) -> None:
        self._session.announce()
        self._session.said.emit("Backup restored")
        self.accept()

    def _refuse(self, error: Exception) -> None:
        self.setEnabled(True)
        self._message.complain(error)
