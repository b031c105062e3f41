"""The tabs that explain a verdict. Adding one takes a picture in gui/explain and a line here."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMetaMethod, Signal
from PySide6.QtWidgets import QTabWidget

from sigdesk.gui.widgets import Button, EmptyState, column, panel
from sigdesk.gui.worker import Worker
from sigdesk.signature import Kind

if TYPE_CHECKING:
    from sigdesk.engine.verdict import Verdict
    from sigdesk.gui.explain.figure import Choices, Figure
    from sigdesk.gui.explain.view import View

CLASSIC = "classic"

type Test = Callable[[Verdict], bool]


@dataclass(frozen=True)
class ViewEntry:
    """`module`, under sigdesk.gui, has a function `picture`; it is imported on first use.

    `paper` marks a picture of the papers' experts, by the kind of signature that it is for.
    """

    title: str
    module: str
    applies: Test = lambda _: True
    paper: Kind | None = None
    view: str = "explain.view:View"

    def picture(self, verdict: Verdict, choices: Choices) -> Figure:
        """Runs on the worker, so that the import does too."""
        return resolve_name(f"sigdesk.gui.{self.module}:picture")(verdict, choices)


def _explained_by(*types: str) -> Test:
    # By name, as importing the experts would hold up the first window.
    return lambda verdict: any(type(e).__name__ in types for e in verdict.explanations.values())


def _selects_patterns(verdict: Verdict) -> bool:
    return any(
        hasattr(view.descriptor, "codes") and view.descriptor.codes(each.patterns) is not None
        for each in verdict.explanations.values()
        for view in getattr(each, "views", ())
    )


_HMM = _explained_by("HmmExplanation")
VIEWS = (
    ViewEntry("Scores", "verification.scores"),
    ViewEntry("Differences", "explain.differences", _explained_by("MatchExplanation")),
    ViewEntry("Line quality", "explain.line_quality", _explained_by("LineExplanation")),
    ViewEntry("Proportions", "explain.proportions", _explained_by("ProportionsExplanation")),
    ViewEntry("Preprocessing", "explain.preprocessing", lambda v: v.questioned.kind is Kind.SCAN),
    ViewEntry("Grids", "explain.grids", _explained_by("ZoneExplanation"), Kind.SCAN),
    ViewEntry("LBP", "explain.patterns", _selects_patterns, Kind.SCAN),
    ViewEntry("SIFT", "explain.keypoints", _explained_by("SiftExplanation"), Kind.SCAN),
    ViewEntry("Trace", "explain.trace", _explained_by("HmmExplanation", "WarpingExplanation")),
    ViewEntry("Warping", "explain.warping", _explained_by("WarpingExplanation")),
    ViewEntry("Time functions", "explain.functions", _HMM, Kind.PEN),
    ViewEntry("HMM", "explain.states", _HMM, Kind.PEN),
    ViewEntry("Features", "explain.features", _explained_by("ParzenExplanation"), Kind.PEN),
    ViewEntry("Evidence", "verification.evidence"),
    ViewEntry("What if", "explain.what_if", view="explain.what_if:WhatIf"),
)


class Views(QTabWidget):
    """A view is built when its tab is first shown, and told of a verdict only while it shows.

    The last tab names the papers' pictures that this profile lacks. If `classic_wanted` is
    connected, it also offers to verify again. `exported` gives the file that a picture went to.
    """

    classic_wanted = Signal()
    exported = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Explanations")
        self.built: dict[str, View] = {}
        self.worker = worker = Worker(self)
        self._verdict: Verdict | None = None
        self._current: set[str] = set()
        self._picks: dict[str, str] = {}
        self._slots = [column() for _ in VIEWS]
        for index, (entry, slot) in enumerate(zip(VIEWS, self._slots, strict=True)):
            self.addTab(panel(slot), entry.title)
            self._offer(index, index == 0)
        self.use_classic = Button("Verify with the Classic profile", self.classic_wanted.emit)
        self.more = EmptyState("lab", "", "", self.use_classic)
        self.setTabVisible(self.addTab(self.more, "More"), False)
        self.currentChanged.connect(self._fill)
        self.destroyed.connect(lambda: worker.close())

    @property
    def titles(self) -> list[str]:
        """Those of the pictures that the verdict has."""
        return [entry.title for index, entry in enumerate(VIEWS) if self.isTabVisible(index)]

    @property
    def ready(self) -> bool:
        """Whether the current tab's picture is on the screen."""
        view = self.built.get(self.tabText(self.currentIndex()))
        return view.ready if view else self.currentWidget() is self.more

    def show_verdict(self, verdict: Verdict) -> None:
        # Tabs come and go one by one, and none of those passed on the way should be drawn.
        self._verdict, self._current, wanted = None, set(), self.currentIndex()
        for index, entry in enumerate(VIEWS):
            self._offer(index, entry.applies(verdict))
        self._point_to_classic(verdict)
        self.setCurrentIndex(wanted if self.isTabVisible(wanted) else 0)
        self._verdict = verdict
        self._fill()

    def show_view(self, title: str) -> View:
        self.setCurrentIndex([entry.title for entry in VIEWS].index(title))
        return self.built[title]

    def _offer(self, index: int, visible: bool) -> None:
        # Setting a tab to what it already is makes Qt forget to lay out those that did change.
        if self.isTabVisible(index) != visible:
            self.setTabVisible(index, visible)

    def _point_to_classic(self, verdict: Verdict) -> None:
        theirs = [entry.title for entry in VIEWS if entry.paper is verdict.questioned.kind]
        missing = [title for title in theirs if title not in self.titles]
        self._offer(len(VIEWS), bool(missing) and verdict.profile != CLASSIC)
        self.more.say(
            "The Classic profile shows the papers' pictures",
            f"Every picture comes from an expert that scored, and the {verdict.profile} profile"
            f" does without the experts behind these: {', '.join(missing)}.",
        )
        wanted = QMetaMethod.fromSignal(self.classic_wanted)
        self.use_classic.setVisible(self.isSignalConnected(wanted))

    def _fill(self) -> None:
        index = self.currentIndex()
        if self._verdict is None or index == len(VIEWS) or VIEWS[index].title in self._current:
            return
        entry = VIEWS[index]
        if entry.title not in self.built:
            kind: Any = resolve_name(f"sigdesk.gui.{entry.view}")
            view = self.built[entry.title] = kind(
                entry.title, entry.picture, self.worker, self._picks
            )
            view.exported.connect(self.exported)
            self._slots[index].addWidget(view)
        self.built[entry.title].show_verdict(self._verdict)
        self._current.add(entry.title)
