"""A file as grids of cells. Its contents say what it is, since many an .xls file is a web page."""

import re
from dataclasses import replace
from pathlib import Path

from manager_desk.errors import DeskError
from manager_desk.files import read_shared
from manager_desk.progress import Progress, unwatched
from manager_desk.sheets.grid import LARGEST_FILE, MEGABYTE, Grid, Unreadable
from manager_desk.sheets.opening.bank_files import read_bank_file
from manager_desk.sheets.opening.fixture_lines import as_fixtures
from manager_desk.sheets.opening.texts import DETECTED, decode, read_text
from manager_desk.sheets.opening.workbooks import COMPOUND, ZIP, read_workbook

_NOT_SHEETS = {
    rb"\s*%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0": "a picture",
    rb"RIFF....WEBP|....ftyp(?:hei|avif|mif)": "a picture",
    rb"SQLite format 3": "a club file or another database",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": "a compressed archive",
    rb"\{\\rtf": "a word-processor document",
}


def open_file(
    path: Path, code_page: str = DETECTED, progress: Progress = unwatched, country: str = ""
) -> list[Grid]:
    """Every sheet of the file.

    `code_page` is that of text that is not Unicode. The club's `country` helps to work it out, and gives a
    calendar's time zone.
    """
    try:
        grids = _open(_contents(path), code_page, country, progress)
        return [replace(grid, file_name=path.stem) for grid in grids]
    except OSError as error:
        raise DeskError(f"{path.name} could not be opened: {error.strerror or error}.") from error
    except Unreadable as error:
        raise DeskError(f"{path.name} {error}") from error


def open_pasted(text: str, progress: Progress = unwatched) -> list[Grid]:
    if fixtures := as_fixtures(text):
        text = "\n".join(map("\t".join, fixtures))
    try:
        return read_text(text, progress)
    except Unreadable as error:
        raise DeskError(f"What was copied {error}") from error


def _contents(path: Path) -> bytes:
    if path.stat().st_size > LARGEST_FILE:
        raise Unreadable(
            f"is too large: the limit is {LARGEST_FILE // MEGABYTE} MB. Split it into smaller files."
        )
    if not path.is_file():
        raise Unreadable("is not a file.")
    return read_shared(path)


def _open(raw: bytes, code_page: str, country: str, progress: Progress) -> list[Grid]:
    for signature, kind in _NOT_SHEETS.items():
        if re.match(signature, raw[:64], re.DOTALL):
            raise Unreadable(f"is {kind}, not a spreadsheet. Save the table as an Excel or CSV file.")
    if raw.startswith((ZIP, COMPOUND)):
        return read_workbook(raw, progress)
    if (statements := read_bank_file(raw, code_page, country)) is not None:
        return statements
    text, has_code_page = decode(raw, code_page, country)
    return [replace(grid, has_code_page=has_code_page) for grid in read_text(text, progress, country)]
