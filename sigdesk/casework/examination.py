"""From a case's items to its verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sigdesk.casework.case import Case, Exhibit, Result
from sigdesk.casework.copies import as_copy, superimposes
from sigdesk.casework.store import Cases
from sigdesk.engine.references import as_ink
from sigdesk.engine.signer import Signer, enroll
from sigdesk.engine.verdict import Verdict
from sigdesk.library import Item
from sigdesk.progress import Progress, silent, steps
from sigdesk.signature import InputError, Scan, Signature, Trace


@dataclass(frozen=True, eq=False)
class Piece:
    """An item of a case with its signature."""

    exhibit: Exhibit
    signature: Signature

    @property
    def label(self) -> str:
        return self.exhibit.label


@dataclass(frozen=True, eq=False)
class Outcome:
    """A verdict, or else a refusal. `copy_of` has the items that this one superimposes on."""

    piece: Piece
    verdict: Verdict | None
    refusal: str = ""
    copy_of: tuple[Piece, ...] = ()

    @property
    def result(self) -> Result:
        if (verdict := self.verdict) is None:
            return Result(notes=self.refusal)
        labels = tuple(piece.label for piece in self.copy_of)
        notes = " ".join(each.message for each in verdict.findings if each.code != "cleaned")
        return Result(verdict.decision.value, verdict.score, verdict.log10_lr, labels, notes)


@dataclass(frozen=True, eq=False)
class Examination:
    case: Case
    known: tuple[Piece, ...]
    outcomes: tuple[Outcome, ...]

    def compared(self, verdict: Verdict) -> list[Piece]:
        """The items behind `verdict.known`, in its order."""
        return [next(p for p in self.known if _is(used, p.signature)) for used in verdict.known]


def _is(used: Signature, given: Signature) -> bool:
    """By content, as a verdict may have been reached on another reading of the same file."""
    if isinstance(used, Scan):
        return np.array_equal(used.pixels, as_ink(given).pixels)
    return isinstance(given, Trace) and np.array_equal((used.x, used.y), (given.x, given.y))


def conclude(
    known: Sequence[Piece],
    judged: Sequence[tuple[Piece, Verdict | InputError]],
    progress: Progress = silent,
) -> tuple[Outcome, ...]:
    """The outcomes, once each questioned signature has also been tried on all other items."""
    twins: dict[Piece, list[Piece]] = {piece: [] for piece, _ in judged}
    pieces = list(twins)
    for index, piece in enumerate(steps(pieces, progress, "Looking for copies")):
        for earlier in pieces[:index]:
            if superimposes(piece.signature, earlier.signature):
                twins[piece].append(earlier)
                twins[earlier].append(piece)
    outcomes = []
    for piece, verdict in judged:
        if isinstance(verdict, InputError):
            outcomes.append(Outcome(piece, None, verdict.cause))
            continue
        models = [each for each in known if superimposes(piece.signature, each.signature)]
        # The engine has tried only the known signatures of this one's kind.
        untold = twins[piece] if verdict.is_copy else [*models, *twins[piece]]
        verdict = as_copy(verdict, [each.label for each in untold])
        outcomes.append(Outcome(piece, verdict, copy_of=(*models, *twins[piece])))
    return tuple(outcomes)


class Bench:
    """Examines one case, and keeps its work so that a change costs only what it touches.

    `piece` may be called from any thread, and the rest from one at a time.
    """

    def __init__(self, cases: Cases, case: int) -> None:
        self.cases, self.case = cases, case
        self._signatures: dict[object, Signature] = {}
        self._enrolment: tuple[object, Signer] | None = None
        self._verdicts: dict[Signature, Verdict | InputError] = {}

    def item(self, exhibit: Exhibit) -> Item:
        data = self.cases.original(self.case, exhibit)
        return Item.decode(data, exhibit.source, exhibit.recipe)

    def piece(self, exhibit: Exhibit) -> Piece:
        key = exhibit.label, exhibit.content
        if key not in self._signatures:
            # Findings name a signature by its source, and a case names its items by label.
            signature = replace(self.item(exhibit).signature, source=exhibit.label)
            self._signatures.setdefault(key, signature)
        return Piece(exhibit, self._signatures[key])

    def pieces(self, exhibits: Sequence[Exhibit], progress: Progress = silent) -> tuple[Piece, ...]:
        return tuple(map(self.piece, steps(exhibits, progress, "Reading the items")))

    def examine(self, progress: Progress = silent) -> Examination:
        """Judge every questioned item, then store and log the results unless read-only."""
        case = self.cases.get(self.case)
        if not (case.known and case.questioned):
            cause = "a case needs a known and a questioned signature to be examined"
            raise InputError(case.details.identifier, cause)
        known = self.pieces(case.known, progress)
        signer = self._signer(known, case.details.profile, progress)
        judged = []
        for piece in steps(self.pieces(case.questioned, progress), progress, "Comparing"):
            if piece.signature not in self._verdicts:
                try:
                    self._verdicts[piece.signature] = signer.verify(piece.signature)
                except InputError as error:
                    self._verdicts[piece.signature] = error
            judged.append((piece, self._verdicts[piece.signature]))
        outcomes = conclude(known, judged, progress)
        results = {outcome.piece.label: outcome.result for outcome in outcomes}
        if not self.cases.db.read_only:
            self.cases.keep_results(case, results)
        case = replace(case, stored_basis=case.basis, stored_results=results)
        return Examination(case, known, outcomes)

    def _signer(self, known: Sequence[Piece], profile: str, progress: Progress) -> Signer:
        signatures = [piece.signature for piece in known]
        key = (profile, *signatures)
        if self._enrolment is None or self._enrolment[0] != key:
            self._enrolment = key, enroll(signatures, profile, progress=progress)
            self._verdicts = {}
        return self._enrolment[1]
