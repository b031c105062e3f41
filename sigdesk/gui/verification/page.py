"""The verification view: questioned beside known, and under them the verdict and its reasons."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QStackedWidget

from sigdesk.gui import practice
from sigdesk.gui.capture.pane import CapturePane
from sigdesk.gui.capture.sources import Loader
from sigdesk.gui.chrome import announce, splitter
from sigdesk.gui.pages import Page
from sigdesk.gui.signer_list import SignerPicker
from sigdesk.gui.verification.known import KnownPane
from sigdesk.gui.verification.summary import Summary
from sigdesk.gui.verification.trials import Trials
from sigdesk.gui.verification.views import Views
from sigdesk.gui.widgets import STRETCH, Button, EmptyState, card, column, label, row, sentence
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace, settings
from sigdesk.library import Sample
from sigdesk.signature import InputError, Kind

if TYPE_CHECKING:
    from sigdesk.engine.verdict import Verdict

# Named here, as importing the engine's list would hold up the first window.
PROFILES = {"default": "The most accurate", "classic": "The two papers as published"}


class VerifyPage(Page):
    """A verdict stays on screen only while signature, signer, references and profile do."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.verdict: Verdict | None = None
        self._judging = Latest(self)
        self._references: list[Sample] = []

        self.picker = SignerPicker(workspace)
        self.profile = QComboBox(accessibleName="Profile")
        for index, (name, about) in enumerate(PROFILES.items()):
            self.profile.addItem(name.title(), name)
            self.profile.setItemData(index, about, Qt.ItemDataRole.ToolTipRole)
        self.profile.setCurrentIndex(max(0, self.profile.findData(settings().value("profile"))))
        self.verify_button = Button(
            "Verify", self.verify, icon="verify", role="primary", tip="Ctrl+Enter"
        )
        self.trials = Trials(workspace)
        self.questioned = CapturePane("Questioned", workspace.reader)
        self.known = KnownPane(workspace)
        self.waiting = EmptyState("verify", "", "")
        self.summary = Summary()
        self.views = Views()
        self._results = QStackedWidget()
        self._arrange()

        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self.verify_button.click)
        self.trials.chosen.connect(self._try)
        self.profile.currentIndexChanged.connect(self._profile_changed)
        self.questioned.changed.connect(self._reset)
        workspace.signer_changed.connect(self._reset)
        workspace.changed.connect(self._library_changed)
        self._reset()

    def verify(self) -> None:
        person = self.workspace.signer
        if person is None or not self.questioned.ready:
            return
        try:
            loader = self.questioned.take()
        except InputError as error:
            self._refused(error)
            return
        enrolments, profile = self.workspace.enrolments, self.profile.currentData()
        self._wait("Comparing…", "Esc cancels.")
        self.verify_button.setEnabled(False)
        job = self.workspace.worker.start(
            "Verifying",
            lambda progress: enrolments.verify(person.id, loader(), profile, progress),
            self.show_verdict,
            refused=self._refused,
            ended=self._prompt,
        )
        self._judging.replace(job)

    def show_verdict(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.summary.show_verdict(verdict)
        self.views.show_verdict(verdict)
        self._results.setCurrentIndex(1)

    def open_files(self) -> None:
        self.questioned.open_files()

    def paste(self) -> None:
        self.questioned.paste()

    def undo(self) -> None:
        self.questioned.undo()

    def search(self) -> None:
        self.picker.showMenu()

    def _arrange(self) -> None:
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._results.addWidget(card(column(self.waiting)))
        reasons = {card(column(self.summary)): 7, card(column(self.views)): 13}
        self._results.addWidget(splitter("verify-results", across, reasons))
        pair = {card(column(self.questioned)): 1, card(column(self.known)): 1}
        halves = {splitter("verify-pair", across, pair): 1, self._results: 1}
        header = row(
            label("Verify", "title"),
            STRETCH,
            row(label("Signer", "muted"), self.picker),
            row(label("Profile", "muted"), self.profile),
            self.verify_button,
            gap=18,
        )
        self.arrange(column(header, self.trials, gap=4), splitter("verify", down, halves))

    def _try(self, loader: Loader) -> None:
        self.questioned.load(loader, self.verify)

    def _profile_changed(self) -> None:
        settings().setValue("profile", self.profile.currentData())
        again = self.verdict is not None
        self._reset()
        if again:
            self.verify()

    def _library_changed(self) -> None:
        self.known.refresh(self.questioned.kind or Kind.SCAN)
        if self.known.strip.samples != self._references:
            self._reset()

    def _reset(self) -> None:
        self._judging.replace()
        self.known.refresh(self.questioned.kind or Kind.SCAN)
        self._references = self.known.strip.samples
        self.trials.setVisible(practice.number(self.workspace.signer) is not None)
        self._prompt()

    def _prompt(self) -> None:
        ready = bool(self._references) and self.questioned.ready
        self.verify_button.setEnabled(ready)
        if ready:
            self._wait("Ready to compare", "Choose Verify, or press Ctrl+Enter.")
        elif self._references:
            self._wait("No verdict yet", "Open, drop, paste or sign the signature in question.")
        else:
            self._wait(
                "No verdict yet", "It takes a signer with known signatures, and one in question."
            )

    def _refused(self, error: InputError) -> None:
        self._wait(
            "This cannot be judged", str(error) if error.source else sentence(error), "warning"
        )
        announce(self, str(error))

    def _wait(self, title: str, hint: str, icon: str = "verify") -> None:
        self.verdict = None
        self.waiting.say(title, hint, icon)
        self._results.setCurrentIndex(0)
