"""Cells that are drawn rather than written. Each still holds text, which is what is copied and exported."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from manager_desk.charts.theme import Theme, ink_on

CHIP = 16  # pixels
CHIP_GAP = 2
BADGE_PADDING = 7
TREND_WIDTH = 64


class CellArt(NamedTuple):
    paint: Callable[[QPainter, QRectF, str, Theme], None]
    width: Callable[[QFontMetrics, str], int]


def result_colour(letter: str, theme: Theme) -> str:
    """For W, D or L."""
    return {"W": theme.good, "L": theme.bad}.get(letter, theme.muted)


def _paint_form(painter: QPainter, cell: QRectF, text: str, theme: Theme) -> None:
    font = QFont(painter.font())
    font.setPixelSize(10)
    font.setBold(True)
    painter.setFont(font)
    for number, letter in enumerate(text.replace(" ", "")):
        chip = QRectF(cell.left() + number * (CHIP + CHIP_GAP), cell.center().y() - CHIP / 2, CHIP, CHIP)
        colour = result_colour(letter, theme)
        _paint_label(painter, chip, letter, colour, ink_on(colour))


def _paint_result(painter: QPainter, cell: QRectF, text: str, theme: Theme) -> None:
    colour = result_colour(text[0], theme)
    badge = QRectF(cell.left(), cell.center().y() - 10, _badge_width(painter.fontMetrics(), text), 20)
    _paint_label(painter, badge, text, theme.tint(colour, 0.16), colour)


def _badge_width(metrics: QFontMetrics, text: str) -> int:
    return metrics.horizontalAdvance(text) + 2 * BADGE_PADDING


def _paint_label(painter: QPainter, box: QRectF, text: str, fill: str, ink: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(QColor(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _paint_trend(painter: QPainter, cell: QRectF, text: str, theme: Theme) -> None:
    values = np.array(text.split(), dtype=float)
    values = values[np.isfinite(values)]
    if len(values) < 2:
        return
    heights = (values - values.min()) / np.ptp(values) if np.ptp(values) else np.full(len(values), 0.5)
    across = cell.left() + np.linspace(2, TREND_WIDTH - 3, len(values))
    down = cell.center().y() + (0.5 - heights) * CHIP
    points = [QPointF(x, y) for x, y in zip(across, down, strict=True)]
    painter.setPen(QPen(QColor(theme.accent), 1.4))
    painter.drawPolyline(points)
    painter.setBrush(QColor(theme.accent))
    painter.drawEllipse(points[-1], 1.6, 1.6)


form_strip = CellArt(_paint_form, lambda _, text: len(text.replace(" ", "")) * (CHIP + CHIP_GAP))
"""For text such as "WWDLW"."""

result_badge = CellArt(_paint_result, _badge_width)
"""For text such as "W 2–1". Text that starts otherwise than with W or L is grey."""

trend_line = CellArt(_paint_trend, lambda _, text: TREND_WIDTH)
"""For numbers between spaces, the latest last, such as "6.5 7 7.5"."""
