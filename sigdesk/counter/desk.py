"""What a clerk can do: see where a customer stands, and have a signature judged."""

from datetime import date

from sigdesk.counter import attempts, consent, drift, log, replays
from sigdesk.counter.attempts import Standing
from sigdesk.counter.outcome import Outcome, Reason
from sigdesk.counter.rules import Rules
from sigdesk.counter.tables import SCHEMA, setting
from sigdesk.counter.template import Judgement, Template
from sigdesk.engine.complexity import complexity
from sigdesk.fusion.decision import Decision
from sigdesk.library import Item, Library, LibraryError, Sample
from sigdesk.library.enrolments import Enrolments
from sigdesk.signature import InputError, Kind, Trace


class Desk:
    """Holds the template of one customer, the one being served. Judge on one thread at a time."""

    def __init__(self, library: Library) -> None:
        if not library.db.passphrase:
            cause = "a counter needs an encrypted library; run `sigdesk library encrypt`"
            raise LibraryError(library.path, cause)
        if library.db.read_only:
            raise LibraryError(library.path, "a counter must log, and this library is read-only")
        library.db.require(SCHEMA)
        self.library = library
        self.db = library.db
        self._held: tuple[list[Sample], Template] | None = None

    @property
    def rules(self) -> Rules:
        return Rules(**setting(self.db, "rules"))

    def attempts_left(self, customer: int) -> int:
        return attempts.standing(self.db, customer).left(self.rules.attempts)

    def template(self, customer: int) -> Template:
        """Ask for it while the customer signs, and the verdict comes sooner."""
        samples = Enrolments(self.library).references(customer, Kind.PEN)
        held = self._held
        if held is None or held[0] != samples:
            updates = {update.sample for update in drift.updates(self.library, customer)}
            known = {sample.id: self.library.item(sample).signature for sample in samples}
            originals = [known[sample] for sample in known if sample not in updates]
            recent = [known[sample] for sample in known if sample in updates]
            if not originals:
                raise InputError("", "the original signatures were removed; enrol them again")
            held = self._held = samples, Template(originals, recent)
        return held[1]

    def forget(self) -> None:
        self._held = None

    def verify(self, customer: int, trace: Trace) -> Outcome:
        """The attempt is counted and logged before anyone can learn the result."""
        rules = self.rules
        self._admit(customer, rules)
        item = Item.capture(trace, f"visit-{date.today()}")
        judgement = self.template(customer).judge(trace, rules.policy)
        reason = _reason(judgement, trace)
        with self.db.transaction():
            # Asked again under the lock: the same customer may be signing at another counter.
            before = self._admit(customer, rules)
            if reason is Reason.REPLAY or replays.seen(self.db, customer, trace):
                reason = Reason.REPLAY
            else:
                replays.remember(self.db, customer, trace)
            replayed = reason is Reason.REPLAY
            decision = Decision.REFER if replayed else judgement.decision
            failed = 0 if decision is Decision.ACCEPT else before.failed + 1
            after = Standing(failed, held=replayed or failed >= rules.attempts)
            attempts.store(self.db, customer, after)
            log.record(
                self.db,
                log.Event.SIGNATURE,
                customer,
                reason,
                decision=decision,
                device=trace.device,
                log10_lr=0.0 if replayed else round(judgement.verdict.log10_lr, 3),
                strictness=rules.strictness,
                sha256=item.sha256,
            )
        # Whoever needed several tries may have been practising.
        refreshes = rules.refresh and judgement.clear and not (replayed or before.failed)
        return Outcome(customer, item, decision, reason, after.left(rules.attempts), refreshes)

    def refresh(self, outcome: Outcome) -> bool:
        """Let a clear accept refresh the references. Apart from `verify`, so as not to delay it."""
        return outcome.refreshes and drift.refresh(self.library, outcome.customer, outcome.item)

    def _admit(self, customer: int, rules: Rules) -> Standing:
        self.library.signer(customer)
        if consent.latest(self.db, customer) is None:
            raise InputError("", "this customer has not given consent")
        standing = attempts.standing(self.db, customer)
        if not standing.left(rules.attempts):
            raise InputError("", "no attempts are left; call a supervisor")
        return standing


def _reason(judgement: Judgement, trace: Trace) -> Reason:
    verdict = judgement.verdict
    codes = {finding.code for finding in verdict.findings}
    if "duplicate" in codes:
        return Reason.REPLAY
    if judgement.decision is Decision.ACCEPT:
        return Reason.SIMPLE if complexity(trace).too_simple else Reason.MATCH
    if judgement.decision is Decision.REJECT:
        return Reason.MISMATCH
    if judgement.strayed:
        return Reason.STRAYED
    if codes & {"few-references", "references-disagree"}:
        return Reason.POOR_REFERENCES
    devices = {known.device for known in verdict.known if isinstance(known, Trace)} - {""}
    return Reason.OTHER_DEVICE if devices and trace.device not in devices else Reason.UNCLEAR
