"""The chosen signer's known signatures: one large, and the others to choose from."""

from functools import partial

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QStackedWidget, QWidget

from sigdesk.gui.pictures import Picture, Preview, preview
from sigdesk.gui.thumbnails import Thumbnails
from sigdesk.gui.widgets import Button, EmptyState, Line, column, label, panel, row
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Sample
from sigdesk.signature import Kind


class KnownPane(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(accessibleName="Known")
        self._workspace = workspace
        self._loading = Latest(self)
        self.picture = Picture("Known signature")
        self.strip = Thumbnails(workspace, strip=True)
        self.caption = Line(role="small")
        signers = partial(workspace.page_wanted.emit, "signers")
        self._enrol = Button("Enrol a signer", signers, icon="add")
        self._practice = Button("Try the practice signers", workspace.practice_wanted.emit)
        self.empty = EmptyState("signers", "", "", self._enrol, self._practice)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(panel(column(self.picture, self.strip, gap=6)))
        header = row(
            label("Known", "heading"),
            self.caption,
            Button("Manage", signers, icon="signers", role="quiet"),
            gap=12,
        )
        header.setStretch(1, 1)
        self.setLayout(column(header, self._stack, gap=6))
        self.strip.currentRowChanged.connect(self._enlarge)

    def refresh(self, kind: Kind) -> None:
        """Show what a questioned signature of this kind would be compared with."""
        workspace, person = self._workspace, self._workspace.signer
        samples = workspace.library.references(person.id, kind) if person else []
        self.strip.show_samples(samples)
        self._stack.setCurrentIndex(1 if samples else 0)
        if samples:
            self.strip.setCurrentRow(max(0, self.strip.currentRow()))
            return
        nobody = not workspace.library.count()
        self._enrol.setText("Add signatures" if person else "Enrol a signer")
        self._enrol.setVisible(bool(person) or (nobody and not workspace.scratch))
        self._practice.setVisible(nobody and not workspace.scratch)
        if person:
            self.empty.say("No known signatures yet", "There is nothing to compare with.")
        elif nobody:
            self.empty.say(
                "Nobody is enrolled yet", "Start with a signer and a few of their signatures."
            )
        else:
            self.empty.say("Choose a signer", "Pick, above, whose signature this should be.")

    def _enlarge(self, index: int) -> None:
        self.picture.show_image(QImage())
        self.caption.clear()
        self._loading.replace()
        if index >= 0:
            library, sample = self._workspace.library, self.strip.samples[index]
            job = self._workspace.reader.start(
                "Reading",
                lambda _: preview(library.item(sample).signature),
                partial(self._loaded, sample),
            )
            self._loading.replace(job)

    def _loaded(self, sample: Sample, shown: Preview) -> None:
        self.picture.show_image(shown.image)
        self.caption.setText(f"{sample.source}  ·  {shown.facts}")
