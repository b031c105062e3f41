"""An evaluation's curves, histograms and scatter plot."""

from collections.abc import Sequence
from typing import Any, override

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from sigdesk.evaluation import metrics
from sigdesk.evaluation.results import LOG10_LR
from sigdesk.evaluation.trials import Label, Trial
from sigdesk.fusion.scale import FUSED
from sigdesk.gui import theme
from sigdesk.gui.lab.chart import Chart
from sigdesk.gui.lab.focus import Focus, class_title
from sigdesk.gui.lab.parts import title_of
from sigdesk.gui.widgets import tooltip
from sigdesk.signature import Floats

BINS = 40
_DET_TICKS = (0.1, 0.5, 1, 2, 5, 10, 20, 40, 60)
_FAR_OFF = 1e-4  # percent: a rate of 0 lies at infinity on a DET axis
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine)
_MOST_NAMED = len(_DASHES) * len(theme.SERIES)


class Roc(Chart):
    caption = (
        "Each line is one score at every threshold, and nearer the top left is better. It meets "
        "the dotted line at its equal error rate."
    )

    @override
    def compose(self, focus: Focus) -> None:
        self.set_titles(f"{focus.forgeries} accepted, %", self._side_title())
        ends = np.array([0.0, 100.0])
        self.addItem(pg.PlotCurveItem(*self.placed(ends, ends), pen=self.guide_pen()))
        for place, name in enumerate(focus.names, -1):
            if both := focus.classes(name):
                rates = metrics.curve(*both)
                points = self.placed(*_corners(rates.far, rates.frr))
                line = pg.PlotDataItem(*points, pen=self._series_pen(name, place), antialias=True)
                line.setZValue(name == FUSED)
                if place < len(theme.SERIES):
                    # Far faster than one wide path, but it would break up a dashed line.
                    line.curve.setSegmentedLineMode("on")
                self.add(title_of(name) if place < _MOST_NAMED else "The other experts", line)

    @override
    def fit(self) -> None:
        self.setRange(xRange=(0, 100), yRange=(0, 100), padding=0.02)

    def placed(self, far: Floats, frr: Floats) -> tuple[Floats, Floats]:
        return far, 100 - frr

    def _side_title(self) -> str:
        return "Genuine accepted, %"

    def _series_pen(self, name: str, place: int) -> Any:
        if name == FUSED:
            return self.pen(theme.colours().text, 2.5)
        if place >= _MOST_NAMED:
            return self.pen(theme.colours().disabled, 1)
        turn, colour = divmod(place, len(theme.SERIES))
        return self.pen(theme.SERIES[colour], 1.5, _DASHES[turn])


class Det(Roc):
    caption = (
        "Both errors on axes that magnify small rates. Nearer the bottom left is better, and each "
        "line meets the dotted one at its equal error rate. A rate of 0 lies off the chart."
    )

    def __init__(self) -> None:
        super().__init__()
        ticks = [(float(metrics.deviate(rate)), f"{rate:g}") for rate in _DET_TICKS]
        for side in ("left", "bottom"):
            self.getAxis(side).setTicks([ticks])

    @override
    def fit(self) -> None:
        ends = metrics.deviate([_DET_TICKS[0], _DET_TICKS[-1]]).tolist()
        self.setRange(xRange=ends, yRange=ends, padding=0.02)

    @override
    def placed(self, far: Floats, frr: Floats) -> tuple[Floats, Floats]:
        x, y = metrics.deviate(np.clip([far, frr], _FAR_OFF, 100 - _FAR_OFF))
        return x, y

    @override
    def _side_title(self) -> str:
        return "Genuine rejected, %"


