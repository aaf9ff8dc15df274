"""How wide a table's columns are, so that nothing is cut off while there is a way to fit it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QFontMetrics

WIDEST = 420  # pixels, as are the others
LEAST_FOR_WORDS = 130  # a column of sentences may be cut to this, since its tooltip has the rest
CELL_PADDING = 18
ROOMY_PADDING = 10  # more, where there is room
MOST_SPARE = 100


class ColumnNeeds(NamedTuple):
    """In pixels, with the least padding."""

    cells: int
    heading: int
    wrapped_heading: int
    can_be_cut: bool


class Widths(NamedTuple):
    columns: list[int]
    wrapped: set[int]  # the columns whose headings take two lines


def on_two_lines(heading: str) -> str:
    """Broken at the space nearest its middle."""
    spaces = [place for place, letter in enumerate(heading) if letter == " "]
    if not spaces:
        return heading
    middle = min(spaces, key=lambda place: abs(2 * place + 1 - len(heading)))
    return f"{heading[:middle]}\n{heading[middle + 1 :]}"


def measure(
    metrics: QFontMetrics,
    heading: str,
    texts: Sequence[str],
    width_of: Callable[[str], int],
    *,
    gutter: int,
    is_words: bool,
) -> ColumnNeeds:
    def padded(width: int) -> int:
        return width + gutter + CELL_PADDING

    return ColumnNeeds(
        cells=min(padded(max(map(width_of, texts), default=0)), WIDEST),
        heading=padded(metrics.horizontalAdvance(heading)),
        wrapped_heading=padded(max(map(metrics.horizontalAdvance, on_two_lines(heading).split("\n")))),
        can_be_cut=is_words,
    )


def share_out(room: int, needs: Sequence[ColumnNeeds]) -> Widths:
    """Spare room is spread evenly. Where it is short, headings wrap, and then the longest words are cut.

    A table that even that would not fit keeps its full widths, and scrolls.
    """
    whole = np.array([max(need.cells, need.heading) for need in needs], dtype=int)
    if whole.sum() <= room:
        return Widths(_spread(room, whole), set())
    tight = np.array([max(need.cells, need.wrapped_heading) for need in needs])
    wrapped = set(np.flatnonzero(tight < whole).tolist())
    if tight.sum() <= room:
        return Widths(_spread(room, tight), wrapped)
    can_be_cut = np.array([need.can_be_cut for need in needs])
    headings = np.array([need.wrapped_heading for need in needs])
    for limit in range(WIDEST, LEAST_FOR_WORDS, -5):
        cut = np.where(can_be_cut, np.minimum(tight, np.maximum(headings, limit)), tight)
        if cut.sum() <= room:
            return Widths(cut.tolist(), wrapped)
    return Widths((whole + ROOMY_PADDING).tolist(), set())


def _spread(room: int, widths: np.ndarray) -> list[int]:
    spare = (room - widths.sum()) // max(1, len(widths))
    return (widths + min(spare, MOST_SPARE)).tolist()
