"""The customer's surface. It is given no name, reference or result, and so can show none."""

from collections.abc import Callable
from enum import Enum, auto
from typing import override

from PySide6.QtCore import QLocale, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QScroller, QStackedLayout, QWidget

from sigdesk.counter.rules import ENROLLED, Rules
from sigdesk.gui.capture.pad import Pad
from sigdesk.gui.counter.languages import Language
from sigdesk.gui.widgets import STRETCH, Button, Glyph, column, label, panel, row, scrolled
from sigdesk.signature import InputError, Trace

THANKS_MS = 5000


class Stop(Enum):
    DECLINED = auto()
    CANCELLED = auto()
    IDLE = auto()


class CustomerSurface(QWidget):
    """`turn` says whether the customer is needed, which matters where they share one display."""

    signed = Signal(Trace)
    agreed = Signal(str)
    stopped = Signal(Stop)
    turn = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("surface")
        self._language = Language(self)
        self.idle = QTimer(self, singleShot=True)
        self.idle.timeout.connect(self._time_out)
        self._thanked = QTimer(self, singleShot=True, interval=THANKS_MS)
        self._thanked.timeout.connect(self.welcome)
        self._testing = False
        self._pressed_over_ink = False

        self.message = label(role="display", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        mark = row(STRETCH, Glyph("pen", "accent", 64), STRETCH)
        self._resting = panel(column(STRETCH, mark, self.message, STRETCH, gap=16), margin=28)

        self._consent_title = label(role="banner")
        self.consent = label(role="large", wrap=True)
        self.consent.setAlignment(Qt.AlignmentFlag.AlignTop)
        paper = self._paper = scrolled(panel(column(self.consent), "card", 28))
        QScroller.grabGesture(paper.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        self.decline = self._button(lambda: self.stopped.emit(Stop.DECLINED))
        self.agree = self._button(lambda: self.agreed.emit(self.consent.text()), "primary")
        answers = row(self.decline, STRETCH, self.agree)
        self._asking = panel(column(self._consent_title, paper, answers, gap=20), margin=28)

        self.pad = Pad()
        self.pad.changed.connect(self._inked)
        self.prompt = label(role="banner", wrap=True)
        self.count = label(role="large")
        self.clear = self._button(self.pad.clear)
        self.done = self._button(self._finish, "primary")
        self.cancel = self._button(lambda: self.stopped.emit(Stop.CANCELLED), "quiet")
        heading = row(self.prompt, self.count, gap=20)
        heading.setStretch(0, 1)
        buttons = row(self.clear, STRETCH, self.cancel, STRETCH, self.done)
        self._signing = panel(column(heading, self.pad, buttons, gap=20), margin=28)

        self._pages = QStackedLayout(self)
        for page in (self._resting, self._asking, self._signing):
            self._pages.addWidget(page)
        self.follow(Rules())

    @property
    def signing(self) -> bool:
        return self._pages.currentWidget() is self._signing and not self._testing

    def follow(self, rules: Rules) -> None:
        """Take on the language, the consent text and the idle time."""
        self._language.choose(rules.language)
        self.setLayoutDirection(QLocale(rules.language).textDirection())
        self.idle.setInterval(1000 * rules.idle_seconds)
        for button, text in (
            (self.clear, self.tr("Clear")),
            (self.done, self.tr("Done")),
            (self.cancel, self.tr("Cancel")),
            (self.agree, self.tr("I agree")),
            (self.decline, self.tr("I do not agree")),
        ):
            button.setText(text)
        self.pad.prompt = self.tr("Sign above the line")
        self.pad.setAccessibleName(self.tr("Signature pad"))
        self._consent_title.setText(self.tr("May we keep your signature?"))
        self._paper.setAccessibleName(self._consent_title.text())
        standard = self.tr(
            "We would like to record your signature: its shape, and the speed and pressure of"
            " your pen. This is biometric data.\n\nWe store it encrypted, and use it only to check"
            " that it is you who signs. Signatures from later visits may be added to it.\n\nYou"
            " may ask for a copy, or have it erased, at any time."
        )
        self.consent.setText(rules.consent or standard)
        self.welcome()

    def welcome(self) -> None:
        self._rest(self.tr("Welcome"), turn=False)

    def wait(self) -> None:
        self._rest(self.tr("One moment, please"), turn=True)

    def thank(self) -> None:
        self._rest(self.tr("Thank you"), turn=False)
        self._thanked.start()

    def ask_consent(self) -> None:
        self._show(self._asking, turn=True)

    def ask_signature(self, number: int = 0, *, again: bool = False) -> None:
        """`number` counts the signatures of an enrolment."""
        first, repeat = self.tr("Please sign as you usually do"), self.tr("Please sign once more")
        self.prompt.setText(repeat if again else first)
        place = self.tr("Signature %1 of %2").replace("%1", str(number))
        self.count.setText(place.replace("%2", str(ENROLLED)) if number else "")
        self._show(self._signing, turn=True)
        self.idle.start()

    def test(self) -> None:
        """A pad for the device check, whose ink goes nowhere."""
        self.prompt.setText(self.tr("Device check"))
        self.count.clear()
        self._show(self._signing, turn=False, testing=True)

    @override
    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()

    def _rest(self, message: str, *, turn: bool) -> None:
        self.message.setText(message)
        self._show(self._resting, turn=turn)

    def _show(self, page: QWidget, *, turn: bool, testing: bool = False) -> None:
        self._testing = testing
        self.done.setVisible(not testing)
        self.cancel.setVisible(not testing)
        self._pages.setCurrentWidget(page)
        self.pad.clear()
        self.idle.stop()
        self._thanked.stop()
        self.turn.emit(turn)

    def _button(self, action: Callable[[], object], role: str = "") -> Button:
        """A press that overlaps the writing is the heel of the hand, and does nothing."""

        def pressed() -> None:
            self._pressed_over_ink = self.pad.recording.down

        def clicked() -> None:
            if not self._pressed_over_ink:
                action()

        button = Button("", clicked, role=role)
        button.pressed.connect(pressed)
        return button

    def _inked(self) -> None:
        self._pressed_over_ink = True
        self.done.setEnabled(not self.pad.empty)
        if self.signing:
            self.idle.start()

    def _time_out(self) -> None:
        self.welcome()
        self.stopped.emit(Stop.IDLE)

    def _finish(self) -> None:
        try:
            trace = self.pad.trace()
        except InputError:
            self.pad.clear()
            self.prompt.setText(self.tr("Please write your whole signature"))
        else:
            self.wait()
            self.signed.emit(trace)
