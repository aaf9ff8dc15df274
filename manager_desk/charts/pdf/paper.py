"""An A4 report in the club's colours, put together part by part."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from math import ceil
from typing import Any

import pandas as pd
from reportlab.lib.enums import TA_CENTER, TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas as Page
from reportlab.platypus import Flowable, Paragraph, Spacer
from reportlab.platypus import Table as Grid

from manager_desk.charts.canvas import Chart
from manager_desk.charts.pdf import fonts
from manager_desk.charts.pdf.crest import Badge
from manager_desk.charts.pdf.drawing import Drawing
from manager_desk.charts.pdf.flow import Parts, Title, paginate, together
from manager_desk.charts.pdf.printout import Printout
from manager_desk.charts.theme import Theme, ink_on
from manager_desk.engine.columns import Column, Kind, Table
from manager_desk.formats import Formats
from manager_desk.progress import Progress, stage, unwatched

# In points.
MARGIN = 44
FOOTER = 24
BAND = 92
THIN_BAND = 8
TRIM = 3
CREST = 58
GAP = 10
WIDTH = A4[0] - 2 * MARGIN
HALF = WIDTH / 2 - GAP
SUBJECT_WIDTH = 76
FORM_SQUARE = 17
CELL_SIZE = 8.5
CELL_PADDING = 5
WIDEST_CELL = 190

LONGEST_CELL = 400  # letters
ROWS_A_PAGE = 42  # a longer table is cut into equal pieces, each under its own header
FORM_TONES = {"W": "good", "L": "bad"}


class Paper:
    """Its methods make parts, and `print` sets a list of them under the club's masthead."""

    width = WIDTH
    half = HALF  # of each of two parts that stand side by side

    def __init__(self, theme: Theme, formats: Formats, badge: Badge, progress: Progress = unwatched) -> None:
        self.theme = theme
        self.formats = formats
        self._badge = badge
        self._progress = progress
        self._share_done = 0.0
        self._lettering = fonts.Lettering()

    def words(
        self, text: str, size: float = 10, *, bold: bool = False, colour: str = "", **style: Any
    ) -> Paragraph:
        self._heartbeat()
        return Paragraph(self._lettering.markup(text, bold), self._style(size, colour, **style))

    def title(self, text: str) -> Paragraph:
        style = self._style(18, self.theme.accent, spaceBefore=26, spaceAfter=4, keepWithNext=True)
        return Title(self._lettering.markup(text, bold=True), style)

    def lead(self, text: str) -> Paragraph:
        """The answer with which a section begins."""
        return self.words(text, 11, spaceAfter=3, keepWithNext=True)

    def heading(self, text: str) -> Paragraph:
        return self.words(text, 11, bold=True, spaceBefore=GAP + 2, spaceAfter=3, keepWithNext=True)

    def note(self, text: str, size: float = 8.5, **style: Any) -> Paragraph:
        return self.words(text, size, colour=self.theme.muted, **style)

    def with_note(self, parts: Parts, text: str) -> Parts:
        """Small print, which stays on the page of the part before it."""
        return [*parts[:-1], *together([parts[-1], self.note(text, spaceBefore=6)])] if text else parts

    def figures(self, figures: Sequence[tuple[str, str, str, str]]) -> Parts:
        """A row of cards, each from a label, a value, a note and a tone."""
        if not figures:
            return []
        width = WIDTH / len(figures)
        cards = []
        for label, value, note, tone in figures:
            size = max(9, min(19, (width - 2 * GAP) / max(fonts.width(value, 1, True), 1)))
            figure = self.words(
                value, size, bold=True, colour=self.theme.tone(tone), spaceAfter=1.35 * (19 - size)
            )
            cards.append([self.note(label), figure, self.note(note, 8)])
        style = [
            ("BACKGROUND", (0, 0), (-1, -1), self.theme.window),
            ("LINEAFTER", (0, 0), (-2, -1), 4, self.theme.card, "butt"),
            *padding(GAP - 1, 7),
        ]
        return [Grid([cards], width, style=style, spaceBefore=6, spaceAfter=GAP / 2, cornerRadii=[5] * 4)]

    def message(self, text: str, tone: str = "plain") -> Flowable:
        colour = self.theme.accent if tone == "plain" else self.theme.tone(tone)
        style = [
            ("BACKGROUND", (0, 0), (-1, -1), self.theme.tint(colour, 0.07)),
            ("LINEBEFORE", (0, 0), (0, -1), 2, colour, "butt"),
            *padding(8, 4),
        ]
        return Grid([[self.words(text, 9.5)]], WIDTH, style=style, spaceBefore=3)

    def entries(self, entries: Sequence[tuple[str, str | Flowable]]) -> Flowable:
        """Sentences or other parts, each beside its subject."""
        rows = [
            [
                self.words(name, bold=True, colour=self.theme.accent),
                self.words(entry) if isinstance(entry, str) else entry,
            ]
            for name, entry in entries
        ]
        style = [*padding(0, 5), ("LINEABOVE", (0, 1), (-1, -1), 0.5, self.theme.border)]
        return Grid(rows, [SUBJECT_WIDTH, WIDTH - SUBJECT_WIDTH], style=style)

    def form(self, letters: str, caption: str = "") -> Flowable:
        """A coloured square for each W, D or L, and words after them."""
        cells = [self.words(each, 9, bold=True, colour="#ffffff", alignment=TA_CENTER) for each in letters]
        style = [*padding(0, 1), ("LEFTPADDING", (-1, 0), (-1, 0), 6)]
        for place, letter in enumerate(letters):
            colour = self.theme.tone(FORM_TONES[letter]) if letter in FORM_TONES else self.theme.muted
            style.append(("BACKGROUND", (place, 0), (place, 0), colour))
        style.append(("LINEAFTER", (0, 0), (-2, 0), 2, self.theme.card, "butt"))
        widths = [*[FORM_SQUARE] * len(letters), WIDTH - SUBJECT_WIDTH - FORM_SQUARE * len(letters)]
        return Grid([[*cells, self.words(caption)]], widths, style=style, hAlign="LEFT")

    def chart(self, chart: Chart, height: float, width: float = WIDTH) -> Parts:
        return [self.heading(chart.title), self._drawing(chart, width, height)]

    def table(
        self, title: str, table: Table, rows: pd.DataFrame, width: float = WIDTH, toned: Collection[str] = ()
    ) -> Parts:
        """The type shrinks until the columns fit. Those that are blank all the way down are left out.

        A row's `tone` colours the `toned` columns, or else all. One that `is_total` is bold between rules,
        and one that `is_ours` is bold on the club's colour.
        """
        cells = {column: self._cells(column, rows[column.name]) for column in table.columns}
        cells = {column: texts for column, texts in cells.items() if any(texts)}
        if not cells:
            return []
        marks = rows.reindex(columns=["is_total", "is_ours"]).eq(True)
        bold = marks.any(axis="columns").tolist()
        tones = rows["tone"].astype("str").fillna("") if "tone" in rows else [""] * len(rows)
        needs = [_needed(column.title, texts, bold) for column, texts in cells.items()]
        stretch = width / sum(needs)
        size = CELL_SIZE * min(1, stretch)
        columns = []
        for column, texts in cells.items():
            side = TA_RIGHT if column.kind.is_numeric else TA_LEFT
            inks = [self.theme.tone(tone if column.name in toned or not toned else "") for tone in tones]
            inked = zip([column.title, *texts], [self.theme.muted, *inks], [False, *bold], strict=True)
            columns.append(
                [self.words(text, size, bold=heavy, colour=ink, alignment=side) for text, ink, heavy in inked]
            )
        header, *lines = zip(*columns, strict=True)
        widths = [need * stretch for need in needs]
        parts: Parts = []
        for start, stop in equal_pieces(len(lines), ROWS_A_PAGE):
            style = [*padding(CELL_PADDING * min(1, stretch), 2), *self._rules(marks.iloc[start:stop])]
            parts.append(self.heading(f"{title}, continued" if start else title))
            parts.append(Grid([header, *lines[start:stop]], widths, style=style))
        return parts

    def room_beside(self, left_width: float) -> float:
        return WIDTH - left_width - 2 * GAP

    def beside(self, left: Parts, right: Parts, left_width: float = HALF) -> Flowable:
        widths = [left_width + 2 * GAP, self.room_beside(left_width)]
        style = [*padding(0, 0), ("RIGHTPADDING", (0, 0), (0, 0), 2 * GAP)]
        return Grid([[left, right]], widths, style=style, spaceBefore=GAP + 2)

    def one_page(self, parts: Parts) -> Parts:
        """Made smaller, if need be, so that no page breaks them."""
        return together(parts)

    def gap(self) -> Flowable:
        return Spacer(0, GAP)

    def print(self, parts: Parts, club: str, subject: str) -> Printout:
        tops = A4[1] - BAND - 2 * GAP, A4[1] - MARGIN
        runs = paginate(parts, WIDTH, (tops[0] - MARGIN, tops[1] - MARGIN), stage(self._report, 0.5, 0.6))
        file = BytesIO()
        page = Page(file, A4, initialFontName=fonts.own_font(), lang="en")
        page.setTitle(f"{club}: {subject}")
        page.setAuthor(club)
        page.setCreator("Manager Desk")
        for number, run in enumerate(runs):
            self._report(0.6 + 0.4 * number / len(runs))
            self._band(page, THIN_BAND if number else BAND)
            if not number:
                self._masthead(page, club, subject)
            top = tops[number > 0]
            run.draw(page, MARGIN, top, WIDTH, top - MARGIN)
            _place(page, self.note(f"{club[:80]} · {subject}", 8), MARGIN, FOOTER, WIDTH - 60)
            if len(runs) > 1:
                count = self.note(f"Page {number + 1} of {len(runs)}", 8, alignment=TA_RIGHT)
                _place(page, count, MARGIN, FOOTER, WIDTH)
            page.showPage()
        return finished(page, file, self._lettering)

    def picture(self, chart: Chart, width: float, height: float, scale: float) -> Printout:
        """The chart alone under its title, on a page that is `scale` times that size."""
        file = BytesIO()
        page = Page(file, (width * scale, height * scale), initialFontName=fonts.own_font())
        page.scale(scale, scale)
        _place(page, self.heading(chart.title), GAP, height - 1.6 * GAP, width - 2 * GAP)
        self._drawing(chart, width - 2 * GAP, height - 4 * GAP).drawOn(page, GAP, GAP)
        return finished(page, file, self._lettering)

    def _report(self, share_done: float) -> None:
        self._share_done = share_done
        self._progress(share_done)

    def _heartbeat(self) -> None:
        """Lets a job that is no longer wanted stop in the middle of a table or a chart."""
        self._progress(self._share_done)

    def _style(self, size: float, colour: str, **style: Any) -> ParagraphStyle:
        usual = {"fontName": fonts.own_font(), "fontSize": size, "leading": 1.35 * size}
        return ParagraphStyle("", textColor=colour or self.theme.text, **usual, **style)

    def _drawing(self, chart: Chart, width: float, height: float) -> Drawing:
        return Drawing(chart, self.theme, self.formats, (width, height), self._lettering, self._heartbeat)

    def _cells(self, column: Column, values: pd.Series) -> list[str]:
        is_large = column.kind is Kind.MONEY and values.abs().max() >= 1000
        if is_large and column.decimals is None:  # a board wants the pennies only where they are asked for
            column = replace(column, decimals=0)
        return [self.formats.cell(column, value)[:LONGEST_CELL] for value in values]

    def _rules(self, marks: pd.DataFrame) -> list[tuple[Any, ...]]:
        theme = self.theme
        style: list[tuple[Any, ...]] = [
            ("LINEBELOW", (0, 0), (-1, 0), 0.6, theme.border),
            ("ROWBACKGROUNDS", (0, 1), (-1, -1), [None, theme.window]),
            ("VALIGN", (0, 0), (-1, 0), "BOTTOM"),
        ]
        for line, (is_total, is_ours) in enumerate(zip(marks.is_total, marks.is_ours, strict=True), 1):
            cells = (0, line), (-1, line)
            if is_total:
                style += [(rule, *cells, 0.6, theme.muted) for rule in ("LINEABOVE", "LINEBELOW")]
            if is_ours:
                style.append(("BACKGROUND", *cells, theme.tint(theme.fill, 0.2)))
        return style

    def _band(self, page: Page, height: float) -> None:
        page.setFillColor(self._badge.trim)
        page.rect(0, A4[1], A4[0], -height - TRIM, stroke=0, fill=1)
        page.setFillColor(self._badge.colour)
        page.rect(0, A4[1], A4[0], -height, stroke=0, fill=1)

    def _masthead(self, page: Page, club: str, subject: str) -> None:
        middle = A4[1] - BAND / 2
        self._badge.draw(page, MARGIN, middle - CREST / 2, CREST)
        ink = ink_on(self._badge.colour)
        left = MARGIN + CREST + 14
        room = A4[0] - MARGIN - left
        size = max(10, min(24, room / (fonts.width(club, 1, True) + 1)))
        _place(page, self.words(club[:160], size, bold=True, colour=ink), left, middle + 10, room)
        _place(page, self.words(subject, 11, colour=ink), left, middle - 15, room)


