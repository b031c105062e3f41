"""A corpus on disk, and the split of its writers for training."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sigdesk.evaluation.layouts import Entry, natural, recognise
from sigdesk.formats import load
from sigdesk.signature import InputError

# Past these counts another writer helps the experts more than it steadies a figure.
MOST_TEST_WRITERS = 15
MOST_CALIBRATION_WRITERS = 15

_DEEPEST = 3  # folders between the chosen one and a public corpus's files
_CLUTTER = ("Thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Writer:
    """One person's files, in order of name. `source` is the public corpus that the names imply."""

    corpus: str
    name: str
    genuine: tuple[Path, ...]
    forgeries: tuple[Path, ...]
    source: str = ""

    @property
    def fingerprint(self) -> str:
        """Identifies the writer by content, wherever the folder lies and whatever its name."""
        return digest(self.genuine[0])


@dataclass(frozen=True)
class Split:
    """Experts learn from `fit`, fusion and calibration from `calibration`, nothing from `test`."""

    fit: tuple[Writer, ...]
    calibration: tuple[Writer, ...]
    test: tuple[Writer, ...]


def digest(path: Path) -> str:
    return hashlib.sha256(load(path)).hexdigest()[:16]


def open_corpus(folder: Path) -> tuple[Writer, ...]:
    """The writers of <writer>/genuine/* and <writer>/forgery/*, or of a public corpus's files."""
    if not folder.is_dir():
        raise InputError(folder, "no such folder")
    corpus = folder.resolve().name
    writers = tuple(
        Writer(corpus, path.name, genuine, _files(path / "forgery"))
        for path in _ordered(folder.glob("[!.]*/"))
        if (genuine := _files(path / "genuine"))
    ) or tuple(_named_writers(folder, corpus))
    if not writers:
        raise InputError(
            folder,
            "no writers found; expected <writer>/genuine/<file>, or files named as in CEDAR, GPDS, "
            "MCYT, BHSig260 or SVC",
        )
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


def _named_writers(folder: Path, corpus: str) -> Iterator[Writer]:
    groups: defaultdict[Entry, dict[str, Path]] = defaultdict(dict)
    for depth in range(_DEEPEST + 1):
        for path in sorted(folder.glob("[!.]*/" * depth + "*.*")):
            if entry := recognise(path):
                twin = groups[entry].setdefault(path.stem.lower(), path)
                # SVC's two tasks use the same names for different people's signatures.
                if twin != path:
                    cause = f"it has the same name as {twin}; choose a folder with only one of them"
                    raise InputError(path, cause)
    for entry in sorted(groups, key=lambda entry: (entry.source, natural(entry.writer))):
        if entry.genuine:
            forgeries = groups.get(replace(entry, genuine=False), {})
            files = _ordered(groups[entry].values()), _ordered(forgeries.values())
            yield Writer(corpus, entry.writer, *files, entry.source)


def _files(folder: Path) -> tuple[Path, ...]:
    paths = folder.glob("[!.]*")
    return _ordered(path for path in paths if path.is_file() and path.name not in _CLUTTER)


def _ordered(paths: Iterable[Path]) -> tuple[Path, ...]:
    return tuple(sorted(paths, key=lambda path: (natural(path.name), path)))
