"""The report's sections in their order."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from os import PathLike
from pathlib import Path

from sigdesk.casework.case import Case, Details, Exhibit, Role, one_line
from sigdesk.casework.examination import Bench, Examination, Piece, conclude
from sigdesk.casework.output import drafted
from sigdesk.casework.results import record_export, require_target
from sigdesk.engine.verdict import Verdict
from sigdesk.library import Item, audit
from sigdesk.progress import Progress, silent, steps
from sigdesk.report import sections
from sigdesk.report.items import items
from sigdesk.report.layout import Heading, Story, build
from sigdesk.report.results import annotations, questioned_section
from sigdesk.signature import InputError

_RESULTS = 5
_OPINION = 7


def write_case(path: Path, bench: Bench, progress: Progress = silent) -> None:
    """Examine the case as it is now, write its report, and log the export."""
    cases = bench.cases
    require_target(cases, path)
    examination = bench.examine(progress)
    case = examination.case.id
    record = sections.record(cases.log(case), audit.head(cases.db))
    _write(path, examination, partial(cases.original, case), record, progress)
    record_export(cases, case, "report", path)


def write_verification(
    path: str | PathLike[str],
    known: Sequence[Item],
    results: Sequence[tuple[Item, Verdict]],
    *,
    signer: str = "",
) -> None:
    """A report on verdicts that belong to no case. The examiner fills in the rest by hand."""
    if not (known and results):
        raise InputError(path, "there is no verdict to report")
    references = tuple(_piece(item, Role.KNOWN, n) for n, item in enumerate(known, 1))
    judged = [
        (_piece(item, Role.QUESTIONED, n), verdict) for n, (item, verdict) in enumerate(results, 1)
    ]
    details = Details(
        f"Verification of {datetime.now():%Y-%m-%d %H:%M}",
        signer=one_line(signer),
        profile=results[0][1].profile,
    )
    examination = Examination(Case(0, details), references, conclude(references, judged))
    files = {item.sha256: item.data for item in (*known, *(item for item, _ in results))}
    _write(Path(path), examination, lambda exhibit: files[exhibit.sha256], [], silent)


def _piece(item: Item, role: Role, number: int) -> Piece:
    return Piece(Exhibit.of(item, role, number), item.signature)


def _write(
    path: Path,
    examination: Examination,
    original: Callable[[Exhibit], bytes],
    record: Story,
    progress: Progress,
) -> None:
    details, outcomes = examination.case.details, examination.outcomes
    questioned = [outcome.piece for outcome in outcomes]
    results = [
        part
        for number, outcome in enumerate(steps(outcomes, progress, "Drawing the results"), 1)
        for part in questioned_section(examination, outcome, f"{_RESULTS}.{number}")
    ]
    marked = [each for each in (*questioned, *examination.known) if each.exhibit.annotations]
    parts = {
        "Summary of results": sections.summary(examination, _OPINION),
        "Items": [
            *items("Questioned signatures", questioned, original),
            *items("Known signatures", examination.known, original),
        ],
        "Method": sections.method(details, [each.verdict for each in outcomes if each.verdict]),
        "The known signatures": sections.known_signatures(examination, progress),
        "Results": results,
        "Limitations": sections.limitations(examination),
        "The examiner's opinion": sections.opinion(details),
        "The examiner's annotations": [part for piece in marked for part in annotations(piece)],
        "Record of the case": record,
    }
    story = sections.opening(examination)
    for number, title in enumerate(filter(parts.get, parts), 1):
        room = getattr(parts[title][0], "room", 0) or 110
        story += [Heading(f"{number}  {title}", room=room + 50), *parts[title]]
    with drafted(path) as draft:
        build(
            draft, story, f"Signature examination: {details.identifier}", details.examiner, progress
        )
