"""The counter's dialogs."""

from pathlib import Path
from typing import override

from PySide6.QtCore import QSize
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QRadioButton,
    QWidget,
)

from sigdesk.counter.desk import Desk
from sigdesk.counter.enrolment import require_new
from sigdesk.counter.folders import Imported
from sigdesk.counter.outcome import Outcome
from sigdesk.counter.rules import MOST_CONSENT
from sigdesk.counter.supervisor import MOST_REASON, Supervisor, appoint
from sigdesk.fusion.decision import Decision
from sigdesk.gui.dialogs.base import Dialog
from sigdesk.gui.dialogs.passphrase import secret
from sigdesk.gui.pictures import THUMBNAIL, Picture, preview
from sigdesk.gui.thumbnails import Thumbnails
from sigdesk.gui.widgets import Part, counted, label, named, sentence
from sigdesk.gui.worker import Latest, Work
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Library, Person
from sigdesk.library.maintenance import MIN_PASSPHRASE
from sigdesk.library.store import MAX_NAME
from sigdesk.signature import InputError


def field(name: str, most: int, text: str = "") -> QLineEdit:
    return named(QLineEdit(text, placeholderText=name, maxLength=most), name)


class NewCustomerDialog(Dialog):
    """What was typed into the search is offered as the name, or with a digit as the number."""

    def __init__(self, parent: QWidget, library: Library, typed: str) -> None:
        numeric = any(map(str.isdigit, typed))
        name = field("Full name", MAX_NAME, "" if numeric else typed)
        number = field("Customer number (optional)", MAX_NAME, typed if numeric else "")
        text = "Check the customer's identification first. They will be asked for consent."
        super().__init__(parent, "New customer", text, name, number, ok="Start enrolment")
        self.name, self.number, self._library = name, number, library

    @override
    def submit(self) -> None:
        require_new(self._library, self.name.text(), self.number.text())


