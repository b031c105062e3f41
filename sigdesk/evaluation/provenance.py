"""Which writers the models have seen. Figures on those flatter them."""

from collections.abc import Sequence

from sigdesk.evaluation.corpus import Writer
from sigdesk.models import Models

MODEL = "writers"


def unseen(writers: Sequence[Writer], models: Models) -> list[Writer]:
    """The writers on whom no expert, weight or calibration of these models was fitted."""
    seen = {mark for corpus in models.table(MODEL).values() for mark in corpus}
    return [writer for writer in writers if writer.fingerprint not in seen]
