"""What a supervisor sees of one customer, and can do about it."""

from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from sigdesk.counter import consent, drift
from sigdesk.counter.enrolment import Enrolment
from sigdesk.counter.supervisor import Supervisor
from sigdesk.gui.counter.finder import Finder
from sigdesk.gui.dialogs.base import confirm
from sigdesk.gui.dialogs.upkeep import exclusively
from sigdesk.gui.exports import choose_target
from sigdesk.gui.thumbnails import Thumbnails
from sigdesk.gui.widgets import (
    GAP,
    STRETCH,
    Button,
    EmptyState,
    Line,
    card,
    column,
    counted,
    label,
    named,
    panel,
    row,
    tooltip,
)
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Person

FINDER_WIDTH = 300


class Record(QWidget):
    enrolment_wanted = Signal(Enrolment)

    def __init__(self, workspace: Workspace, supervisor: Supervisor, person: Person) -> None:
        super().__init__()
        self._workspace, self._supervisor, self._person = workspace, supervisor, person
        self.facts = label(role="muted", wrap=True)
        self.known = Thumbnails(workspace)
        self.known.show_samples(supervisor.references(person.id))
        self.updates = named(QListWidget(), "Updates of the references")
        self.updates.setObjectName("updates")
        self.updates.setFixedHeight(2 * self.fontMetrics().height() + 36)
        self._updates: list[drift.Update] = []
        self.undo = Button("Undo this update", self._undo, icon="undo")
        undo = column(self.undo, STRETCH)
        self._drift = panel(column(label("Updates", "heading"), row(self.updates, undo)))
        self.again = Button("Enrol again…", self._enrol_again, icon="pen")
        self.export = Button("Export all data…", self._export, icon="export")
        self.erase = Button("Erase…", self._erase, icon="delete")
        heading = row(Line(person.name, "title"), self.again, self.export, self.erase)
        heading.setStretch(0, 1)
        layout = column(heading, self.facts, self.known, self._drift, gap=GAP)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self._describe()

    def _describe(self) -> None:
        desk, customer = self._supervisor.desk, self._person.id
        given, left = consent.latest(desk.db, customer), desk.attempts_left(customer)
        facts = (
            self._person.number,
            f"Consent recorded {given.moment:%Y-%m-%d %H:%M}" if given else "No consent yet",
            f"{counted(left, 'attempt')} left" if left else "Held for a supervisor",
        )
        self.facts.setText("  ·  ".join(filter(None, facts)))
        self.facts.setToolTip(tooltip(given.text) if given else "")
        self.known.show_samples(desk.library.samples(customer))
        self._updates = [u for u in reversed(drift.updates(desk.library, customer)) if not u.undone]
        self.updates.clear()
        for update in self._updates:
            state = "in use" if update.in_use else "no longer in use"
            self.updates.addItem(f"Signature of {update.time.astimezone():%Y-%m-%d %H:%M}, {state}")
        self.updates.setCurrentRow(0)
        self._drift.setVisible(bool(self._updates))

    def _undo(self) -> None:
        update = self._updates[self.updates.currentRow()]
        self._supervisor.undo_update(self._person.id, update.sample)
        self._describe()

    def _enrol_again(self) -> None:
        text = (
            f"Check the identification of {self._person.name} first. Their new signatures will"
            " take the place of all the pen signatures on file."
        )
        if confirm(self, "Enrol this customer again?", text, "Enrol again"):
            self.enrolment_wanted.emit(self._supervisor.enrol_again(self._person))

    def _export(self) -> None:
        workspace, supervisor, customer = self._workspace, self._supervisor, self._person.id
        # The name says nothing of the customer, as the system remembers recent files.
        if target := choose_target(self, "Export", f"customer-{date.today()}", {".zip": "ZIP"}):
            workspace.worker.start(
                "Exporting",
                lambda _: supervisor.export(customer, target),
                lambda _: workspace.notify(f"Exported to {target}. The file is not encrypted"),
            )

    def _erase(self) -> None:
        workspace, supervisor, customer = self._workspace, self._supervisor, self._person.id
        text = (
            f"The name, signatures, consent and history of {self._person.name} will be gone for"
            " good. Backups and exports made before now still hold them."
        )

        def erased(_: None) -> None:
            workspace.forget()
            workspace.notify("The customer is erased")

        if confirm(self, "Erase this customer?", text, "Erase"):
            exclusively(
                workspace, self.window(), "Erasing", lambda _: supervisor.erase(customer), erased
            )


class Customers(QWidget):
    enrolment_wanted = Signal(Enrolment)

    def __init__(self, workspace: Workspace, supervisor: Supervisor) -> None:
        super().__init__()
        self._workspace, self._supervisor = workspace, supervisor
        self.record: Record | None = None
        self.finder = Finder(workspace)
        self.finder.setFixedWidth(FINDER_WIDTH)
        self.finder.picked.connect(self.open)
        self.setFocusProxy(self.finder)
        hint = "See their references, undo an update, export their data or erase it."
        self._stack = QStackedWidget()
        self._stack.addWidget(EmptyState("signers", "Find a customer", hint))
        layout = row(card(column(self.finder)), panel(column(self._stack), "card", 18), gap=GAP)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        workspace.changed.connect(self._close)

    def open(self, person: Person) -> None:
        self._close()
        self.record = Record(self._workspace, self._supervisor, person)
        self.record.enrolment_wanted.connect(self.enrolment_wanted)
        self._stack.setCurrentIndex(self._stack.addWidget(self.record))

    def _close(self) -> None:
        if self.record:
            self._stack.removeWidget(self.record)
            self.record.deleteLater()
            self.record = None
