"""A corpus's writers with their traces read, for the steps that train the pen experts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sigdesk.evaluation.corpus import Writer
from sigdesk.formats import read
from sigdesk.pen.motion import motion
from sigdesk.progress import Progress, steps
from sigdesk.signature import InputError, Trace

REFERENCES = 5


@dataclass(frozen=True)
class Hand:
    """One writer's traces."""

    corpus: str
    genuine: tuple[Trace, ...]
    forgeries: tuple[Trace, ...]


def read_hands(writers: Sequence[Writer], progress: Progress) -> list[Hand]:
    """The writers with two genuine signatures or more, since one shows no variation."""
    hands = [
        Hand(writer.corpus, _traces(writer.genuine), _traces(writer.forgeries))
        for writer in steps(writers, progress, "Reading traces")
        if len(writer.genuine) > 1
    ]
    if len(hands) < 2:
        raise InputError("", "training needs two writers with two genuine traces each")
    return hands


def _traces(paths: Iterable[Path]) -> tuple[Trace, ...]:
    traces = []
    for path in paths:
        trace = read(path)
        if not isinstance(trace, Trace):
            raise InputError(path, "this is an image, in a corpus of pen traces")
        motion(trace)  # Refuses a trace that cannot be used now, not an hour into training.
        traces.append(trace)
    return tuple(traces)
