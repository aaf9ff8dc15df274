"""What can go wrong with a club file, in the manager's words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from manager_desk.errors import DeskError


class NotAClubFile(DeskError):
    """The file is something else, or comes from a newer release. It is left untouched."""


class Damaged(DeskError):
    """The club file fails its checks. It is never written to."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} is damaged, so it has been left exactly as it is.")
        self.path = path


class CannotSave(DeskError):
    """The change was sound but the file would not take it. A copy elsewhere would."""


class Replaced(CannotSave):
    """Another copy, without the latest changes made here, has taken the open file's place."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} has been replaced by another copy, so nothing more is saved in it.")


_WHY_NOT_SAVED = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY_DBMOVED": "the file has been moved, replaced or deleted",
    "SQLITE_READONLY": "the file or its folder is read-only",
    "SQLITE_CANTOPEN": "its folder is missing or read-only",
    "SQLITE_BUSY": "another program is using the file",
    "SQLITE_IOERR": "the disk is full or not answering",
}
_WHY_REFUSED = {
    "SQLITE_CONSTRAINT_UNIQUE": "That is already in the table. Change the existing row instead.",
    "SQLITE_CONSTRAINT_CHECK": "A club cannot play itself.",
    "SQLITE_CONSTRAINT_FOREIGNKEY": "That refers to something which has been deleted.",
}


def is_about_access(error: sqlite3.DatabaseError) -> bool:
    """Whether the file was out of reach, which says nothing about what it holds."""
    return getattr(error, "sqlite_errorname", "").startswith(tuple(_WHY_NOT_SAVED))


@contextmanager
def explained(path: Path, *, saving: bool = False) -> Iterator[None]:
    """Turn SQLite's errors about the file into ours. Errors of programming pass through."""
    try:
        yield
    except UnicodeEncodeError as error:
        raise DeskError("That text holds a character that cannot be saved.") from error
    except sqlite3.DatabaseError as error:
        name = getattr(error, "sqlite_errorname", "")
        garbled = not name and isinstance(error, sqlite3.OperationalError)  # text that is not UTF-8
        if garbled or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Damaged(path) from error
        if name in _WHY_REFUSED:
            raise DeskError(_WHY_REFUSED[name]) from error
        why = next((why for code, why in _WHY_NOT_SAVED.items() if name.startswith(code)), None)
        if why is None:
            raise
        if saving:
            raise CannotSave(f"{path.name} could not be saved: {why}.") from error
        raise DeskError(f"{path.name} could not be read: {why}.") from error
