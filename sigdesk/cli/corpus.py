"""The options that choose writers, which `evaluate` and `tables` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from sigdesk.evaluation.cohort import Source

CorpusArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="CORPUS",
        help="A folder of <writer>/genuine/* and <writer>/forgery/*, or of CEDAR, GPDS, MCYT, "
        "BHSig260 or SVC files.",
    ),
]
PracticeOption = Annotated[
    Literal["scan", "pen"] | None,
    typer.Option("--practice", help="Use practice signers instead of a corpus."),
]
UnseenOption = Annotated[
    bool, typer.Option("--unseen", help="Only writers that the models were not fitted on.")
]
WritersOption = Annotated[
    int | None, typer.Option("--writers", min=1, help="Only the first so many writers.")
]


@contextmanager
def source(
    corpus: Path | None, practice: str | None, unseen: bool, writers: int | None
) -> Iterator[Source]:
    """The files of practice signers last as long as this block."""
    from tempfile import TemporaryDirectory

    from sigdesk.evaluation.cohort import Source
    from sigdesk.signature import InputError, Kind

    if (corpus is None) == (practice is None):
        raise InputError("", "give either a corpus folder or --practice")
    with TemporaryDirectory(prefix="sigdesk-") as scratch:
        yield Source(corpus or Path(scratch), Kind(practice) if practice else None, unseen, writers)
