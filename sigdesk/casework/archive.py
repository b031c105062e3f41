"""A case as one file: a ZIP of case.json and the original files. See docs/examiner.md.

Nothing in it is compressed, so it cannot unpack to more than its size, and no name in it is ever
used as a path.
"""

import json
import math
import struct
import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from hashlib import file_digest
from io import BufferedReader
from itertools import count
from pathlib import Path
from typing import Any

from sigdesk.casework.case import (
    LONGEST_LINE,
    Details,
    Exhibit,
    Role,
    facts,
    one_line,
    require_line,
    versions,
)
from sigdesk.casework.examination import Bench
from sigdesk.casework.output import drafted
from sigdesk.casework.results import listed, record_export, require_target
from sigdesk.casework.store import MOST_BYTES, MOST_ITEMS, Cases, Event, require_room
from sigdesk.engine.profiles import profile
from sigdesk.library import Item
from sigdesk.library.items import digest, require_ink
from sigdesk.progress import Progress, silent, steps
from sigdesk.signature import InputError

SUFFIX = ".sigcase"
FORMAT, VERSION = "sigdesk case", 1
MANIFEST = "case.json"
MOST_MANIFEST_BYTES = 32 * 2**20
MOST_EVENTS = 50_000

_MOST_FILES = sum(MOST_ITEMS.values())
_SAME_SCORE = 1e-3  # what another processor's rounding may change
_DAMAGED = "this is not a case archive, or it is damaged"


