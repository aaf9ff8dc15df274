"""Closing up the empty rows and columns of a sheet that is nearly all blank.

Calamine sets memory aside for a sheet's whole rectangle, so one stray cell in the last row costs gigabytes.
It is given a copy of such a sheet without the gaps, and `Places` remembers where the cells really were.
"""

import re

import numpy as np

from manager_desk.sheets.grid import Places, check_size, column_letter, column_number

_FILLED = re.compile(rb""" r=["']([A-Za-z]{1,9})(\d{1,12})["'](?=[^>/]*>)""")
_UNWANTED = re.compile(rb"<(?:\w+:)?(?:c|dimension) [^<>]*/>")  # empty cells, and the stated size
_ROW_NUMBER = re.compile(rb""" r=["']\d+["']""")
_OPEN_DOCUMENT_ROWS = re.compile(
    rb"<table:table\s|<table:table-row\b([^<>]*)>"
    rb"((?:\s*<table:(?:covered-)?table-cell\b[^<>]*/>)*\s*</table:table-row>)?"
)
_ROWS_REPEATED = re.compile(rb""" table:number-rows-repeated=["'](\d{1,12})["']""")


def close_up_sheet(xml: bytes) -> tuple[bytes, Places]:
    """One sheet of an xlsx workbook."""
    filled = _FILLED.findall(xml)
    rows = sorted({int(row) - 1 for _, row in filled})
    columns = sorted(column_number(letters) for letters in {letters.upper() for letters, _ in filled})
    new_rows = {row + 1: place + 1 for place, row in enumerate(rows)}
    new_columns = {column: column_letter(place) for place, column in enumerate(columns)}

    def moved(cell: re.Match[bytes]) -> bytes:
        return f' r="{new_columns[column_number(cell[1])]}{new_rows[int(cell[2])]}"'.encode()

    copy = _FILLED.sub(moved, _ROW_NUMBER.sub(b"", _UNWANTED.sub(b"", xml)))
    return copy, Places(np.array(rows), np.array(columns))


def close_up_open_document(xml: bytes) -> tuple[bytes, list[Places]]:
    """All the sheets of an OpenDocument workbook. Each run of empty rows becomes a single row."""
    sheets: list[list[int]] = []  # for each row of the copy, how many real ones it stands for

    def shortened(found: re.Match[bytes]) -> bytes:
        if found[1] is None:
            sheets.append([])
            return found[0]
        repeated = _ROWS_REPEATED.search(found[1])
        repeats = int(repeated[1]) if repeated else 1
        is_empty = found[2] is not None and b"value" not in found[2] and b"formula" not in found[2]
        for heights in sheets[-1:]:
            check_size(len(heights) + (1 if is_empty else repeats), 0)
            heights.extend([repeats] if is_empty else [1] * repeats)
        return _ROWS_REPEATED.sub(b"", found[0]) if is_empty else found[0]

    copy = _OPEN_DOCUMENT_ROWS.sub(shortened, xml)
    return copy, [Places(np.cumsum([0, *heights])) for heights in sheets]
