"""Accounts on paper: banded columns, indented lines, ruled totals, and comments as numbered notes."""

from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import Any

import pandas as pd
from reportlab.lib.enums import TA_CENTER, TA_RIGHT
from reportlab.platypus import Paragraph
from reportlab.platypus import Table as Grid

from manager_desk.charts.pdf import fonts
from manager_desk.charts.pdf.flow import Parts
from manager_desk.charts.pdf.paper import LONGEST_CELL, WIDTH, Paper, equal_pieces, padding
from manager_desk.engine.columns import Column, Table

SIZE = 8  # points
INDENT = 6
NOTE_WIDTH = 22
NARROWEST_NAME = 130
WIDEST_NAME = 210  # the eye loses its line across a wider gap
CELL_PADDING = 3
HEADER_ROWS = 2
ROWS_A_PAGE = 64  # with more, the type would be too small to read
NEAR_ROWS = 8  # how far a break may move to follow a total
NOTHING = "–"


def statement(
    paper: Paper,
    title: str,
    table: Table,
    rows: pd.DataFrame,
    bands: Mapping[str, Mapping[str, str]],
    gains: Collection[str],
    footnote: str,
) -> Parts:
    """`rows` have line, is_heading, is_total, depth and comment. Losses in the `gains` columns are red."""
    titles = {name: short for band in bands.values() for name, short in band.items()}
    commented = rows.dropna(subset="comment")
    notes = {key: str(number) for number, key in enumerate(commented.index, 1)}
    texts = {name: [_amount(paper, table[name], value) for value in rows[name]] for name in titles}
    needs = [_width([titles[name], *texts[name]]) for name in titles]
    scale = min(1, (WIDTH - NOTE_WIDTH - NARROWEST_NAME) / sum(needs))
    widths = [need * max(scale, (WIDTH - NOTE_WIDTH - WIDEST_NAME) / sum(needs)) for need in needs]
    size = SIZE * scale

    def cell(text: str, *, bold: bool = False, colour: str = "") -> Paragraph:
        return paper.words(text, size, bold=bold, colour=colour, alignment=TA_RIGHT, splitLongWords=False)

    header: list[list[Any]] = [
        ["", "", *_band_titles(paper, bands, size)],
        ["", cell("Note" * bool(len(commented)), colour=paper.theme.muted)]
        + [cell(short, colour=paper.theme.muted) for short in titles.values()],
    ]
    lines = []
    for number, (key, row) in enumerate(rows.iterrows()):
        is_strong = bool(row.is_heading or row.is_total)
        name = paper.words(row.line[:LONGEST_CELL], size, bold=is_strong, leftIndent=INDENT * row.depth)
        losses = [each for each in titles if each in gains and row[each] < 0]
        inks = {each: paper.theme.bad for each in losses if not _reads_as_zero(table[each], row[each])}
        figures = [cell(texts[each][number], bold=is_strong, colour=inks.get(each, "")) for each in titles]
        lines.append([name, cell(notes.get(key, ""), colour=paper.theme.accent), *figures])
    all_widths = [WIDTH - NOTE_WIDTH - sum(widths), NOTE_WIDTH, *widths]
    parts: Parts = []
    for start, stop in _pieces(rows):
        style = _style(paper, rows.iloc[start:stop], bands, is_last=stop == len(rows))
        parts += [paper.heading(f"{title}, continued")] if start else []
        parts.append(Grid([*header, *lines[start:stop]], all_widths, style=style, spaceBefore=6))
    return [*paper.with_note(parts, footnote), *_notes(paper, commented)]


def _pieces(rows: pd.DataFrame) -> list[tuple[int, int]]:
    """One for each page. It ends as near as it can to a total, and never on a heading or before a total."""
    starts = pd.Series(range(len(rows)))
    is_total = rows.is_total.to_numpy(bool)
    allowed = starts[~is_total & ~rows.is_heading.shift(fill_value=True).to_numpy(bool)]
    in_mid_group = ~rows.is_total.shift(fill_value=False).to_numpy(bool)[allowed]
    cuts = [
        int(((allowed - even).abs() + NEAR_ROWS * in_mid_group).idxmin())
        for even, _ in equal_pieces(len(rows), ROWS_A_PAGE)[1:]
    ]
    return list(pairwise([0, *cuts, len(rows)]))


def _amount(paper: Paper, column: Column, value: float) -> str:
    return NOTHING if _reads_as_zero(column, value) else paper.formats.cell(column, value)


def _reads_as_zero(column: Column, value: float) -> bool:
    return abs(value) < 0.5 / 10 ** (column.decimals or 0)


def _width(texts: list[str]) -> float:
    return max(fonts.width(text, SIZE, True) for text in texts) + 3 * CELL_PADDING


def _band_titles(paper: Paper, bands: Mapping[str, Mapping[str, str]], size: float) -> list[Any]:
    cells: list[Any] = []
    for title, columns in bands.items():
        cells += [paper.words(title, size, bold=True, alignment=TA_CENTER), *[""] * (len(columns) - 1)]
    return cells


def _style(
    paper: Paper, rows: pd.DataFrame, bands: Mapping[str, Mapping[str, str]], *, is_last: bool
) -> list[tuple[Any, ...]]:
    theme = paper.theme
    style = [*padding(CELL_PADDING, 0.8), ("LEFTPADDING", (1, 0), (-1, -1), 0)]
    style.append(("LINEBELOW", (0, 1), (-1, 1), 0.6, theme.muted))
    first = 2
    for columns in bands.values():
        last = first + len(columns) - 1
        style += [("SPAN", (first, 0), (last, 0)), ("LINEBEFORE", (first, 0), (first, -1), 0.4, theme.border)]
        first = last + 1
    marks = zip(rows.is_heading, rows.is_total, rows.depth, strict=True)
    for line, (is_heading, is_total, depth) in enumerate(marks, HEADER_ROWS):
        if is_heading:
            style.append(("TOPPADDING", (0, line), (-1, line), 4))
        if is_total:
            style.append(("LINEABOVE", (2, line), (-1, line), 0.4, theme.muted))
        if is_total and not depth:
            style.append(("BACKGROUND", (0, line), (-1, line), theme.window))
    double_rule = ("LINEBELOW", (2, -1), (-1, -1), 0.4, theme.text, "butt", None, None, 2, 1.2)
    return [*style, double_rule] if is_last else style


def _notes(paper: Paper, commented: pd.DataFrame) -> Parts:
    if commented.empty:
        return []
    notes = (
        paper.words(f"{number}. {line}: {comment}", 9, spaceAfter=3)
        for number, (line, comment) in enumerate(zip(commented.line, commented.comment, strict=True), 1)
    )
    return [paper.heading("The treasurer's comments"), *notes]
