"""Amounts such as 1,800.00 that were typed into a CSV file without quotation marks, and so fell in two."""

import re
from collections.abc import Iterator
from itertools import chain, islice

_ROWS_SAMPLED = 200
_PRICE = re.compile(r"[-(]?[£€$]?-?[\d,]+\.\d\d\)?")
_THOUSANDS = re.compile(r"[-(]?[£€$]?-?[1-9]\d{0,2}")
_WHOLE = re.compile(r"-?[£€$]?\d+")
_SPLIT_WHOLE = re.compile(rf"{_THOUSANDS.pattern},\d{{3}}")
_REST = re.compile(r"\d{3}\.\d\d\)?")


def with_amounts_whole(rows: Iterator[list[str]]) -> Iterator[list[str]]:
    """A row longer than its header is mended, if joining cells where others have amounts makes it fit."""
    sample = list(islice(rows, _ROWS_SAMPLED))
    width = max((len(row) for row in sample if not re.search(r"\d", "".join(row))), default=0)
    priced = {
        at for row in sample if len(row) == width for at, cell in enumerate(row) if _PRICE.fullmatch(cell)
    }
    ends_in_number = any(len(row) == width > 0 and _WHOLE.fullmatch(row[-1]) for row in sample)
    for row in chain(sample, rows):
        if len(row) <= width:
            yield row
        elif ends_in_number and len(row) == width + 1 and _SPLIT_WHOLE.fullmatch(last := ",".join(row[-2:])):
            yield [*row[:-2], last]
        else:
            yield _joined(row, sorted(priced), width)


def _joined(row: list[str], columns: list[int], width: int) -> list[str]:
    cells = list(row)
    for at in columns:
        if len(cells) > width and _THOUSANDS.fullmatch(cells[at]) and _REST.fullmatch(cells[at + 1]):
            cells[at : at + 2] = [f"{cells[at]},{cells[at + 1]}"]
    return cells if len(cells) == width else row
