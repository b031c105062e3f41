"""The library's own tables, and how a module declares further ones."""

from dataclasses import dataclass

APPLICATION_ID = int.from_bytes(b"SIGD")


@dataclass(frozen=True)
class Schema:
    """A module's tables. `steps[n]` holds the SQL statements that lead from version n to n + 1.

    A released step never changes: append another. A table about a person refers to
    `signer(id) ON DELETE CASCADE`, so that erasing the person reaches it.
    """

    name: str
    steps: tuple[tuple[str, ...], ...]


# AUTOINCREMENT throughout: the audit log and caches rely on an id never being used twice.
_VERSION_1 = (
    "CREATE TABLE module (name TEXT PRIMARY KEY, version INTEGER NOT NULL) STRICT",
    """CREATE TABLE signer (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        number TEXT NOT NULL,
        folded TEXT NOT NULL,
        synthetic INTEGER NOT NULL,
        added TEXT NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0
    ) STRICT""",
    "CREATE INDEX signer_search ON signer (removed, folded)",
    "CREATE INDEX signer_name ON signer (name)",
    "CREATE INDEX signer_number ON signer (number)",
    # Apart from the samples, so that a sheet of specimens is stored once and listing reads no blob.
    "CREATE TABLE original (sha256 TEXT PRIMARY KEY, data BLOB NOT NULL) STRICT",
    """CREATE TABLE sample (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        signer INTEGER NOT NULL REFERENCES signer (id) ON DELETE CASCADE,
        kind TEXT NOT NULL,
        source TEXT NOT NULL,
        sha256 TEXT NOT NULL REFERENCES original (sha256),
        device TEXT NOT NULL,
        added TEXT NOT NULL,
        recipe TEXT NOT NULL,
        removed INTEGER NOT NULL DEFAULT 0
    ) STRICT""",
    "CREATE INDEX sample_signer ON sample (signer, removed, kind)",
    "CREATE INDEX sample_original ON sample (sha256)",
    """CREATE TRIGGER drop_unused_original AFTER DELETE ON sample
        WHEN NOT EXISTS (SELECT 1 FROM sample WHERE sha256 = old.sha256)
        BEGIN DELETE FROM original WHERE sha256 = old.sha256; END""",
    """CREATE TABLE audit (
        id INTEGER PRIMARY KEY,
        time TEXT NOT NULL,
        action TEXT NOT NULL,
        signer INTEGER,
        seal TEXT NOT NULL,
        hash TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX audit_signer ON audit (signer)",
    """CREATE TABLE audit_detail (
        entry INTEGER PRIMARY KEY REFERENCES audit (id),
        salt BLOB NOT NULL,
        detail TEXT NOT NULL
    ) STRICT""",
    "CREATE TABLE audit_head (entries INTEGER NOT NULL, hash TEXT NOT NULL) STRICT",
    "INSERT INTO audit_head VALUES (0, '')",
)

CORE = Schema("core", (_VERSION_1,))
