"""Files on their way into a case."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sigdesk.casework.case import Role
from sigdesk.casework.store import MOST_ITEMS, Cases
from sigdesk.formats import NeedsChoice
from sigdesk.library import Item
from sigdesk.library.items import require_ink, signature_files
from sigdesk.progress import Progress, silent, steps
from sigdesk.signature import InputError


@dataclass(frozen=True)
class Intake:
    """The new labels, the files that cannot be used, and those on which someone must choose."""

    added: list[str] = field(default_factory=list)
    refused: list[InputError] = field(default_factory=list)
    undecided: list[tuple[Path, NeedsChoice]] = field(default_factory=list)


def add_files(
    cases: Cases, case: int, role: Role, paths: Sequence[Path], progress: Progress = silent
) -> Intake:
    """Add the files and folders, going on past a bad file. A cancel adds nothing."""
    files, items, intake = signature_files(paths), [], Intake()
    if len(files) > MOST_ITEMS[role]:
        cause = f"{len(files):,} files; a case takes at most {MOST_ITEMS[role]} {role} signatures"
        raise InputError("", cause)
    for path in steps(files, progress, "Reading signatures"):
        try:
            item = Item.read(path)
            require_ink(item.signature)
        except NeedsChoice as error:
            intake.undecided.append((path, error))
        except InputError as error:
            intake.refused.append(InputError(path.name, error.cause))
        else:
            items.append(item)
    intake.added.extend(cases.add(case, role, items))
    return intake
