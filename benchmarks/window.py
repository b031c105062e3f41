"""How soon the window is usable, its longest pause during each job, ink lag, and peak memory.

Usage: python benchmarks/window.py [--cpu]

A new process opens a library of practice signers and does each job for the first time, imports
included. With --cpu, pauses are in processor time on one core, which a busy machine does not
distort. The window is offscreen unless QT_QPA_PLATFORM says otherwise.
"""

import math
import os
import resource
import subprocess
import sys
import time
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

clock = time.process_time if "--cpu" in sys.argv else time.perf_counter
PEN_HZ = 240


def prepare(folder):
    from PIL import Image

    from sigdesk.gui import practice
    from sigdesk.library import Library
    from sigdesk.progress import silent
    from sigdesk.signature import Kind
    from sigdesk.synthesis.paperwork import contract

    with Library(folder / "library.sigdesk") as library:
        for signer in (1, 2):
            practice.enrol(library, signer, silent)
    scan, trace = (practice.signature(1, kind, 9) for kind in (Kind.SCAN, Kind.PEN))
    (folder / "scan.png").write_bytes(scan.data)
    (folder / "trace.inkml").write_bytes(trace.data)
    pages = [Image.fromarray(contract(signed)[0].pixels) for signed in ([], [scan.signature])]
    pages[0].save(folder / "contract.pdf", save_all=True, append_images=pages, resolution=300)


class Pen:
    """Sends the pad every sample that is due at 240 Hz, and notes how late each is painted."""

    def __init__(self, pad):
        from PySide6.QtGui import QPointingDevice

        self.pad, self.device = pad, QPointingDevice.primaryPointingDevice()
        self.began, self.sent, self.lag = clock(), 0, 0.0

    def write(self):
        from PySide6.QtCore import QEvent, QPointF, Qt
        from PySide6.QtGui import QTabletEvent
        from PySide6.QtWidgets import QApplication

        first, left = self.sent, Qt.MouseButton.LeftButton
        while (t := self.sent / PEN_HZ) < clock() - self.began:
            at = QPointF(250 + 200 * math.sin(2 * t), 80 + 60 * math.sin(17 * t))
            rest = 0, 0, 0, 0, 0, Qt.KeyboardModifier.NoModifier, Qt.MouseButton.NoButton, left
            pressure = 0.5 + 0.3 * math.sin(9 * t)
            event = QTabletEvent(QEvent.Type.TabletMove, self.device, at, at, pressure, *rest)
            QApplication.sendEvent(self.pad, event)
            self.sent += 1
        if self.sent > first:
            QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
            self.lag = max(self.lag, clock() - self.began - first / PEN_HZ)


def watch(window, name, act, each_tick=lambda: None):
    """Do something, and print the longest gap of a 2 ms timer until all workers are idle."""
    from PySide6.QtCore import QEventLoop, Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from sigdesk.gui.worker import Worker

    loop, timer = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    ticks, workers, idle = [], [], 0

    def tick():
        nonlocal idle
        ticks.append(clock())
        each_tick()
        if not any(worker.busy for worker in workers):
            workers[:] = window.findChildren(Worker)
        idle = 0 if any(worker.busy for worker in workers) else idle + 1
        if idle > 20:
            loop.quit()

    began = clock()
    act()
    QApplication.sendPostedEvents()
    ticks.append(clock())
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    pause = max(b - a for a, b in pairwise(ticks))
    times = f"{1000 * (ticks[0] - began):8.0f}{1000 * pause:16.0f}{ticks[-1] - began:10.1f}"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name:36}{times}{peak:16.0f}", flush=True)


def measure(folder, launched):
    import sigdesk.cli.app  # noqa: F401
    from sigdesk.gui import application, exports
    from sigdesk.gui.capture.page_dialog import PageDialog
    from sigdesk.gui.pages import PAGES
    from sigdesk.gui.workspace import Workspace
    from sigdesk.library import Library, maintenance

    app = application.start()
    workspace = Workspace(Library(folder / "library.sigdesk"))
    window = application.open_window(workspace)
    app.processEvents()
    usable = clock() if "--cpu" in sys.argv else time.time() - launched
    print(f"Window usable after {usable:.2f} s\n")
    print(f"{'Job':36}{'click ms':>8}{'longest pause ms':>18}{'all s':>8}{'peak so far MB':>16}")
    page, job = window.pages["verify"], partial(watch, window)
    exports.choose_target = lambda *_: folder / "report.pdf"

    job("Background imports", partial(application.warm_up, workspace))
    job("Choose a signer", partial(workspace.choose, 1))
    for file in ("trace.inkml", "scan.png"):
        job(f"Open {file}", partial(page.questioned.open_path, folder / file))
        job("  enrol and verify", page.verify)
        for tab in reversed(range(page.views.count())):
            if page.views.isTabVisible(tab):
                job(f"  {page.views.tabText(tab)}", partial(page.views.setCurrentIndex, tab))
    job("Save the report", page.save_report)
    job("Classic profile", partial(page.profile.setCurrentIndex, 1))
    job("Search a three-page PDF", partial(page.questioned.open_path, folder / "contract.pdf"))
    job("Take its signature", window.findChild(PageDialog).take)

    page.questioned.start_signing()
    pen, samples = Pen(page.questioned.pad), workspace.library.samples(2)
    enrol = partial(workspace.enrolments.enrolled, samples, "classic")
    job("Sign during an enrolment", lambda: workspace.worker.start("", enrol, id), pen.write)
    for entry in PAGES[1:]:
        job(f"Show the {entry.title} page", partial(window.show_page, entry.name))
    library = workspace.library
    for name, work in (
        ("Back up", lambda _: maintenance.backup(library, folder / "backup.sigdesk")),
        ("Encrypt", lambda _: maintenance.encrypt(library, "a passphrase")),
    ):
        job(name, partial(workspace.worker.start, name, work, id))

    print(f"\nInk at {PEN_HZ} Hz: {pen.sent} samples, at most {1000 * pen.lag:.0f} ms behind")
    window.close()


def main():
    match sys.argv[1:]:
        case ["prepare", folder, *_]:
            prepare(Path(folder))
        case ["measure", folder, launched, *options]:
            if options:
                os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
            measure(Path(folder), float(launched))
        case options:
            # Two processes, because a child starts with its parent's peak memory.
            with TemporaryDirectory() as folder:
                settings = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "XDG_CONFIG_HOME": folder}
                settings["QT_LOGGING_RULES"] = "default.warning=false"
                for step in ("prepare", "measure"):
                    command = [sys.executable, __file__, step, folder, str(time.time()), *options]
                    subprocess.run(command, env=settings, check=True)


if __name__ == "__main__":
    main()
