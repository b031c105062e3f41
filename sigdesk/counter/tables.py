"""What a counter adds to the library. Each row about a customer goes when they are erased."""

import json
from typing import Any

from sigdesk.library.database import Database
from sigdesk.library.schema import Schema

_CUSTOMER = "signer INTEGER NOT NULL REFERENCES signer (id) ON DELETE CASCADE"

_VERSION_1 = (
    "CREATE TABLE counter_setting (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT",
    f"""CREATE TABLE counter_consent (
        {_CUSTOMER}, time TEXT NOT NULL, text TEXT NOT NULL, on_screen INTEGER NOT NULL
    ) STRICT""",
    "CREATE INDEX counter_consent_signer ON counter_consent (signer)",
    f"""CREATE TABLE counter_standing (
        {_CUSTOMER} PRIMARY KEY, failed INTEGER NOT NULL, held INTEGER NOT NULL
    ) STRICT""",
    f"CREATE TABLE counter_outline ({_CUSTOMER}, points BLOB NOT NULL) STRICT",
    "CREATE INDEX counter_outline_signer ON counter_outline (signer)",
    f"""CREATE TABLE counter_update (
        sample INTEGER PRIMARY KEY REFERENCES sample (id) ON DELETE CASCADE,
        {_CUSTOMER}, time TEXT NOT NULL, undone INTEGER NOT NULL, displaced INTEGER NOT NULL
    ) STRICT""",
    "CREATE INDEX counter_update_signer ON counter_update (signer)",
    "CREATE INDEX counter_day ON audit (time)",
)

SCHEMA = Schema("counter", (_VERSION_1,))


def setting(db: Database, name: str) -> dict[str, Any]:
    """Empty if it was never stored."""
    return json.loads(db.value("SELECT value FROM counter_setting WHERE name = ?", (name,)) or "{}")


def store_setting(db: Database, name: str, value: dict[str, Any]) -> None:
    with db.transaction():
        db.run("INSERT OR REPLACE INTO counter_setting VALUES (?, ?)", (name, json.dumps(value)))
