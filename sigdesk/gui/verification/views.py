"""The tabs that explain a verdict. Adding one takes a widget with `show_verdict` and a line here."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QTabWidget

from sigdesk.gui.widgets import column, panel

if TYPE_CHECKING:
    from sigdesk.engine.verdict import Verdict


@dataclass(frozen=True)
class ViewEntry:
    """`view` names the class as "module:Class". With `experts`, one of them must have scored."""

    title: str
    view: str
    experts: tuple[str, ...] = ()


VIEWS = (
    ViewEntry("Scores", "sigdesk.gui.verification.scores:ScoresView"),
    ViewEntry("Strength of evidence", "sigdesk.gui.verification.evidence:EvidencePlot"),
)


class Views(QTabWidget):
    """A view is built when its tab is first shown, and told of a verdict only while it shows."""

    def __init__(self) -> None:
        super().__init__(accessibleName="Explanations")
        self.built: dict[str, Any] = {}
        self._verdict: Verdict | None = None
        self._current: set[str] = set()
        self._slots = [column() for _ in VIEWS]
        for entry, slot in zip(VIEWS, self._slots, strict=True):
            self.addTab(panel(slot), entry.title)
        self.currentChanged.connect(self._fill)

    def show_verdict(self, verdict: Verdict) -> None:
        self._verdict, self._current = verdict, set()
        for index, entry in enumerate(VIEWS):
            scored = any(name in verdict.experts for name in entry.experts)
            self.setTabVisible(index, scored or not entry.experts)
        self._fill()

    def _fill(self) -> None:
        entry = VIEWS[self.currentIndex()]
        if self._verdict is None or entry.title in self._current:
            return
        if entry.title not in self.built:
            self.built[entry.title] = resolve_name(entry.view)()
            self._slots[self.currentIndex()].addWidget(self.built[entry.title])
        self.built[entry.title].show_verdict(self._verdict)
        self._current.add(entry.title)
