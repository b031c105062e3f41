"""GUI tests run offscreen, on scratch settings and a scratch library, and leave nothing behind."""

import gc
import os
import threading
from functools import cache, partial

import pytest
from PySide6.QtCore import QEvent, QPointF, QSettings, Qt, QTimer
from PySide6.QtGui import QInputDevice, QPointingDevice, QTabletEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from sigdesk.gui import application, practice, theme
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Library
from sigdesk.signature import Kind

os.environ["QT_QPA_PLATFORM"] = "offscreen"

PATIENCE_MS = 120_000


@pytest.fixture(scope="session")
def app(qapp, tmp_path_factory):
    redirect_settings(tmp_path_factory.mktemp("settings"))
    application.configure(qapp)
    return qapp


def redirect_settings(folder):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


@pytest.fixture(autouse=True)
def isolated(app, tmp_path_factory, monkeypatch):
    """Fails a test that leaves a thread or a window. Give loose widgets to `qtbot.addWidget`."""
    home = tmp_path_factory.mktemp("home")
    redirect_settings(home)
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    monkeypatch.setenv("SIGDESK_LIBRARY", str(home / "library.sigdesk"))
    monkeypatch.delenv("SIGDESK_PASSPHRASE", raising=False)
    threads = set(threading.enumerate())
    # As in the app: a Qt object that is collected on a worker would crash the run.
    gc.disable()
    yield
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    app.clipboard().clear()
    windows = [widget for widget in app.topLevelWidgets() if widget.isVisible()]
    names = [type(widget).__name__ for widget in windows]
    for widget in windows:
        widget.close()
    if theme.colours() != theme.LIGHT:
        theme.apply(theme.Mode.LIGHT)
    gc.collect(1)
    gc.enable()
    assert not names, "windows left open"
    assert not [t.name for t in set(threading.enumerate()) - threads if not t.daemon]


@pytest.fixture
def workspace(isolated, tmp_path):
    opened = Workspace(Library(tmp_path / "test.sigdesk"))
    yield opened
    opened.close()


@pytest.fixture
def window(workspace, qtbot):
    """The main window at the size of a small laptop. `window.show_page(name)` returns a page."""
    opened = application.open_window(workspace)
    opened.showNormal()
    opened.resize(1366, 730)
    qtbot.waitExposed(opened)
    yield opened
    if opened in application.windows:
        opened.close()


@pytest.fixture
def settle(workspace, qtbot):
    """Call it to wait until the workers have nothing left to do."""

    def wait(of=workspace):
        workers = of.worker, of.reader, of.reader.aside
        qtbot.waitUntil(lambda: not any(worker.busy for worker in workers), timeout=PATIENCE_MS)

    return wait


@pytest.fixture
def progressed(qtbot):
    """`progressed(worker, steps)` waits for a report of at least so many steps.

    `qtbot.waitSignal` will not do: reports still queued would reach its freed receiver, and crash.
    """

    def wait(worker, steps):
        reports = []
        worker.progressed.connect(lambda done, *_: reports.append(done))
        qtbot.waitUntil(lambda: max(reports, default=-1) >= steps, timeout=PATIENCE_MS)
        QApplication.processEvents()

    return wait


@pytest.fixture(scope="session")
def made():
    """`made(signer, kind, index, forged=False)` is a practice signature as a library Item."""
    return cache(practice.signature)


@pytest.fixture
def enrol(workspace, made):
    """`enrol(name, kind, count, hand)` adds a signer with practice signatures and chooses them."""

    def add(name="Signer A", kind=Kind.PEN, count=4, hand=1):
        person = workspace.library.add_signer(name)
        workspace.library.add_samples(person.id, [made(hand, kind, i) for i in range(count)])
        workspace.choose(person.id)
        workspace.refresh()
        return workspace.signer

    return add


@pytest.fixture
def answer(app):
    """`answer(act)` has `act(dialog)` run on the next modal dialog. Call it before that opens."""
    waiting, timer = [], QTimer(interval=5)

    def poll():
        if waiting and (dialog := app.activeModalWidget()):
            try:
                waiting.pop(0)(dialog)
            except BaseException:
                dialog.done(0)
                raise

    timer.timeout.connect(poll)
    timer.start()
    yield waiting.append
    timer.stop()
    assert not waiting, "an expected dialog never opened"


@pytest.fixture
def save_as(answer):
    """`save_as(path)` types this into the next file dialog, also one that opens a file."""

    def choose(dialog, path):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return lambda path: answer(partial(choose, path=path))


class Stylus:
    """Sends a widget the events of a pen tablet."""

    def __init__(self):
        self.device = QPointingDevice(
            "Test pen",
            7,
            QInputDevice.DeviceType.Stylus,
            QPointingDevice.PointerType.Pen,
            QInputDevice.Capability.Position | QInputDevice.Capability.Pressure,
            1,
            3,
        )
        self._down = False

    def send(self, widget, x, y, pressure, ms, *, buttons=None, tilt=(0, 0), device=None):
        """One sample. The tip is down where there is pressure, unless `buttons` says otherwise."""
        left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
        buttons = (left if pressure > 0 else none) if buttons is None else buttons
        before, self._down = self._down, bool(buttons & left)
        edge = QEvent.Type.TabletPress if self._down else QEvent.Type.TabletRelease
        kind, button = (QEvent.Type.TabletMove, none) if before == self._down else (edge, left)
        at, keys = QPointF(x, y), Qt.KeyboardModifier.NoModifier
        place = device or self.device, at, widget.mapToGlobal(at)
        event = QTabletEvent(kind, *place, pressure, *tilt, 0, 0, 0, keys, button, buttons)
        event.setTimestamp(round(ms))
        QApplication.sendEvent(widget, event)
        return event

    def write(self, widget, trace):
        """A whole trace with its timing and pressure, scaled to fit the widget."""
        x, y = trace.x - trace.x.min(), trace.y - trace.y.min()
        scale = min((widget.width() - 20) / x.max(), (widget.height() - 20) / y.max())
        x, y, ms = 10 + x * scale, 10 + y * scale, 1000 + 1000 * trace.t
        for i, stroke in enumerate(trace.stroke):
            pressure = 0.5 if trace.pressure is None else max(trace.pressure[i], 0.01)
            self.send(widget, x[i], y[i], pressure if trace.down[i] else 0, ms[i])
            if trace.down[i] and (i + 1 == len(x) or trace.stroke[i + 1] != stroke):
                self.send(widget, x[i], y[i], 0, ms[i])


@pytest.fixture
def stylus(app):
    return Stylus()
