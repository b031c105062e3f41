"""Run at each release: writes a plain and an encrypted library, which no later release may lose.

Usage: python tests/library/released/make.py
"""

import json
from importlib.metadata import version
from pathlib import Path

from sigdesk.library import Item, Library, maintenance
from sigdesk.library.enrolments import Enrolments
from sigdesk.synthesis import practice_signer
from sigdesk.synthesis.alter import change_device, scale

PASSPHRASE = "a released library"


def contents(library):
    """What a user would find in it, as plain values."""

    def sample_of(sample):
        signature = library.item(sample).signature
        size = signature.x.shape if sample.kind == "pen" else signature.pixels.shape[:2]
        return [sample.kind.value, sample.sha256, sample.device, sample.recipe, list(size)]

    return [
        [person.name, person.number, [sample_of(each) for each in library.samples(person.id)]]
        for person in library.signers()
    ]


def fill(library):
    hand = practice_signer(1)
    person = library.add_signer(hand.name, "№ 1", synthetic=True)
    traces = [Item.capture(change_device(hand.trace(i), rate=40), f"pen-{i}") for i in range(4)]
    scan = Item.capture(scale(hand.scan(0), 0.5), "paper")
    edited = scan.with_recipe({"crop": [5, 5, 200, 90], "threshold": 220, "erase": [[9, 9, 4]]})
    first, *_ = library.add_samples(person.id, [*traces[:3], scan, edited])
    library.remove_samples(person.id, [first])
    Enrolments(library).verify(person.id, traces[3])
    library.remove_signer(library.add_signer("Deleted signer").id)
    maintenance.erase(library, [library.add_signer("Erased signer").id])


if __name__ == "__main__":
    stem = Path(__file__).with_name(version("sigdesk"))
    plain, encrypted = Path(f"{stem}.sigdesk"), Path(f"{stem}-encrypted.sigdesk")
    for path in (plain, encrypted):
        path.unlink(missing_ok=True)
    with Library(plain) as library:
        fill(library)
        Path(f"{stem}.json").write_text(json.dumps(contents(library)) + "\n")
    with Library(plain.copy(encrypted)) as library:
        maintenance.encrypt(library, PASSPHRASE)
