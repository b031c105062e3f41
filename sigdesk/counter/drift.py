"""The record of signatures that have refreshed a customer's references, and taking one back."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sigdesk.counter import log
from sigdesk.counter.rules import MOST_RECENT
from sigdesk.library import Item, Library, audit
from sigdesk.library.store import MAX_SAMPLES
from sigdesk.signature import InputError, Kind

# One sitting is one sample of a hand, and must not push out all the others.
SPACING = timedelta(hours=12)


@dataclass(frozen=True)
class Update:
    """One that was `displaced` by a later update comes back when that is undone."""

    sample: int
    time: datetime
    in_use: bool
    undone: bool
    displaced: bool


def updates(library: Library, customer: int) -> list[Update]:
    """Oldest first."""
    rows = library.db.rows(
        "SELECT sample, time, NOT removed, undone, displaced FROM counter_update u"
        " JOIN sample s ON s.id = u.sample WHERE u.signer = ? ORDER BY sample",
        (customer,),
    )
    return [
        Update(sample, datetime.fromisoformat(time), *map(bool, flags))
        for sample, time, *flags in rows
    ]


def refresh(library: Library, customer: int, item: Item) -> bool:
    """Add a clearly accepted signature in place of the oldest such, unless it is too soon."""
    db, now = library.db, audit.now()
    with db.transaction():
        earlier = updates(library, customer)
        if earlier and datetime.fromisoformat(now) - earlier[-1].time < SPACING:
            return False
        in_use = [update.sample for update in earlier if update.in_use]
        if len(in_use) >= MOST_RECENT:
            _displace(library, customer, in_use[0], True)
        elif len(library.samples(customer, Kind.PEN)) >= MAX_SAMPLES:
            return False
        for sample in library.add_samples(customer, [item]):
            db.run("INSERT INTO counter_update VALUES (?, ?, ?, 0, 0)", (sample, customer, now))
        log.record(db, log.Event.REFERENCES, customer, "Refreshed with this signature")
    return True


def undo(library: Library, customer: int, sample: int) -> None:
    db = library.db
    with db.transaction():
        standing = {u.sample: u for u in updates(library, customer) if not u.undone}
        if (update := standing.pop(sample, None)) is None:
            raise InputError("", "this update has been undone already")
        db.run("UPDATE counter_update SET undone = 1 WHERE sample = ?", (sample,))
        if update.in_use:
            library.remove_samples(customer, [sample])
            if waiting := [other.sample for other in standing.values() if other.displaced]:
                _displace(library, customer, waiting[-1], False)
        note = f"Update of {update.time.astimezone():%Y-%m-%d %H:%M} undone"
        log.record(db, log.Event.REFERENCES, customer, note)


def close(library: Library, customer: int) -> None:
    """Before a new enrolment: no update of the old one may come back."""
    library.db.run("UPDATE counter_update SET undone = 1 WHERE signer = ?", (customer,))


def _displace(library: Library, customer: int, sample: int, displaced: bool) -> None:
    (library.remove_samples if displaced else library.restore_samples)(customer, [sample])
    library.db.run("UPDATE counter_update SET displaced = ? WHERE sample = ?", (displaced, sample))
