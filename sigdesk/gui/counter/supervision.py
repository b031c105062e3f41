"""The supervisor's page. It exists only from the passphrase until it is left, or left alone."""

from pathlib import Path
from typing import override

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QTabWidget, QWidget

from sigdesk.counter.supervisor import Supervisor
from sigdesk.gui.counter.dialogs import AppointDialog, ImportDialog, report_import
from sigdesk.gui.counter.policy import PolicyForm
from sigdesk.gui.counter.record import Customers
from sigdesk.gui.dialogs import upkeep
from sigdesk.gui.widgets import GAP, STRETCH, Button, column, label, named, row
from sigdesk.gui.workspace import Workspace

UNATTENDED_MS = 180_000
_INPUT = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel)


class Watch(QTimer):
    """Emits `unattended` after some minutes without input, having closed any dialog."""

    unattended = Signal()

    def __init__(self, owner: QObject, workspace: Workspace) -> None:
        super().__init__(owner, interval=UNATTENDED_MS)
        self._worker = workspace.worker
        self.timeout.connect(self._expire)
        if app := QApplication.instance():
            app.installEventFilter(self)
        self.start()

    @override
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self.start(UNATTENDED_MS)
        return False

    def _expire(self) -> None:
        if self._worker.busy:
            return
        if isinstance(dialog := QApplication.activeModalWidget(), QDialog):
            # Its caller must return before the page may go.
            self.start(0)
            dialog.reject()
        else:
            self.unattended.emit()


class Supervision(QWidget):
    def __init__(self, workspace: Workspace, supervisor: Supervisor) -> None:
        super().__init__()
        self._workspace, self._supervisor = workspace, supervisor
        self.watch = Watch(self, workspace)
        self.customers = Customers(workspace, supervisor)
        self.policy = PolicyForm(supervisor)
        self.tabs = named(QTabWidget(), "Supervisor's pages")
        for title, page in (("&Customers", self.customers), ("&Policy", self.policy)):
            page.setContentsMargins(0, GAP, 0, 0)
            self.tabs.addTab(page, title)
        self.lock = Button("Lock  (Esc)", icon="lock", role="primary")
        heading = row(
            label("Supervisor", "title"),
            STRETCH,
            Button("Import customers…", self.import_customers, icon="open"),
            Button("Back up…", lambda: upkeep.backup(workspace, self.window()), icon="export"),
            Button("Change passphrase…", self._change_passphrase),
            self.lock,
        )
        self.setLayout(column(heading, self.tabs))
        self.setFocusProxy(self.customers)

    def import_customers(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "A folder with one folder per customer"):
            dialog = ImportDialog(self, self._workspace, self._supervisor, Path(name))
            dialog.ask()
            self._workspace.refresh()
            if dialog.answer:
                report_import(self, dialog.answer)

    def _change_passphrase(self) -> None:
        if AppointDialog(self, self._workspace, self._supervisor.desk).ask():
            self._workspace.notify("The supervisor's passphrase is changed")
