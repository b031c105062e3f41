"""Cases in the library. Each change is one transaction, its audit entry included."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any

from sigdesk.casework.case import Annotation, Case, Details, Exhibit, Result, Role, facts, versions
from sigdesk.library import Item, Library, LibraryError, audit, maintenance
from sigdesk.library.items import digest, require_ink
from sigdesk.library.schema import Schema
from sigdesk.library.store import MAX_SAMPLES
from sigdesk.signature import InputError

MOST_ITEMS = {Role.KNOWN: MAX_SAMPLES, Role.QUESTIONED: 200}
MOST_BYTES = 2**30

_VERSION_1 = (
    """CREATE TABLE case_file (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        identifier TEXT NOT NULL UNIQUE,
        signer INTEGER REFERENCES signer (id) ON DELETE CASCADE,
        details TEXT NOT NULL,
        last_known INTEGER NOT NULL DEFAULT 0,
        last_questioned INTEGER NOT NULL DEFAULT 0,
        basis TEXT NOT NULL DEFAULT '',
        results TEXT NOT NULL DEFAULT '{}',
        history TEXT NOT NULL DEFAULT '[]'
    ) STRICT""",
    """CREATE TABLE case_original (
        case_id INTEGER NOT NULL REFERENCES case_file (id) ON DELETE CASCADE,
        sha256 TEXT NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (case_id, sha256)
    ) STRICT""",
    """CREATE TABLE case_item (
        id INTEGER PRIMARY KEY,
        case_id INTEGER NOT NULL REFERENCES case_file (id) ON DELETE CASCADE,
        label TEXT NOT NULL,
        exhibit TEXT NOT NULL,
        UNIQUE (case_id, label)
    ) STRICT""",
)
SCHEMA = Schema("casework", (_VERSION_1,))
_PREFIX = "case "


@dataclass(frozen=True)
class Event:
    """An entry of a case's log. One that is `foreign` came in an archive, and is not checked."""

    time: str
    action: str
    detail: Mapping[str, Any]
    hash: str
    foreign: bool = False


