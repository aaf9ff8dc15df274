"""An A4 report in the club's colours, put together part by part."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

import pandas as pd
from PIL import Image
from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas as Page
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    KeepInFrame,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
)
from reportlab.platypus import Table as Grid

from manager_desk.charts.canvas import Chart
from manager_desk.charts.pdf import fonts
from manager_desk.charts.pdf.drawing import Drawing
from manager_desk.charts.theme import Theme, ink_on
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.files import replacing
from manager_desk.formats import Formats

# In points.
MARGIN = 44
BAND = 96
THIN_BAND = 8
CREST = 60
GAP = 10
WIDTH = A4[0] - 2 * MARGIN
PITCH_SIDE = 300
CELL_SIZE = 8.5
CELL_PADDING = 5
ROW_HEIGHT = 15.5
WIDEST_CELL = 190

LONGEST_CELL = 200  # letters
SHORT_TABLE = 20  # a table with no more rows stays on one page
LAST_ROWS = 5  # of a longer one, which stay together

Parts = list[Flowable]

_one_at_a_time = threading.Lock()  # all reports share each font, and ReportLab seeks in it while it saves
_UNREADABLE = (OSError, SyntaxError, ValueError, Image.DecompressionBombError)  # as Pillow reports a bad PNG


class Paper:
    """Its methods make parts, and `save` prints a list of them under the club's masthead."""

    def __init__(self, theme: Theme, formats: Formats, colour: str, crest: bytes = b"") -> None:
        self.theme = theme
        self.formats = formats
        self._colour = colour
        self._crest = crest

    def words(
        self, text: str, size: float = 10, *, bold: bool = False, colour: str = "", **style: Any
    ) -> Paragraph:
        style = {"fontName": fonts.own_font(), "fontSize": size, "leading": 1.35 * size, **style}
        return Paragraph(
            fonts.markup(text, bold), ParagraphStyle("", textColor=colour or self.theme.text, **style)
        )

    def title(self, text: str) -> Paragraph:
        return self.words(text, 18, bold=True, colour=self.theme.accent, spaceAfter=4, keepWithNext=True)

    def heading(self, text: str) -> Paragraph:
        return self.words(text, 11, bold=True, spaceBefore=GAP + 2, spaceAfter=3, keepWithNext=True)

    def note(self, text: str, size: float = 8.5) -> Paragraph:
        return self.words(text, size, colour=self.theme.muted)

    def figures(self, figures: Sequence[tuple[str, str, str, str]]) -> Parts:
        """A row of cards, each from a label, a value, a note and a tone."""
        if not figures:
            return []
        width = WIDTH / len(figures)
        cards = []
        for label, value, note, tone in figures:
            size = max(9, min(17, (width - 2 * GAP) / max(fonts.width(value, 1, True), 1)))
            figure = self.words(
                value, size, bold=True, colour=self.theme.tone(tone), spaceAfter=1.35 * (17 - size)
            )
            cards.append([self.note(label), figure, self.note(note, 8)])
        style = [
            ("BACKGROUND", (0, 0), (-1, -1), self.theme.window),
            ("LINEAFTER", (0, 0), (-2, -1), 4, self.theme.card, "butt"),
            *padding(GAP - 1, 7),
        ]
        return [Grid([cards], width, style=style, spaceBefore=GAP, spaceAfter=GAP / 2, cornerRadii=[5] * 4)]

    def message(self, text: str, tone: str = "plain") -> Flowable:
        colour = self.theme.accent if tone == "plain" else self.theme.tone(tone)
        style = [
            ("BACKGROUND", (0, 0), (-1, -1), self.theme.tint(colour, 0.07)),
            ("LINEBEFORE", (0, 0), (0, -1), 2, colour, "butt"),
            *padding(8, 4),
        ]
        return Grid([[self.words(text, 9)]], WIDTH, style=style, spaceBefore=3, splitInRow=1)

    def entries(self, entries: Sequence[tuple[str, str]]) -> Flowable:
        """Sentences, each beside its subject. One with no subject continues the one before."""
        rows = [
            [self.words(name, bold=True, colour=self.theme.accent), self.words(text)]
            for name, text in entries
        ]
        style = padding(0, 6)
        for row, (name, _) in enumerate(entries[1:], 1):
            cells = (0, row), (-1, row)
            style.append(("LINEABOVE", *cells, 0.5, self.theme.border) if name else ("TOPPADDING", *cells, 0))
        return Grid(rows, [90, WIDTH - 90], style=style, splitInRow=1)

    def chart(self, chart: Chart, height: float, width: float = WIDTH) -> Parts:
        return [self.heading(chart.title), Drawing(chart, self.theme, self.formats, width, height)]

    def table(self, title: str, table: Table, rows: pd.DataFrame, width: float = WIDTH) -> Parts:
        """The type shrinks until the columns fit. Those that are blank all the way down are left out.

        A row may have a `tone`. One that `is_total` is bold, between rules.
        """
        cells = {column: self._cells(column, rows[column.name]) for column in table.columns}
        cells = {column: texts for column, texts in cells.items() if any(texts)}
        if not cells:
            return []
        totals = rows["is_total"].tolist() if "is_total" in rows else [False] * len(rows)
        needs = [_needed(column.title, texts, totals) for column, texts in cells.items()]
        stretch = width / sum(needs)
        size = CELL_SIZE * min(1, stretch)
        columns = []
        tones = rows["tone"].astype("str").fillna("") if "tone" in rows else [""] * len(rows)
        inks = [self.theme.muted, *map(self.theme.tone, tones)]
        for column, texts in cells.items():
            side = TA_RIGHT if column.kind.is_numeric else TA_LEFT
            inked = zip([column.title, *texts], inks, [False, *totals], strict=True)
            columns.append(
                [self.words(text, size, bold=bold, colour=ink, alignment=side) for text, ink, bold in inked]
            )
        style = [
            ("LINEBELOW", (0, 0), (-1, 0), 0.6, self.theme.border),
            ("ROWBACKGROUNDS", (0, 1), (-1, -1), [None, self.theme.window]),
            *(
                (rule, (0, line), (-1, line), 0.6, self.theme.muted)
                for line, is_total in enumerate(totals, 1)
                for rule in ("LINEABOVE", "LINEBELOW")
                if is_total
            ),
            *padding(CELL_PADDING * min(1, stretch), 2),
            ("VALIGN", (0, 0), (-1, 0), "BOTTOM"),
            ("NOSPLIT", (0, -min(LAST_ROWS, len(rows))), (-1, -1)),
        ]
        lines = list(zip(*columns, strict=True))
        widths = [need * stretch for need in needs]
        heading = self.heading(title)
        heading.keepWithNext = False  # which would move even the longest table, whole, to the next page
        return [heading, Grid(lines, widths, style=style, repeatRows=1)]

    def room_for(self, rows: int) -> Flowable:
        """Turns the page rather than split a short table, or leave a few rows of a long one behind."""
        return CondPageBreak(60 + ROW_HEIGHT * (rows if rows <= SHORT_TABLE else SHORT_TABLE / 3))

    def line_up(self, pitch: Chart, title: str, table: Table, rows: pd.DataFrame) -> Flowable:
        """A pitch, with a narrow table of its players beside it."""
        left = PITCH_SIDE + 2 * GAP
        parts = [self.chart(pitch, PITCH_SIDE, PITCH_SIDE), self.table(title, table, rows, WIDTH - left)]
        return Grid([parts], [left, WIDTH - left], style=padding(0, 0), spaceBefore=GAP, spaceAfter=GAP)

    def one_page(self, parts: Parts) -> Flowable:
        """Made smaller, if need be, to fit what is left of the page."""
        return KeepInFrame(0, 0, parts, mode="shrink")

    def new_page(self) -> Flowable:
        return PageBreak()

    def gap(self) -> Flowable:
        return Spacer(0, GAP)

    def save(self, parts: Parts, path: Path, club: str, subject: str) -> None:
        def decorate(page: Page, _: object) -> None:
            first = page.getPageNumber() == 1
            page.setFillColor(self._colour)
            page.rect(0, A4[1], A4[0], -(BAND if first else THIN_BAND), stroke=0, fill=1)
            if first:
                self._masthead(page, club, subject)
            _place(page, self.note(f"{club[:80]} · {subject}", 8), MARGIN, 30, WIDTH - 40)
            _place(page, self.words(str(page.getPageNumber()), 8, alignment=TA_RIGHT), MARGIN, 30, WIDTH)

        def template(name: str, top: float) -> PageTemplate:
            frame = Frame(MARGIN, MARGIN, WIDTH, A4[1] - MARGIN - top, 0, 0, 0, 0)
            return PageTemplate(name, [frame], decorate, autoNextPageTemplate="later")

        pages = [template("first", BAND + 2 * GAP), template("later", MARGIN)]
        with _one_at_a_time, replacing(path) as draft, draft.open("wb") as file:
            about = {"title": f"{club}: {subject}", "author": club, "creator": "Manager Desk"}
            BaseDocTemplate(
                file, pagesize=A4, pageTemplates=pages, initialFontName=fonts.own_font(), **about
            ).build(parts)

    def _cells(self, column: Column, values: pd.Series) -> list[str]:
        is_large = column.kind is Kind.MONEY and values.abs().max() >= 1000
        if is_large and column.decimals is None:  # a board wants the pennies only where they are asked for
            column = replace(column, decimals=0)
        return [self.formats.cell(column, value)[:LONGEST_CELL] for value in values]

    def _masthead(self, page: Page, club: str, subject: str) -> None:
        left = MARGIN
        middle = A4[1] - BAND / 2
        ink = ink_on(self._colour)
        with suppress(*_UNREADABLE):  # no crest, or none that can be read
            crest = Image.open(BytesIO(self._crest), formats=["PNG"]).convert("RGBA")
            page.setFillColor(self.theme.card)
            page.roundRect(left, middle - CREST / 2, CREST, CREST, 6, stroke=0, fill=1)
            box = (left + 4, middle - CREST / 2 + 4, CREST - 8, CREST - 8)
            page.drawImage(ImageReader(crest), *box, mask="auto", preserveAspectRatio=True)
            left += CREST + 14
        room = A4[0] - MARGIN - left
        size = max(10, min(24, room / (fonts.width(club, 1, True) + 1)))
        _place(page, self.words(club[:160], size, bold=True, colour=ink), left, middle + 8, room)
        _place(page, self.words(subject, 11, colour=ink), left, middle - 17, room)


def _needed(title: str, texts: list[str], bold: list[bool]) -> float:
    """A heading may wrap; a cell only if it is very long."""
    pieces = [*((word, False) for word in title.split()), *zip(texts, bold, strict=True)]
    widest = max(fonts.width(text, CELL_SIZE, is_bold) for text, is_bold in pieces)
    return min(widest, WIDEST_CELL) + 2 * CELL_PADDING + 1


def padding(across: float, down: float) -> list[tuple[Any, ...]]:
    sides = {"LEFTPADDING": across, "RIGHTPADDING": across, "TOPPADDING": down, "BOTTOMPADDING": down}
    return [(name, (0, 0), (-1, -1), value) for name, value in (sides | {"VALIGN": "TOP"}).items()]


def _place(page: Page, words: Paragraph, left: float, middle: float, width: float) -> None:
    words.drawOn(page, left, middle - words.wrap(width, A4[1])[1] / 2)
