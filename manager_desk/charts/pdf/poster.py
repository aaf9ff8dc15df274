"""A picture to post: the club's colours, crest and a title, round a box that its subject fills."""

from collections.abc import Sequence
from io import BytesIO
from typing import Literal, NamedTuple

from reportlab.pdfgen.canvas import Canvas as Page

from manager_desk.charts.pdf import fonts
from manager_desk.charts.pdf.crest import Badge
from manager_desk.charts.pdf.paper import finished
from manager_desk.charts.pdf.printout import Printout
from manager_desk.charts.theme import READABLE_CONTRAST, Theme, blend, contrast, ink_on, make_theme

# In pixels, from the top left.
MARGIN = 56
BAND = 220  # across the top of a square picture
PANEL = 640  # down the left of a wide one
SLANT = 70
TRIM = 14
DETAIL = 36  # the size of the letters under a wide picture's title

WHITE = "#ffffff"
CAPITAL_HEIGHT = 0.71  # of Roboto, as a share of its size
LEADING = 1.2
SMALLEST = 0.5  # of the size asked for; a text that would need less is cut

Side = Literal["left", "centre", "right"]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> float:
        return self.left + self.width / 2

    @property
    def middle(self) -> float:
        return self.top + self.height / 2

    def between(self, left: float, right: float) -> "Box":
        return Box(left, self.top, right - left, self.height)

    def rows(self, count: int, tallest: float, gap: float = 0) -> "list[Box]":
        """Equal ones, in the middle of the box."""
        step = min(tallest, (self.height + gap) / count)
        top = self.middle - (step * count - gap) / 2
        return [Box(self.left, top + step * row, self.width, step - gap) for row in range(count)]


