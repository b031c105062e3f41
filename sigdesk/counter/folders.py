"""Many customers at once, from a folder that has a folder of signature files for each."""

import re
from dataclasses import dataclass
from pathlib import Path

from sigdesk.counter import consent, log
from sigdesk.counter.consent import Consent
from sigdesk.counter.enrolment import require_new
from sigdesk.counter.rules import ENROLLED
from sigdesk.engine.complexity import complexity
from sigdesk.engine.signer import enroll
from sigdesk.library import Item, Library, LibraryError
from sigdesk.library.items import signature_files
from sigdesk.progress import Progress, silent, steps
from sigdesk.signature import InputError

_NAME_AND_NUMBER = re.compile(r"(.+?)\s*\(([^()]*\d[^()]*)\)")


@dataclass(frozen=True)
class Imported:
    """`remark` says why a folder was skipped, or what is weak about one that was added."""

    folder: str
    added: bool
    remark: str


def import_customers(
    library: Library, root: Path, consent_note: str = "", progress: Progress = silent
) -> list[Imported]:
    """Each folder is named NAME or NAME (NUMBER), and is added whole or not at all.

    Customers who exist are skipped, so an interrupted import can simply be run again. Without a
    note of how they consented, each is asked at their first visit.
    """
    folders = sorted(path for path in root.glob("[!.]*") if path.is_dir())
    if not folders:
        raise InputError(root, "expected a folder with one folder for each customer")
    results = []
    for folder in steps(folders, progress, "Importing customers"):
        shown = folder.name.encode(errors="replace").decode()
        try:
            results.append(Imported(shown, True, _add(library, folder, consent_note.strip())))
        except LibraryError:
            raise
        except InputError as error:
            file = Path(error.source).name
            about = f"{file}: " if (folder / file).is_file() else ""
            results.append(Imported(shown, False, about + error.cause))
    return results


def _add(library: Library, folder: Path, consent_note: str) -> str:
    parts = _NAME_AND_NUMBER.fullmatch(folder.name)
    name, number = parts.groups() if parts else (folder.name, "")
    require_new(library, name, number)
    items = [Item.read(path) for path in signature_files([folder])]
    signer = enroll(item.signature for item in items)
    distinct = len(items) - len(signer.copies)
    remarks = {
        f"only {distinct} of the {ENROLLED} signatures advised": distinct < ENROLLED,
        f"{len(signer.outliers)} unlike the others": bool(signer.outliers),
        "too simple to protect": complexity(items[0].signature).too_simple,
    }
    remark = "; ".join(text for text, applies in remarks.items() if applies)
    with library.db.transaction():
        customer = library.add_signer(name, number).id
        library.add_samples(customer, items)
        if consent_note:
            consent.record(library.db, customer, Consent(consent_note, on_screen=False))
        note = "; ".join(filter(None, ("Imported", remark)))
        log.record(library.db, log.Event.ENROLMENT, customer, note)
    return remark
