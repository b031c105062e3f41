"""Signers and their samples. Each change is one transaction, its audit entry included."""

import json
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from sigdesk.library import audit
from sigdesk.library.database import Database, LibraryError
from sigdesk.library.items import Item, Recipe, digest, require_ink
from sigdesk.signature import InputError, Kind, Signature

if TYPE_CHECKING:
    from sigdesk.engine.verdict import Verdict

MAX_NAME = 200
MAX_SAMPLES = 50

_COUNT = "(SELECT count(*) FROM sample WHERE signer = p.id AND removed = 0 AND kind = '{}')"
_PERSON = (
    f"SELECT id, name, number, synthetic, {_COUNT.format(Kind.SCAN)}, {_COUNT.format(Kind.PEN)}"
)
# Letters that Unicode does not split into a base and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "æ": "ae", "œ": "oe"}
)


@dataclass(frozen=True)
class Person:
    """A signer as the library lists them, with how many samples they have of each kind."""

    id: int
    name: str
    number: str
    synthetic: bool
    scans: int
    traces: int

    @property
    def samples(self) -> int:
        return self.scans + self.traces


@dataclass(frozen=True)
class Sample:
    """A stored known signature, without its bytes: `Library.item` loads those."""

    id: int
    signer: int
    kind: Kind
    source: str
    sha256: str
    device: str
    added: datetime
    recipe: Recipe


