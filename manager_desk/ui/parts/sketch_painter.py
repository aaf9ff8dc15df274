"""A sketch as pixels, by Qt. It is quick enough for the main thread."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen

from manager_desk.charts.canvas import SCREEN_DPI, Picture, Sketcher
from manager_desk.charts.sketch import POINTS_AN_INCH, Polygon, Words
from manager_desk.charts.theme import FONT, Theme

PIXELS_A_POINT = SCREEN_DPI / POINTS_AN_INCH
LETTER_PIXELS = 40  # words are set at this size and scaled, since Qt takes only whole pixels


def paint_sketch(sketcher: Sketcher, theme: Theme, size: tuple[int, int], scale: float) -> Picture:
    """For a view of that width and height, with `scale` device pixels to each of its own."""
    sketch = sketcher(theme, size[0] / PIXELS_A_POINT, size[1] / PIXELS_A_POINT)
    width, height = (round(side * scale) for side in size)
    pixels = np.empty((height, width, 4), np.uint8)
    image = QImage(pixels.data, width, height, QImage.Format.Format_RGBA8888)
    image.fill(QColor(theme.card))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(PIXELS_A_POINT * scale, PIXELS_A_POINT * scale)
        for shape in sketch.shapes:
            painter.save()
            if isinstance(shape, Polygon):
                _paint_polygon(painter, shape)
            else:
                _paint_words(painter, shape)
            painter.restore()
    places, texts, subjects = zip(*sketch.spots, strict=True)
    return Picture(pixels, np.array(places) * PIXELS_A_POINT, list(texts), list(subjects))


def _paint_polygon(painter: QPainter, polygon: Polygon) -> None:
    painter.setBrush(QColor(polygon.fill or "transparent"))
    painter.setPen(QPen(QColor(polygon.edge or "transparent"), polygon.edge_width))
    painter.drawPolygon([QPointF(*corner) for corner in polygon.corners])


def _paint_words(painter: QPainter, words: Words) -> None:
    font = QFont(FONT)
    font.setPixelSize(LETTER_PIXELS)
    font.setBold(words.is_bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    painter.setFont(font)
    painter.translate(*words.middle)
    painter.scale(words.size / LETTER_PIXELS, words.size / LETTER_PIXELS)
    box = painter.boundingRect(QRectF(), Qt.AlignmentFlag.AlignCenter, words.text)
    painter.fillRect(box, QColor(words.backing or "transparent"))
    painter.setPen(QColor(words.ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, words.text)
