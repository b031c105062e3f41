"""Keeping the event loop quick, and Qt's objects safe, while other threads run Python."""

import ctypes
import gc
import sys
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from sigdesk.gui.pages import PAGES
from sigdesk.gui.workspace import Workspace
from sigdesk.progress import Progress, steps

# Each event that reaches Python waits this long for a busy worker, and one frame has dozens.
SWITCH_SECONDS = 0.0002
_M_MMAP_THRESHOLD = -3
_FIRST_NEEDED = ("sigdesk.engine.signer", "sigdesk.gui.explain.view")


class Collector(QTimer):
    """Collects garbage on the GUI thread alone.

    Python would do it on any thread, and a Qt object that dies on a worker crashes the app.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, interval=100)
        self._modules = 0
        self.timeout.connect(self._collect)
        gc.disable()
        self.start()

    def _collect(self) -> None:
        counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
        due = [generation for generation, (count, most) in enumerate(counts) if count > most]
        if len(sys.modules) != self._modules:
            # Imports last for good, and a full collection would spend 100 ms on visiting them.
            self._modules = len(sys.modules)
            gc.freeze()
        elif due:
            gc.collect(due[-1])


def share_interpreter(app: QObject) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    Collector(app)
    if sys.platform == "linux":
        # Or glibc keeps the freed pictures of pages, for each thread that has had one.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 4 << 20)


def warm_up(workspace: Workspace) -> None:
    """Import in the background what the first verdict and each page would otherwise wait for."""
    modules = [*_FIRST_NEEDED, *(entry.page.partition(":")[0] for entry in PAGES)]

    def work(progress: Progress) -> None:
        for module in steps(modules, progress, "Starting"):
            import_module(module)

    workspace.reader.aside.start("Starting", work, lambda _: None)
