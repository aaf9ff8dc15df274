"""A chart on screen, with hover values and export. Matplotlib draws it off the main thread."""

from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from manager_desk.charts.canvas import Chart, Picture
from manager_desk.charts.pdf.printout import unprintable_in_words
from manager_desk.controllers.pages import Link, PageId
from manager_desk.formats import is_blank
from manager_desk.progress import Progress
from manager_desk.ui.jobs import Worker
from manager_desk.ui.parts import exporting
from manager_desk.ui.parts.basics import Card, Tools, button, label, row, tooltip
from manager_desk.ui.parts.dialogs import ask_save_path
from manager_desk.ui.parts.sketch_painter import paint_sketch
from manager_desk.ui.session import Session

CHART_FILES = {".png": "Picture", ".svg": "Vector picture", ".pdf": "PDF"}
HOVER_REACH = 40  # pixels

_rendering = partial(import_module, "manager_desk.charts.rendering")  # matplotlib loads on a worker thread


class ChartView(Card):
    def __init__(self, session: Session, minimum_height: int = 170) -> None:
        self._session = session
        self._title = label(role="heading")
        self.surface = ChartSurface(session)
        self.surface.setMinimumSize(200, minimum_height)
        self.tools = Tools(button("Copy", self.copy, "link"), button("Export…", self.export, "link"))
        super().__init__(row((self._title, 1), self.tools), (self.surface, 1), gap=2, margin=10)

    @property
    def chart(self) -> Chart | None:
        return self.surface.chart

    def show_chart(self, chart: Chart | None) -> None:
        """With no chart to show, the card hides."""
        self.setHidden(chart is None)
        if chart is None:
            return
        self._title.setText(chart.title)
        self.surface.setAccessibleName(chart.title)
        self.surface.chart = chart
        self.surface.redraw()

    def leads_to(self, page: PageId) -> None:
        """A click on a point opens that page at the point's subject."""
        self.surface.destination = page

    def copy(self) -> None:
        QGuiApplication.clipboard().setImage(self.surface.image.copy())
        self._session.said.emit("Chart copied")

    def export(self) -> None:
        chart = self.chart
        theme = self._session.paper_theme
        formats = self._session.formats
        if chart is None:
            return

        def write(path: Path, _: Progress) -> str:
            from manager_desk.charts.pdf.fonts import unprintable_in  # it loads matplotlib too

            return unprintable_in_words(unprintable_in(_rendering().save_chart(chart, path, theme, formats)))

        if path := ask_save_path(self, f"Export {chart.title}", chart.title, CHART_FILES):
            exporting.write_to(self._session, self, path, write)


class ChartSurface(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.chart: Chart | None = None
        self.destination: PageId | None = None
        self.image = QImage()
        self.picture: Picture | None = None
        self._drawn: tuple[object, ...] = ()
        self._marked: QPointF | None = None
        self._worker = Worker(self)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        session.theme_changed.connect(self.redraw)

    def redraw(self) -> None:
        """The first drawing waits for the page to be laid out and painted, which it would only slow down."""
        if self.picture is None:
            self.update()
        else:
            QTimer.singleShot(0, self, self._draw)

    def _draw(self) -> None:
        """Drawing is never interrupted, so a dragged slider shows frames; the latest state is drawn last."""
        if self.chart is None or self._worker.busy or not self.isVisible():
            return
        size = (self.width(), self.height())
        scale = self.devicePixelRatio()
        wanted = (self.chart, self._session.theme, self._session.formats, size, scale)
        if self._drawn and wanted[0] is self._drawn[0] and wanted[1:] == self._drawn[1:]:
            return
        self._drawn = wanted
        if self.chart.sketcher:
            self._show(paint_sketch(self.chart.sketcher, self._session.theme, size, scale))
        else:
            self._worker.run(lambda _: _rendering().render(*wanted), self._show, self._fail)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange):
            self.redraw()
        elif event.type() == QEvent.Type.Leave:
            self._mark(None)
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture is None:
            QTimer.singleShot(0, self, self._draw)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawImage(0, 0, self.image)
            if self._marked is not None:
                painter.setPen(QPen(QColor(self._session.theme.text), 1.5))
                painter.drawEllipse(self._marked, 5, 5)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        nearest = self._point_near(event.position())
        is_link = self._link_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_link else Qt.CursorShape.ArrowCursor)
        if self.picture is None or nearest is None:
            self._mark(None)
            return
        self._mark(QPointF(*self.picture.hover_at[nearest]))
        QToolTip.showText(event.globalPosition().toPoint(), tooltip(self.picture.hover_texts[nearest]), self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (link := self._link_at(event.position())):
            self._mark(None)
            self._session.go_to(*link)

    def _point_near(self, place: QPointF) -> int | None:
        if self.picture is None or not self.picture.hover_texts:
            return None
        distance = np.nan_to_num(np.hypot(*(self.picture.hover_at - place.toTuple()).T), nan=np.inf)
        nearest = int(distance.argmin())
        return nearest if distance[nearest] <= HOVER_REACH else None

    def _link_at(self, place: QPointF) -> Link | None:
        nearest = self._point_near(place)
        if self.picture is None or self.destination is None or nearest is None:
            return None
        subject = self.picture.subjects[nearest]
        return None if is_blank(subject) else Link(self.destination, subject)

    def _mark(self, point: QPointF | None) -> None:
        self._marked = point
        if point is None:
            QToolTip.hideText()
        self.update()

    def _show(self, picture: Picture) -> None:
        height, width, _ = picture.pixels.shape
        self.picture = picture
        self._marked = None
        self.image = QImage(picture.pixels.data, width, height, QImage.Format.Format_RGBA8888)
        self.image.setDevicePixelRatio(self.devicePixelRatio())
        self.update()
        self._draw()

    def _fail(self, error: Exception) -> None:
        self.picture = None  # the last picture would pass for the answer
        self.image = QImage()
        self.update()
        self._draw()
        raise error
