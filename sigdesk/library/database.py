"""The SQLite file: opening it safely, transactions, migrations, and its faults in plain words."""

import os
import stat
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs
import sqlcipher3

from sigdesk.library.schema import APPLICATION_ID, CORE, Schema
from sigdesk.signature import InputError

BUSY_SECONDS = 15
_PLAIN_HEADER = b"SQLite format 3\0"
_CIPHER_PAGE = 4096
_DAMAGED = "the library is damaged; restore a backup with `sigdesk library restore`"
_FOREIGN = "this is not a sigdesk library, or it is damaged"
_CAUSES = {
    "SQLITE_READONLY": "the library is read-only, so nothing was changed",
    "SQLITE_FULL": "the disk is full, so nothing was changed",
    "SQLITE_IOERR": "the disk is full or failing, so nothing was changed",
    "SQLITE_BUSY": "another program is keeping the library busy; try again",
    "SQLITE_CANTOPEN": "the library cannot be opened; check its folder and permissions",
    "SQLITE_TOOBIG": "the file is too large for the library",
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": _DAMAGED,
}


class LibraryError(InputError):
    """The library file cannot be used as asked. It is as it was before."""


class PassphraseError(LibraryError):
    """The passphrase is missing or wrong."""


def default_path() -> Path:
    return platformdirs.user_data_path("sigdesk", appauthor=False) / "library.sigdesk"


def is_encrypted(path: Path) -> bool:
    """Whether the file looks like cipher pages, and so wants a passphrase."""
    try:
        with path.open("rb") as file:
            header = file.read(len(_PLAIN_HEADER))
        # A write that was cut short may have left part of a page, which the journal takes back.
        paged = (
            path.stat().st_size % _CIPHER_PAGE == 0 or Path(f"{path.resolve()}-journal").exists()
        )
        return paged and header not in (b"", _PLAIN_HEADER)
    except OSError:
        return False


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn faults of the file or the disk into a LibraryError. Faults of our SQL pass."""
    try:
        yield
    except OSError as error:
        raise LibraryError(path, error.strerror or str(error)) from error
    except sqlcipher3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorname", ""))
        if cause is None:
            raise
        raise LibraryError(path, cause) from error


class Database:
    """One connection, which threads take turns on. A missing file is created.

    The journal is a rollback journal, not a write-ahead log: the library stays one file, and no
    erased page lingers beside it.
    """

    def __init__(self, path: Path, passphrase: str | None = None) -> None:
        self.path = path
        self._lock = threading.RLock()
        self.connect(passphrase)

    def connect(self, passphrase: str | None) -> None:
        """Open the file at `path`, also after `close`."""
        path = self.path
        with explained(path):
            if not path.exists():
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.touch(mode=0o600)
            status = self._opened = path.stat()
            # SQLite takes a file of one byte for an empty one, and would write over it.
            if status.st_size == 1:
                raise LibraryError(path, _FOREIGN)
            # A passphrase left in the environment must not lock a plain library out.
            self.passphrase = passphrase if not status.st_size or is_encrypted(path) else None
            self.read_only = not (os.access(path, os.W_OK) and status.st_mode & stat.S_IWUSR)
            self._connection = sqlcipher3.connect(
                f"{path.absolute().as_uri()}?mode={'ro' if self.read_only else 'rw'}",
                uri=True,
                timeout=BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            self._unlock()
            for setting in ("foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA"):
                self.run(f"PRAGMA {setting}")
            self.require(CORE)
            # Damage in what every program reads first should stop it here, and not halfway.
            self.run("SELECT (SELECT max(name) FROM signer NOT INDEXED), hash FROM audit_head")
            self.run("SELECT count(*) FROM signer WHERE removed = 0")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def rows(self, sql: str, values: Sequence[object] = ()) -> list[tuple[Any, ...]]:
        with self.held():
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, values: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, values)
        return rows[0][0] if rows else None

    def run(self, sql: str, values: Sequence[object] = ()) -> int:
        """Execute one statement. For an INSERT, the result is the new row's id."""
        with self.held():
            return self._connection.execute(sql, values).lastrowid

    def foreign_writes(self) -> int:
        """A number that changes whenever another connection commits."""
        return self.value("PRAGMA data_version")

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other threads off the connection."""
        with self._lock, explained(self.path):
            yield

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All of the block or none of it. Blocks nest, and the outermost one commits."""
        with self.held():
            nested = self._connection.in_transaction
            self.run("SAVEPOINT part" if nested else "BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                if write and not os.path.samestat(self._opened, self.path.stat()):
                    cause = "another program encrypted or restored the library; open it again"
                    raise LibraryError(self.path, cause)
                yield
                self.run("RELEASE part" if nested else "COMMIT")
            except BaseException:
                # After a full disk SQLite may have rolled back by itself.
                if self._connection.in_transaction:
                    for undo in ("ROLLBACK TO part", "RELEASE part") if nested else ("ROLLBACK",):
                        self.run(undo)
                raise

    def require(self, schema: Schema) -> None:
        """Create a module's tables or bring them up to date, in one transaction."""
        with self.transaction(write=False):
            if not self._pending(schema):
                return
        with self.transaction():
            # Asked again under the write lock: another program may have got here first.
            for step in self._pending(schema):
                for statement in step:
                    self.run(statement)
            version = len(schema.steps)
            if schema.name == CORE.name:
                self.stamp("main", version)
            else:
                self.run("INSERT OR REPLACE INTO module VALUES (?, ?)", (schema.name, version))

    def stamp(self, database: str, version: int) -> None:
        """Mark the main or an attached database as a library of this format."""
        self.run(f"PRAGMA {database}.application_id = {APPLICATION_ID}")
        self.run(f"PRAGMA {database}.user_version = {version}")

    def _pending(self, schema: Schema) -> tuple[tuple[str, ...], ...]:
        if schema.name != CORE.name:
            version = self.value("SELECT version FROM module WHERE name = ?", (schema.name,)) or 0
        elif self.value("PRAGMA application_id") == APPLICATION_ID:
            version = self.value("PRAGMA user_version")
        elif self.value("SELECT count(*) FROM sqlite_schema"):
            raise LibraryError(self.path, "this is not a sigdesk library")
        else:
            version = 0
        if version > len(schema.steps):
            raise LibraryError(self.path, "a newer sigdesk wrote this library; update to open it")
        return schema.steps[version:]

    def _unlock(self) -> None:
        self.run("PRAGMA cipher_log_level = NONE")
        if self.passphrase:
            quoted = self.passphrase.replace("'", "''")  # A pragma takes no parameters.
            self.run(f"PRAGMA key = '{quoted}'")
        with self.held():
            try:
                self._connection.execute("SELECT count(*) FROM sqlite_schema")
            except sqlcipher3.DatabaseError as error:
                if error.sqlite_errorname != "SQLITE_NOTADB":
                    raise
                if self.passphrase:
                    cause = "the passphrase is wrong, or the library is damaged"
                    raise PassphraseError(self.path, cause) from error
                if is_encrypted(self.path):
                    raise PassphraseError(self.path, "the library needs its passphrase") from error
                raise LibraryError(self.path, _FOREIGN) from error
