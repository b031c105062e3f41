"""The hash-chained log of imports, edits, verdicts and exports.

The chain holds nothing personal: a time, an action, a signer's id and a seal, which is the salted
hash of the entry's detail. Erasing a person deletes details and salts, and the chain still checks.
"""

import hashlib
import json
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sigdesk.library.database import Database

ERASE = "erase"
_JOINED = "FROM audit LEFT JOIN audit_detail ON entry = id"


@dataclass(frozen=True)
class Entry:
    """`detail` is None once its signer has been erased."""

    id: int
    time: datetime
    action: str
    signer: int | None
    detail: dict[str, Any] | None
    hash: str


def now() -> str:
    """The time as the library stores it: ISO 8601 in UTC, which sorts as text."""
    return datetime.now(UTC).isoformat(timespec="seconds")


def record(db: Database, action: str, signer: int | None = None, /, **detail: object) -> int:
    """Append an entry, within the caller's transaction if there is one. Returns its id.

    Give `signer` whenever the detail says anything about a person, or erasing will miss it.
    """
    text, salt = json.dumps(detail, sort_keys=True), secrets.token_bytes(16)
    with db.transaction():
        count, previous = head(db)
        row = (count + 1, now(), action, signer, _seal(salt, text))
        link = _link(previous, *row)
        db.run("INSERT INTO audit VALUES (?, ?, ?, ?, ?, ?)", (*row, link))
        db.run("INSERT INTO audit_detail VALUES (?, ?, ?)", (count + 1, salt, text))
        db.run("UPDATE audit_head SET entries = ?, hash = ?", (count + 1, link))
    return count + 1


def forget(db: Database, signer: int) -> None:
    """Delete the details about a signer, and log that this was meant."""
    with db.transaction():
        db.run(
            "DELETE FROM audit_detail WHERE entry IN (SELECT id FROM audit WHERE signer = ?)",
            (signer,),
        )
        record(db, ERASE, signer)


def head(db: Database) -> tuple[int, str]:
    """How many entries there should be, and the hash of the last."""
    rows = db.rows("SELECT entries, hash FROM audit_head")
    return rows[0] if rows else (0, "")


def entries(db: Database, *, signer: int | None = None, since: str = "") -> list[Entry]:
    """The log in order: all of it, or one signer's, from a stored time on."""
    whose, values = ("", ()) if signer is None else ("AND signer = ?", (signer,))
    rows = db.rows(
        f"SELECT id, time, action, signer, detail, hash {_JOINED} WHERE time >= ? {whose}"
        " ORDER BY id",
        (since, *values),
    )
    return [
        Entry(entry, datetime.fromisoformat(time), action, who, text and json.loads(text), link)
        for entry, time, action, who, text, link in rows
    ]


def problems(db: Database, anchor: str = "") -> list[str]:
    """What is wrong with the log. `anchor` is a head noted earlier, which must still be in it."""
    with db.transaction(write=False):
        expected = head(db)
        rows = db.rows(
            f"SELECT id, time, action, signer, seal, hash, salt, detail {_JOINED} ORDER BY id"
        )
    erased = {row[3]: row[0] for row in rows if row[2] == ERASE}
    found, previous = [], ""
    for entry, time, action, signer, seal, link, salt, text in rows:
        if link != _link(previous, entry, time, action, signer, seal):
            found.append(f"audit entry {entry} was changed, or the one before it is missing")
        elif text is None and entry >= erased.get(signer, 0):
            found.append(f"the detail of audit entry {entry} is missing")
        elif text is not None and seal != _seal(salt, text):
            found.append(f"the detail of audit entry {entry} was changed")
        previous = link
    if (len(rows), previous) != expected:
        found.append(f"the audit log was cut or altered: {len(rows)} of {expected[0]} entries")
    if anchor and all(row[5] != anchor for row in rows):
        found.append("the audit log no longer holds the head that was noted")
    return found


def _seal(salt: bytes, text: str) -> str:
    return hashlib.sha256(salt + text.encode()).hexdigest()


def _link(*fields: object) -> str:
    return hashlib.sha256(json.dumps(fields).encode()).hexdigest()
