"""What the Lab's activities share."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QComboBox, QFormLayout, QSpacerItem, QWidget

from sigdesk.engine.profiles import PROFILES, expert
from sigdesk.fusion.scale import FUSED
from sigdesk.gui.widgets import label
from sigdesk.gui.worker import Worker
from sigdesk.gui.workspace import Workspace

FORM_WIDTH = 330


class Choice[T](QComboBox):
    """A drop-down of titled values. Qt's own item data would turn an enum into a plain string."""

    def __init__(self, name: str, options: Mapping[str, T]) -> None:
        super().__init__(maxVisibleItems=20, minimumContentsLength=10)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.offer(options)

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def offer(self, options: Mapping[str, T]) -> None:
        """Replace the options, and emit nothing."""
        self.blockSignals(True)
        self._values = list(options.values())
        self.clear()
        self.addItems(list(options))
        self.blockSignals(False)

    def choose(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value))

    def widened(self) -> Choice[T]:
        """As wide as its longest option."""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        return self


def profile_choice() -> Choice[str]:
    return Choice("Profile", {name.title(): name for name in PROFILES})


def form(*groups: Sequence[QWidget]) -> QFormLayout:
    """Each field beside its accessible name. One without a name takes the whole row."""
    layout = QFormLayout(verticalSpacing=5, horizontalSpacing=10)
    for fields in groups:
        if layout.count():
            layout.addItem(QSpacerItem(0, 8))
        for field in fields:
            if name := field.accessibleName():
                layout.addRow(label(name, "muted"), field)
            else:
                layout.addRow(field)
    return layout


def own_worker(workspace: Workspace) -> Worker:
    """A thread apart from the workspace's, so that neither's jobs wait for the other's."""
    worker = Worker(workspace)
    worker.refused.connect(workspace.complain)
    workspace.cleanup.callback(worker.close)
    return worker


def title_of(score: str) -> str:
    return "Fused score" if score == FUSED else expert(score).title
