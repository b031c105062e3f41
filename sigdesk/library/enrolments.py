"""Enrolled signers, kept in memory so that the next verdict needs no training."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sigdesk.library.items import Item
from sigdesk.library.store import Library, Sample
from sigdesk.progress import Progress, silent, steps
from sigdesk.signature import InputError, Kind

if TYPE_CHECKING:
    from sigdesk.engine.signer import Signer
    from sigdesk.engine.verdict import Verdict


class Enrolments:
    """The most recently used few. For one thread at a time.

    A sample never changes and its id is never reused, so the ids say whether an entry is current,
    also after another program has changed the library.
    """

    def __init__(self, library: Library, size: int = 8) -> None:
        self._library = library
        self._size = size
        self._signers: OrderedDict[tuple[object, ...], Signer] = OrderedDict()

    def __len__(self) -> int:
        return len(self._signers)

    def references(self, signer: int, kind: Kind) -> list[Sample]:
        """As `Library.references`, but having none is an InputError."""
        samples = self._library.references(signer, kind)
        if not samples:
            raise InputError(self._library.signer(signer).name, "has no known signatures yet")
        return samples

    def enrolled(
        self, samples: Sequence[Sample], profile: str = "default", progress: Progress = silent
    ) -> Signer:
        """The signer that these samples make, in their order."""
        from sigdesk.engine.signer import enroll

        key = (profile, *(sample.id for sample in samples))
        if key not in self._signers:
            loading = steps(samples, progress, "Reading the known signatures")
            known = [self._library.item(sample).signature for sample in loading]
            self._signers[key] = enroll(known, profile, progress=progress)
            if len(self._signers) > self._size:
                self._signers.popitem(last=False)
        self._signers.move_to_end(key)
        return self._signers[key]

    def verify(
        self, signer: int, questioned: Item, profile: str = "default", progress: Progress = silent
    ) -> Verdict:
        """Judge a signature, and log the verdict unless the library is read-only."""
        samples = self.references(signer, questioned.signature.kind)
        enrolled = self.enrolled(samples, profile, progress)
        verdict = enrolled.verify(questioned.signature, progress=progress)
        if not self._library.db.read_only:
            self._library.record_verdict(signer, questioned, verdict)
        return verdict
