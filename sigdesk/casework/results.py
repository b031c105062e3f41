"""A case's results and log in words and as tables, alike in the app, the shell and the report."""

from collections.abc import Sequence
from hashlib import file_digest
from pathlib import Path

from sigdesk.casework.case import Case, Result
from sigdesk.casework.store import Cases, Event
from sigdesk.formats.table import write_table
from sigdesk.signature import InputError

_COLUMNS = (
    *("item", "source", "sha256", "capture", "signed", "condition"),
    *("decision", "log10_lr", "score", "copy_of", "notes"),
)
_LOGGED = {
    "what": "{}",
    "source": "{}",
    "file": "{}",
    "sha256": "SHA-256 {:.12}…",
    "decision": "{}",
    "score": "score {}",
    "log10_lr": "log₁₀ ratio {}",
    "profile": "{} profile",
    "models": "models {}",
}
_BRIEF = 90
_MOST_NAMED = 5


def listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def outcome_words(result: Result) -> str:
    if result.copy_of:
        return f"Refer: superimposes on {listed(result.copy_of)}"
    return result.decision.title() or "Cannot be judged"


def write_results(cases: Cases, case: Case, path: Path) -> None:
    """The questioned items as CSV. Results that are out of date are left empty."""
    require_target(cases, path)
    rows = []
    for each in case.questioned:
        found = case.results.get(each.label, Result(notes="not examined"))
        about = each.label, each.source, each.sha256, each.capture, each.signed, each.condition
        figures = found.decision, found.log10_lr, found.score
        rows.append([*about, *figures, " ".join(found.copy_of), found.notes])
    write_table(path, _COLUMNS, rows)
    record_export(cases, case.id, "table", path)


def require_target(cases: Cases, path: Path) -> None:
    if path.exists() and path.samefile(cases.library.path):
        raise InputError(path, "this is the library itself; choose another name")


def record_export(cases: Cases, case: int, what: str, path: Path) -> str:
    """Log a file that was written, unless the library is read-only. Returns its SHA-256."""
    with path.open("rb") as file:
        sha256 = file_digest(file, "sha256").hexdigest()
    if not cases.db.read_only:
        cases.record(case, "export", what=what, file=path.name, sha256=sha256)
    return sha256


def event_words(event: Event, *, edits: bool = True) -> str:
    """An entry's detail on one line. Without `edits`, it names what was typed but omits the text.

    An entry from an archive may hold anything, so no field is counted on.
    """
    detail = dict(event.detail)
    item = _brief(detail.pop("item")) + ": " if "item" in detail else ""
    if event.action in ("create", "edit"):
        typed = {name: value for name, value in detail.items() if value or event.action == "edit"}
        parts = [
            f"{name} “{_brief(value)}”" if edits else name.replace("_", " ")
            for name, value in typed.items()
        ]
    else:
        parts = [
            words.format(_brief(detail[name]))
            for name, words in _LOGGED.items()
            if detail.get(name)
        ]
    return item + ", ".join(parts)


def _brief(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3g}"
    if isinstance(value, list):
        return f"{len(value)} in all"
    text = " ".join(str(value).split())
    return text if len(text) <= _BRIEF else text[:_BRIEF] + "…"