def fold(text: str) -> str:
    """Text as search sees it: without case or accents."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)


class Library:
    """Safe to share between threads. Join several calls with `with library.db.transaction():`."""

    def __init__(self, path: Path, passphrase: str | None = None) -> None:
        self.path = path
        self.db = Database(path, passphrase)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()

    def signers(self, search: str = "", limit: int | None = None) -> list[Person]:
        """Those whose name or number holds every word of `search`: best first, then A to Z."""
        words = fold(search).split()
        matches = "".join(" AND instr(folded, ?)" for _ in words)
        # The inner query needs only the index, and samples are counted for its result alone.
        rank = "instr(folded, ?) = 0, instr(' ' || folded, ?) = 0, folded"
        best = (f"\n{' '.join(words)}\n", f" {' '.join(words)}")
        chosen = f"SELECT id FROM signer WHERE removed = 0{matches} ORDER BY {rank} LIMIT ?"
        values = (*words, *best, -1 if limit is None else limit, *best)
        return self._people(f"id IN ({chosen}) ORDER BY {rank}", *values)

    def count(self) -> int:
        return self.db.value("SELECT count(*) FROM signer WHERE removed = 0")

    def signer(self, signer: int) -> Person:
        for person in self._people("id = ? AND removed = 0", signer):
            return person
        raise LibraryError(self.path, "this signer has been deleted")

    def named(self, name: str) -> list[Person]:
        """The signers with exactly this customer number or, failing that, this name."""
        name = _tidy(name)
        numbered = self._people("number = ? AND number != '' AND +removed = 0", name)
        return numbered or self._people("name = ? AND +removed = 0", name)

    def find(self, name: str) -> Person:
        """The one signer with this name or customer number."""
        match self.named(name):
            case [person]:
                return person
            case []:
                raise LibraryError(self.path, f"no signer is called {name!r}")
            case _:
                raise LibraryError(self.path, f"several are called {name!r}; give the number")

    def add_signer(self, name: str, number: str = "", *, synthetic: bool = False) -> Person:
        with self.db.transaction():
            name, number, folded = self._free_name(name, number)
            signer = self.db.run(
                "INSERT INTO signer (name, number, folded, synthetic, added) VALUES (?,?,?,?,?)",
                (name, number, folded, synthetic, audit.now()),
            )
            audit.record(self.db, "add signer", signer, name=name, number=number)
            return self.signer(signer)

    def rename(self, signer: int, name: str, number: str = "") -> None:
        with self.db.transaction():
            self.signer(signer)
            name, number, folded = self._free_name(name, number, signer)
            self.db.run(
                "UPDATE signer SET name = ?, number = ?, folded = ? WHERE id = ?",
                (name, number, folded, signer),
            )
            audit.record(self.db, "rename signer", signer, name=name, number=number)

    def remove_signer(self, signer: int) -> None:
        """Hide a signer until `restore_signer`. Only `maintenance.erase` is final."""
        with self.db.transaction():
            self.signer(signer)
            self.db.run("UPDATE signer SET removed = 1 WHERE id = ?", (signer,))
            audit.record(self.db, "remove signer", signer)

    def restore_signer(self, signer: int) -> None:
        with self.db.transaction():
            self.db.run("UPDATE signer SET removed = 0 WHERE id = ?", (signer,))
            person = self.signer(signer)
            self._free_name(person.name, person.number, signer)
            audit.record(self.db, "restore signer", signer)

    def samples(self, signer: int, kind: Kind | None = None) -> list[Sample]:
        """A signer's samples, oldest first."""
        rows = self.db.rows(
            "SELECT id, kind, source, sha256, device, added, recipe FROM sample"
            " WHERE signer = ? AND removed = 0 AND kind = coalesce(?, kind) ORDER BY id",
            (signer, kind and kind.value),
        )
        return [
            Sample(
                n, signer, Kind(k), source, sha, pen, datetime.fromisoformat(at), json.loads(how)
            )
            for n, k, source, sha, pen, at, how in rows
        ]

    def references(self, signer: int, kind: Kind) -> list[Sample]:
        """What a signature of this kind is compared with: that kind, or else the other."""
        return self.samples(signer, kind) or self.samples(signer)

    def item(self, sample: Sample) -> Item:
        """Load and decode a sample, checking it against its hash."""
        data = self.db.value("SELECT data FROM original WHERE sha256 = ?", (sample.sha256,))
        if data is None or digest(data) != sample.sha256:
            raise LibraryError(self.path, f"the stored copy of {sample.source} is damaged or gone")
        return Item.decode(data, sample.source, sample.recipe)

    def known(self, signer: int, kind: Kind | None = None) -> list[Signature]:
        """A signer's signatures, in the order of `samples`."""
        return [self.item(sample).signature for sample in self.samples(signer, kind)]

    def add_samples(self, signer: int, items: Sequence[Item]) -> list[int]:
        """Store all of the items or none. Returns the new ids; what the signer has is skipped."""
        for item in items:
            require_ink(item.signature)
        added = []
        with self.db.transaction():
            have = {(s.sha256, json.dumps(s.recipe, sort_keys=True)) for s in self.samples(signer)}
            for item in items:
                sha256, recipe = key = item.sha256, json.dumps(item.recipe, sort_keys=True)
                if key in have:
                    continue
                have.add(key)
                self.signer(signer)
                self.db.run("INSERT OR IGNORE INTO original VALUES (?, ?)", (sha256, item.data))
                about = (item.signature.kind.value, item.source, sha256, item.device, audit.now())
                sample = self.db.run(
                    "INSERT INTO sample (signer, kind, source, sha256, device, added, recipe)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (signer, *about, recipe),
                )
                audit.record(self.db, "import", signer, sample=sample, **_described(item))
                added.append(sample)
            self._require_room(signer)
        return added

    def remove_samples(self, signer: int, samples: Sequence[int]) -> None:
        """Take samples out of use until `restore_samples`."""
        self._mark_samples(signer, samples, removed=True)

    def restore_samples(self, signer: int, samples: Sequence[int]) -> None:
        self._mark_samples(signer, samples, removed=False)

    def record_verdict(self, signer: int, questioned: Item, verdict: Verdict) -> int:
        """Log a verdict, with the questioned signature's hash but not the signature."""
        return self.record_result(signer, result_of(questioned, verdict))

    def record_result(self, signer: int, result: Mapping[str, Any]) -> int:
        """Log a verdict that `result_of` has made plain, perhaps in another process."""
        logged = ("source", "sha256", "recipe", "profile", "decision", "score", "log10_lr")
        detail = {name: result[name] for name in logged}
        codes = [finding["code"] for finding in result["findings"]]
        with self.db.transaction():
            self.signer(signer)
            return audit.record(self.db, "verdict", signer, **detail, findings=codes)

    def _mark_samples(self, signer: int, samples: Sequence[int], *, removed: bool) -> None:
        with self.db.transaction():
            for sample in samples:
                if not self.db.rows(
                    "UPDATE sample SET removed = ? WHERE id = ? AND signer = ? RETURNING id",
                    (removed, sample, signer),
                ):
                    raise LibraryError(self.path, "this signature has been erased")
            self._require_room(signer)
            action = "remove samples" if removed else "restore samples"
            audit.record(self.db, action, signer, samples=list(samples))

    def _require_room(self, signer: int) -> None:
        counts = Counter(sample.kind for sample in self.samples(signer))
        if max(counts.values(), default=0) > MAX_SAMPLES:
            cause = f"a signer can have at most {MAX_SAMPLES} known signatures of each kind"
            raise InputError(self.signer(signer).name, cause)

    def _people(self, where: str, *values: object) -> list[Person]:
        rows = self.db.rows(f"{_PERSON} FROM signer p WHERE {where}", values)
        return [
            Person(n, name, number, bool(mark), *counts) for n, name, number, mark, *counts in rows
        ]

    def _free_name(self, name: str, number: str, signer: int = 0) -> tuple[str, str, str]:
        """The tidied name and number with their search key, unless another signer has them."""
        name, number = _tidy(name), _tidy(number)
        if not name or max(len(name), len(number)) > MAX_NAME:
            raise InputError("", f"a name has 1 to {MAX_NAME} characters, and a number no more")
        same = ("number = ?", number) if number else ("+number = '' AND name = ?", name)
        if self._people(f"{same[0]} AND +removed = 0 AND id != ?", same[1], signer):
            cause = "has this customer number" if number else "has this name; add a number"
            raise InputError(number or name, f"another signer {cause}")
        # Line ends around the number let search put an exact number first.
        return name, number, f"{fold(name)} \n{fold(number)}\n" if number else fold(name)


def result_of(questioned: Item, verdict: Verdict) -> dict[str, Any]:
    """A verdict and the item that it is about, as plain values."""
    return verdict.as_json() | _described(questioned)


def _tidy(text: str) -> str:
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", printable).split())


def _described(item: Item) -> dict[str, object]:
    return {"source": item.source, "sha256": item.sha256, "recipe": item.recipe}
