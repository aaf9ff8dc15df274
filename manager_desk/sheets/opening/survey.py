"""A quick look through a zipped workbook before calamine opens it.

Calamine sets memory aside for the whole rectangle of a sheet, so one stray cell in the far corner would
end the program. Nor does it tell a formula that was never calculated from a blank or a zero.
"""

import io
import posixpath
import re
from collections.abc import Iterator
from functools import reduce
from zipfile import ZipFile, ZipInfo

from lxml import etree

from manager_desk.progress import Progress
from manager_desk.sheets.grid import LARGEST_UNPACKED, MEGABYTE, Unreadable, check_size

Place = tuple[int, int]  # row and column, from 0
_CHUNK = 100_000  # bytes; a search holds the interpreter, and its matches take memory
_SMALLEST_CELL = 8  # bytes of XML: a sheet any smaller has overstated its size
_FILLED = rb"""["'][^>/]*>"""
_COLUMNS = re.compile(rb""" r=["']([A-Za-z]{1,9})\d+""" + _FILLED)
_ROWS = re.compile(rb""" r=["'][A-Za-z]+(\d{1,12})""" + _FILLED)
_DECLARED = re.compile(rb'<dimension ref="\w+:([A-Z]{1,9})(\d{1,12})"')
_FORMULA = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"([^>/]*)><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v>([^<]*))?')
_OPEN_DOCUMENT = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>]*|/)?>")
_REPEATED = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,12})""")


def survey(raw: bytes, progress: Progress) -> dict[str, list[Place]]:
    """Refuse a workbook that is past the limits. Returns, by sheet, the formulas with no saved result."""
    with ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise Unreadable(
                f"is too large: unpacked, it is over the limit of {LARGEST_UNPACKED // MEGABYTE:,} MB."
            )
        sheets, unsaved, cells = _sheet_names(archive), {}, 0
        for part in archive.infolist():
            chunks = _chunks(archive, part, progress)
            if part.filename == "content.xml":
                _measure_open_document(chunks)
            else:
                size, unsaved[sheets.get(part.filename, "")] = _measure_sheet(chunks, part.file_size, cells)
                cells += size
    return unsaved


def _chunks(archive: ZipFile, part: ZipInfo, progress: Progress) -> Iterator[bytes]:
    """The part in pieces that end with a row. Reading to the end checks its stated size and checksum."""
    with archive.open(part) as file:
        rest = b""
        while more := file.read(_CHUNK):
            progress(file.tell() / part.file_size)
            whole, end, rest = (rest + more).rpartition(b"row>")
            if not end:
                whole, rest = rest, b""
            yield whole + end
        yield rest


def _measure_sheet(chunks: Iterator[bytes], size: int, cells_elsewhere: int) -> tuple[int, list[Place]]:
    rows = columns = 0
    blank: list[Place] = []
    zero: list[Place] = []
    calculated = False
    for chunk in chunks:
        if declared := _DECLARED.search(chunk, 0, 4000):
            height, width = int(declared[2]), _column_number(declared[1])
            if height * width * _SMALLEST_CELL <= size:
                check_size(height, width, cells_elsewhere)
        rows = max([rows, *map(int, set(_ROWS.findall(chunk)))])
        columns = max([columns, *map(_column_number, set(_COLUMNS.findall(chunk)))])
        check_size(rows, columns, cells_elsewhere)
        for letters, row, attributes, result in _FORMULA.findall(chunk) if b"<f" in chunk else ():
            if result not in (b"", b"0") or b't="str"' in attributes:
                calculated = True
            else:
                (zero if result else blank).append((int(row) - 1, _column_number(letters) - 1))
    # Programs that cannot calculate, such as Xero's, save every result as 0.
    return rows * columns, blank if calculated else blank + zero


def _measure_open_document(chunks: Iterator[bytes]) -> None:
    elsewhere = rows = columns = row = column = 0
    for chunk in chunks:
        for tag, attributes in _OPEN_DOCUMENT.findall(chunk):
            repeats = int(found[1]) if (found := _REPEATED.search(attributes)) else 1
            if tag == b"table":
                elsewhere, rows, columns, row = elsewhere + rows * columns, 0, 0, 0
            elif tag == b"table-row":
                row, column = row + repeats, 0
            else:
                column += repeats
                if b"value" in attributes and (row > rows or column > columns):
                    rows, columns = row, max(columns, column)
                    check_size(rows, columns, elsewhere)


def _sheet_names(archive: ZipFile) -> dict[str, str]:
    """By the part that holds each."""
    parts = ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    if not set(parts) <= set(archive.namelist()):
        return {}
    parser = etree.XMLParser(resolve_entities=False)
    book, links = (etree.fromstring(archive.read(part), parser) for part in parts)
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
    sheets = ((value, sheet.get("name")) for sheet in book.iter("{*}sheet") for value in sheet.values())
    return {paths[link]: name for link, name in sheets if link in paths}


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters.upper(), 0)
