"""The course of one visit: what the customer is asked for, and what the clerk is told."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from sigdesk.counter import consent
from sigdesk.counter.consent import Consent
from sigdesk.counter.desk import Desk
from sigdesk.counter.enrolment import Enrolment, Remark
from sigdesk.counter.outcome import Outcome
from sigdesk.counter.rules import ENROLLED
from sigdesk.fusion.decision import Decision
from sigdesk.gui.counter.surface import CustomerSurface, Stop
from sigdesk.gui.widgets import counted, sentence
from sigdesk.gui.worker import Latest, Worker
from sigdesk.library import Person
from sigdesk.signature import InputError, Trace

_STOPS = {
    Stop.DECLINED: ("No consent", "The customer did not agree. No signature was taken."),
    Stop.CANCELLED: ("Stopped", "Signing was cancelled, and the ink was wiped."),
    Stop.IDLE: ("Timed out", "Nothing happened for a while, so the ink was wiped."),
}
_REPEATS = {
    Remark.COPY: "That was a copy of an earlier signature, so it is asked for again.",
    Remark.ODD: "One signature was unlike the others, so it is asked for again.",
}
_CONCERNS = {
    Remark.SIMPLE: (
        "Too simple to protect",
        "This signature is so simple that anyone could imitate it.",
        "Ask the customer for a fuller one, such as their whole name.",
    ),
    Remark.UNSTEADY: (
        "The signatures differ",
        "They vary so much that this customer would often be referred.",
        "Let the customer get used to the pen, then start again.",
    ),
}


@dataclass(frozen=True)
class Action:
    text: str
    key: str
    run: Callable[[], object]


@dataclass(frozen=True)
class Step:
    """All that the clerk sees. While it is `busy`, the customer or the engine is at work."""

    icon: str
    tone: str
    title: str
    reason: str = ""
    advice: str = ""
    actions: tuple[Action, ...] = ()
    note: str = ""
    busy: bool = False


class Visit(QObject):
    """`step` is None between customers."""

    stepped = Signal()
    supervisor_wanted = Signal()

    def __init__(self, desk: Desk, worker: Worker, surface: CustomerSurface) -> None:
        super().__init__(worker)
        self._desk, self._worker, self._surface = desk, worker, surface
        self._job = Latest(self)
        self.step: Step | None = None
        self.person: Person | None = None
        self.enrolment: Enrolment | None = None
        self.outcome: Outcome | None = None
        surface.signed.connect(self._signed)
        surface.agreed.connect(self._agreed)
        surface.stopped.connect(self._stopped)

    def serve(self, person: Person) -> None:
        if not person.samples:
            self.enrol(Enrolment(self._desk.library, person.name, person.number, person.id))
            return
        self.person, self.enrolment, self.outcome = person, None, None
        self._go_on()

    def enrol(self, enrolment: Enrolment) -> None:
        self.person, self.enrolment, self.outcome = None, enrolment, None
        self._go_on()

    def overridden(self, decision: Decision | None) -> None:
        if decision is None:
            self._go_on()
            return
        advice = "Serve the customer." if decision is Decision.ACCEPT else "Do not serve."
        reason = "A supervisor decided this, and the reason is in the log."
        self._show(Step(decision, decision, decision.title(), reason, advice, (self._next(),)))

    def end(self) -> None:
        self._job.replace()
        self._desk.forget()
        self.person = self.enrolment = self.outcome = None
        self._surface.welcome()
        self._show(None)

    def _go_on(self, remark: str = "") -> None:
        """Ask the customer for whatever is needed next."""
        desk, person, enrolment = self._desk, self.person, self.enrolment
        stop = (Action("Stop", "Esc", partial(self._stopped, Stop.CANCELLED)),)
        ask = "Ask the customer to sign, and then to press Done."
        if person and not desk.attempts_left(person.id):
            reason = "This customer may not sign again until a supervisor has seen them."
            advice, actions = "Call a supervisor.", self._held()
            self._show(Step("lock", "refer", "Supervisor needed", reason, advice, actions))
        elif not (
            consent.latest(desk.db, person.id) if person else enrolment and enrolment.consent
        ):
            self._surface.ask_consent()
            advice = "Ask the customer to read their screen, and to answer there."
            self._show(Step("info", "accent", "Consent", "", advice, stop, busy=True))
        elif person:
            self._surface.ask_signature(again=self.outcome is not None)
            self._show(Step("pen", "accent", "Waiting for the signature", "", ask, stop, busy=True))
            self._work(lambda: desk.template(person.id), lambda _: None)
        elif enrolment and enrolment.complete:
            self._work(enrolment.save, self._enrolled, "Saving…")
        elif enrolment:
            number = len(enrolment.traces) + 1
            self._surface.ask_signature(number, again=number > 1)
            title = f"Signature {number} of {ENROLLED}"
            self._show(Step("pen", "accent", title, remark, ask, stop, busy=True))

    def _agreed(self, text: str) -> None:
        if self.enrolment:
            self.enrolment.consent = Consent(text)
            self._go_on()
        elif self.person:
            self._surface.wait()
            record = partial(consent.record, self._desk.db, self.person.id, Consent(text))
            self._work(record, lambda _: self._go_on(), "Saving…")

    def _signed(self, trace: Trace) -> None:
        if self.enrolment:
            self._work(partial(self.enrolment.add, trace), self._added, "Checking…")
        elif self.person:
            self._work(partial(self._desk.verify, self.person.id, trace), self._judged, "Checking…")

    def _judged(self, outcome: Outcome) -> None:
        self.outcome, decision = outcome, outcome.decision
        actions: tuple[Action, ...] = (self._next(),)
        note = ""
        if decision is not Decision.ACCEPT:
            note = (
                f"{counted(outcome.left, 'attempt')} left" if outcome.left else "No attempts left"
            )
            actions = self._retry("Sign again") if outcome.left else self._held()
        self._surface.thank()
        title = decision.title()
        self._show(Step(decision, decision, title, outcome.reason, outcome.advice, actions, note))
        self._worker.start("Refreshing", lambda _: self._desk.refresh(outcome), lambda _: None)

    def _added(self, remark: Remark) -> None:
        if remark not in _CONCERNS:
            self._go_on(_REPEATS.get(remark, ""))
            return
        actions = (
            Action("Start again", "Enter", self._restart),
            Action("Go on regardless", "F7", self._go_on),
            self._next("Esc"),
        )
        self._surface.welcome()
        self._show(Step("warning", "refer", *_CONCERNS[remark], actions))

    def _restart(self) -> None:
        if self.enrolment:
            self.enrolment.restart()
        self._go_on()

    def _enrolled(self, person: Person) -> None:
        self.person, self.enrolment = person, None
        self._surface.thank()
        reason = f"Consent and {ENROLLED} signatures are on file."
        advice = "From now on, find this customer and have them sign once."
        self._show(Step("signers", "accept", "Enrolled", reason, advice, (self._next(),)))

    def _stopped(self, why: Stop) -> None:
        self._job.replace()
        self._surface.welcome()
        self._show(Step("info", "accent", *_STOPS[why], actions=self._retry("Ask again")))

    def _refused(self, error: InputError) -> None:
        self._surface.welcome()
        advice, actions = "If this happens again, call a supervisor.", self._retry("Try again")
        self._show(Step("warning", "refer", "No result", sentence(error.cause), advice, actions))

    def _work[T](self, work: Callable[[], T], done: Callable[[T], object], title: str = "") -> None:
        """With a title the clerk waits for it; without, it runs while the customer signs."""
        if title:
            self._show(Step("verify", "accent", title, actions=(self._next("Esc"),), busy=True))
        self._job.replace(self._worker.start(title, lambda _: work(), done, refused=self._refused))

    def _retry(self, text: str) -> tuple[Action, ...]:
        supervisor = (self._supervisor("F8"),) if self.person else ()
        return (Action(text, "Enter", self._go_on), *supervisor, self._next("Esc"))

    def _held(self) -> tuple[Action, ...]:
        return self._supervisor("Enter"), self._next("Esc")

    def _supervisor(self, key: str) -> Action:
        return Action("Supervisor decides…", key, self.supervisor_wanted.emit)

    def _next(self, key: str = "Enter") -> Action:
        return Action("Give up enrolling" if self.enrolment else "Next customer", key, self.end)

    def _show(self, step: Step | None) -> None:
        self.step = step
        self.stepped.emit()
