"""Saving something to a file of the user's choice, in the background."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QWidget

from manager_desk.errors import DeskError
from manager_desk.files import as_private_as
from manager_desk.progress import Progress
from manager_desk.ui.jobs import Worker
from manager_desk.ui.parts.dialogs import ask_save_path, tell
from manager_desk.ui.session import Session

Writer = Callable[[Path], object]


def export(session: Session, parent: QWidget, name: str, kinds: Mapping[str, str], write: Writer) -> None:
    """Ask where, then `write` there. `kinds` is as for `ask_save_path`."""

    def write_plainly(path: Path, _: Progress) -> str:
        write(path)
        return ""

    if path := ask_save_path(parent, f"Export {name}", name, kinds):
        write_to(session, parent, path, write_plainly)


def write_to(session: Session, parent: QWidget, path: Path, write: Callable[[Path, Progress], str]) -> None:
    """Write in the background, and say how it went. `write` returns a warning, or blank."""
    window = parent.window()
    worker = Worker(session)

    def work(progress: Progress) -> str:
        with as_private_as(session.desk.file.path):
            return write(path, progress)

    def failed(error: Exception) -> None:
        worker.deleteLater()
        if not isinstance(error, DeskError):
            raise error
        tell(window, "The export failed", f"{error} Any earlier file of that name is unchanged.")

    def done(warning: str) -> None:
        worker.deleteLater()
        session.said.emit(f"Saved {path.name}")
        if warning:
            tell(window, f"Saved {path.name}", warning)

    session.said.emit(f"Saving {path.name}…")
    worker.run(work, done, failed)
