"""Saving something to a file of the user's choice, in the background."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QWidget

from manager_desk.errors import DeskError
from manager_desk.files import as_private_as
from manager_desk.ui.jobs import Worker
from manager_desk.ui.parts.dialogs import ask_save_path, tell
from manager_desk.ui.session import Session

Writer = Callable[[Path], object]


def export(session: Session, parent: QWidget, name: str, kinds: Mapping[str, str], write: Writer) -> None:
    """Ask where, then `write` there. `kinds` is as for `ask_save_path`."""
    if path := ask_save_path(parent, f"Export {name}", name, kinds):
        write_to(session, parent, path, write)


def write_to(session: Session, parent: QWidget, path: Path, write: Writer) -> None:
    """Write in the background, and say how it went."""
    window = parent.window()
    worker = Worker(session)

    def work(_: object) -> None:
        with as_private_as(session.desk.file.path):
            write(path)

    def failed(error: Exception) -> None:
        worker.deleteLater()
        if not isinstance(error, DeskError):
            raise error
        tell(window, "The export failed", f"{error} Any earlier file of that name is unchanged.")

    def done(_: object) -> None:
        worker.deleteLater()
        session.said.emit(f"Saved {path.name}")

    session.said.emit(f"Saving {path.name}…")
    worker.run(work, done, failed)
