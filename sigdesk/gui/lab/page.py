"""The Lab page. Each activity is built when its tab is first shown."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from sigdesk.gui.lab.altering import Altering
from sigdesk.gui.lab.evaluating import Evaluating
from sigdesk.gui.lab.forging import Forging
from sigdesk.gui.pages import Page
from sigdesk.gui.widgets import STRETCH, label, named, row
from sigdesk.gui.workspace import Workspace

EVALUATE, FORGE, ALTER = "Evaluate", "Try to forge it", "Change a signature"
_ACTIVITIES: dict[str, Callable[[Workspace], QWidget]] = {
    EVALUATE: Evaluating,
    FORGE: Forging,
    ALTER: Altering,
}


class LabPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.built: dict[str, QWidget] = {}
        self.tabs = named(QTabBar(expanding=False, usesScrollButtons=False), "Activity")
        for title in _ACTIVITIES:
            self.tabs.addTab(title)
        self._stack = QStackedWidget()
        self.arrange(row(label("Lab", "title"), self.tabs, STRETCH, gap=28), self._stack)
        self.tabs.currentChanged.connect(lambda index: self.activity(self.tabs.tabText(index)))
        self.activity(EVALUATE)

    def activity(self, title: str) -> QWidget:
        """Show one of the activities."""
        if title not in self.built:
            self.built[title] = _ACTIVITIES[title](self.workspace)
            self._stack.addWidget(self.built[title])
        self._stack.setCurrentWidget(self.built[title])
        self.tabs.setCurrentIndex(list(_ACTIVITIES).index(title))
        return self.built[title]

    def undo(self) -> None:
        if isinstance(shown := self._stack.currentWidget(), Forging):
            shown.pad.undo_stroke()
        else:
            super().undo()
