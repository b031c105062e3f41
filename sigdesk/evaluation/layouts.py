"""How the authors of public corpora name their files."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

_SVC_GENUINE = 20  # each writer's later files are skilled forgeries


@dataclass(frozen=True)
class Entry:
    """What a file's name says. `source` is the public corpus, by our folder name for it."""

    source: str
    writer: str
    genuine: bool


def _bhsig(script: str, writer: str, mark: str) -> Entry:
    source = "bengali" if script == "b" else "hindi"
    return Entry(source, f"{script.upper()}-{int(writer)}", mark == "g")


_LAYOUTS: dict[str, Callable[..., Entry]] = {
    r"(original|forgeries)_(\d+)_\d+": lambda mark, n: Entry("cedar", n, mark == "original"),
    r"(cf?)-(\d+)-\d+": lambda mark, n: Entry("gpds", n, mark == "c"),
    # A forgery's name starts with the number of the forger.
    r"(?:\d{4}_)?(\d{4})([vf])\d+": lambda n, mark: Entry("mcyt", n, mark == "v"),
    r"([bh])-s-(\d+)-([gf])-\d+": _bhsig,
    r"u(?:ser)?(\d+)[s_](\d+)": lambda n, index: Entry("svc", n, int(index) <= _SVC_GENUINE),
}


def recognise(path: Path) -> Entry | None:
    """None unless it is named like a file of CEDAR, GPDS, MCYT, BHSig260 or SVC."""
    for pattern, entry in _LAYOUTS.items():
        if match := re.fullmatch(pattern, path.stem.lower()):
            return entry(*match.groups())
    return None


def natural(name: str) -> list[str | int]:
    """A sort key that puts 2 before 10."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d+)", name))]
