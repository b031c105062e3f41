"""The verification view: questioned beside known, and under them the verdict and its reasons."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox

from sigdesk.gui import exports, practice
from sigdesk.gui.capture.pane import CapturePane
from sigdesk.gui.capture.sources import Loader
from sigdesk.gui.chrome import announce, splitter
from sigdesk.gui.pages import Page
from sigdesk.gui.signer_list import SignerPicker
from sigdesk.gui.verification.known import KnownPane
from sigdesk.gui.verification.results import Results
from sigdesk.gui.verification.trials import Trials
from sigdesk.gui.widgets import STRETCH, Button, card, column, label, named, row, sentence
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace, settings
from sigdesk.library import Item, Sample
from sigdesk.progress import Progress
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
        self._judging, self._preparing = Latest(self), Latest(self)
        self._prepared: object = None
        self._references: list[Sample] = []
        self._judged: Item | None = None

        self.picker = SignerPicker(workspace)
        self.profile = named(QComboBox(), "Profile")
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
        self.results = Results()
        self.summary, self.views = self.results.summary, self.results.views
        self.report_button = Button("Save report…", self.save_report, icon="report", tip="Ctrl+S")
        self.export_button = Button(
            "Export", self.export_signature, icon="export", role="quiet", tip="Save it as a file"
        )
        self._arrange()

        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self.verify_button.click)
        self.trials.chosen.connect(self._try)
        self.views.classic_wanted.connect(partial(self.profile.setCurrentText, "Classic"))
        self.views.exported.connect(self._picture_saved)
        self.results.room_changed.connect(self._share_room)
        self.profile.currentIndexChanged.connect(self._profile_changed)
        self.questioned.changed.connect(self._reset)
        workspace.signer_changed.connect(self._reset)
        workspace.changed.connect(self._library_changed)
        self._reset()

    def verify(self) -> None:
        person = self.workspace.signer
        if person is None or (loader := self._take()) is None:
            return
        enrolments, profile = self.workspace.enrolments, self.profile.currentData()

        def work(progress: Progress) -> tuple[Verdict, Item]:
            item = loader()
            return enrolments.verify(person.id, item, profile, progress), item

        self.verdict = None
        self.results.wait("Comparing…", "Esc cancels.", working=True)
        self.verify_button.setEnabled(False)
        job = self.workspace.worker.start(
            "Verifying",
            work,
            lambda result: self.show_verdict(*result),
            refused=self._refused,
            ended=self._prompt,
        )
        self._judging.replace(job)

    def show_verdict(self, verdict: Verdict, judged: Item | None = None) -> None:
        self.verdict, self._judged = verdict, judged
        self.results.show_verdict(verdict)

    def save_report(self) -> None:
        verdict, judged, person = self.verdict, self._judged, self.workspace.signer
        if verdict and judged and person:
            exports.save_report(self.workspace, self, person, self._references, judged, verdict)
        else:
            self.workspace.notify("There is no verdict to report yet")

    def export_signature(self) -> None:
        pane = self.questioned
        if not (pane.ready and pane.kind):
            self.workspace.notify("There is no signature to export yet")
        elif loader := self._take():
            name = pane.item.source if pane.item else "signed"
            exports.export_signature(self.workspace, self, loader, pane.kind, name)

    def open_files(self) -> None:
        self.questioned.open_files()

    def paste(self) -> None:
        self.questioned.paste()

    def undo(self) -> None:
        self.questioned.undo()

    def search(self) -> None:
        self.picker.open_menu()

    def _arrange(self) -> None:
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self.summary.footer.addWidget(self.report_button)
        self.questioned.footer.insertWidget(1, self.export_button)
        pair = {card(column(self.questioned)): 1, card(column(self.known)): 1}
        self._pair = splitter("verify-pair", across, pair)
        halves = {self._pair: 1, self.results: 1}
        header = row(
            label("Verify", "title"),
            self.results.chip,
            STRETCH,
            row(label("Signer", "muted"), self.picker),
            row(label("Profile", "muted"), self.profile),
            self.verify_button,
            gap=18,
        )
        self.arrange(column(header, self.trials, gap=4), splitter("verify", down, halves))

    def _share_room(self) -> None:
        self._pair.setVisible(not self.results.enlarged)
        self.results.chip.setVisible(self.results.enlarged and self.verdict is not None)

    def _take(self) -> Loader | None:
        try:
            return self.questioned.take() if self.questioned.ready else None
        except InputError as error:
            self._refused(error)
            return None

    def _picture_saved(self, path: Path) -> None:
        if person := self.workspace.signer:
            exports.log_export(self.workspace, person.id, picture=path.name)
        self.workspace.notify(f"Saved {path}")

    def _prepare(self) -> None:
        """Enrol while the user is still signing, or reaching for the button."""
        known = self._references if self.questioned.kind else []
        wanted = known, self.profile.currentData()
        if wanted != self._prepared:
            self._prepared = wanted
            self._preparing.replace()
            if known:
                work = partial(self.workspace.enrolments.enrolled, *wanted)
                # A refusal comes again, in its proper place, with the verdict.
                job = self.workspace.worker.start("Preparing", work, id, refused=id)
                self._preparing.replace(job)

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
        self._prepare()
        self._prompt()

    def _prompt(self) -> None:
        ready = bool(self._references) and self.questioned.ready
        self.verify_button.setEnabled(ready)
        self.export_button.setEnabled(self.questioned.ready)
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
        self.verdict = self._judged = None
        self.results.wait(title, hint, icon)
