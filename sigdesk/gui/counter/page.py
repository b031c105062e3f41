"""The way into the counter: from the app's rail, or from `sigdesk counter`."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication

from sigdesk.gui import application
from sigdesk.gui.dialogs.passphrase import NewPassphraseDialog, open_or_recover
from sigdesk.gui.dialogs.upkeep import exclusively
from sigdesk.gui.pages import Page
from sigdesk.gui.widgets import STRETCH, Button, EmptyState, card, column, label, row
from sigdesk.gui.workspace import Workspace
from sigdesk.library import maintenance
from sigdesk.progress import Progress

if TYPE_CHECKING:
    from sigdesk.counter.desk import Desk
    from sigdesk.gui.counter.window import CounterWindow

_ABOUT = (
    "Customers sign on a tablet, and the clerk sees accept, refer or reject.\n"
    "While the counter is open the rest of the app is hidden; only a supervisor can leave it."
)


class CounterPage(Page):
    left = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.counter: CounterWindow | None = None
        self.open_button = Button("Open the counter", self.start, role="primary")
        self._about = EmptyState("counter", "", "", self.open_button)
        self.arrange(row(label("Counter", "title"), STRETCH), card(column(self._about)))
        self.setFocusProxy(self.open_button)
        workspace.changed.connect(self._describe)
        self._describe()

    def start(self) -> None:
        """Ask for what is missing, encryption and a supervisor, and then open the counter."""
        workspace, library = self.workspace, self.workspace.library
        passphrase = None
        if not (library.db.passphrase or workspace.scratch):
            dialog = NewPassphraseDialog(self, "A counter needs an encrypted library")
            if not dialog.ask():
                return
            passphrase = dialog.field.text()

        def prepare(_: Progress) -> Desk:
            # Imported on the worker, as they bring the engine with them.
            from sigdesk.counter.desk import Desk
            from sigdesk.counter.supervisor import appoint, appointed
            from sigdesk.gui.counter.practice import PASSPHRASE

            import_module("sigdesk.gui.counter.window")
            if not library.db.passphrase:
                maintenance.encrypt(library, passphrase or PASSPHRASE)
            desk = Desk(library)
            if workspace.scratch and not appointed(desk):
                appoint(desk, PASSPHRASE)
            return desk

        exclusively(workspace, self, "Opening the counter", prepare, self._open)

    def _describe(self) -> None:
        plain = not (self.workspace.library.db.passphrase or self.workspace.scratch)
        first = "\n\nSignatures are biometric data, so this library will be encrypted first."
        self._about.say("Serve customers at a counter", _ABOUT + (first if plain else ""))

    def _open(self, desk: Desk) -> None:
        from sigdesk.counter.supervisor import appointed
        from sigdesk.gui.counter.dialogs import AppointDialog
        from sigdesk.gui.counter.window import CounterWindow

        workspace = self.workspace
        workspace.refresh()
        if not (appointed(desk) or AppointDialog(self, workspace, desk).ask()):
            return
        others = [window for window in QApplication.topLevelWidgets() if window.isVisible()]
        counter = self.counter = CounterWindow(desk, practice=workspace.scratch)
        # Practice signers may still be arriving.
        workspace.changed.connect(counter.workspace.changed)

        def leave() -> None:
            self.counter = None
            # Customers may have been erased meanwhile.
            workspace.forget()
            for window in others:
                window.show()

        counter.left.connect(leave)
        counter.destroyed.connect(self.left)
        counter.arrange()
        for window in others:
            window.hide()


def run(path: Path, known_passphrase: str | None = None) -> None:
    """Open the counter at once, and end the program when it is left."""
    app = application.start()
    if library := open_or_recover(path, known_passphrase):
        window = application.open_window(Workspace(library))
        page = window.show_page("counter")
        assert isinstance(page, CounterPage)
        page.left.connect(window.close)
        page.start()
        app.exec()
