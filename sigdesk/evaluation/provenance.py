"""Which writers the models have seen. Figures on those flatter them."""

from collections.abc import Sequence

from sigdesk.evaluation.corpus import Writer, digest
from sigdesk.models import Models

MODEL = "writers"


def unseen(writers: Sequence[Writer], models: Models) -> list[Writer]:
    """The writers on whom no expert, weight or calibration of these models was fitted.

    A writer is known by the content of a file, so renaming or reordering hides nobody.
    """
    seen = {mark for corpus in models.table(MODEL).values() for mark in corpus}
    return [writer for writer in writers if seen.isdisjoint(map(digest, writer.genuine))]


def related(writers: Sequence[Writer], models: Models) -> list[str]:
    """The training corpora that these writers' file names point to.

    The models learned from converted copies of those, whose bytes differ from the authors' files.
    """
    sources = {writer.source for writer in writers}
    return [name for name in models.table(MODEL) if name.partition("-")[0] in sources]
