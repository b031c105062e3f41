"""What both exercises share: practice signers to judge against, and each expert's opinion."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtWidgets import QStackedWidget, QWidget

from sigdesk.engine.profiles import expert
from sigdesk.engine.signer import Signer, enroll
from sigdesk.engine.verdict import Verdict
from sigdesk.gui import practice, theme
from sigdesk.gui.explain.canvas import Canvas
from sigdesk.gui.explain.charts import contributions, row_spots, rows
from sigdesk.gui.explain.figure import Figure
from sigdesk.gui.explain.marks import Dots
from sigdesk.gui.lab.comparison import Comparison
from sigdesk.gui.lab.parts import Choice
from sigdesk.gui.verification.summary import Chip
from sigdesk.gui.widgets import STRETCH, Button, EmptyState, column, label, panel, row
from sigdesk.gui.workspace import Workspace
from sigdesk.signature import Kind, Signature
from sigdesk.synthesis import practice_signer

SIGNERS = 8
_USUAL_REACH = 3.0  # the axis stays still while a slider moves the bars within this
_SIDES = {-2.0: "Like a forgery", 0.0: "Midway", 2.0: "Like the signer"}


def signer_choice() -> Choice[int]:
    return Choice("Signer", {practice_signer(n).name: n for n in range(1, SIGNERS + 1)})


@lru_cache(4)
def unseen_signature(number: int, kind: Kind, forged: bool) -> Signature:
    """One that is not among the known signatures, and so is no copy of them."""
    return practice.signature(number, kind, practice.KNOWN, forged=forged).signature


@lru_cache(2)
def enrolled(number: int, kind: Kind, profile: str) -> Signer:
    items = (practice.signature(number, kind, index) for index in range(practice.KNOWN))
    return enroll([item.signature for item in items], profile)


def leanings(verdict: Verdict) -> dict[str, float]:
    """Each expert's score in standard deviations from midway between genuine and forged."""
    return verdict.scale.fusion.normalised(verdict.experts)


def opinions_figure(now: Mapping[str, float], before: Mapping[str, float]) -> Figure:
    experts = [expert(name) for name in now]
    earlier = [(before[name], place) for place, name in enumerate(now) if name in before]
    rings = Dots(np.array(earlier), 11, "ring", colour=theme.colours().text, label="Unchanged")
    bars = contributions(
        "",
        np.array(list(now.values())),
        rows([each.title for each in experts]),
        *([rings] if earlier else []),
        reach=max([_USUAL_REACH, *map(abs, before.values())]),
    )
    x = replace(bars.x, ticks=_SIDES)
    return Figure("", replace(bars, x=x, spots=row_spots(x, [each.about for each in experts])))


class Opinions(QWidget):
    """A verdict in brief, a bar for each expert, and a way to the full explanation."""

    def __init__(self, title: str, workspace: Workspace) -> None:
        super().__init__()
        self._title, self._workspace = title, workspace
        self.verdict: Verdict | None = None
        self.comparison: Comparison | None = None
        self._known: tuple[Signature, ...] = ()
        self._before: Mapping[str, float] = {}
        self.chip, self.remark = Chip(), label(wrap=True)
        self.canvas = Canvas(title, workspace.reader)
        self.explain = Button("Explain…", self._explain, role="quiet")
        self.waiting = EmptyState("lab", "", "")
        shown = column(self.canvas, self.remark)
        shown.setStretch(0, 1)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.waiting)
        self._stack.addWidget(panel(shown))
        header = row(label(title, "heading"), STRETCH, self.chip, self.explain)
        layout = column(header, self._stack)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        theme.events.changed.connect(self._draw)

    def wait(self, title: str, hint: str = "", icon: str = "lab") -> None:
        self.waiting.say(title, hint, icon)
        self._show(None)

    def show_verdict(
        self, signer: Signer, verdict: Verdict, remark: str, before: Verdict | None = None
    ) -> None:
        self._known, self._before = signer.known, leanings(before) if before else {}
        self.chip.show_verdict(verdict)
        self.remark.setText(remark)
        self._show(verdict)

    def _show(self, verdict: Verdict | None) -> None:
        self.verdict = verdict
        self._stack.setCurrentIndex(verdict is not None)
        for part in (self.chip, self.explain):
            part.setVisible(verdict is not None)
        self._draw()

    def _draw(self) -> None:
        if self.verdict:
            self.canvas.show_figure(opinions_figure(leanings(self.verdict), self._before))
        else:
            self.canvas.clear()

    def _explain(self) -> None:
        if verdict := self.verdict:
            signatures = self._known, verdict.questioned
            self.comparison = self.comparison or Comparison(self, self._workspace)
            self.comparison.compare(self._title, lambda: signatures, verdict.profile)
