"""Practice signers in a library: their known signatures, and fresh ones to question."""

from functools import partial

from sigdesk.gui.workspace import Workspace
from sigdesk.library import Item, Library, Person
from sigdesk.progress import Progress, steps
from sigdesk.signature import Kind

SIGNERS = 4
KNOWN = 5
_PREFIX = "practice-"


def number(person: Person | None) -> int | None:
    """Which practice signer this is. The customer number says so, also after a rename."""
    digits = person.number.removeprefix(_PREFIX) if person and person.synthetic else ""
    return int(digits) if digits.isdecimal() else None


def signature(signer: int, kind: Kind, index: int, *, forged: bool = False) -> Item:
    """The first KNOWN genuine ones are enrolled."""
    from sigdesk.synthesis import practice_signer

    hand = practice_signer(signer)
    genuine, forgery = (
        (hand.scan, hand.forged_scan) if kind == Kind.SCAN else (hand.trace, hand.forged_trace)
    )
    made = forgery(index) if forged else genuine(index)
    return Item.capture(made, f"{'forgery' if forged else 'genuine'}-{index + 1}")


def enrol(library: Library, signer: int, progress: Progress) -> Person:
    from sigdesk.synthesis import practice_signer

    name = practice_signer(signer).name
    wanted = [(kind, index) for kind in Kind for index in range(KNOWN)]
    items = [signature(signer, *each) for each in steps(wanted, progress, f"Making {name}")]
    person = library.add_signer(name, f"{_PREFIX}{signer}", synthetic=True)
    library.add_samples(person.id, items)
    return person


def populate(workspace: Workspace, signer: int = 1) -> None:
    """Add the signers one by one, so that the user's own work takes turns with it."""

    def added(person: Person) -> None:
        if workspace.signer is None:
            workspace.choose(person.id)
        workspace.refresh()
        if signer < SIGNERS:
            populate(workspace, signer + 1)

    workspace.worker.start(
        "Making practice signers", partial(enrol, workspace.library, signer), added
    )