def finished(page: Page, file: BytesIO, lettering: fonts.Lettering) -> Printout:
    with fonts.one_at_a_time:
        page.save()
    return Printout(file.getvalue(), lettering.unprintable)


def equal_pieces(count: int, most: int) -> list[tuple[int, int]]:
    """The start and stop of each of the fewest pieces that have at most that many rows."""
    pieces = ceil(count / most)
    return list(pairwise([0, *(ceil(count * piece / pieces) for piece in range(1, pieces + 1))]))


def padding(across: float, down: float) -> list[tuple[Any, ...]]:
    sides = {"LEFTPADDING": across, "RIGHTPADDING": across, "TOPPADDING": down, "BOTTOMPADDING": down}
    return [(name, (0, 0), (-1, -1), value) for name, value in (sides | {"VALIGN": "TOP"}).items()]


def _needed(title: str, texts: list[str], bold: list[bool]) -> float:
    """A heading may wrap; a cell only if it is very long."""
    pieces = [*((word, False) for word in title.split()), *zip(texts, bold, strict=True)]
    widest = max(fonts.width(text, CELL_SIZE, is_bold) for text, is_bold in pieces)
    return min(widest, WIDEST_CELL) + 2 * CELL_PADDING + 1


def _place(page: Page, words: Paragraph, left: float, middle: float, width: float) -> None:
    words.drawOn(page, left, middle - words.wrap(width, A4[1])[1] / 2)
