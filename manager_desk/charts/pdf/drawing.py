"""A chart on a PDF page, as lines and text rather than pixels."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, weight_dict
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import FILL_NON_ZERO
from reportlab.pdfgen.canvas import Canvas as Page
from reportlab.pdfgen.pathobject import PDFPathObject
from reportlab.platypus import Flowable

from manager_desk.charts.canvas import Canvas, Chart
from manager_desk.charts.pdf import fonts
from manager_desk.charts.rendering import figure_for, styled
from manager_desk.charts.sketch import POINTS_AN_INCH
from manager_desk.charts.theme import Theme
from manager_desk.formats import Formats

SCALE = 0.8  # paper is read from closer than a screen
ASCENT = 0.75  # of Roboto's letters, as shares of their size
DESCENT = 0.21


class Drawing(Flowable):
    """`heartbeat` is called before each line and word, and may raise to stop the drawing."""

    def __init__(
        self,
        chart: Chart,
        theme: Theme,
        formats: Formats,
        size: tuple[float, float],
        lettering: fonts.Lettering,
        heartbeat: Callable[[], None],
    ) -> None:
        super().__init__()
        self._chart = chart
        self._theme = theme
        self._formats = formats
        self._lettering = lettering
        self._heartbeat = heartbeat
        self.width, self.height = size

    def draw(self) -> None:
        size = (self.width / SCALE, self.height / SCALE)
        self.canv.scale(SCALE, SCALE)
        with styled(self._theme):
            figure = figure_for(
                self._chart, (size[0] / POINTS_AN_INCH, size[1] / POINTS_AN_INCH), POINTS_AN_INCH
            )
            renderer = _Renderer(self.canv, size, self._lettering, self._heartbeat)
            _Measurer(figure, renderer)
            self._chart.draw(Canvas(figure, self._theme, self._formats))
            figure.draw(renderer)


class _Measurer(FigureCanvasAgg):
    """Makes matplotlib lay the chart out with the page's own letter widths."""

    def __init__(self, figure: Figure, renderer: RendererBase) -> None:
        super().__init__(figure)
        self._renderer = renderer

    def get_renderer(self) -> Any:
        return self._renderer


class _Renderer(RendererBase):
    def __init__(
        self, page: Page, size: tuple[float, float], lettering: fonts.Lettering, heartbeat: Callable[[], None]
    ) -> None:
        super().__init__()
        self._page = page
        self._size = size
        self._lettering = lettering
        self._heartbeat = heartbeat

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self._size

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        self._heartbeat()
        size = prop.get_size_in_points()
        return fonts.width(s, size, _is_bold(prop)), (ASCENT + DESCENT) * size, DESCENT * size

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        if not len(path):
            return
        offset, dashes = gc.get_dashes()
        with self._clipped(gc) as page:
            page.setStrokeColorRGB(*map(float, gc.get_rgb()))
            page.setLineWidth(gc.get_linewidth())
            page.setDash([] if dashes is None else np.asarray(dashes).tolist(), offset or 0)
            page.setLineCap(("butt", "round", "projecting").index(gc.get_capstyle()))
            page.setLineJoin(("miter", "round", "bevel").index(gc.get_joinstyle()))
            if rgbFace is not None:
                alpha = gc.get_alpha() if gc.get_forced_alpha() or len(rgbFace) == 3 else rgbFace[3]
                page.setFillColorRGB(*rgbFace[:3], float(alpha))
            outline = self._outline(path, transform)
            page.drawPath(outline, bool(gc.get_linewidth()), rgbFace is not None, FILL_NON_ZERO)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        with self._clipped(gc) as page:
            page.transform(*Affine2D().rotate_deg(angle).translate(x, y).to_values())
            page.setFillColorRGB(*map(float, gc.get_rgb()))
            self._lettering.write(page, 0, 0, s, prop.get_size_in_points(), _is_bold(prop))

    def draw_image(self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None) -> None:
        with self._clipped(gc) as page:
            page.drawImage(ImageReader(Image.fromarray(im[::-1])), x, y, mask="auto")

    @contextmanager
    def _clipped(self, gc: GraphicsContextBase) -> Iterator[Page]:
        self._heartbeat()
        self._page.saveState()
        if (box := gc.get_clip_rectangle()) is not None:
            outline = self._page.beginPath()
            outline.rect(*box.bounds)
            self._page.clipPath(outline, stroke=0)
        yield self._page
        self._page.restoreState()

    def _outline(self, path: Path, transform: Transform) -> PDFPathObject:
        outline = self._page.beginPath()
        last = np.zeros(2)
        outline.moveTo(*last)  # ReportLab refuses a path that is empty, as one of blanks would be
        for points, step in path.iter_segments(transform):
            if step == Path.CURVE3:  # PDF has only cubic curves
                outline.curveTo(*(last + 2 * points[:2]) / 3, *(points[2:] + 2 * points[:2]) / 3, *points[2:])
            elif step == Path.CURVE4:
                outline.curveTo(*points)
            elif step == Path.CLOSEPOLY:
                outline.close()
            else:
                (outline.moveTo if step == Path.MOVETO else outline.lineTo)(*points)
            last = points[-2:]
        return outline


def _is_bold(font: FontProperties) -> bool:
    weight = font.get_weight()
    return (weight_dict[weight] if isinstance(weight, str) else weight) >= weight_dict["semibold"]
