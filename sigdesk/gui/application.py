"""Starting the app, and opening its windows."""

import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from sigdesk.gui import practice, theme
from sigdesk.gui.dialogs import faults, passphrase
from sigdesk.gui.menus import chosen_mode
from sigdesk.gui.warmup import share_interpreter, warm_up
from sigdesk.gui.window import MainWindow
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Library

# A window has no parent, so something must hold it while it is open.
windows: set[MainWindow] = set()


def configure(app: QApplication) -> None:
    # Only now: on Windows, Qt turns compression on while the application is being created.
    app.setAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents, False)
    app.setAttribute(Qt.ApplicationAttribute.AA_CompressTabletEvents, False)
    app.setApplicationName("sigdesk")
    app.setApplicationDisplayName("sigdesk")
    app.setDesktopFileName("sigdesk")
    app.setWindowIcon(QIcon(str(theme.ICONS / "sigdesk.svg")))
    app.setStyle("Fusion")
    font = app.font()
    font.setPointSizeF(max(font.pointSizeF(), 10))
    # What Linux calls "Sans Serif" is often DejaVu, which is too wide for a small screen.
    if sys.platform == "linux" and font.family() in ("Sans Serif", "DejaVu Sans"):
        font.setFamilies(["Inter", "Noto Sans", font.family()])
    app.setFont(font)
    app.styleHints().colorSchemeChanged.connect(lambda: theme.apply(chosen_mode()))
    theme.apply(chosen_mode())


def start() -> QApplication:
    """Create the application. From here on an uncaught error shows a dialog and ends nothing."""
    app = QApplication(sys.argv[:1])
    share_interpreter(app)
    configure(app)
    sys.excepthook = faults.hook
    # Python's own handler would only run, as an error, at the next click.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app


def open_window(workspace: Workspace) -> MainWindow:
    window = MainWindow(workspace)
    windows.add(window)

    def switch(library: Library) -> None:
        open_window(Workspace(library))
        window.close()

    window.closed.connect(lambda: windows.discard(window))
    workspace.library_wanted.connect(switch)
    workspace.practice_wanted.connect(open_practice)
    window.show()
    return window


def open_practice() -> MainWindow:
    """A window on a scratch library, which fills with practice signers and goes with the window."""
    folder = TemporaryDirectory(prefix="sigdesk-")
    workspace = Workspace(Library(Path(folder.name, "practice.sigdesk")), scratch=True)
    workspace.cleanup.enter_context(folder)
    window = open_window(workspace)
    practice.populate(workspace)
    return window


def run(path: Path, known_passphrase: str | None = None) -> None:
    app = start()
    if library := passphrase.open_or_recover(path, known_passphrase):
        warm_up(open_window(Workspace(library)).workspace)
        app.exec()


def run_demo() -> None:
    app = start()
    warm_up(open_practice().workspace)
    app.exec()