class Poster:
    """Draw in its `box`, on the colour `ground`, and then `print` it."""

    def __init__(self, badge: Badge, theme: Theme, size: tuple[int, int], title: str, subtitle: str) -> None:
        self.badge = badge
        self.ground = blend(theme.sidebar, "#000000", 0.4)
        self.card = blend(self.ground, WHITE, 0.08)
        self.muted = blend(self.ground, WHITE, 0.7)
        self.highlight = _standing_out(badge, self.card)
        self._width, self._height = size
        self._file = BytesIO()
        self._lettering = fonts.Lettering()
        self._page = Page(self._file, size, initialFontName=fonts.own_font())
        self.fill(Box(0, 0, *size), self.ground)
        frame = self._wide_frame if self._width > self._height else self._square_frame
        self.box = frame(title.upper(), subtitle)

    def text(
        self,
        text: str,
        x: float,
        middle: float,
        size: float,
        room: float,
        colour: str = WHITE,
        *,
        bold: bool = False,
        side: Side = "left",
    ) -> None:
        """One line, made smaller and at last cut until it fits the room."""
        size = max(SMALLEST * size, min(size, room / (fonts.width(text, 1, bold) or 1)))
        while len(text) > 1 and fonts.width(text, size, bold) > room + 1:
            text = text[:-2] + "…"
        left = x - fonts.width(text, size, bold) * {"left": 0, "centre": 0.5, "right": 1}[side]
        self._page.setFillColor(colour)
        self._lettering.write(
            self._page, left, self._height - middle - CAPITAL_HEIGHT * size / 2, text, size, bold
        )

    def paragraph(
        self,
        pieces: Sequence[str],
        box: Box,
        size: float,
        colour: str = WHITE,
        *,
        bold: bool = False,
        side: Side = "left",
    ) -> None:
        """As large as fits the box, in its middle. Lines break only between the pieces."""
        for fitted in (size * share / 100 for share in range(100, round(100 * SMALLEST) - 1, -2)):
            lines = wrapped(pieces, " ", fitted, box.width, bold=bold)
            most = max(1, int(box.height / (LEADING * fitted)))
            if len(lines) <= most and all(fonts.width(line, fitted, bold) <= box.width for line in lines):
                break
        if len(lines) > most:  # even at the smallest size, so the last line takes the rest and is cut
            lines = [*lines[: most - 1], " ".join(lines[most - 1 :])]
        x = {"left": box.left, "centre": box.centre, "right": box.right}[side]
        for number, line in enumerate(lines):
            middle = box.middle + LEADING * fitted * (number - (len(lines) - 1) / 2)
            self.text(line, x, middle, fitted, box.width, colour, bold=bold, side=side)

    def fill(self, box: Box, colour: str, radius: float = 0) -> None:
        self._page.setFillColor(colour)
        self._page.roundRect(box.left, self._height - box.bottom, box.width, box.height, radius, 0, 1)

    def outline(self, box: Box, colour: str, radius: float = 0) -> None:
        self._page.setStrokeColor(colour)
        self._page.setLineWidth(2.5)
        self._page.roundRect(box.left, self._height - box.bottom, box.width, box.height, radius, 1, 0)

    def polygon(self, corners: list[tuple[float, float]], colour: str, edge: str = "") -> None:
        path = self._page.beginPath()
        for number, (x, y) in enumerate(corners):
            (path.lineTo if number else path.moveTo)(x, self._height - y)
        path.close()
        self._page.setFillColor(colour)
        self._page.setStrokeColor(edge or colour)
        self._page.setLineWidth(1.5)
        self._page.drawPath(path, stroke=bool(edge), fill=1)

    def print(self) -> Printout:
        return finished(self._page, self._file, self._lettering)

    def _square_frame(self, title: str, subtitle: str) -> Box:
        width = self._width
        for depth, colour in ((BAND + TRIM, self.badge.trim), (BAND, self.badge.colour)):
            self.polygon([(0, 0), (width, 0), (width, depth - SLANT / 2), (0, depth)], colour)
        crest = 140
        self.badge.draw(self._page, MARGIN, self._height - 34 - crest, crest)
        ink = ink_on(self.badge.colour)
        left = MARGIN + crest + 30
        self.text(title, left, 80, 76, width - left - MARGIN, ink, bold=True)
        occasion, dot, when = subtitle.rpartition(" · ")
        self.paragraph([*(occasion + dot).split(), when], Box(left, 118, width - left - MARGIN, 58), 30, ink)
        room = width - 2 * MARGIN
        name = self.badge.name.upper()
        self.text(name, width / 2, self._height - 38, 24, room, self.muted, bold=True, side="centre")
        top = BAND + TRIM + 26
        return Box(MARGIN, top, room, self._height - top - 78)

    def _wide_frame(self, title: str, subtitle: str) -> Box:
        height = self._height
        for reach, colour in ((PANEL + TRIM, self.badge.trim), (PANEL, self.badge.colour)):
            self.polygon([(0, 0), (reach + SLANT, 0), (reach - SLANT, height), (0, height)], colour)
        crest = 280
        self.badge.draw(self._page, MARGIN + 10, height - 150 - crest, crest)
        ink = ink_on(self.badge.colour)
        left = MARGIN + 14
        room = PANEL - SLANT - left
        self.paragraph(self.badge.name.upper().split(), Box(left, 452, room, 108), 40, ink, bold=True)
        self.text(title, left, 625, 104, room, ink, bold=True)
        top = 700.0
        for detail in subtitle.split(" · "):
            lines = min(len(wrapped(detail.split(), " ", DETAIL, room - 20)), 4)
            box = Box(left, top, room - 20, LEADING * DETAIL * lines + 12)
            self.paragraph(detail.split(), box, DETAIL, ink)
            top = box.bottom
        left = PANEL + SLANT + TRIM + MARGIN
        return Box(left, MARGIN, self._width - left - MARGIN - 14, height - 2 * MARGIN)


def wrapped(pieces: Sequence[str], joint: str, size: float, room: float, *, bold: bool = False) -> list[str]:
    """Lines of whole pieces."""
    lines: list[str] = []
    for piece in pieces:
        if lines and fonts.width(lines[-1] + joint + piece, size, bold) <= room:
            lines[-1] += joint + piece
        else:
            lines.append(piece)
    return lines


def _standing_out(badge: Badge, ground: str) -> str:
    """The club's second colour or its first, if bright enough; or else a light tint of the first."""
    own = [colour for colour in (badge.trim, badge.colour) if colour != WHITE]
    lit = make_theme(badge.colour, dark=True).accent
    tints = (blend(lit, WHITE, share / 10) for share in range(1, 11))
    return next(colour for colour in (*own, *tints) if contrast(colour, ground) >= READABLE_CONTRAST)