class Cases:
    """Cases are given by id, and items by label. Safe to share between threads."""

    def __init__(self, library: Library) -> None:
        self.library, self.db = library, library.db
        self.db.require(SCHEMA)

    def identifiers(self) -> dict[str, int]:
        """Every case's id, newest first."""
        return dict(self.db.rows("SELECT identifier, id FROM case_file ORDER BY id DESC"))

    def require_free(self, identifier: str, case: int = 0) -> None:
        """Refuse an identifier that any case but this one has."""
        if self.identifiers().get(identifier, case) != case:
            raise InputError(identifier, "another case has this identifier")

    def find(self, identifier: str) -> Case:
        if (case := self.identifiers().get(identifier)) is None:
            raise LibraryError(self.library.path, f"no case is called {identifier!r}")
        return self.get(case)

    def get(self, case: int) -> Case:
        with self.db.transaction(write=False):
            rows = self.db.rows(
                "SELECT details, signer, basis, results FROM case_file WHERE id = ?", (case,)
            )
            items = self.db.rows(
                "SELECT exhibit FROM case_item WHERE case_id = ? ORDER BY id", (case,)
            )
        if not rows:
            raise LibraryError(self.library.path, "this case has been erased")
        details, signer, basis, stored = rows[0]
        exhibits = tuple(Exhibit.from_json(json.loads(text)) for (text,) in items)
        results = {
            label: Result(**each | {"copy_of": tuple(each["copy_of"])})
            for label, each in json.loads(stored).items()
        }
        return Case(case, Details(**json.loads(details)), exhibits, signer, basis, results)

    def original(self, case: int, exhibit: Exhibit) -> bytes:
        """An item's file, checked against its hash."""
        data = self.db.value(
            "SELECT data FROM case_original WHERE case_id = ? AND sha256 = ?",
            (case, exhibit.sha256),
        )
        if data is None or digest(data) != exhibit.sha256:
            cause = f"the stored copy of {exhibit.source} is damaged or gone"
            raise LibraryError(self.library.path, cause)
        return data

    def create(self, details: Details, signer: int | None = None) -> int:
        """A case that starts from a `signer` gets their signatures, and is erased with them."""
        samples = [] if signer is None else self.library.samples(signer)
        known = [self.library.item(sample) for sample in samples[-MOST_ITEMS[Role.KNOWN] :]]
        with self.db.transaction():
            case = self._insert(details, signer)
            self.record(case, "create", **asdict(details))
            self.add(case, Role.KNOWN, known)
        return case

    def adopt(
        self,
        details: Details,
        exhibits: Sequence[Exhibit],
        originals: Mapping[str, bytes],
        history: Sequence[Event],
    ) -> int:
        """Take in a case from elsewhere, with its labels and its log."""
        with self.db.transaction():
            case = self._insert(details, None)
            events = json.dumps([asdict(replace(event, foreign=True)) for event in history])
            self.db.run("UPDATE case_file SET history = ? WHERE id = ?", (events, case))
            self._store(case, [(each, originals[each.sha256]) for each in exhibits])
        return case

    def edit(self, case: int, **changes: str) -> None:
        """Change some of the Details."""
        with self._changing(case) as before:
            details = replace(before.details, **changes)
            if changed := _differences(before.details, details):
                self.require_free(details.identifier, case)
                self.db.run(
                    "UPDATE case_file SET identifier = ?, details = ? WHERE id = ?",
                    (details.identifier, json.dumps(asdict(details)), case),
                )
                self.record(case, "edit", **changed)

    def add(self, case: int, role: Role, items: Sequence[Item]) -> list[str]:
        """Store all of the items or none, and return the new labels.

        The same signature under the same file name is skipped. Under another name it is kept, as
        two documents that bear one signature are what a search for copies must show.
        """
        for item in items:
            require_ink(item.signature)
        with self._changing(case) as before:
            have = {(each.role, each.source, each.content) for each in before.exhibits}
            last = self.db.value(f"SELECT last_{role} FROM case_file WHERE id = ?", (case,))
            new: list[tuple[Exhibit, bytes]] = []
            for item in items:
                exhibit = Exhibit.of(item, role, last + len(new) + 1)
                if (key := (role, exhibit.source, exhibit.content)) not in have:
                    have.add(key)
                    new.append((exhibit, item.data))
            self._store(case, new)
        return [exhibit.label for exhibit, _ in new]

    def describe(self, case: int, label: str, **changes: Any) -> None:
        """Change an item's `signed`, `condition`, `set_scale` or `annotations`."""
        with self._changing(case) as before:
            old = before.exhibit(label)
            new = replace(old, **changes)
            if changed := _differences(old, new):
                self.db.run(
                    "UPDATE case_item SET exhibit = ? WHERE case_id = ? AND label = ?",
                    (json.dumps(asdict(new)), case, label),
                )
                self.record(case, "edit", item=label, **changed)

    def annotate(self, case: int, exhibit: Exhibit, annotations: Sequence[Annotation]) -> None:
        """Add annotations that were made on `exhibit`, unless it was prepared anew since."""
        with self._changing(case) as before:
            now = before.exhibit(exhibit.label)
            if now.content != exhibit.content:
                raise InputError(now.label, "it has been cropped or cleaned again")
            self.describe(case, now.label, annotations=(*now.annotations, *annotations))

    def prepare(self, case: int, label: str, item: Item) -> None:
        """Give an item another recipe. Annotations go when the crop moves from under them."""
        require_ink(item.signature)
        with self._changing(case) as before:
            old, changes = before.exhibit(label), facts(item)
            if item.sha256 != old.sha256:
                raise InputError(item.source, f"this is not the file of {label}")
            if any(old.recipe.get(key) != changes["recipe"].get(key) for key in ("page", "crop")):
                changes["annotations"] = ()
            self.describe(case, label, **changes)

    def remove(self, case: int, labels: Iterable[str]) -> None:
        with self._changing(case) as before:
            for exhibit in map(before.exhibit, labels):
                self.db.run(
                    "DELETE FROM case_item WHERE case_id = ? AND label = ?", (case, exhibit.label)
                )
                self.record(case, "remove", item=exhibit.label, sha256=exhibit.sha256)
            self.db.run(
                "DELETE FROM case_original WHERE case_id = ?1 AND sha256 NOT IN"
                " (SELECT exhibit ->> 'sha256' FROM case_item WHERE case_id = ?1)",
                (case,),
            )

    def keep_results(self, examined: Case, results: Mapping[str, Result]) -> None:
        """Store and log what was found for this moment of a case, unless it is there already."""
        with self._changing(examined.id) as now:
            if (now.stored_basis, now.stored_results) == (examined.basis, results):
                return
            plain = {label: asdict(result) for label, result in results.items()}
            self.db.run(
                "UPDATE case_file SET basis = ?, results = ? WHERE id = ?",
                (examined.basis, json.dumps(plain), examined.id),
            )
            known = [each.label for each in examined.known]
            method = {"known": known, "profile": examined.details.profile, **versions()}
            for label, result in plain.items():
                self.record(examined.id, "verdict", item=label, **result, **method)

    def erase(self, case: int) -> None:
        """Delete a case for good. A library signer's log stays until they are erased too."""
        with self._changing(case) as before:
            self.record(case, "erase")
            self.db.run("DELETE FROM case_file WHERE id = ?", (case,))
            if before.signer is None:
                audit.forget(self.db, -case)
        maintenance.erase(self.library, [])

    def record(self, case: int, action: str, /, **detail: object) -> None:
        audit.record(self.db, _PREFIX + action, self._subject(case), case=case, **detail)

    def log(self, case: int) -> list[Event]:
        """What happened to a case, oldest first."""
        history = self.db.value("SELECT history FROM case_file WHERE id = ?", (case,)) or "[]"
        return [Event(**event) for event in json.loads(history)] + [
            Event(
                entry.time.isoformat(), entry.action.removeprefix(_PREFIX), entry.detail, entry.hash
            )
            for entry in audit.entries(self.db, signer=self._subject(case))
            if entry.detail and entry.detail.pop("case", None) == case
        ]

    def _subject(self, case: int) -> int:
        """Whom the log files a case under: its signer, or else a number that no signer has."""
        return self.db.value("SELECT signer FROM case_file WHERE id = ?", (case,)) or -case

    @contextmanager
    def _changing(self, case: int) -> Iterator[Case]:
        with self.db.transaction():
            yield self.get(case)

    def _insert(self, details: Details, signer: int | None) -> int:
        self.require_free(details.identifier)
        return self.db.run(
            "INSERT INTO case_file (identifier, signer, details) VALUES (?, ?, ?)",
            (details.identifier, signer, json.dumps(asdict(details))),
        )

    def _store(self, case: int, new: Sequence[tuple[Exhibit, bytes]]) -> None:
        require_room([*self.get(case).exhibits, *(exhibit for exhibit, _ in new)])
        for each, data in new:
            self.db.run(
                "INSERT OR IGNORE INTO case_original VALUES (?, ?, ?)", (case, each.sha256, data)
            )
            self.db.run(
                "INSERT INTO case_item (case_id, label, exhibit) VALUES (?, ?, ?)",
                (case, each.label, json.dumps(asdict(each))),
            )
            last = f"last_{each.role}"
            self.db.run(
                f"UPDATE case_file SET {last} = max({last}, ?) WHERE id = ?", (each.number, case)
            )
            about = {"source": each.source, "sha256": each.sha256, "recipe": each.recipe}
            self.record(case, "import", item=each.label, **about)
        size = "SELECT total(length(data)) FROM case_original WHERE case_id = ?"
        if self.db.value(size, (case,)) > MOST_BYTES:
            raise InputError("", f"a case's files can take at most {MOST_BYTES >> 20:,} MB")


def require_room(exhibits: Iterable[Exhibit]) -> None:
    for role, count in Counter(exhibit.role for exhibit in exhibits).items():
        if count > MOST_ITEMS[role]:
            raise InputError("", f"a case can have at most {MOST_ITEMS[role]} {role} signatures")


def _differences[T: (Details, Exhibit)](before: T, after: T) -> dict[str, Any]:
    old = asdict(before)
    return {name: value for name, value in asdict(after).items() if value != old[name]}
