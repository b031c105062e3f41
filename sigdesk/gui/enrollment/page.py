"""The enrolment manager: the list of signers beside the chosen one's signatures."""

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QStackedWidget

from sigdesk.gui.chrome import splitter
from sigdesk.gui.enrollment.dialogs import SignerDialog
from sigdesk.gui.enrollment.samples import SignerView
from sigdesk.gui.pages import Page
from sigdesk.gui.signer_list import SignerList
from sigdesk.gui.widgets import STRETCH, Button, EmptyState, card, column, label, panel, row
from sigdesk.gui.workspace import Workspace


class SignersPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.new_button = Button(
            "New signer", self.new_signer, icon="add", role="primary", tip="Ctrl+N"
        )
        self.new_button.setShortcut(QKeySequence.StandardKey.New)
        self.signers = SignerList(workspace)
        self.signers.setMinimumWidth(220)
        self.view = SignerView(workspace)
        self._first = EmptyState(
            "signers",
            "Nobody is enrolled yet",
            "Add a signer and a few signatures that are known to be theirs.",
            Button("New signer", self.new_signer, icon="add"),
            Button("Try the practice signers", workspace.practice_wanted.emit),
        )
        self._unchosen = EmptyState("signers", "Choose a signer", "Their signatures appear here.")
        self._stack = QStackedWidget()
        for part in (self._first, self._unchosen, self.view):
            self._stack.addWidget(part)
        parts = {card(column(self.signers)): 2, panel(column(self._stack), "card", 18): 7}
        header = row(label("Signers", "title"), STRETCH, self.new_button)
        self.arrange(header, splitter("signers", Qt.Orientation.Horizontal, parts))
        workspace.changed.connect(self._refresh)
        workspace.signer_changed.connect(self._refresh)
        self._refresh()

    def new_signer(self) -> None:
        if SignerDialog(self, self.workspace).ask():
            self.signers.field.clear()

    def open_files(self) -> None:
        self.view.open_files()

    def export_signature(self) -> None:
        self.view.export_signature()

    def paste(self) -> None:
        self.view.receive(QApplication.clipboard().mimeData() or QMimeData())

    def search(self) -> None:
        self.signers.search()

    def _refresh(self) -> None:
        nobody = self._unchosen if self.workspace.library.count() else self._first
        self._stack.setCurrentWidget(self.view if self.workspace.signer else nobody)
