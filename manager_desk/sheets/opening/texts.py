"""Tables in text: CSV with any separator, aligned or ruled text, web pages and calendars."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from manager_desk.progress import Progress
from manager_desk.sheets.cells.text import unguarded
from manager_desk.sheets.grid import SHARED_VALUES, Grid, Unreadable, check_size, rectangle
from manager_desk.sheets.opening.labelled_lines import as_records
from manager_desk.sheets.opening.regions import latin_code_page
from manager_desk.sheets.opening.split_amounts import with_amounts_whole
from manager_desk.sheets.opening.split_words import with_words_whole

DETECTED = ""
CODE_PAGES = {
    DETECTED: "Work it out",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1253": "Greek",
    "cp1251": "Cyrillic",
    "mac-roman": "Older Mac",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_OTHER_SCRIPTS = ("cp1251", "cp932", "gb18030", "cp949")
_SEPARATORS = ",;\t|:~^"
_RARITY = {",": 0.9, ":": 0.5}  # these are as often part of a cell
_STRAY = re.compile(
    r'[;\t|"]|[^\d\s],\S|,[^\d\s]'
)  # in a cell, a sign that the line was cut in the wrong places
_SAMPLE_LINES = 60
_SAMPLE_LETTERS = 30_000
_WEB_PAGE = re.compile(r"\s*<(?:[!?]|(?:html|head|body|meta|style|div|table|p|h\d)\b)", re.IGNORECASE)
_CALENDAR = re.compile(r"\s*BEGIN:VCALENDAR", re.IGNORECASE)
_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|.+")  # a StringIO would hold a copy, at four bytes a letter
_RULE = re.compile(r"\s*[-=_]{4,}")


def decode(raw: bytes, code_page: str, country: str = "") -> tuple[str, bool]:
    """The text, and whether it was in a code page rather than Unicode."""
    import chardet  # a workbook does not need it

    # A long file may be plain ASCII until its last line, so judge it from where that first stops.
    plain = 0 if raw.isascii() or b"\0" in raw[:1000] else int((np.frombuffer(raw, np.uint8) > 127).argmax())
    telling = raw[max(0, plain - 1000) :]
    # Latin pages are mistaken for each other, so only one of them is offered.
    pages = (code_page,) if code_page else (latin_code_page(country), *_OTHER_SCRIPTS)
    found = chardet.detect(telling, include_encodings=[*_UNICODE, *pages], no_match_encoding=pages[0])
    if (encoding := found["encoding"]) is None:
        raise Unreadable("is not a spreadsheet, or is damaged: it holds neither text nor a workbook.")
    return raw.decode(encoding, "replace"), not (raw.isascii() or encoding.casefold().startswith("utf"))


def read_text(text: str, progress: Progress, country: str = "") -> list[Grid]:
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if not text or text.isspace():
        raise Unreadable("is empty.")
    if "\0" in text:
        raise Unreadable("is not a spreadsheet, or is damaged: it holds bytes that are not text.")
    if _WEB_PAGE.match(text):
        from manager_desk.sheets.opening.web_pages import read_web_page

        return read_web_page(text, progress)
    if _CALENDAR.match(text):
        from manager_desk.sheets.opening.calendars import read_calendar  # its library is slow to load

        return read_calendar(text.lstrip(), country, progress)
    if records := as_records(text):
        return [Grid("", rectangle(records, len(records), progress))]
    text = _with_tabs_for_gaps(text)
    lines = max(text.count("\n"), text.count("\r")) + (text[-1] not in "\r\n")
    check_size(lines, 1)
    declared = re.match(r'"?sep=(.)"?\1*\r?\n?', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text
    separator = declared[1] if declared and declared[1] not in '"\r' else _separator(text)
    check_size(0, 0, text.count(separator) + lines)  # at once, rather than after a minute's reading
    rows = _rows(text, separator)
    if separator == ",":
        rows = with_words_whole(with_amounts_whole(rows))
    cells = rectangle(rows, lines, progress)
    return [Grid("", cells, top=1 if declared else 0, separator=separator)]


def _with_tabs_for_gaps(text: str) -> str:
    """A table that is lined up with spaces alone, and has no blank cells that could shift its columns."""
    if len(text) > _SAMPLE_LETTERS or any(text.count(mark) > text.count("\n") / 2 for mark in ",;\t|"):
        return text
    gaps = [len(_GAP.findall(line)) for line in text.splitlines()]
    widths = {count for count in gaps if count}
    is_table = len(widths) == 1 and min(widths) > 1 and np.count_nonzero(gaps) > 1
    return _GAP.sub("\t", text) if is_table else text


def _separator(text: str) -> str:
    """The one that cuts the most lines into the same number of cells, and leaves them the cleanest."""
    lines = [line for line in text[:_SAMPLE_LETTERS].splitlines()[:_SAMPLE_LINES] if line.strip()]
    present = [separator for separator in _SEPARATORS if any(separator in line for line in lines)]
    if not all(":" in line for line in lines[-3:]):  # it is only in some times or scores
        present = [separator for separator in present if separator != ":"]

    def merit(separator: str) -> float:
        rows = list(csv.reader((f"{line}\n" for line in lines), delimiter=separator))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        regular = max((count * (1 - 1 / width) for width, count in widths.items()), default=0)
        cells = [cell for row in rows for cell in row]
        clean = sum(not _STRAY.search(cell) for cell in cells) / len(cells)
        return (regular + widths.total() / 100) * (clean + 0.1) * _RARITY.get(separator, 1)

    return max(present, key=merit, default=",")


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    @lru_cache(SHARED_VALUES)
    def tidy(cell: str) -> str:
        cell = cell.rstrip()
        if cell[:1].isalnum():  # nearly all, and neither a rule nor guarded
            return cell
        return "" if _RULE.fullmatch(cell) else unguarded(cell)

    reader = csv.reader((line[0] for line in _LINE.finditer(text)), delimiter=separator, strict=True)
    finished = 0
    try:
        for row in reader:
            finished = reader.line_num
            yield list(map(tidy, row))
    except csv.Error as error:
        raise Unreadable(
            f"is damaged at line {finished + 1:,}: a quotation mark is out of place, or a cell never ends."
        ) from error
