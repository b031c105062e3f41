"""All that the library holds about one customer, as a ZIP file for them to take away."""

import json
import re
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from sigdesk.counter import log
from sigdesk.library import Library, audit
from sigdesk.library.database import Database, explained

FORMAT = 1

type _Rows = list[dict[str, Any]]


def export_customer(library: Library, customer: int, target: Path) -> None:
    """The file is not encrypted, and is readable by its owner only."""
    db = library.db
    log.require_other_file(db, target)
    with db.transaction(write=False):
        library.signer(customer)
        tables = _reached(db, customer)
        files = {}
        for sample in tables.get("sample", []):
            sample["file"] = (
                f"signatures/{sample['id']}-{re.sub(r'[^\w.-]', '_', sample['source'])}"
            )
            files[sample["file"]] = db.value(
                "SELECT data FROM original WHERE sha256 = ?", (sample["sha256"],)
            )
        entries = [asdict(entry) for entry in audit.entries(db, signer=customer)]
    record = {"format": FORMAT, "exported": audit.now(), **tables, "audit": entries}
    text = json.dumps(record, indent=1, ensure_ascii=False, default=_plain)
    with explained(target):
        target.unlink(missing_ok=True)
        target.touch(mode=0o600)
        try:
            with ZipFile(target, "w", ZIP_DEFLATED) as archive:
                for name, data in {"customer.json": text, **files}.items():
                    archive.writestr(name, data)
            log.record(db, log.Event.EXPORT, customer, "All of the customer's data exported")
        except BaseException:
            target.unlink()
            raise


def _reached(db: Database, customer: int) -> dict[str, _Rows]:
    """The rows that erasing the customer would delete, whichever module's tables they are in."""
    links = db.rows(
        'SELECT t.name, k."from", k."table", coalesce(k."to", \'id\')'
        " FROM sqlite_schema t, pragma_foreign_key_list(t.name) k"
        " WHERE t.type = 'table' AND k.on_delete = 'CASCADE'"
    )
    found: dict[str, _Rows] = defaultdict(list)

    def follow(table: str, column: str, value: object) -> None:
        names = [name for (name,) in db.rows("SELECT name FROM pragma_table_info(?)", (table,))]
        for values in db.rows(f'SELECT * FROM "{table}" WHERE "{column}" = ?', (value,)):
            if (row := dict(zip(names, values, strict=True))) not in found[table]:
                found[table].append(row)
                for child, pointer, parent, key in links:
                    if parent == table:
                        follow(child, pointer, row[key])

    follow("signer", "id", customer)
    return found


def _plain(value: Any) -> str:
    return value.hex() if isinstance(value, bytes) else value.isoformat()
