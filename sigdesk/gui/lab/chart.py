"""What the Lab's charts have in common: a legend, zoom and pan, and export."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, override

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QIODevice, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from sigdesk.gui import theme
from sigdesk.gui.lab.focus import Focus
from sigdesk.gui.plots import Plot
from sigdesk.signature import InputError


class Chart(Plot):
    """`drawn` has the items by their titles. `uses` names the choices that the chart follows."""

    caption: ClassVar[str]
    uses: ClassVar[tuple[str, ...]] = ()
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__(self.caption)
        self.shown: Focus | None = None
        self.drawn: dict[str, Any] = {}
        self.showGrid(x=True, y=True, alpha=0.5)
        for side in ("left", "bottom"):
            self.getAxis(side).setZValue(-1000)  # the grid goes under the data
        self.getPlotItem().layout.setContentsMargins(4, 10, 4, 2)
        # Beside the plot, where it hides no data.
        self.legend = pg.LegendItem(frame=False, verSpacing=-3, horSpacing=6)
        self.getPlotItem().layout.addItem(self.legend, 2, 3, Qt.AlignmentFlag.AlignTop)

    def show_focus(self, focus: Focus) -> None:
        if focus != self.shown:
            self.shown = focus
            self.redraw()
            self.fit()

    def fit(self) -> None:
        self.enableAutoRange()

    @override
    def draw(self) -> None:
        self.drawn = {}
        self.legend.clear()
        self.legend.setLabelTextColor(theme.colours().text)
        if self.shown:
            self.compose(self.shown)
        self.legend.setMaximumSize(self.legend.layout.preferredSize())

    def compose(self, focus: Focus) -> None:
        raise NotImplementedError

    def set_titles(self, x: str, y: str) -> None:
        for side, title in (("bottom", x), ("left", y)):
            self.setLabel(side, title, color=theme.colours().muted)

    def add(self, title: str, item: Any) -> None:
        if title not in self.drawn:
            self.legend.addItem(item, title)
        self.drawn[title] = item
        self.addItem(item)

    def add_threshold(self, title: str, at: float, angle: float = 90) -> None:
        self.drawn[title] = line = pg.InfiniteLine(at, angle, self.guide_pen())
        self.addItem(line)

    def pen(self, colour: str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> Any:
        """pyqtgraph counts a width in the screen's own pixels, whatever the display's scaling."""
        return pg.mkPen(colour, width=width * self.devicePixelRatioF(), style=style)

    def guide_pen(self) -> Any:
        return self.pen(theme.colours().muted, 1, Qt.PenStyle.DotLine)

    def snapshot(self, path: Path) -> Callable[[], None]:
        """Take the chart as it is now. What comes back writes it as SVG or PNG, on any thread."""
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        if path.suffix.lower() == ".svg":
            # pyqtgraph's own exporter cannot parse this Qt's paths. SVG 1.1 has clipping.
            drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
            drawing.setOutputDevice(buffer)
            drawing.setResolution(self.logicalDpiY())
            drawing.setViewBox(self.rect())
            drawing.setDescription(self.caption)
            with QPainter(drawing) as painter:
                self.render(painter, self.rect().toRectF())
        else:
            self.grab().save(buffer, "PNG")
        data = bytes(buffer.data().data())

        def write() -> None:
            try:
                path.write_bytes(data)
            except OSError as error:
                raise InputError(path, error.strerror or "it cannot be written") from error

        return write
