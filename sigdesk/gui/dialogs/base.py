"""The frame that the app's dialogs share."""

from typing import override

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from sigdesk.gui.widgets import GAP, STRETCH, Button, Note, Part, column, label, row, sentence
from sigdesk.signature import InputError

WIDTH = 440


class Dialog(QDialog):
    """A heading, a text, some parts, and buttons. An empty `cancel` leaves that button out."""

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        text: str,
        *parts: Part,
        ok: str = "OK",
        cancel: str = "Cancel",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setModal(True)
        self.problem = Note()
        self.text = label(text, "muted", wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setMinimumWidth(WIDTH)
        self.ok = Button(ok, self.accept, role="primary")
        self.buttons = row(STRETCH, *([Button(cancel, self.reject)] if cancel else []), self.ok)
        self.buttons.setContentsMargins(0, 6, 0, 0)
        heading = label(title, "heading", wrap=True)
        layout = column(heading, self.text, *parts, self.problem, self.buttons, gap=GAP)
        layout.setContentsMargins(22, 20, 22, 18)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.ok.setDefault(True)

    def submit(self) -> None:
        """What OK does. An InputError is shown in the dialog, which then stays open."""

    @override
    def accept(self) -> None:
        try:
            self.submit()
        except InputError as error:
            self.problem.say(sentence(error.cause), "reject")
        else:
            super().accept()

    def ask(self) -> bool:
        """Show the dialog, wait for the answer and dispose of it."""
        try:
            return self.exec() == QDialog.DialogCode.Accepted
        finally:
            self.deleteLater()


def tell(parent: QWidget | None, title: str, text: str) -> None:
    Dialog(parent, title, text, cancel="").ask()


def confirm(parent: QWidget | None, title: str, text: str, ok: str) -> bool:
    """For what cannot be undone, so Enter does not answer it."""
    dialog = Dialog(parent, title, text, ok=ok)
    dialog.ok.setDefault(False)
    return dialog.ask()
