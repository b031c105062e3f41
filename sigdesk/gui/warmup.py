"""Keeping the event loop quick while other threads run Python."""

import gc
import sys
from collections.abc import Iterator
from importlib import import_module

from sigdesk.gui.pages import PAGES
from sigdesk.gui.workspace import Workspace
from sigdesk.progress import Progress, steps

# Each event that reaches Python waits this long for a busy worker, and one frame has dozens.
SWITCH_SECONDS = 0.0002


def share_interpreter() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)


def warm_up(workspace: Workspace) -> None:
    """Import in the background what the first verdict and each page would otherwise wait for."""

    def work(progress: Progress) -> None:
        for module in steps(list(_modules()), progress, "Starting"):
            import_module(module)
            # A full collection holds every thread, for as long as there are objects to visit.
            gc.freeze()

    workspace.reader.aside.start("Starting", work, lambda _: None)


def _modules() -> Iterator[str]:
    yield from ("sigdesk.formats", "sigdesk.engine.signer")
    yield from (entry.page.partition(":")[0] for entry in PAGES)
