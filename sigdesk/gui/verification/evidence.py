"""How the fused score becomes a likelihood ratio, and the ratio a decision."""

from typing import override

import pyqtgraph as pg
from PySide6.QtCore import Qt

from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.plots import Plot


class EvidencePlot(Plot):
    def __init__(self) -> None:
        super().__init__("Likelihood ratio by fused score", "Fused score", "log₁₀ likelihood ratio")
        self.setMouseEnabled(False, False)
        self._verdict: Verdict | None = None

    def show_verdict(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self.redraw()

    @override
    def draw(self) -> None:
        if (verdict := self._verdict) is None:
            return
        colours, line, policy = theme.colours(), verdict.scale.calibration, verdict.policy
        knees = [line.score_at(line.lower), line.score_at(line.upper)]
        scores = [min(*knees, verdict.score) - 0.5, *knees, max(*knees, verdict.score) + 0.5]
        self.plot(scores, [line.log10_lr(s) for s in scores], pen=pg.mkPen(colours.accent, width=2))
        for decision, level, side in (("accept", policy.accept, 1), ("reject", policy.reject, 0)):
            colour = getattr(colours, decision)
            pen = pg.mkPen(colour, style=Qt.PenStyle.DashLine)
            place = {"color": colour, "position": 1 - side, "anchors": [(1 - side, side)] * 2}
            text = f"{decision.title()} {'above' if side else 'below'} this line"
            self.addItem(pg.InfiniteLine(level, 0, pen, label=text, labelOpts=place))
        here = [verdict.score], [verdict.log10_lr]
        self.plot(*here, symbol="d", symbolSize=14, symbolBrush=colours.text, symbolPen=None)
        self.setYRange(min(line.lower, policy.reject - 0.6), max(line.upper, policy.accept + 0.6))
