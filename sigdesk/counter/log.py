"""The day's log: the counter's entries in the audit chain, as lines to read."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from pathlib import Path

from sigdesk.formats.table import write_table
from sigdesk.library import audit
from sigdesk.library.database import Database
from sigdesk.library.store import fold
from sigdesk.signature import InputError

ERASED = "(erased)"
_PREFIX = "counter "
_HEADER = ("time", "customer", "number", "event", "decision", "note", "device", "log10_lr")


class Event(StrEnum):
    SIGNATURE = "signature"
    OVERRIDE = "override"
    ENROLMENT = "enrolment"
    CONSENT = "consent"
    REFERENCES = "references"
    SUPERVISOR = "supervisor"
    EXPORT = "export"
    ERASURE = "erasure"


@dataclass(frozen=True)
class Line:
    """`time` is local. Of an erased customer only the time and the event are left."""

    time: datetime
    customer: str
    number: str
    event: Event
    decision: str = ""
    note: str = ""
    device: str = ""
    log10_lr: float | None = None


def record(db: Database, event: Event, customer: int | None, note: str, **more: object) -> None:
    audit.record(db, _PREFIX + event, customer, note=note, **more)


def of_day(db: Database, day: date) -> list[Line]:
    """From midnight to midnight in local time, oldest first."""
    bounds = [
        datetime.combine(day + timedelta(days), time()).astimezone(UTC).isoformat()
        for days in (0, 1)
    ]
    rows = db.rows(
        "SELECT time, action, a.signer, name, number, detail FROM audit a"
        " LEFT JOIN audit_detail ON entry = a.id LEFT JOIN signer s ON s.id = a.signer"
        " WHERE time >= ? AND time < ? AND (action GLOB ? OR action = ?) ORDER BY time, a.id",
        (*bounds, f"{_PREFIX}*", audit.ERASE),
    )
    lines = []
    for stamp, action, signer, name, number, text in rows:
        detail = json.loads(text or "{}")
        lines.append(
            Line(
                datetime.fromisoformat(stamp).astimezone(),
                name or (ERASED if signer else ""),
                number or "",
                Event.ERASURE if action == audit.ERASE else Event(action.removeprefix(_PREFIX)),
                **{key: detail[key] for key in _HEADER if key in detail},
            )
        )
    return lines


def filtered(lines: Iterable[Line], only: str = "", search: str = "") -> list[Line]:
    """`only` is an event or a decision. Each word of `search` must occur in the line's text."""
    words = fold(search).split()

    def found(line: Line) -> bool:
        text = fold(f"{line.customer} {line.number} {line.note} {line.device}")
        return all(word in text for word in words)

    return [
        line
        for line in lines
        if (not only or only in (line.event, line.decision)) and (not words or found(line))
    ]


def require_other_file(db: Database, path: Path) -> None:
    if path.exists() and path.samefile(db.path):
        raise InputError(path, "this is the library itself; choose another name")


def export(db: Database, lines: list[Line], path: Path) -> None:
    """Write CSV, which names customers in the clear, and log that this was done."""
    require_other_file(db, path)
    rows = ([line.time.isoformat(), *(getattr(line, key) for key in _HEADER[1:])] for line in lines)
    write_table(path, _HEADER, rows)
    record(db, Event.EXPORT, None, f"Lines of the log exported: {len(lines):,}")
