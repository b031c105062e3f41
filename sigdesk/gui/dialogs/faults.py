"""What the user sees of an error that nothing caught. The app goes on, and so their work stays."""

import traceback

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from sigdesk.gui.dialogs.base import Dialog
from sigdesk.gui.widgets import Button, named
from sigdesk.signature import InputError


class FaultDialog(Dialog):
    """The details stay on screen and are written nowhere, as they may name a signer."""

    def __init__(self, error: BaseException) -> None:
        report = "".join(
            [*traceback.format_exception_only(error), "\n", *traceback.format_exception(error)]
        )
        details = named(QPlainTextEdit(report, readOnly=True), "Details")
        details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        details.setMinimumWidth(620)
        text = (
            "sigdesk met an error that it did not expect. The library is safe and your work is"
            " still open. If it happens again, please report it with these details."
        )
        parent = QApplication.activeWindow()
        super().__init__(parent, "Something went wrong", text, details, ok="Continue", cancel="")
        self.details = details
        copy = Button("Copy Details", lambda: QApplication.clipboard().setText(report))
        self.buttons.insertWidget(0, copy)


def hook(kind: type[BaseException], error: BaseException, where: object) -> None:
    """For sys.excepthook. One dialog at a time: an error in painting would open them forever."""
    shown = QApplication.topLevelWidgets()
    if any(isinstance(widget, FaultDialog) and widget.isVisible() for widget in shown):
        return
    if isinstance(error, InputError):
        dialog = Dialog(QApplication.activeWindow(), "That did not work", str(error), cancel="")
    else:
        dialog = FaultDialog(error)
    # Not `ask`: this may be the middle of an event, where no second event loop should start.
    dialog.finished.connect(lambda: dialog.deleteLater())
    dialog.show()
