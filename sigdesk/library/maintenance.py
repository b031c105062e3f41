"""Work on a library as a whole: check, encrypt, back up, restore and erase."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from sigdesk.library import audit
from sigdesk.library.database import Database, LibraryError, PassphraseError, explained
from sigdesk.library.items import digest
from sigdesk.library.store import Library
from sigdesk.progress import Progress, silent, steps

MIN_PASSPHRASE = 8


def check(library: Library, anchor: str = "", progress: Progress = silent) -> list[str]:
    """What is wrong with the file, the stored originals or the audit log. Changes nothing."""
    db = library.db
    if broken := [text for (text,) in db.rows("PRAGMA integrity_check") if text != "ok"]:
        return [f"the file is damaged: {' '.join(broken[0].split())}"]
    found = [
        f"a row of {row[0]} has lost its {row[2]}" for row in db.rows("PRAGMA foreign_key_check")
    ]
    # A module keeps its files in a table of that shape whose name ends in "original".
    tables = db.rows(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB '*original'"
    )
    quoted = ['"' + name.replace('"', '""') + '"' for (name,) in tables]
    files = [(table, *row) for table in quoted for row in db.rows(f"SELECT rowid FROM {table}")]
    for table, row in steps(files, progress, "Checking the stored files"):
        for sha256, data in db.rows(f"SELECT sha256, data FROM {table} WHERE rowid = ?", (row,)):
            if digest(data) != sha256:
                found.append(f"the stored file {sha256[:12]} no longer matches its SHA-256")
    return found + audit.problems(db, anchor)


def require_passphrase(passphrase: str) -> None:
    if len(passphrase) < MIN_PASSPHRASE:
        raise PassphraseError("", f"a passphrase needs at least {MIN_PASSPHRASE} characters")


def encrypt(library: Library, passphrase: str) -> None:
    """Put the library under a passphrase, or under a new one. It stays open."""
    db = library.db
    require_passphrase(passphrase)
    if db.read_only:
        raise LibraryError(db.path, "the library is read-only, so nothing was changed")
    target, current = db.path.resolve(), db.passphrase
    with db.held(), _draft(target) as draft:
        try:
            # Held to the end, so that nobody commits to the old file after it was copied.
            db.run("PRAGMA main.locking_mode = EXCLUSIVE")
            with db.transaction():
                pass
            _copy(db, draft, passphrase, "encrypt")
            if os.name == "nt":  # Windows replaces no file that is open.
                db.close()
            draft.replace(target)
            current = passphrase
        finally:
            db.close()
            db.connect(current)


def backup(library: Library, target: Path) -> None:
    """Write a checked copy under the library's passphrase, if it has one. Overwrites nothing."""
    if target.exists():
        raise LibraryError(target, "this file exists already; choose another name")
    with _draft(target) as draft:
        _copy(library.db, draft, library.db.passphrase, "backup")
        draft.replace(target)
    if not library.db.read_only:
        audit.record(library.db, "export", backup=target.name)


def restore(source: Library, target: Path) -> Path | None:
    """Make a backup the library at `target`. Returns where the file that was there is kept."""
    target, kept = target.resolve(), None
    if target == source.path.resolve():
        raise LibraryError(target, "this is the library itself, not a backup")
    with explained(target):
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _draft(target) as draft:
        _copy(source.db, draft, source.db.passphrase, "restore")
        if target.exists():
            stamp = f"{datetime.now():%Y%m%d-%H%M%S-%f}"
            kept = target.with_stem(f"{target.stem}-before-restore-{stamp}")
            kept.touch(mode=0o600)
            target.copy(kept)
            # A journal left by a crash would be played back into the restored file.
            if (journal := Path(f"{target}-journal")).exists():
                journal.replace(f"{kept}-journal")
        draft.replace(target)
    return kept


def erase(library: Library, signers: Sequence[int]) -> None:
    """Delete all that is held about these people, so that the file keeps no trace of it."""
    db = library.db
    with db.held():
        with db.transaction():
            for signer in signers:
                db.run("DELETE FROM signer WHERE id = ?", (signer,))
                audit.forget(db, signer)
        # secure_delete misses the stale copies that page splits left in unused space. The
        # rewritten file is staged on disk, under the library's key, as it may not fit in memory.
        db.run("PRAGMA temp_store = FILE")
        try:
            db.run("VACUUM")
        except LibraryError as error:
            cause = "erased, but the file could not be rewritten; run `sigdesk library purge`"
            raise LibraryError(db.path, cause) from error
        finally:
            db.run("PRAGMA temp_store = MEMORY")


def purge(library: Library) -> None:
    """Erase every removed signer and sample. They can no longer be restored."""
    db = library.db
    with db.transaction():
        gone = db.rows("DELETE FROM sample WHERE removed RETURNING id")
        audit.record(db, "purge", samples=[sample for (sample,) in gone])
    erase(library, [signer for (signer,) in db.rows("SELECT id FROM signer WHERE removed")])


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """An owner-only file beside `target`, which is gone afterwards unless it was renamed."""
    with explained(target):
        handle, name = tempfile.mkstemp(prefix=f"{target.name}.", suffix=".part", dir=target.parent)
        os.close(handle)
        try:
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)


def _copy(db: Database, draft: Path, passphrase: str | None, action: str) -> None:
    """Export one moment of the library, check the result and log in it how it came about."""
    with db.held():
        db.run("ATTACH ? AS copy KEY ?", (f"{draft.absolute().as_uri()}?mode=rw", passphrase or ""))
        try:
            with db.transaction(write=False):
                db.run("SELECT sqlcipher_export('copy')")
                db.stamp("copy", db.value("PRAGMA main.user_version"))
        finally:
            db.run("DETACH copy")
    with Library(draft, passphrase) as copy:
        if problems := check(copy):
            raise LibraryError(db.path, f"nothing was written, because {problems[0]}")
        audit.record(copy.db, action)
