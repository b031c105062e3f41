"""One signer and their known signatures."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import override

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from sigdesk.gui import exports
from sigdesk.gui.capture import sources
from sigdesk.gui.capture.page_dialog import PageDialog
from sigdesk.gui.dialogs.base import confirm
from sigdesk.gui.dialogs.upkeep import exclusively
from sigdesk.gui.enrollment import edits
from sigdesk.gui.enrollment.dialogs import CaptureDialog, SignerDialog
from sigdesk.gui.signer_list import about
from sigdesk.gui.thumbnails import Thumbnails
from sigdesk.gui.widgets import (
    GAP,
    STRETCH,
    Button,
    EmptyState,
    Line,
    MenuButton,
    Note,
    column,
    counted,
    row,
)
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Person, Sample, maintenance
from sigdesk.signature import InputError

LISTED_ERRORS = 4


class SignerView(QWidget):
    """Shows the workspace's signer. Its commands do nothing while there is none."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(acceptDrops=True)
        self._workspace = workspace
        self._reviewing = Latest(self)
        self._reviewed: list[Sample] = []
        self.name, self.about = Line(role="title"), Line(role="muted")
        self.thumbnails = Thumbnails(workspace)
        self.skipped, self.findings = Note(), Note()

        more = self.more = MenuButton("More")
        for text, command in (
            ("Rename…\tF2", self._rename),
            ("Delete", partial(edits.remove_signer, workspace)),
            ("Erase for Good…", self._erase),
        ):
            more.choices.addAction(text, self._with_signer(command))
        verify = Button(
            "Verify a signature", partial(workspace.page_wanted.emit, "verify"), icon="verify"
        )
        header = row(column(self.name, self.about, gap=0), verify, more)
        header.setStretch(0, 1)

        self.remove_button = Button(
            "Remove",
            self._with_signer(self._remove),
            icon="delete",
            role="quiet",
            tip="Remove the selected signatures (Del)",
        )
        self.export_button = Button(
            "Export", self.export_signature, icon="export", role="quiet", tip="Save it as a file"
        )
        self.sign_button = Button(
            "Sign", self._with_signer(self._sign), icon="pen", tip="Sign on the screen"
        )
        tools = row(
            Button(
                "Add files", self.open_files, icon="open", tip="Add scans or pen files (Ctrl+O)"
            ),
            self.sign_button,
            Button(
                "From a sheet",
                self._with_signer(self._open_sheet),
                icon="crop",
                tip="Take signatures from a sheet of specimens, or from any page",
            ),
            STRETCH,
            self.export_button,
            self.remove_button,
        )
        self._empty = EmptyState(
            "picture",
            "No known signatures yet",
            "Drop files here, or have the signer sign. One is enough to start with;"
            f" {edits.ADVISED} or more, from different days, work best.",
        )
        self._empty.setProperty("role", "drop")
        self._stack = QStackedWidget()
        self._stack.addWidget(self._empty)
        self._stack.addWidget(self.thumbnails)
        self.setLayout(column(header, tools, self.skipped, self.findings, self._stack, gap=GAP))

        remove = QShortcut(
            QKeySequence.StandardKey.Delete, self.thumbnails, self.remove_button.click
        )
        remove.setContext(Qt.ShortcutContext.WidgetShortcut)
        QShortcut(QKeySequence("F2"), self, self._with_signer(self._rename))
        self.thumbnails.itemSelectionChanged.connect(self._selection_changed)
        workspace.signer_changed.connect(self.skipped.hide)
        workspace.signer_changed.connect(self._refresh)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def open_files(self) -> None:
        if self._workspace.signer:
            self.add_files(sources.choose_files(self))

    def add_files(self, paths: Sequence[Path]) -> None:
        if paths and (person := self._workspace.signer):
            edits.add_files(self._workspace, person, paths, partial(self._report, person))

    def export_signature(self) -> None:
        workspace = self._workspace
        match self.thumbnails.selected():
            case [sample]:
                loader = partial(workspace.library.item, sample)
                exports.export_signature(workspace, self, loader, sample.kind, sample.source)
            case _:
                workspace.notify("Select one signature to export")

    def receive(self, mime: QMimeData) -> None:
        """Files are added at once. A bare picture is shown first, to be cropped."""
        if paths := sources.paths(mime):
            self.add_files(paths)
        elif person := self._workspace.signer:
            self._capture(person).pane.receive(mime)

    @override
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(sources.offered(event.mimeData()))

    @override
    def dropEvent(self, event: QDropEvent) -> None:
        self.receive(event.mimeData())

    @override
    def showEvent(self, event: object) -> None:
        self._refresh()

    def _with_signer(self, command: Callable[[Person], object]) -> Callable[[], object]:
        return lambda: self._workspace.signer and command(self._workspace.signer)

    def _refresh(self) -> None:
        workspace, person = self._workspace, self._workspace.signer
        samples = workspace.library.samples(person.id) if person else []
        self.name.setText(person.name if person else "")
        self.about.setText(about(person) if person else "")
        if samples != self.thumbnails.samples:
            self._reviewing.replace()
            self._reviewed = []
            self.findings.hide()
        self.thumbnails.show_samples(samples)
        self._stack.setCurrentWidget(self.thumbnails if samples else self._empty)
        self._selection_changed()
        if samples != self._reviewed and self.isVisible():
            self._reviewed = samples
            work = partial(edits.review, workspace.enrolments, samples)
            self._reviewing.replace(
                workspace.worker.start("Comparing the known signatures", work, self._show_review)
            )

    def _show_review(self, review: edits.Review) -> None:
        self.thumbnails.flag(review.flags)
        self.findings.say("\n".join(review.findings), "refer" if review.flags else "accent")

    def _report(self, person: Person, errors: list[InputError]) -> None:
        self._choose(person, [error for error in errors if isinstance(error, sources.HasPages)])
        errors = [error for error in errors if not isinstance(error, sources.HasPages)]
        lines = [
            f"{counted(len(errors), 'file')} not added to {person.name}:",
            *map(str, errors[:LISTED_ERRORS]),
        ]
        self.skipped.say("\n".join(lines) if errors else "", "reject")

    def _open_sheet(self, person: Person) -> None:
        if path := sources.choose_file(self):
            self._workspace.reader.start(
                "Reading", lambda _: [sources.pages_of(path)], partial(self._choose, person)
            )

    def _choose(self, person: Person, files: Sequence[sources.HasPages]) -> None:
        """Have the user pick from each file in turn."""
        if not files:
            return
        workspace, (file, *rest) = self._workspace, files
        dialog = PageDialog(self, workspace.reader, file.data, file.source, many=True)
        dialog.setWindowTitle(f"Choose the signatures of {person.name}")
        dialog.chosen.connect(lambda items: edits.add_samples(workspace, person, lambda _: items))
        dialog.finished.connect(lambda: self._choose(person, rest))
        dialog.show()

    def _selection_changed(self) -> None:
        self.export_button.setEnabled(len(self.thumbnails.selectedIndexes()) == 1)
        self.remove_button.setEnabled(bool(self.thumbnails.selectedIndexes()))

    def _remove(self, person: Person) -> None:
        edits.remove_samples(self._workspace, person, self.thumbnails.selected())

    def _rename(self, person: Person) -> None:
        SignerDialog(self, self._workspace, person).ask()

    def _capture(self, person: Person) -> CaptureDialog:
        dialog = CaptureDialog(self, self._workspace, person)
        dialog.show()
        return dialog

    def _sign(self, person: Person) -> None:
        self._capture(person).pane.start_signing()

    def _erase(self, person: Person) -> None:
        workspace = self._workspace
        text = (
            f"The name, signatures and log details of {person.name} will be erased from the"
            " library. This cannot be undone. Backups made earlier still hold them."
        )

        def done(_: None) -> None:
            workspace.forget()
            workspace.notify("The signer is erased")

        if confirm(self, "Erase this signer for good?", text, "Erase"):
            exclusively(
                workspace,
                self,
                "Erasing",
                lambda _: maintenance.erase(workspace.library, [person.id]),
                done,
            )
