"""The counter's window: the clerk's pages, and the customer's surface beside or over them."""

from functools import partial
from typing import override

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QPushButton, QStackedWidget, QWidget

from sigdesk.counter.desk import Desk
from sigdesk.counter.enrolment import too_simple
from sigdesk.counter.rules import ENROLLED
from sigdesk.counter.supervisor import Supervisor
from sigdesk.counter.template import Template
from sigdesk.gui.chrome import Toast
from sigdesk.gui.counter import displays
from sigdesk.gui.counter.day import DayLog
from sigdesk.gui.counter.device import DeviceCheck
from sigdesk.gui.counter.dialogs import Gate, OverrideDialog
from sigdesk.gui.counter.finder import ENTER
from sigdesk.gui.counter.practice import PracticeBar
from sigdesk.gui.counter.serving import Serving
from sigdesk.gui.counter.supervision import Supervision, Watch
from sigdesk.gui.counter.surface import CustomerSurface
from sigdesk.gui.counter.visit import Visit
from sigdesk.gui.widgets import STRETCH, Button, column, panel, row
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Item
from sigdesk.synthesis import practice_signer

_OWN_WINDOW = Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus


class CounterWindow(QWidget):
    """Nothing but the supervisor's passphrase closes it. It leaves the library open."""

    left = Signal()

    def __init__(self, desk: Desk, *, practice: bool = False) -> None:
        super().__init__(windowTitle="Counter")
        self.desk = desk
        # Not the app's workspace, whose hidden pages would follow every change.
        workspace = self.workspace = Workspace(desk.library, scratch=practice)
        workspace.setParent(self)
        self.surface = CustomerSurface()
        self.visit = Visit(desk, workspace.worker, self.surface)
        self.serving = Serving(workspace, self.visit)
        self.log = DayLog(workspace)
        self.device = DeviceCheck(self.surface)
        self.supervision: Supervision | None = None
        self.pages = QStackedWidget()
        self.pages.setContentsMargins(24, 16, 24, 20)
        self.keys: dict[str, QPushButton] = {}
        self._tabs: dict[QWidget, QPushButton] = {}
        for key, text, icon, page in (
            ("F2", "Serve", "counter", self.serving),
            ("F3", "Log", "report", self.log),
            ("F4", "Device check", "pen", self.device),
        ):
            self.pages.addWidget(page)
            button = Button(
                f"{text}  ({key})", partial(self.show_page, page), icon=icon, role="quiet"
            )
            button.setCheckable(True)
            self.keys[key] = self._tabs[page] = button
        self.keys["F9"] = Button("Supervisor  (F9)", self.supervise, icon="lock", role="quiet")
        self.keys["Ctrl+Q"] = Button("Leave  (Ctrl+Q)", self.close, icon="close", role="quiet")
        bar = panel(
            row(*self._tabs.values(), STRETCH, self.keys["F9"], self.keys["Ctrl+Q"]), margin=8
        )
        bar.setObjectName("bar")
        self._clerk = panel(column(bar, self.pages, gap=0))
        self.toast = Toast(workspace, self._clerk)
        self._turns = QStackedWidget()
        self._turns.addWidget(self._clerk)
        self.practice = PracticeBar(self.visit, self.surface) if practice else None
        self.setLayout(column(self._turns, *([self.practice] if self.practice else []), gap=0))

        self.visit.stepped.connect(self._stepped)
        self.visit.supervisor_wanted.connect(self._override)
        self.surface.turn.connect(self._take_turns)
        if isinstance(app := QApplication.instance(), QApplication):
            app.screenAdded.connect(self._rearrange)
            app.screenRemoved.connect(self._rearrange)
        workspace.worker.start("Getting ready", lambda _: _rehearse(), lambda _: None)

    def arrange(self) -> None:
        """Show both surfaces on the displays that there are now."""
        clerks, customers = displays.assign()
        self._turns.removeWidget(self.surface)
        if customers:
            # Never focused, so that signing does not take the keyboard from the clerk.
            self.surface.setParent(None, _OWN_WINDOW)
            self.surface.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            self.surface.setScreen(customers)
            self.surface.setGeometry(customers.geometry())
            self.surface.setWindowState(Qt.WindowState.WindowFullScreen)
            self.surface.show()
        else:
            self.surface.setParent(self._turns, Qt.WindowType.Widget)
            self._turns.addWidget(self.surface)
        self.surface.follow(self.desk.rules)
        if not self.isVisible() or self.screen() is not clerks:
            self.showNormal()
            self.setScreen(clerks)
            self.setGeometry(clerks.availableGeometry())
        # The practice window is no kiosk.
        (self.showMaximized if self.practice else self.showFullScreen)()
        self.activateWindow()
        if not self.supervision:
            self.visit.end()

    def show_page(self, page: QWidget) -> None:
        self.pages.setCurrentWidget(page)
        if self.supervision and page is not self.supervision:
            self.pages.removeWidget(self.supervision)
            self.supervision.deleteLater()
            self.supervision = None
        for each, tab in self._tabs.items():
            tab.setChecked(each is page)
        page.setFocus()
        if page is self.serving:
            self.serving.follow()

    def supervise(self) -> None:
        if self.supervision or not (supervisor := self._admit("This page")):
            return
        person = self.visit.person
        self.visit.end()
        page = self.supervision = Supervision(self.workspace, supervisor)
        page.lock.clicked.connect(self._lock)
        page.watch.unattended.connect(self._lock)
        page.policy.saved.connect(self.arrange)
        page.customers.enrolment_wanted.connect(self.visit.enrol)
        self.pages.addWidget(page)
        self.show_page(page)
        if person:
            page.customers.open(person)

    def dismiss(self) -> None:
        """End the mode. `left` comes first, or the program would end with its last window."""
        self.workspace.worker.close()
        self.workspace.reader.close()
        self.left.emit()
        for window in (self, self.surface):
            window.hide()
            window.deleteLater()

    @override
    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        QTimer.singleShot(0, self, self._leave)

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = "Enter" if event.key() in ENTER else QKeySequence(event.keyCombination()).toString()
        if event.isAutoRepeat():
            return
        if key in self.keys:
            self.keys[key].click()
        elif self.pages.currentWidget() is self.serving:
            self.serving.press(key)
        elif key == "Esc":
            self._lock()

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.toast.place()

    def _stepped(self) -> None:
        busy = bool(self.visit.step and self.visit.step.busy)
        for key in ("F3", "F4", "F9"):
            self.keys[key].setEnabled(not busy)
        self.show_page(self.serving)

    def _take_turns(self, customer: bool) -> None:
        if not self.surface.isWindow():
            self._turns.setCurrentWidget(self.surface if customer else self._clerk)
            if customer:
                self.surface.setFocus()

    def _rearrange(self) -> None:
        QTimer.singleShot(0, self, self.arrange)

    def _lock(self) -> None:
        self.show_page(self.serving)

    def _admit(self, purpose: str) -> Supervisor | None:
        gate = Gate(self, self.workspace, self.desk, purpose)
        return gate.answer if gate.ask() else None

    def _override(self) -> None:
        person = self.visit.person
        if person and (supervisor := self._admit("Deciding for this customer")):
            dialog = OverrideDialog(self, self.workspace, supervisor, person, self.visit.outcome)
            Watch(dialog, self.workspace)
            if dialog.ask():
                self.visit.overridden(dialog.answer)

    def _leave(self) -> None:
        if not QApplication.activeModalWidget() and self._admit("Leaving the counter"):
            self.dismiss()


def _rehearse() -> None:
    """Load the engine and its models now, so that the first customer does not wait for them."""
    hand = practice_signer(1)
    traces = [hand.trace(index) for index in range(ENROLLED - 1)]
    Item.capture(traces[0], "rehearsal")
    too_simple(traces[:1])
    Template(traces[1:]).judge(traces[0])
