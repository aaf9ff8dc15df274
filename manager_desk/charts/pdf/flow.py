"""Which parts go on which page.

Nothing is split. The breaks are chosen for the whole document at once, as Knuth and Plass choose those of a
paragraph, so that no page is left nearly empty to save the one before it. Charts grow into spare room, and
a page that is a little too full is printed a little smaller.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import inf

from reportlab.pdfgen.canvas import Canvas as Page
from reportlab.platypus import Flowable, Paragraph

from manager_desk.charts.pdf.drawing import Drawing
from manager_desk.progress import Progress

SMALLEST_SCALE = 0.92  # of a page that could have been broken
CHART_GROWTH = 0.5  # of its own height

# What each fault costs, in pages. They were set by eye.
BREAK_IN_SECTION = 0.8
EMPTY_PAGE = 4  # times the square of the share that is empty
SHRINKING = 5  # times the share that is lost

Parts = list[Flowable]


class Title(Paragraph):
    """It opens a section, and so is a good place for a new page."""


@dataclass(frozen=True)
class PartRun:
    """Parts that follow each other down a page, and the height of each."""

    parts: Parts
    heights: list[float]

    @property
    def height(self) -> float:
        spaces = sum(part.getSpaceBefore() + part.getSpaceAfter() for part in self.parts)
        return sum(self.heights) + spaces - self.parts[0].getSpaceBefore()

    @property
    def growth(self) -> float:
        """How much taller its charts could be."""
        return CHART_GROWTH * sum(part.height for part in self.parts if isinstance(part, Drawing))

    def between(self, start: int, stop: int) -> "PartRun":
        return PartRun(self.parts[start:stop], self.heights[start:stop])

    def draw(self, page: Page, left: float, top: float, width: float, room: float) -> None:
        scale = min(1, room / self.height)
        grown = CHART_GROWTH * min(1, max(0, room - self.height) / (self.growth or 1))
        page.saveState()
        page.translate(left + width * (1 - scale) / 2, top)
        page.scale(scale, scale)
        level = self.parts[0].getSpaceBefore()
        for part, height in zip(self.parts, self.heights, strict=True):
            if isinstance(part, Drawing):
                part.height = height = height * (1 + grown)
            level -= part.getSpaceBefore() + height
            part.drawOn(page, 0, level)
            level -= part.getSpaceAfter()
        page.restoreState()


def paginate(parts: Parts, width: float, rooms: tuple[float, float], progress: Progress) -> list[PartRun]:
    """`rooms` are the heights of the first page and of any other."""
    heights = []
    for number, part in enumerate(parts):
        progress(number / len(parts))
        heights.append(part.wrap(width, inf)[1])
    whole = PartRun(parts, heights)
    breaks = [0, *(at for at, part in enumerate(parts[:-1], 1) if not part.getKeepWithNext()), len(parts)]
    best = {0: (0.0, [0])}  # by each break, the least cost of the pages before it, and their breaks
    for number, stop in enumerate(breaks[1:], 1):
        options: list[tuple[float, list[int]]] = []
        for start in reversed(breaks[:number]):
            run = whole.between(start, stop)
            room = rooms[start > 0]
            if options and run.height * SMALLEST_SCALE > room:
                break
            options.append((best[start][0] + _cost(run, room), [*best[start][1], stop]))
        best[stop] = min(options)
    return [whole.between(*ends) for ends in pairwise(best[len(parts)][1])]


def together(parts: Parts) -> Parts:
    """The same parts, which no page will break."""
    for part in parts[:-1]:
        part.keepWithNext = True
    return parts


def _cost(run: PartRun, room: float) -> float:
    empty = max(0, 1 - (run.height + run.growth) / room)
    lost = max(0, 1 - room / run.height)
    is_continued = not isinstance(run.parts[0], Title)
    return 1 + EMPTY_PAGE * empty**2 + SHRINKING * lost + BREAK_IN_SECTION * is_continued
