"""The club's crest, or a shield with its initials where it has given none."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QPixmap

from manager_desk.charts.theme import FONT, ink_on
from manager_desk.formats import initials
from manager_desk.records.profile import Profile

SHIELD_SIDE = 48  # the shield is drawn on a square of this size, and scaled


def crest_picture(profile: Profile, name: str, height: int, pixel_ratio: float) -> QPixmap:
    pixels = round(height * pixel_ratio)
    picture = QPixmap()
    if profile.crest and picture.loadFromData(profile.crest, "PNG"):
        keep = Qt.AspectRatioMode.KeepAspectRatio
        picture = picture.scaled(pixels, pixels, keep, Qt.TransformationMode.SmoothTransformation)
    else:
        picture = _shield(profile, name, pixels)
    picture.setDevicePixelRatio(pixel_ratio)
    return picture


def _shield(profile: Profile, name: str, pixels: int) -> QPixmap:
    outline = QPainterPath()
    outline.moveTo(24, 2)
    outline.quadTo(33, 7, 43, 7)
    outline.cubicTo(44, 28, 39, 39, 24, 46)
    outline.cubicTo(9, 39, 4, 28, 5, 7)
    outline.quadTo(15, 7, 24, 2)
    letters = initials(name)
    font = QFont(FONT, weight=QFont.Weight.Bold)
    font.setPixelSize(16 if len(letters) < 3 else 13)
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels / SHIELD_SIDE, pixels / SHIELD_SIDE)
        painter.setBrush(QColor(profile.colour))
        painter.setPen(QPen(QColor(profile.trim or "#ffffff"), 2))
        painter.drawPath(outline)
        painter.setFont(font)
        painter.setPen(QColor(ink_on(profile.colour)))
        painter.drawText(QRectF(0, 0, SHIELD_SIDE, SHIELD_SIDE - 3), Qt.AlignmentFlag.AlignCenter, letters)
    return picture
