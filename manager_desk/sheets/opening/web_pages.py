"""The tables of a web page, each with the heading above it as a title row."""

from collections.abc import Iterator

from lxml import etree

from manager_desk.progress import Progress
from manager_desk.sheets.grid import Grid, Unreadable, check_size, rectangle

_TITLES = ("h1", "h2", "h3", "h4", "p")
_LONGEST_SPAN = {"colspan": 1_000, "rowspan": 65_534}  # where the HTML standard has a browser stop
_NO_TABLE = "is a web page with no table in it."
_XML = "is XML, not a workbook. Open it in a spreadsheet program and save it as xlsx."


def read_web_page(text: str, progress: Progress) -> list[Grid]:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = etree.fromstring(text.encode(errors="replace"), parser)
    if page is None or page.find(".//tr") is None:
        is_xml = text.lstrip().startswith("<?xml") and "<html" not in text[:1000]
        raise Unreadable(_XML if is_xml else _NO_TABLE)
    grids: list[Grid] = []
    titles: list[str] = []
    cells = 0
    etree.strip_elements(page, "script", "style", with_tail=False)
    for line_break in page.iter("br"):
        line_break.text = " "
    for element in page.iter("table", *_TITLES):
        if element.tag != "table":
            titles += [_text(element)] if next(element.iterancestors("td", "th"), None) is None else []
        elif element.find(".//table") is None:  # a table around other tables only lays the page out
            rows = element.findall(".//tr")
            titles += map(_text, element.iter("caption"))
            found = rectangle(_rows(titles[-3:], rows), len(rows), progress)
            check_size(len(found), found.shape[1], cells)
            cells += found.size
            grids.append(Grid(f"Table {len(grids) + 1}", found))
            titles = []
    if not grids:
        raise Unreadable(_NO_TABLE)
    return grids


def _rows(titles: list[str], rows: list[etree._Element]) -> Iterator[list[str]]:
    """A cell that spans rows is repeated down them; one that spans columns fills the first."""
    yield from ([title] for title in titles)
    hanging: dict[int, tuple[str, int]] = {}  # by column, the text and the last row that it covers
    for number, row in enumerate(rows):
        cells: list[str] = []
        for cell in (*row.iter("td", "th"), None):
            while hanging.get(len(cells), ("", -1))[1] >= number:
                cells.append(hanging[len(cells)][0])
            if cell is None:
                break
            spread = [_text(cell)] + [""] * (_span(cell, "colspan") - 1)
            if (depth := _span(cell, "rowspan")) > 1:
                hanging |= {len(cells) + at: (text, number + depth - 1) for at, text in enumerate(spread)}
            cells += spread
            check_size(1, len(cells))
        yield cells


def _span(cell: etree._Element, attribute: str) -> int:
    given = cell.get(attribute, "")[:9]
    return min(int(given), _LONGEST_SPAN[attribute]) if given.isdecimal() else 1


def _text(element: etree._Element) -> str:
    return " ".join(("".join(element.itertext()) if len(element) else element.text or "").split())
