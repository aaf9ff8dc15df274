"""The club's crest, or a shield with its initials where it has given none."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QPixmap

from manager_desk.charts import shield
from manager_desk.charts.theme import FONT, ink_on
from manager_desk.formats import initials
from manager_desk.records.profile import Profile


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
    outline.moveTo(*shield.APEX)
    for curve in shield.CURVES:
        outline.cubicTo(*curve)
    letters = initials(name)
    font = QFont(FONT, weight=QFont.Weight.Bold)
    font.setPixelSize(shield.letter_size(letters))
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels / shield.SIDE, pixels / shield.SIDE)
        painter.setBrush(QColor(profile.colour))
        painter.setPen(QPen(QColor(profile.trim or "#ffffff"), 2))
        painter.drawPath(outline)
        painter.setFont(font)
        painter.setPen(QColor(ink_on(profile.colour)))
        painter.drawText(
            QRectF(0, 0, shield.SIDE, 2 * shield.LETTERS_CENTRE), Qt.AlignmentFlag.AlignCenter, letters
        )
    return picture
