"""Naming a signer, and capturing their signatures one after another."""

from collections.abc import Callable
from functools import partial
from typing import override

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from sigdesk.gui.capture.pane import CapturePane
from sigdesk.gui.dialogs.base import Dialog
from sigdesk.gui.enrollment.edits import ADVISED, add_samples
from sigdesk.gui.widgets import GAP, Button, Line, card, column, counted, label, named, row
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Person
from sigdesk.library.store import MAX_NAME
from sigdesk.signature import InputError


class SignerDialog(Dialog):
    """Adds a signer or, given one, renames them."""

    def __init__(self, parent: QWidget, workspace: Workspace, person: Person | None = None) -> None:
        fields = []
        for title, text in (
            ("Name", person.name if person else ""),
            ("Customer number (optional)", person.number if person else ""),
        ):
            field = named(QLineEdit(text, maxLength=MAX_NAME), title)
            fields.append((field, column(label(title), field, gap=4)))
        super().__init__(
            parent,
            "Rename signer" if person else "New signer",
            "A customer number tells namesakes apart, and can be searched for.",
            *(layout for _, layout in fields),
            ok="Rename" if person else "Add",
        )
        self.name, self.number = (field for field, _ in fields)
        self._workspace, self._person = workspace, person
        self.name.selectAll()
        self.name.setFocus()

    @override
    def submit(self) -> None:
        workspace, library = self._workspace, self._workspace.library
        if old := self._person:
            library.rename(old.id, self.name.text(), self.number.text())
            workspace.edited(
                f"Renamed {old.name}", partial(library.rename, old.id, old.name, old.number)
            )
        else:
            new = library.add_signer(self.name.text(), self.number.text())
            workspace.choose(new.id)
            workspace.edited(f"Added {new.name}", partial(library.remove_signer, new.id))


class CaptureDialog(QDialog):
    """Stays open after each signature, as enrolment takes several."""

    def __init__(self, parent: QWidget, workspace: Workspace, person: Person) -> None:
        super().__init__(parent, modal=True)
        self.setWindowTitle("Add known signatures")
        self._workspace, self._person = workspace, person
        self._adding = False
        self.pane = CapturePane("Known signature", workspace.reader)
        self.tally = Line(role="muted")
        self.add_button = Button("Add", self.add, role="primary", tip="Add this signature (Enter)")
        self.done_button = Button("Done", self.finish, tip="Add what is on show, and close")
        footer = row(self.tally, self.done_button, self.add_button)
        footer.setStretch(0, 1)
        layout = column(Line(person.name, "title"), card(column(self.pane)), footer, gap=GAP)
        layout.setContentsMargins(18, 14, 18, 16)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.add_button.setDefault(True)
        self.resize(820, 520)
        key = QKeySequence.StandardKey
        for keys, command in (
            (key.Undo, self.pane.undo),
            (key.Paste, self.pane.paste),
            (key.Open, self.pane.open_files),
        ):
            QShortcut(keys, self, command)
        self.pane.changed.connect(self._update)
        self._update()

    def finish(self) -> None:
        if self.add_button.isEnabled():
            self.add(self.reject)
        else:
            self.reject()

    def add(self, then: Callable[[], object] | None = None) -> None:
        try:
            loader = self.pane.take()
        except InputError as error:
            self.pane.refuse(error)
            return
        self._adding = True
        self._update()
        add_samples(
            self._workspace,
            self._person,
            lambda _: [loader()],
            added=then or self.pane.clear,
            refused=self.pane.refuse,
            ended=self._ended,
        )

    @override
    def reject(self) -> None:
        # The job's callbacks need the dialog, and it takes a moment only.
        if not self._adding:
            super().reject()
            self.deleteLater()

    def _ended(self) -> None:
        self._adding = False
        self._update()

    def _update(self) -> None:
        # On no button, so that Enter adds the signature.
        self.setFocus()
        self.pane.setEnabled(not self._adding)
        self.add_button.setEnabled(self.pane.ready and not self._adding)
        person = self._workspace.library.signer(self._person.id)
        have = person.traces if self.pane.signing else person.scans
        kind = "pen signature" if self.pane.signing else "paper signature"
        advice = f" {ADVISED} or more work best." if have < ADVISED else ""
        self.tally.setText(f"{counted(have, kind)} so far.{advice}")