def export_case(cases: Cases, case_id: int, path: Path, progress: Progress = silent) -> str:
    """Write the archive, whole or not at all. Returns its SHA-256."""
    require_target(cases, path)
    case, log = cases.get(case_id), cases.log(case_id)
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "made_with": versions(),
        "details": asdict(case.details),
        "items": [asdict(exhibit) for exhibit in case.exhibits],
        "scores": {
            label: each.score for label, each in case.results.items() if each.score is not None
        },
        "log": [asdict(event) for event in log],
    }
    text = json.dumps(manifest).encode()
    if len(text) > MOST_MANIFEST_BYTES or len(log) > MOST_EVENTS:
        raise InputError(case.details.identifier, "its notes and log are too large for an archive")
    files = list({exhibit.sha256: exhibit for exhibit in case.exhibits}.values())
    with drafted(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr(MANIFEST, text)
        for exhibit in steps(files, progress, "Writing the archive"):
            archive.writestr(f"originals/{exhibit.sha256}", cases.original(case_id, exhibit))
    return record_export(cases, case_id, "archive", path)


@dataclass(frozen=True)
class Archive:
    """The content of an archive in which every part was found sound."""

    name: str
    sha256: str
    details: Details
    exhibits: tuple[Exhibit, ...]
    originals: Mapping[str, bytes]
    log: tuple[Event, ...]
    scores: Mapping[str, float]
    made_with: Mapping[str, str]


def read_archive(path: Path, progress: Progress = silent) -> Archive:
    """Check an archive and decode each of its items. Raises InputError, and writes nothing."""
    try:
        if not path.is_file():
            raise InputError("", "there is no such file")
        with path.open("rb") as file:
            archive = _parsed(path.name, file)
        exhibits = steps(archive.exhibits, progress, "Checking the items")
        return replace(archive, exhibits=tuple(_decoded(e, archive.originals) for e in exhibits))
    except InputError as error:
        raise InputError(path, str(error)) from error
    except OSError as error:
        raise InputError(path, error.strerror or _DAMAGED) from error


def import_case(cases: Cases, archive: Archive) -> int:
    """Add the case, with a number after its identifier if that is taken.

    The recorded scores do not become its results: only an examination here gives those.
    """
    identifier = archive.details.identifier
    names = (f"{identifier[: LONGEST_LINE - 9]} ({n})" if n > 1 else identifier for n in count(1))
    with cases.db.transaction():
        taken = cases.identifiers()
        details = replace(archive.details, identifier=next(n for n in names if n not in taken))
        case = cases.adopt(details, archive.exhibits, archive.originals, archive.log)
        about = {"file": archive.name, "sha256": archive.sha256, "identifier": identifier}
        cases.record(case, "import", what="archive", **about)
    return case


def recheck(archive: Archive, bench: Bench, progress: Progress = silent) -> tuple[bool, str]:
    """Examine the imported case. Says whether that repeats the archive's scores, also in words."""
    if not archive.scores:
        return True, "The archive recorded no scores."
    results = bench.examine(progress).case.results
    differing = [
        label
        for label, score in archive.scores.items()
        if (here := results[label].score) is None
        or not math.isclose(here, score, abs_tol=_SAME_SCORE)
    ]
    if not differing:
        return True, "The scores are the same as those recorded in the archive."
    there, now = (
        "sigdesk {sigdesk}, models {models}".format_map(each)
        for each in (archive.made_with, versions())
    )
    return False, (
        f"The scores of {listed(differing)} differ from those recorded in the archive. "
        f"It names {there}; this is {now}."
    )


def _parsed(name: str, file: BufferedReader) -> Archive:
    try:
        size = _checked_size(file)
        with zipfile.ZipFile(file) as archive:
            manifest = _manifest(archive, size)
            if len(manifest["items"]) > _MOST_FILES or len(manifest["log"]) > MOST_EVENTS:
                raise InputError("", "it lists more items or log entries than a case can have")
            details = Details(**manifest["details"])
            profile(details.profile)
            exhibits = tuple(map(Exhibit.from_json, manifest["items"]))
            require_room(exhibits)
            roles = {exhibit.label: exhibit.role for exhibit in exhibits}
            scores = {label: float(score) for label, score in manifest["scores"].items()}
            examinable = set(roles.values()) == set(Role)
            scored = all(examinable and roles[each] is Role.QUESTIONED for each in scores)
            if len(roles) < len(exhibits) or not scored:
                raise InputError("", "its labels do not agree with each other")
            made_with = {key: one_line(manifest["made_with"][key]) for key in versions()}
            log = tuple(map(_event, manifest["log"]))
            originals = _originals(archive, exhibits)
        file.seek(0)
        sha256 = file_digest(file, "sha256").hexdigest()
    except InputError:
        raise
    except (
        *(zipfile.BadZipFile, struct.error, EOFError, RuntimeError),
        *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
    ) as error:
        raise InputError("", _DAMAGED) from error
    return Archive(one_line(name), sha256, details, exhibits, originals, log, scores, made_with)


def _checked_size(file: BufferedReader) -> int:
    """Reads the ZIP's last record first, as zipfile would list any number of entries."""
    size = file.seek(0, 2)
    if size > MOST_BYTES + 2 * MOST_MANIFEST_BYTES:
        raise InputError("", f"it is too large; a case takes at most {MOST_BYTES >> 20:,} MB")
    file.seek(max(size - 42, 0))
    zip64, end, listing = struct.unpack("<4s16x4s8xI6x", file.read(42))
    if end != b"PK\x05\x06":
        raise InputError("", _DAMAGED)
    if zip64 == b"PK\x06\x07" or listing > 256 * _MOST_FILES:
        raise InputError("", "it holds more files than a case can have")
    return size


def _manifest(archive: zipfile.ZipFile, size: int) -> Any:
    entries = archive.infolist()
    if any(
        e.compress_type != zipfile.ZIP_STORED or e.compress_size != e.file_size for e in entries
    ):
        raise InputError("", "it holds compressed files, which a case archive never does")
    if sum(entry.file_size for entry in entries) > size:
        raise InputError("", "its files claim more bytes than it has")
    if archive.getinfo(MANIFEST).file_size > MOST_MANIFEST_BYTES:
        raise InputError("", f"its {MANIFEST} is larger than {MOST_MANIFEST_BYTES >> 20} MB")
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["format"] != FORMAT or manifest["version"] < 1:
        raise InputError("", _DAMAGED)
    if manifest["version"] > VERSION:
        raise InputError("", "a newer sigdesk wrote this archive; update to open it")
    return manifest


def _originals(archive: zipfile.ZipFile, exhibits: tuple[Exhibit, ...]) -> dict[str, bytes]:
    wanted = {f"originals/{exhibit.sha256}": exhibit for exhibit in exhibits}
    if sorted(archive.namelist()) != sorted([MANIFEST, *wanted]):
        raise InputError("", "its files are not those that it lists")
    originals = {}
    for name, exhibit in wanted.items():
        originals[exhibit.sha256] = data = archive.read(name)
        if digest(data) != exhibit.sha256:
            raise InputError("", f"the file of {exhibit.label} does not match its SHA-256")
    return originals


def _event(stored: Mapping[str, Any]) -> Event:
    event = Event(**stored)
    for name in ("time", "action", "hash"):
        require_line(name, getattr(event, name))
    # One level of text, however the entry was nested, is safe to store and to show.
    detail = {
        one_line(name): value if isinstance(value, str | float | None) else _flat(value)
        for name, value in event.detail.items()
    }
    return replace(event, detail=detail)


def _flat(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if value else ""


def _decoded(exhibit: Exhibit, originals: Mapping[str, bytes]) -> Exhibit:
    """The item with its kind, device and resolution as its file gives them."""
    item = Item.decode(originals[exhibit.sha256], exhibit.source, exhibit.recipe)
    require_ink(item.signature)
    return replace(exhibit, **facts(item))
