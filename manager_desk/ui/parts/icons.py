"""The line drawings of resources/icons, in any colour."""

from functools import cache

from PySide6.QtGui import QIcon, QPixmap

from manager_desk.shipped import RESOURCES


@cache
def icon(name: str, colour: str, selected_colour: str = "") -> QIcon:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    made = QIcon()
    for mode, ink in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Selected, selected_colour or colour)):
        picture = QPixmap()
        picture.loadFromData(drawing.replace(b"currentColor", ink.encode()))
        made.addPixmap(picture, mode)
    return made
