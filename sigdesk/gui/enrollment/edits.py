"""Changes to a signer's samples, each with its undo, and the review of what they have."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sigdesk.formats import NeedsChoice
from sigdesk.gui.capture import sources
from sigdesk.gui.widgets import counted
from sigdesk.gui.worker import Work
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Item, Person, Sample
from sigdesk.library.enrolments import Enrolments
from sigdesk.library.items import require_ink, signature_files
from sigdesk.progress import Progress, steps
from sigdesk.signature import InputError, Kind

ADVISED = 5
ODD = "Differs from the others"
COPY = "Copy of another one"


def add_samples(
    workspace: Workspace,
    person: Person,
    fetch: Work[list[Item]],
    *,
    added: Callable[[], object] | None = None,
    refused: Callable[[InputError], object] | None = None,
    ended: Callable[[], object] | None = None,
) -> None:
    library = workspace.library

    def work(progress: Progress) -> tuple[list[int], int]:
        items = fetch(progress)
        new = library.add_samples(person.id, items)
        return new, len(items) - len(new)

    def done(result: tuple[list[int], int]) -> None:
        new, repeats = result
        if new:
            text = f"Added {counted(len(new), 'signature')} to {person.name}"
            text += f"; {repeats} already there" if repeats else ""
            workspace.edited(text, partial(library.remove_samples, person.id, new))
        elif repeats:
            workspace.notify(f"{person.name} already has {'these' if repeats > 1 else 'this one'}")
        if added:
            added()

    workspace.worker.start("Adding signatures", work, done, refused=refused, ended=ended)


def add_files(
    workspace: Workspace,
    person: Person,
    paths: Sequence[Path],
    skipped: Callable[[list[InputError]], object],
) -> None:
    """Add the files that can be used, and report the others: as HasPages those to choose from."""
    errors: list[InputError] = []

    def fetch(progress: Progress) -> list[Item]:
        items = []
        for path in steps(signature_files(paths), progress, "Reading signatures"):
            try:
                item = Item.read(path)
                require_ink(item.signature)
            except NeedsChoice:
                errors.append(sources.pages_of(path))
            except InputError as error:
                errors.append(InputError(path.name, error.cause))
            else:
                items.append(item)
        return items

    add_samples(workspace, person, fetch, added=lambda: skipped(errors))


def remove_samples(workspace: Workspace, person: Person, samples: Sequence[Sample]) -> None:
    library, ids = workspace.library, [sample.id for sample in samples]
    library.remove_samples(person.id, ids)
    text = f"Removed {counted(len(ids), 'signature')} from {person.name}"
    workspace.edited(text, partial(library.restore_samples, person.id, ids))


def remove_signer(workspace: Workspace, person: Person) -> None:
    def undo() -> None:
        workspace.library.restore_signer(person.id)
        workspace.choose(person.id)

    workspace.library.remove_signer(person.id)
    workspace.edited(f"Deleted {person.name}", undo)


@dataclass(frozen=True)
class Review:
    """`flags` marks samples by id. `findings` are the engine's sentences about the whole set."""

    flags: dict[int, str]
    findings: list[str]


def review(enrolments: Enrolments, samples: Sequence[Sample], progress: Progress) -> Review:
    """Enrol each kind, which also makes the signer's next verdict quick."""
    flags: dict[int, str] = {}
    findings = []
    for kind in Kind:
        if known := [sample for sample in samples if sample.kind == kind]:
            signer = enrolments.enrolled(known, progress=progress)
            flags |= {known[index].id: ODD for index in signer.outliers}
            flags |= {known[index].id: COPY for index in signer.copies}
            findings += [finding.message for finding in signer.findings]
    return Review(flags, list(dict.fromkeys(findings)))
