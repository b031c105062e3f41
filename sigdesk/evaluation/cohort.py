"""The writers that an evaluation runs on, and what its reader should know about them."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sigdesk.engine.references import comparison_of
from sigdesk.evaluation import provenance
from sigdesk.evaluation.corpus import Writer, open_corpus
from sigdesk.formats import read
from sigdesk.fusion.scale import Comparison
from sigdesk.models import SHIPPED, Models
from sigdesk.progress import Progress, silent
from sigdesk.signature import InputError, Kind

PRACTICE_WRITERS, PRACTICE_GENUINE, PRACTICE_FORGERIES = 8, 15, 10


@dataclass(frozen=True)
class Cohort:
    """`fitted` counts the writers that the models were fitted on. `notes` are sentences."""

    folder: Path
    writers: tuple[Writer, ...]
    comparison: Comparison
    fitted: int
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """A corpus folder. With `practice`, a scratch folder that is filled with practice signers."""

    folder: Path
    practice: Kind | None = None
    unseen: bool = False
    most_writers: int | None = None

    def open(self, models: Models = SHIPPED, progress: Progress = silent) -> Cohort:
        # Absolute, since a cluster's workers start in folders of their own.
        folder = self.folder.absolute()
        if self.practice:
            folder = _practice(folder, self.practice, progress)
        writers = open_corpus(folder)
        new = provenance.unseen(writers, models)
        if self.unseen and not new:
            raise InputError(self.folder, "the models were fitted on all of its writers")
        writers = (tuple(new) if self.unseen else writers)[: self.most_writers]
        fitted = len(set(writers) - set(new))
        notes = []
        if self.practice:
            notes.append("Practice signers are synthetic: real signatures give other figures.")
        if fitted:
            notes.append(
                f"The models were fitted on {fitted} of these {len(writers)} writers, "
                "which flatters the figures."
            )
        if corpora := provenance.related(writers, models):
            notes.append(
                f"The models were fitted on a converted copy of part of {' and '.join(corpora)}. "
                "Its writers may be among these, and not be recognised."
            )
        return Cohort(folder, writers, kind_of(writers), fitted, tuple(notes))


def kind_of(writers: tuple[Writer, ...]) -> Comparison:
    """What the first readable signature allows."""
    for writer in writers[:-1]:
        with suppress(InputError):
            return comparison_of(read(writer.genuine[0]))
    return comparison_of(read(writers[-1].genuine[0]))


def _practice(scratch: Path, kind: Kind, progress: Progress) -> Path:
    from sigdesk.synthesis import write_corpus

    folder = scratch / f"practice-{kind}"
    if not folder.exists():
        progress(0, 0, "Making practice signers")
        counts = PRACTICE_WRITERS, PRACTICE_GENUINE, PRACTICE_FORGERIES
        write_corpus(scratch / "unfinished", kind, *counts).rename(folder)
    return folder
