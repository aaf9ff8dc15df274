"""A quick look through a zipped workbook before calamine opens it.

It refuses one that is past the limits, closes up sheets that are nearly all blank, and notes the formulas.
"""

import html
import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from lxml import etree

from manager_desk.progress import Progress
from manager_desk.sheets.grid import (
    LARGEST_UNPACKED,
    MEGABYTE,
    Places,
    Unreadable,
    check_size,
    column_letter,
    column_number,
)
from manager_desk.sheets.opening.formulas import Area, Formulas
from manager_desk.sheets.opening.sparse import close_up_open_document, close_up_sheet

_CHUNK = 100_000  # bytes; a search holds the interpreter, and its matches take memory
_SMALLEST_CELL = 8  # bytes of XML
_HARMLESS_CELLS = 200_000  # a rectangle this small costs little, however empty it is
_OPEN_DOCUMENT_PART = "content.xml"
_FILLED = rb"""["'][^>/]*>"""
_COLUMNS = re.compile(rb""" r=["']([A-Za-z]{1,9})\d+""" + _FILLED)
_ROWS = re.compile(rb""" r=["'][A-Za-z]+(\d{1,12})""" + _FILLED)
_DECLARED = re.compile(rb'<dimension ref="\w+:([A-Z]{1,9})(\d{1,12})"')
_PLACE = re.compile(rb""" r=["']([A-Z]{1,3})(\d{1,7})""")
_ANY_FORMULA = re.compile(rb"f(?<=[<:]f)")  # a search for "f" is much quicker than one for "<"
_FORMULA = re.compile(  # some programs put "x:" before every tag
    rb"<(?:x:)?c( [^<>/]*)>\s*<(?:x:)?f\b(?:[^<>]*/>|[^<>]*>([^<]*)</(?:x:)?f>)\s*(?:<(?:x:)?v>([^<]*))?"
)
_OPEN_DOCUMENT = re.compile(  # a formula, in its quotes, may hold ">"
    rb'<table:(table|table-row|(?:covered-)?table-cell)(\s[^<>"]*(?:"[^<"]*"[^<>"]*)*|/)?>'
)
_FIGURES = (b"", b"float", b"currency", b"percentage")  # the kinds of value that may be missing or 0
_REPEATED = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,12})""")


@dataclass
class Preflight:
    """The workbook as calamine should see it, and what calamine will not be able to tell."""

    raw: bytes
    formulas: Formulas = field(default_factory=Formulas)
    places: dict[str, Places] = field(default_factory=dict)  # by the name of a sheet that was closed up


class _Extent(NamedTuple):
    """How far a sheet's values reach."""

    rows: int = 0
    columns: int = 0

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def is_sparse(self, xml_size: int) -> bool:
        return self.cells > _HARMLESS_CELLS and self.cells * _SMALLEST_CELL > xml_size


def preflight(raw: bytes, progress: Progress) -> Preflight:
    found, sparse = _measure(raw, progress)
    if not sparse:
        return found
    closed, places = _close_up(raw, sparse)
    found, still_sparse = _measure(closed, progress)
    check_size(0, 0, sum(extent.cells for sheets in still_sparse.values() for extent in sheets.values()))
    found.places = places
    return found


def _measure(raw: bytes, progress: Progress) -> tuple[Preflight, dict[str, dict[str, _Extent]]]:
    """Also returns the parts that are worth closing up, each with its sheets by name."""
    found = Preflight(raw)
    sparse = {}
    cells = 0
    with ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            limit = f"{LARGEST_UNPACKED // MEGABYTE:,} MB"
            raise Unreadable(f"is too large: unpacked, it is over the limit of {limit}.")
        names = _sheet_names(archive)
        for part in archive.infolist():
            chunks = _chunks(archive, part, progress)
            if part.filename == _OPEN_DOCUMENT_PART:
                sheets = _measure_open_document(chunks, found.formulas)
            else:
                name = names.get(part.filename, "")
                sheets = {name: _measure_sheet(chunks, part.file_size, name, found.formulas)}
            if any(extent.is_sparse(part.file_size) for extent in sheets.values()):
                sparse[part.filename] = sheets
            else:
                cells += sum(extent.cells for extent in sheets.values())
                check_size(0, 0, cells)
    return found, sparse


