"""Writing a signature or a report to a file that the user names. Each is logged."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QWidget

from sigdesk import formats
from sigdesk.gui.capture.sources import Loader
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Item, Person, Sample, audit
from sigdesk.signature import InputError, Kind

if TYPE_CHECKING:
    from sigdesk.engine.verdict import Verdict

_PICTURE = {".png": "Picture"}
_FORMATS = {Kind.SCAN: _PICTURE, Kind.PEN: {".inkml": "InkML", ".csv": "Table"} | _PICTURE}


def choose_target(
    parent: QWidget, title: str, stem: str, formats: Mapping[str, str], *, replaces: bool = True
) -> Path | None:
    """`formats` names each suffix. A name that is typed without one gets the chosen format's."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in formats.items()}
    dialog = QFileDialog(parent, title)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replaces)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(stem)
    try:
        return Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    finally:
        dialog.deleteLater()


def log_export(workspace: Workspace, signer: int | None, **detail: object) -> None:
    if not workspace.library.db.read_only:
        audit.record(workspace.library.db, "export", signer, **detail)


def save(
    workspace: Workspace,
    target: Path,
    write: Callable[[], Mapping[str, object]],
    signer: int | None,
) -> None:
    """Run `write` on the worker. It returns what the audit log should say of the export."""

    def work(_: object) -> None:
        try:
            detail = write()
        except OSError as error:
            raise InputError(target, error.strerror or "it cannot be written") from error
        log_export(workspace, signer, **detail)

    workspace.worker.start(
        f"Saving {target.name}", work, lambda _: workspace.notify(f"Saved {target}")
    )


def export_signature(
    workspace: Workspace, parent: QWidget, loader: Loader, kind: Kind, source: str
) -> None:
    """Ask where and in which format, and write it. The log ties it to the chosen signer."""
    stem, signer = f"{Path(source).stem}-export", workspace.signer_id
    if (target := choose_target(parent, "Export the signature", stem, _FORMATS[kind])) is None:
        return

    def write() -> dict[str, object]:
        from sigdesk.engine.references import as_ink

        item = loader()
        signature = as_ink(item.signature) if target.suffix.lower() in _PICTURE else item.signature
        target.write_bytes(formats.encode(signature, target.suffix))
        # A file name may be a person's, and only an entry about a signer can be erased.
        return {"sha256": item.sha256} | ({"file": target.name} if signer else {})

    save(workspace, target, write, signer)


def save_report(
    workspace: Workspace,
    parent: QWidget,
    person: Person,
    known: Sequence[Sample],
    questioned: Item,
    verdict: Verdict,
) -> None:
    stem = f"{Path(questioned.source).stem}-report"
    if (target := choose_target(parent, "Save the report", stem, {".pdf": "PDF"})) is None:
        return

    def write() -> dict[str, object]:
        from sigdesk.report import write_verification

        items = [workspace.library.item(sample) for sample in known]
        write_verification(target, items, [(questioned, verdict)], signer=person.name)
        return {"report": target.name, "sha256": questioned.sha256}

    save(workspace, target, write, person.id)
