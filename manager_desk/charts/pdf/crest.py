"""The club's name, colours and crest, as every page and picture bears them."""

from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas as Page

from manager_desk.charts.pdf import fonts
from manager_desk.charts.shield import APEX, CURVES, LETTERS_CENTRE, SIDE, letter_size
from manager_desk.charts.theme import ink_on
from manager_desk.formats import initials

_UNREADABLE = (OSError, SyntaxError, ValueError, Image.DecompressionBombError)  # as Pillow reports a bad PNG


@dataclass(frozen=True)
class Badge:
    name: str
    colour: str
    trim: str
    crest: bytes = b""  # a PNG picture

    def draw(self, page: Page, left: float, bottom: float, side: float) -> None:
        """On the club's colour. Without a crest that can be read, it is a shield with the club's initials."""
        page.saveState()
        page.translate(left, bottom)
        page.scale(side / SIDE, side / SIDE)
        if picture := self._picture():
            page.setFillColor("#ffffff")  # a crest is often in the very colour that lies behind it
            page.roundRect(0, 0, SIDE, SIDE, 6, stroke=0, fill=1)
            page.drawImage(picture, 4, 4, SIDE - 8, SIDE - 8, mask="auto", preserveAspectRatio=True)
        else:
            self._draw_shield(page)
        page.restoreState()

    def _picture(self) -> ImageReader | None:
        with suppress(*_UNREADABLE):
            return ImageReader(Image.open(BytesIO(self.crest), formats=["PNG"]).convert("RGBA"))
        return None

    def _draw_shield(self, page: Page) -> None:
        outline = page.beginPath()
        outline.moveTo(*APEX)
        for curve in CURVES:
            outline.curveTo(*curve)
        outline.close()
        ink = ink_on(self.colour)
        page.setFillColor(ink)
        page.setStrokeColor(self.trim)
        page.setLineWidth(2)
        page.saveState()
        page.transform(1, 0, 0, -1, 0, SIDE)  # paper is measured from the bottom
        page.drawPath(outline, fill=1)
        page.restoreState()
        letters = initials(self.name)
        size = letter_size(letters)
        page.setFillColor(self.colour)
        left = (SIDE - fonts.width(letters, size, bold=True)) / 2
        fonts.Lettering().write(page, left, SIDE - LETTERS_CENTRE - 0.36 * size, letters, size, bold=True)
