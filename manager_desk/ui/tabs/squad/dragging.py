"""Dragging a player, from a shirt or from a row of the table, to a shirt on the pitch."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from PySide6.QtCore import QEvent, QMimeData, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QDrag, QDropEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from manager_desk.formats import is_blank
from manager_desk.ui.parts.basics import Card, label
from manager_desk.ui.parts.chart_view import HOVER_REACH, ChartSurface
from manager_desk.ui.parts.grid import CellGrid

PLAYER_TYPE = "application/x-manager-desk-player"


class _Held(NamedTuple):
    player: int
    name: str
    at: QPointF


class Dragging(QObject):
    dropped = Signal(object, int)  # a player's id, and the index of a shirt

    def __init__(self, pitch: ChartSurface, grid: CellGrid) -> None:
        super().__init__(pitch)
        self.shirts = pd.DataFrame()  # as SHIRTS, in the order of the pitch's hover points
        self._pitch = pitch
        self._grid = grid
        self._held: _Held | None = None
        pitch.setAcceptDrops(True)
        for source in (pitch, grid.viewport()):
            source.installEventFilter(self)

    def eventFilter(self, source: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent):  # entering and moving are kinds of drop
            self._offer(event)
            return True
        if not isinstance(event, QMouseEvent) or not isinstance(source, QWidget):
            return False
        if event.type() != QEvent.Type.MouseMove:
            pressed = event.buttons() == Qt.MouseButton.LeftButton
            self._held = self._player_at(source, event.position()) if pressed else None
        elif self._held and event.buttons():
            if (event.position() - self._held.at).manhattanLength() >= QApplication.startDragDistance():
                self._carry(self._held.name)
            return True  # or the table would take the drag for a selection
        return False

    def _carry(self, name: str) -> None:
        tag = Card(label(name, wrap=False), margin=6)
        tag.setParent(self._pitch)  # for its style
        tag.adjustSize()
        drag = QDrag(self._pitch)
        contents = QMimeData()
        contents.setData(PLAYER_TYPE, b"")  # the player stays in `_held`: an id means nothing in another club
        drag.setMimeData(contents)
        drag.setPixmap(tag.grab())
        tag.deleteLater()
        drag.exec()
        self._held = None

    def _offer(self, event: QDropEvent) -> None:
        shirt = self._shirt_at(event.position())
        if self._held is None or not event.mimeData().hasFormat(PLAYER_TYPE):
            event.ignore()  # a spreadsheet goes on to the window, which imports it
        elif event.type() == QEvent.Type.DragEnter:
            event.acceptProposedAction()  # or no moves would follow
        elif shirt is None or shirt.player_id == self._held.player:
            event.ignore()
        else:
            event.acceptProposedAction()
            if event.type() == QEvent.Type.Drop:
                self.dropped.emit(self._held.player, self.shirts.index.get_loc(shirt.name))

    def _player_at(self, source: QWidget, point: QPointF) -> _Held | None:
        if source is self._pitch:
            shirt = self._shirt_at(point)
            if shirt is None or is_blank(shirt.player_id):
                return None
            return _Held(int(shirt.player_id), shirt["name"], point)
        if (row := self._grid.rowAt(int(point.y()))) < 0:
            return None
        player = int(self._grid.rows.ids[row])
        return _Held(player, self._grid.rows.frame.name[player], point)

    def _shirt_at(self, point: QPointF) -> pd.Series | None:
        picture = self._pitch.picture
        if picture is None or len(picture.hover_at) != len(self.shirts):  # it is still being drawn
            return None
        distance = np.hypot(*(picture.hover_at - point.toTuple()).T)
        return self.shirts.iloc[distance.argmin()] if distance.min() <= HOVER_REACH else None
