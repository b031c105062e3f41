import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from sigdesk.gui.counter import displays
from sigdesk.gui.counter.window import CounterWindow
from tests.counter.conftest import SUPERVISOR, boss, customer, desk, hand  # noqa: F401
from tests.gui.conftest import PATIENCE_MS


def wait_for(dialog):
    """Until the dialog's job has ended, so that the next answer goes to the next dialog."""
    while not dialog.ok.isEnabled():
        QApplication.processEvents()
        time.sleep(0.002)


class Play:
    """The clerk has a keyboard and nothing else. The customer has a pen and a finger."""

    def __init__(self, window, qtbot, stylus, answer):
        self.window, self.surface = window, window.surface
        self._qtbot, self._stylus, self._answer = qtbot, stylus, answer
        self._screen = QTest.createTouchDevice()

    @property
    def title(self):
        view = self.window.serving.view
        return view.title.text() if view.isVisible() else None

    def settle(self):
        workspace = self.window.workspace
        self._qtbot.waitUntil(
            lambda: not (workspace.worker.busy or workspace.reader.busy), timeout=PATIENCE_MS
        )

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        if not self.window.isActiveWindow():
            # There is no window manager to hand the keyboard back after a dialog.
            self.window.activateWindow()
            self._qtbot.waitUntil(self.window.isActiveWindow)
        QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{key}"), modifier)

    def find(self, text):
        self.key("Escape")
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.key("Return")
        self.settle()

    def touch(self, button):
        QApplication.processEvents()
        assert button.isVisible()
        top = button.window()
        at = button.mapTo(top, button.rect().center())
        QTest.touchEvent(top.windowHandle(), self._screen).press(0, at).commit()
        QTest.touchEvent(top.windowHandle(), self._screen).release(0, at).commit()
        self.settle()

    def sign(self, trace):
        QApplication.processEvents()
        self._stylus.write(self.surface.pad, trace)
        self.touch(self.surface.done)

    def await_keyboard(self, dialog):
        self._qtbot.waitUntil(lambda: QApplication.activeWindow() is dialog)

    def fill(self, *texts):
        """Type into the fields of the next dialog, and press Enter."""

        def act(dialog):
            self.await_keyboard(dialog)
            for text in texts:
                QTest.keyClicks(dialog.focusWidget(), text)
                dialog.focusNextChild()
            QTest.keyClick(dialog, Qt.Key.Key_Return)
            wait_for(dialog)
            assert not dialog.isVisible(), dialog.problem.text.text()

        self._answer(act)

    def admit(self):
        self.fill(SUPERVISOR)

    def supervise(self):
        self.admit()
        self.key("F9")
        return self.window.supervision


@pytest.fixture
def two_displays(app, monkeypatch):
    """Ask for it before `play`, and the customer's surface is a window of its own."""
    monkeypatch.setattr(displays, "assign", lambda: (app.primaryScreen(), app.primaryScreen()))


@pytest.fixture
def play(desk, qtbot, stylus, answer):  # noqa: F811
    window = CounterWindow(desk)
    left = []
    window.left.connect(lambda: left.append(True))
    window.arrange()
    qtbot.waitExposed(window)
    playing = Play(window, qtbot, stylus, answer)
    playing.settle()
    yield playing
    if not left:
        window.dismiss()
