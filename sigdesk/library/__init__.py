"""Signers, their samples and the audit log, in one SQLite file. See docs/library.md."""

from sigdesk.library.database import LibraryError, PassphraseError, default_path, is_encrypted
from sigdesk.library.items import Item
from sigdesk.library.store import Library, Person, Sample

__all__ = [
    "Item",
    "Library",
    "LibraryError",
    "PassphraseError",
    "Person",
    "Sample",
    "default_path",
    "is_encrypted",
]