def _close_up(raw: bytes, sparse: dict[str, dict[str, _Extent]]) -> tuple[bytes, dict[str, Places]]:
    places: dict[str, Places] = {}
    packed = io.BytesIO()
    with ZipFile(io.BytesIO(raw)) as archive, ZipFile(packed, "w") as copy:
        for part in dict.fromkeys(archive.namelist()):
            xml = archive.read(part)
            if part == _OPEN_DOCUMENT_PART and part in sparse:
                xml, of_sheets = close_up_open_document(xml)
                places.update(zip(sparse[part], of_sheets, strict=False))
            elif part in sparse:
                xml, of_sheet = close_up_sheet(xml)
                places.update(dict.fromkeys(sparse[part], of_sheet))
            copy.writestr(part, xml)
    return packed.getvalue(), places


def _chunks(archive: ZipFile, part: ZipInfo, progress: Progress) -> Iterator[bytes]:
    """The part in pieces that end with a row. Reading to the end checks its stated size and checksum."""
    with archive.open(part) as file:
        rest = b""
        while more := file.read(_CHUNK):
            progress(file.tell() / part.file_size)
            whole, end, rest = (rest + more).rpartition(b"row>")
            if not end:
                whole = rest
                rest = b""
            yield whole + end
        yield rest


def _measure_sheet(chunks: Iterator[bytes], xml_size: int, name: str, formulas: Formulas) -> _Extent:
    """A stated size that the sheet could fill is believed, for as long as no cell lies far outside it."""
    extent = _Extent()
    outside = None
    for chunk in chunks:
        if declared := _DECLARED.search(chunk, 0, 4000):
            stated = _Extent(int(declared[2]), column_number(declared[1]) + 1)
            if stated.cells * _SMALLEST_CELL <= xml_size:
                check_size(*stated)
                extent = _Extent(max(extent.rows, stated.rows), max(extent.columns, stated.columns))
                outside = _cell_outside(stated)
        if outside is None or outside.search(chunk):
            rows = map(int, set(_ROWS.findall(chunk)))
            columns = (column_number(letters) + 1 for letters in set(_COLUMNS.findall(chunk)))
            extent = _Extent(max([extent.rows, *rows]), max([extent.columns, *columns]))
            check_size(extent.rows, 0)
            check_size(0, extent.columns)
        for attributes, formula, result in _FORMULA.findall(chunk) if _ANY_FORMULA.search(chunk) else ():
            if place := _PLACE.search(attributes):
                area = Area(int(place[2]) - 1, column_number(place[1]))
                formulas.note(name, area, formula, result, is_text=b't="str"' in attributes)
    return extent


def _cell_outside(extent: _Extent) -> re.Pattern[bytes]:
    """Finds an address whose letters or digits are more, or begin higher, than those of the last cell."""

    def up_to(last: str, lowest: str, any_one: str) -> str:
        shorter = f"|{any_one}{{1,{len(last) - 1}}}" if len(last) > 1 else ""
        return f"(?:[{lowest}-{last[0]}]{any_one}{{{len(last) - 1}}}{shorter})"

    column = up_to(column_letter(extent.columns - 1), "A", "[A-Z]")
    row = up_to(str(extent.rows), "0", "[0-9]")
    return re.compile(f""" r=(?!"{column}?{row}")""".encode())


def _measure_open_document(chunks: Iterator[bytes], formulas: Formulas) -> dict[str, _Extent]:
    """`row` and `column` are how far the reading has come, and `height` is the present row's."""
    extents: dict[str, _Extent] = {}
    name = ""
    row = column = height = 0
    for chunk in chunks:
        for tag, attributes in _OPEN_DOCUMENT.findall(chunk):
            repeats = int(found[1]) if (found := _REPEATED.search(attributes)) else 1
            if tag == b"table":
                name = html.unescape(_attribute(b"table:name", attributes).decode())
                extents.setdefault(name, _Extent())
                row = 0
            elif tag == b"table-row":
                row += repeats
                column = 0
                height = repeats
            else:
                column += repeats
                formula = b"table:formula" in attributes and _attribute(b"table:formula", attributes)
                extent = extents.get(name, _Extent())
                if (formula or b"value" in attributes) and (row > extent.rows or column > extent.columns):
                    extents[name] = _Extent(max(extent.rows, row), max(extent.columns, column))
                    check_size(row, 0)
                    check_size(0, column)
                if formula:
                    area = Area(row - height, column - repeats, height, repeats)
                    is_text = _attribute(b"office:value-type", attributes) not in _FIGURES
                    formulas.note(
                        name, area, formula, _attribute(b"office:value", attributes), is_text=is_text
                    )
    return extents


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