class Tippett(Chart):
    caption = (
        "The share of each class whose likelihood ratio is at least this large. Forgeries right of "
        "the dotted line, and genuine signatures left of it, gave misleading evidence."
    )

    @override
    def compose(self, focus: Focus) -> None:
        self.set_titles("log10 likelihood ratio", "At least this large, %")
        if both := focus.classes(LOG10_LR):
            self.add_threshold("Even odds", 0)
            low, high = min(map(np.min, both)) - 0.2, max(map(np.max, both)) + 0.2
            for (title, colour, dash), ratios in zip(_sides(focus), both, strict=True):
                values, shares = metrics.tippett(ratios)
                x, y = np.r_[low, values.repeat(2), high], np.append(shares, 0).repeat(2)
                pen = self.pen(colour, 2, dash)
                self.add(title, pg.PlotDataItem(x, y, pen=pen, antialias=True))


class Histograms(Chart):
    caption = (
        "The less the two classes overlap, the better the score parts them. The dotted line is "
        "the threshold at which both errors are equally common."
    )
    uses = ("score",)

    @override
    def compose(self, focus: Focus) -> None:
        self.set_titles(title_of(focus.score), "Share of the class, %")
        if both := focus.classes(focus.score):
            edges = np.histogram_bin_edges(np.concatenate(both), BINS)
            for (title, colour, dash), scores in zip(_sides(focus), both, strict=True):
                shares = 100 * np.histogram(scores, edges)[0] / len(scores)
                look = {"pen": self.pen(colour, 1.5, dash), "fillLevel": 0}
                look |= {"fillBrush": theme.tint(colour, 0.3), "fillOutline": True}
                self.add(title, pg.PlotDataItem(edges, shares, stepMode="center", **look))
            self.add_threshold("Threshold", metrics.eer_threshold(*both))


class Scatter(Chart):
    caption = (
        "Each point is one comparison: click it to open it. The dotted lines are the two equal "
        "error thresholds, so the scores disagree at the top left and the bottom right."
    )
    uses = ("pair",)

    @override
    def compose(self, focus: Focus) -> None:
        names = focus.pair
        self.set_titles(*map(title_of, names))
        scored = [trial for trial in focus.evaluation.trials if trial.scores.keys() >= set(names)]
        kinds = ((Label.GENUINE, "o"), (focus.against, "t1"))
        for (title, colour, _), (kind, symbol) in zip(_sides(focus), kinds, strict=True):
            trials = [trial for trial in scored if trial.label is kind]
            x, y = ([trial.scores[name] for trial in trials] for name in names)
            look = {"symbol": symbol, "size": 8, "pen": None, "brush": theme.tint(colour, 0.7)}
            points = pg.ScatterPlotItem(x, y, hoverable=True, hoverSize=13, tip=_tip, **look)
            points.data["data"] = trials
            points.sigClicked.connect(self._clicked)
            self.add(title, points)
        for name, angle in zip(names, (90, 0), strict=True):
            if both := focus.classes(name):
                self.add_threshold(f"Threshold at {angle}°", metrics.eer_threshold(*both), angle)

    def _clicked(self, _item: object, points: Sequence[Any], event: Any) -> None:
        """Of points that overlap, the one nearest to the click."""
        click = np.array([event.pos().x(), event.pos().y()])
        places = np.array([(point.pos().x(), point.pos().y()) for point in points])
        pixels = (places - click) / self.getViewBox().viewPixelSize()
        self.picked.emit(points[int(np.hypot(*pixels.T).argmin())].data())


def _tip(data: Trial, **_: float) -> str:
    return tooltip(f"{class_title(data)}, writer {data.writer.name}\n{data.questioned.name}")


def _sides(focus: Focus) -> list[tuple[str, str, Qt.PenStyle]]:
    colours = theme.colours()
    return [("Genuine", colours.genuine, _DASHES[0]), (focus.forgeries, colours.forged, _DASHES[1])]


def _corners(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The same staircase without the points along its straight runs, which only slow painting."""
    kept = np.r_[True, (x[2:] != x[:-2]) & (y[2:] != y[:-2]), True]
    return x[kept], y[kept]
