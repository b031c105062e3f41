"""What surrounds the pages: the navigation rail, the status bar, messages and splitters."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QSplitter, QStatusBar, QToolButton, QWidget

from sigdesk.gui import theme
from sigdesk.gui.pages import PageEntry
from sigdesk.gui.widgets import (
    GAP,
    STRETCH,
    Button,
    Glyph,
    Line,
    column,
    label,
    named,
    panel,
    row,
    tooltip,
)
from sigdesk.gui.workspace import Workspace, settings

TOAST_MS = 7000


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say this."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def splitter[W: QWidget](name: str, orientation: Qt.Orientation, parts: dict[W, int]) -> QSplitter:
    """The parts in these proportions, until the user drags them; `name` remembers that."""
    result = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    for part in parts:
        result.addWidget(part)
    result.setSizes([share * 1000 for share in parts.values()])
    if state := settings().value(f"splitter/{name}"):
        result.restoreState(state)
    result.splitterMoved.connect(
        lambda: settings().setValue(f"splitter/{name}", result.saveState())
    )
    return result


class Rail(QFrame):
    chosen = Signal(str)

    def __init__(self, entries: Sequence[PageEntry]) -> None:
        super().__init__()
        self.setObjectName("rail")
        self.setAccessibleName("Pages")
        self._entries = entries
        self.buttons = {entry.name: QToolButton() for entry in entries}
        for number, entry in enumerate(entries, 1):
            button = self.buttons[entry.name]
            button.setText(entry.title)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setToolTip(f"{button.text()} (Ctrl+{number})")
            button.setIconSize(QSize(24, 24))
            button.setMinimumWidth(68)
            button.setCheckable(True)
            button.setAutoExclusive(True)
            button.clicked.connect(partial(self._choose, entry.name))
        layout = column(*self.buttons.values(), STRETCH, gap=4)
        layout.setContentsMargins(6, GAP, 6, GAP)
        self.setLayout(layout)
        theme.events.changed.connect(self._recolour)
        self._recolour()

    def _choose(self, name: str, *_: object) -> None:
        self.chosen.emit(name)

    def _recolour(self) -> None:
        for entry in self._entries:
            self.buttons[entry.name].setIcon(theme.icon(entry.icon, "muted"))


class StatusBar(QStatusBar):
    """Which library is open, and what the worker is doing."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(sizeGripEnabled=False)
        self._workspace = workspace
        self._lock = Glyph("lock", size=14)
        self.summary = Line(role="small")
        self._doing = label(role="small")
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedWidth(160)
        self.cancel = Button("Cancel", workspace.worker.cancel, role="quiet", tip="Cancel (Esc)")
        self._job = panel(row(self._doing, self._bar, self.cancel))
        about = row(self._lock, self.summary, gap=5)
        self.addWidget(panel(about), 1)
        about.setContentsMargins(10, 3, 0, 3)
        self.addPermanentWidget(self._job)
        self._job.hide()
        workspace.worker.progressed.connect(self._advance)
        workspace.worker.busy_changed.connect(self._job.setVisible)
        workspace.changed.connect(self._describe)
        self._describe()

    def _advance(self, done: int, total: int, doing: str) -> None:
        self._doing.setText(doing)
        self._bar.setRange(0, total)
        self._bar.setValue(done)

    def _describe(self) -> None:
        db = self._workspace.library.db
        facts = [db.path.name, "encrypted" if db.passphrase else "not encrypted"]
        if db.read_only:
            facts.append("read-only")
        if self._workspace.scratch:
            facts = ["Practice library", "its signers are synthetic", "nothing is kept on closing"]
        self.summary.setText("  ·  ".join(facts))
        self.summary.setToolTip(tooltip(str(db.path)))
        self._lock.setVisible(bool(db.passphrase))


class Toast(QFrame):
    """A message that floats over the page, so that nothing moves under the user's pen."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("role", "toast")
        self._over = parent
        self._glyph = Glyph("info")
        self.text = label(wrap=True)
        self.undo = Button("Undo", workspace.undo, icon="undo", role="quiet")
        dismiss = Button("", self.hide, icon="close", role="quiet", tip="Dismiss")
        layout = row(self._glyph, self.text, self.undo, dismiss)
        layout.setContentsMargins(14, 8, 8, 8)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=TOAST_MS)
        self._timer.timeout.connect(self.hide)
        workspace.noticed.connect(self._say)
        self.hide()

    def place(self) -> None:
        self.adjustSize()
        self.move(
            (self._over.width() - self.width()) // 2, self._over.height() - self.height() - 26
        )

    def _say(self, text: str, kind: str) -> None:
        self.text.setText(text)
        needed = self.text.fontMetrics().size(0, text).width() + 8
        self.text.setFixedWidth(min(needed, self._over.width() // 2))
        self.undo.setVisible(kind == "undo")
        if kind == "problem":
            self._glyph.change("warning", "reject")
            self._timer.stop()
        else:
            self._glyph.change("info", "accent")
            self._timer.start()
        self.show()
        self.raise_()
        self.place()
        announce(self, text)
