"""The files in a folder that may be sheets."""

import os
from collections.abc import Iterator
from pathlib import Path

from manager_desk.errors import DeskError

MOST_FILES = 500
SUFFIXES = (
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".csv", ".tsv", ".txt", ".rtf", ".html", ".htm"),
    *(".ofx", ".qfx", ".qif", ".sta", ".mt940", ".940", ".xml", ".ics"),
)
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_HIDDEN = (".", "~$")  # the second begins the lock that Excel keeps beside an open workbook


def files_in(folder: Path) -> list[Path]:
    """Those that the user sees in it and in its folders, by name."""
    files = []
    for path in _walk(folder):
        files.append(path)
        if len(files) > MOST_FILES:
            raise DeskError(f"{folder.name} holds more than {MOST_FILES} files. Choose a folder inside it.")
    if not files:
        raise DeskError(f"{folder.name} is empty.")
    return sorted(files, key=lambda path: path.parts)  # paths themselves sort otherwise on Windows


def may_be_sheet(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = filter(_is_seen, folders)
        yield from (Path(parent, name) for name in files if _is_seen(name))


def _is_seen(name: str) -> bool:
    return not name.startswith(_HIDDEN) and name.lower() not in _SYSTEM_FILES