class WorkDialog[T](Dialog):
    """OK runs a job. The dialog closes with its `answer`, or stays to say why it was refused."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, title: str, text: str, *parts: Part, ok: str
    ) -> None:
        super().__init__(parent, title, text, *parts, ok=ok)
        self._worker = workspace.worker
        self._job = Latest(self)
        self.answer: T | None = None
        self.rejected.connect(self._job.replace)

    def work(self) -> Work[T]:
        """Read the fields and return the job."""
        raise NotImplementedError

    def refused(self, error: InputError) -> None:
        self.problem.say(sentence(error.cause), "reject")

    @override
    def accept(self) -> None:
        try:
            work = self.work()
        except InputError as error:
            self.refused(error)
            return
        self.ok.setEnabled(False)
        job = self._worker.start(
            self.windowTitle(),
            work,
            self._finish,
            refused=self.refused,
            ended=lambda: self.ok.setEnabled(True),
        )
        self._job.replace(job)

    def _finish(self, answer: T) -> None:
        self.answer = answer
        self.done(QDialog.DialogCode.Accepted)


class Gate(WorkDialog[Supervisor]):
    def __init__(self, parent: QWidget, workspace: Workspace, desk: Desk, purpose: str) -> None:
        passphrase = secret("Supervisor's passphrase")
        text = f"{purpose} needs the supervisor's passphrase."
        super().__init__(parent, workspace, "Supervisor", text, passphrase, ok="Continue")
        self.field, self._desk = passphrase, desk

    @override
    def work(self) -> Work[Supervisor]:
        desk, passphrase = self._desk, self.field.text()
        self.field.clear()
        return lambda _: Supervisor(desk, passphrase)


class AppointDialog(WorkDialog[None]):
    def __init__(self, parent: QWidget, workspace: Workspace, desk: Desk) -> None:
        fields = secret("New supervisor's passphrase"), secret("The same again")
        text = (
            "It is needed to leave the counter, see references, change the policy and overrule a"
            f" verdict. Use at least {MIN_PASSPHRASE} characters, and keep it from the clerks."
        )
        title = "Choose the supervisor's passphrase"
        super().__init__(parent, workspace, title, text, *fields, ok="Set passphrase")
        self.field, self.again = fields
        self._desk = desk

    @override
    def work(self) -> Work[None]:
        desk, passphrase = self._desk, self.field.text()
        if passphrase != self.again.text():
            raise InputError("", "the two passphrases differ")
        return lambda _: appoint(desk, passphrase)


class OverrideDialog(WorkDialog[Decision | None]):
    """The references and the last signature, a choice, and a reason."""

    CHOICES = (
        (None, "Let the customer &sign again"),
        (Decision.ACCEPT, "&Accept: they are who they say"),
        (Decision.REJECT, "&Reject, and allow no more attempts"),
    )

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        supervisor: Supervisor,
        person: Person,
        outcome: Outcome | None,
    ) -> None:
        known = Thumbnails(workspace, strip=True)
        known.tile = QSize(152, 84)
        known.setFixedSize(5 * known.tile.width() + 4, known.tile.height() + 12)
        known.show_samples(supervisor.references(person.id))
        parts: list[Part] = [label("On file", "small"), known]
        if outcome:
            signed = Picture("The last signature")
            signed.setFixedHeight(130)
            signed.show_image(preview(outcome.item.signature, THUMBNAIL).image)
            parts += [label(f"Just signed. {outcome.reason}", "small", wrap=True), signed]
        options = [QRadioButton(text) for _, text in self.CHOICES]
        options[0].setChecked(True)
        reason = field("Reason, such as “passport checked”", MOST_REASON)
        title = "The supervisor's decision"
        super().__init__(
            parent, workspace, title, person.name, *parts, *options, reason, ok="Decide and log"
        )
        self.reason, self.choice = reason, QButtonGroup(self)
        for place, option in enumerate(options):
            self.choice.addButton(option, place)
        self._supervisor, self._person = supervisor, person
        options[0].setFocus()

    @override
    def work(self) -> Work[Decision | None]:
        decision, reason = self.CHOICES[self.choice.checkedId()][0], self.reason.text()
        supervisor, customer = self._supervisor, self._person.id

        def decide(_: object) -> Decision | None:
            supervisor.override(customer, decision, reason)
            return decision

        return decide


class ImportDialog(WorkDialog[list[Imported]]):
    """Cancel stops the import; those who were added by then stay."""

    def __init__(
        self, parent: QWidget, workspace: Workspace, supervisor: Supervisor, folder: Path
    ) -> None:
        note = field("How did they consent? If left empty, each is asked here", MOST_CONSENT)
        bar = named(QProgressBar(textVisible=False), "Progress")
        text = (
            f"Each folder in {folder.name} becomes a customer. Name it NAME, or NAME (NUMBER), and"
            " put that customer's signature files in it. Customers who exist are skipped."
        )
        super().__init__(parent, workspace, "Import customers", text, note, bar, ok="Import")
        self.note, self._bar = note, bar
        self._supervisor, self._folder = supervisor, folder
        workspace.worker.progressed.connect(self._advance)

    @override
    def work(self) -> Work[list[Imported]]:
        supervisor, folder, note = self._supervisor, self._folder, self.note.text()
        return lambda progress: supervisor.import_customers(folder, note, progress)

    def _advance(self, done: int, total: int, _: str) -> None:
        self._bar.setRange(0, total)
        self._bar.setValue(done)


def report_import(parent: QWidget, results: list[Imported]) -> None:
    added = sum(result.added for result in results)
    lines = [
        f"{result.folder}: {'added' if result.added else 'skipped'}, {result.remark}"
        for result in results
        if result.remark
    ]
    remarks = named(QPlainTextEdit("\n".join(lines), readOnly=True), "Remarks")
    text = f"{counted(added, 'customer')} added, {len(results) - added:,} skipped."
    Dialog(parent, "Import finished", text, *([remarks] if lines else []), cancel="").ask()
