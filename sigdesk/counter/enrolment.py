"""Guided enrolment: five signatures that agree with each other. Nothing is stored before that."""

from enum import Enum, auto
from statistics import median

from sigdesk.counter import attempts, consent, drift, log, replays
from sigdesk.counter.consent import Consent
from sigdesk.counter.rules import ENROLLED
from sigdesk.engine.complexity import Complexity, complexity
from sigdesk.engine.references import is_copy
from sigdesk.engine.signer import enroll
from sigdesk.fusion.decision import Decision
from sigdesk.library import Item, Library, Person
from sigdesk.signature import InputError, Kind, Trace

MOST_REPEATS = 3


class Remark(Enum):
    FINE = auto()
    COPY = auto()  # not counted
    ODD = auto()  # one was dropped, and is asked for again
    SIMPLE = auto()  # these two await a choice: start again, or go on regardless
    UNSTEADY = auto()


def require_new(library: Library, name: str, number: str) -> None:
    """Refuse now what would be refused after five signatures."""
    if not name.strip():
        raise InputError("", "enter the customer's name")
    if number.strip() and library.named(number):
        raise InputError("", "another customer has this number")
    if not number.strip() and library.named(name):
        raise InputError("", "a customer has this name already; add a number to tell them apart")


def too_simple(signatures: list[Trace]) -> bool:
    return Complexity(median(complexity(each).turns for each in signatures)).too_simple


class Enrolment:
    """Of a new customer, or with `customer` of one who is in the library.

    Only a supervisor makes one that `replaces` signatures on file.
    """

    def __init__(
        self,
        library: Library,
        name: str,
        number: str = "",
        customer: int | None = None,
        *,
        replaces: bool = False,
    ) -> None:
        self._library = library
        self.name = name
        self.number = number
        self._customer = customer
        self._replaces = replaces
        self.consent: Consent | None = None
        self.restart()

    def restart(self) -> None:
        self.traces: list[Trace] = []
        self._repeats = 0
        self._warnings: set[Remark] = set()

    @property
    def complete(self) -> bool:
        return len(self.traces) == ENROLLED

    def add(self, trace: Trace) -> Remark:
        if any(is_copy(trace, earlier) for earlier in self.traces):
            return Remark.COPY
        traces = [*self.traces, trace]
        remark = Remark.FINE
        if len(traces) == ENROLLED and (odd := _odd_one(traces)) is not None:
            remark = Remark.ODD if self._repeats < MOST_REPEATS else Remark.UNSTEADY
            if remark is Remark.ODD:
                self._repeats += 1
                del traces[odd]
        elif Remark.SIMPLE not in self._warnings and too_simple(traces):
            remark = Remark.SIMPLE
        self._warnings |= {remark} & {Remark.SIMPLE, Remark.UNSTEADY}
        self.traces = traces
        return remark

    def save(self) -> Person:
        """The customer, their consent and their signatures, in one transaction."""
        if self.consent is None or not self.complete:
            raise InputError(self.name, f"enrolment needs consent and {ENROLLED} signatures")
        library, db = self._library, self._library.db
        items = [Item.capture(trace, f"enrolment-{n}") for n, trace in enumerate(self.traces, 1)]
        warnings = sorted(f"warned: {remark.name.lower()}" for remark in self._warnings)
        with db.transaction():
            customer = self._customer or library.add_signer(self.name, self.number).id
            if library.samples(customer):
                self._retire(customer)
            library.add_samples(customer, items)
            consent.record(db, customer, self.consent)
            note = "; ".join(["Enrolled again" if self._replaces else "Enrolled", *warnings])
            log.record(db, log.Event.ENROLMENT, customer, note, device=items[0].device)
            return library.signer(customer)

    def _retire(self, customer: int) -> None:
        library = self._library
        if not self._replaces:
            raise InputError(self.name, "only a supervisor can enrol this customer again")
        for trace in library.known(customer, Kind.PEN):
            if isinstance(trace, Trace):
                replays.remember(library.db, customer, trace)
        library.remove_samples(customer, [old.id for old in library.samples(customer, Kind.PEN)])
        drift.close(library, customer)
        attempts.store(library.db, customer, attempts.Standing())


def _odd_one(traces: list[Trace]) -> int | None:
    """The one that fits the others worst, if they would reject it."""
    verdicts = [enroll(traces[:i] + traces[i + 1 :]).verify(each) for i, each in enumerate(traces)]
    worst = min(range(len(traces)), key=lambda index: verdicts[index].score)
    return worst if verdicts[worst].decision is Decision.REJECT else None
