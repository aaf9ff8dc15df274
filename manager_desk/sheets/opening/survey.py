"""A quick look through a zipped workbook before calamine opens it.

Calamine sets memory aside for the whole rectangle of a sheet, so one stray cell in the far corner would
end the program. Nor does it tell a formula that was never calculated from a blank or a zero.
"""

import html
import io
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from lxml import etree

from manager_desk.progress import Progress
from manager_desk.sheets.grid import LARGEST_UNPACKED, MEGABYTE, Unreadable, check_size

_CHUNK = 100_000  # bytes; a search holds the interpreter, and its matches take memory
_SMALLEST_CELL = 8  # bytes of XML: a sheet any smaller has overstated its size
_FILLED = rb"""["'][^>/]*>"""
_COLUMNS = re.compile(rb""" r=["']([A-Za-z]{1,9})\d+""" + _FILLED)
_ROWS = re.compile(rb""" r=["'][A-Za-z]+(\d{1,12})""" + _FILLED)
_DECLARED = re.compile(rb'<dimension ref="\w+:([A-Z]{1,9})(\d{1,12})"')
_PLACE = re.compile(rb""" r=["']([A-Z]{1,3})(\d{1,7})""")
_FORMULA = re.compile(  # some programs put "x:" before every tag
    rb"<(?:x:)?c( [^<>/]*)>\s*<(?:x:)?f\b(?:[^<>]*/>|[^<>]*>[^<]*</(?:x:)?f>)\s*(?:<(?:x:)?v>([^<]*))?"
)
_OPEN_DOCUMENT = re.compile(  # a formula, in its quotes, may hold ">"
    rb'<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>"]*(?:"[^<"]*"[^<>"]*)*|/)?>'
)
_FIGURES = (b"", b"float", b"currency", b"percentage")  # the kinds of value that may be missing or 0
_REPEATED = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,12})""")


class Area(NamedTuple):
    """A rectangle of a sheet, counted from 0."""

    top: int
    left: int
    height: int = 1
    width: int = 1


class _Formulas:
    """By sheet, those whose saved result is missing, and those whose result is 0."""

    def __init__(self) -> None:
        self._blank: dict[str, list[Area]] = defaultdict(list)
        self._zero: dict[str, list[Area]] = defaultdict(list)
        self._any_calculated = False

    def note(self, sheet: str, area: Area, result: bytes, *, is_text: bool) -> None:
        if is_text or result not in (b"", b"0"):
            self._any_calculated = True
        else:
            (self._zero if result else self._blank)[sheet].append(area)

    def unsaved(self) -> dict[str, list[Area]]:
        """Programs that cannot calculate, such as Xero's, save every result as 0."""
        zero = {} if self._any_calculated else self._zero
        return {sheet: self._blank[sheet] + zero.get(sheet, []) for sheet in {*self._blank, *zero}}


def survey(raw: bytes, progress: Progress) -> dict[str, list[Area]]:
    """Refuse a workbook that is past the limits. Returns, by sheet, the formulas with no saved result."""
    formulas, cells = _Formulas(), 0
    with ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise Unreadable(
                f"is too large: unpacked, it is over the limit of {LARGEST_UNPACKED // MEGABYTE:,} MB."
            )
        names = _sheet_names(archive)
        for part in archive.infolist():
            chunks = _chunks(archive, part, progress)
            if part.filename == "content.xml":
                _measure_open_document(chunks, formulas)
            else:
                cells += _measure_sheet(chunks, part.file_size, cells, names.get(part.filename, ""), formulas)
    return formulas.unsaved()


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


def _measure_sheet(chunks: Iterator[bytes], size: int, elsewhere: int, name: str, formulas: _Formulas) -> int:
    """Returns how many cells it spans. `size` is in bytes, and `elsewhere` counts the other sheets' cells."""
    rows = columns = 0
    for chunk in chunks:
        if declared := _DECLARED.search(chunk, 0, 4000):
            height, width = int(declared[2]), _column_number(declared[1])
            if height * width * _SMALLEST_CELL <= size:
                check_size(height, width, elsewhere)
        rows = max([rows, *map(int, set(_ROWS.findall(chunk)))])
        columns = max([columns, *map(_column_number, set(_COLUMNS.findall(chunk)))])
        check_size(rows, columns, elsewhere)
        for attributes, result in _FORMULA.findall(chunk) if b"<f" in chunk or b":f" in chunk else ():
            if place := _PLACE.search(attributes):
                area = Area(int(place[2]) - 1, _column_number(place[1]) - 1)
                formulas.note(name, area, result, is_text=b't="str"' in attributes)
    return rows * columns


def _measure_open_document(chunks: Iterator[bytes], formulas: _Formulas) -> None:
    """`rows` and `columns` are how far values reach; `row` and `column`, how far the reading has come."""
    name = ""
    elsewhere = rows = columns = row = column = height = 0
    for chunk in chunks:
        for tag, attributes in _OPEN_DOCUMENT.findall(chunk):
            repeats = int(found[1]) if (found := _REPEATED.search(attributes)) else 1
            if tag == b"table":
                name = html.unescape(_attribute(b"table:name", attributes).decode())
                elsewhere, rows, columns, row = elsewhere + rows * columns, 0, 0, 0
            elif tag == b"table-row":
                row, column, height = row + repeats, 0, repeats
            else:
                column += repeats
                is_formula = b"table:formula" in attributes
                if (is_formula or b"value" in attributes) and (row > rows or column > columns):
                    rows, columns = row, max(columns, column)
                    check_size(rows, columns, elsewhere)
                if is_formula:
                    area = Area(row - height, column - repeats, height, repeats)
                    is_text = _attribute(b"office:value-type", attributes) not in _FIGURES
                    formulas.note(name, area, _attribute(b"office:value", attributes), is_text=is_text)


def _attribute(name: bytes, attributes: bytes) -> bytes:
    found = re.search(name + rb"""=(["'])(.*?)\1""", attributes)
    return found[2] if found else b""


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
