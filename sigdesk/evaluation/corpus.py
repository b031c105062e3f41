"""A corpus on disk, and the split of its writers for training."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sigdesk.signature import InputError

# Past these counts another writer helps the experts more than it steadies a figure.
MOST_TEST_WRITERS = 15
MOST_CALIBRATION_WRITERS = 15


@dataclass(frozen=True)
class Writer:
    """One person's files, each group in order of name."""

    corpus: str
    name: str
    genuine: tuple[Path, ...]
    forgeries: tuple[Path, ...]

    @property
    def fingerprint(self) -> str:
        """Identifies the writer by content, wherever the folder lies and whatever its name."""
        return hashlib.sha256(self.genuine[0].read_bytes()).hexdigest()[:16]


@dataclass(frozen=True)
class Split:
    """Experts learn from `fit`, fusion and calibration from `calibration`, nothing from `test`."""

    fit: tuple[Writer, ...]
    calibration: tuple[Writer, ...]
    test: tuple[Writer, ...]


def open_corpus(folder: Path) -> tuple[Writer, ...]:
    """The writers of a folder laid out as <writer>/genuine/* and <writer>/forgery/*."""
    if not folder.is_dir():
        raise InputError(folder, "no such folder")
    writers = tuple(
        Writer(folder.resolve().name, path.name, genuine, _files(path / "forgery"))
        for path in sorted(folder.iterdir())
        if (genuine := _files(path / "genuine"))
    )
    if not writers:
        raise InputError(folder, "no writers found; expected <writer>/genuine/<file>")
    return writers


def split(corpora: Iterable[Iterable[Writer]]) -> Split:
    """Set aside up to a third of each corpus for testing and a quarter for calibration.

    Writers are taken in order of fingerprint, which is arbitrary and the same on every machine.
    Only writers with forgeries can measure anything, so the others all go to `fit`.
    """
    fit: list[Writer] = []
    calibration: list[Writer] = []
    test: list[Writer] = []
    for corpus in corpora:
        writers = sorted(corpus, key=lambda writer: writer.fingerprint)
        forged = [writer for writer in writers if writer.forgeries]
        tested = min(len(forged) // 3, MOST_TEST_WRITERS)
        aside = tested + min(len(forged) // 4, MOST_CALIBRATION_WRITERS)
        test += forged[:tested]
        calibration += forged[tested:aside]
        fit += forged[aside:] + [writer for writer in writers if not writer.forgeries]
    return Split(tuple(fit), tuple(calibration), tuple(test))


def _files(folder: Path) -> tuple[Path, ...]:
    return tuple(sorted(path for path in folder.glob("[!.]*") if path.is_file()))
