"""One comparison from the Lab in a window of its own, with every picture that explains it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QDialog, QWidget

from sigdesk.engine.references import as_ink
from sigdesk.engine.signer import enroll
from sigdesk.engine.verdict import Verdict
from sigdesk.evaluation.choices import Joining
from sigdesk.evaluation.study import Study
from sigdesk.evaluation.trials import Trial
from sigdesk.formats import read
from sigdesk.gui.lab.focus import class_title
from sigdesk.gui.pictures import THUMBNAIL, Picture, preview
from sigdesk.gui.verification.results import Results
from sigdesk.gui.widgets import GAP, Line, column, counted, label, panel, row
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace
from sigdesk.progress import Progress
from sigdesk.signature import Signature

MOST_KNOWN_SHOWN = 5

type Signatures = tuple[Sequence[Signature], Signature]  # the known ones, and the questioned


@dataclass(frozen=True)
class _Shown:
    verdict: Verdict
    images: list[QImage]


class Comparison(QDialog):
    """Not modal, and used again for the next comparison, so that errors can be clicked through."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self.setWindowTitle("Comparison")
        self._workspace = workspace
        self._judging = Latest(self)
        self.verdict: Verdict | None = None
        self._again: Callable[[str], None]
        self.heading, self.about = Line(role="heading"), Line(role="small")
        self.questioned = Picture("Questioned")
        self.known = [Picture(f"Known {number + 1}") for number in range(MOST_KNOWN_SHOWN)]
        self._known_title = label(role="muted")
        self.results = Results()
        pictures = row(
            column(label("Questioned", "muted"), self.questioned, gap=2),
            column(self._known_title, row(*self.known, gap=4), gap=2),
            gap=2 * GAP,
        )
        pictures.setStretch(0, 1)
        pictures.setStretch(1, 4)
        self._pictures = panel(pictures)
        self._pictures.setFixedHeight(130)
        header = row(column(self.heading, self.about, gap=0), self.results.chip)
        header.setStretch(0, 1)
        layout = column(header, self._pictures, self.results, gap=8)
        layout.setContentsMargins(18, GAP, 18, 14)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.results.room_changed.connect(self._share_room)
        self.results.views.classic_wanted.connect(lambda: self._again("classic"))
        self.results.views.exported.connect(lambda path: workspace.notify(f"Saved {path}"))
        self.resize(parent.window().size().boundedTo(QSize(1340, 900)) - QSize(50, 40))

    def show_trial(self, trial: Trial, study: Study) -> None:
        def load() -> Signatures:
            questioned = read(trial.questioned)
            known = [read(path) for path in trial.known]
            return known, as_ink(questioned) if study.protocol.as_shape else questioned

        title = f"{class_title(trial)}: {trial.questioned.name}, writer {trial.writer.name}"
        self.compare(title, load, study.profile)
        if study.rule is not Joining.SHIPPED:
            self.about.setText(f"{self.about.text()} The evaluation had its own experts or fusion.")

    def compare(self, title: str, load: Callable[[], Signatures], profile: str) -> None:
        """`load` runs on the worker."""

        def work(progress: Progress) -> _Shown:
            known, questioned = load()
            verdict = enroll(known, profile, progress=progress).verify(
                questioned, progress=progress
            )
            signatures = (verdict.questioned, *verdict.known[:MOST_KNOWN_SHOWN])
            return _Shown(verdict, [preview(each, THUMBNAIL).image for each in signatures])

        self.verdict, self._again = None, partial(self.compare, title, load)
        self.heading.setText(title)
        self.about.setText(f"As the Verify page would judge it with the {profile} profile.")
        self._show_images([])
        self.results.wait("Comparing…", "", working=True)
        job = self._workspace.worker.start(
            "Comparing",
            work,
            self._show,
            refused=lambda error: self.results.wait("This cannot be judged", str(error), "warning"),
            ended=lambda: self.results.wait("The comparison was stopped", ""),
        )
        self._judging.replace(job)
        self.show()
        self.raise_()

    def _show(self, shown: _Shown) -> None:
        self.verdict = shown.verdict
        count = len(shown.verdict.known)
        first = f"The first {MOST_KNOWN_SHOWN} of " if count > MOST_KNOWN_SHOWN else ""
        self._known_title.setText(first + counted(count, "known signature"))
        self._show_images(shown.images)
        self.results.show_verdict(shown.verdict)

    def _show_images(self, images: list[QImage]) -> None:
        for place, picture in enumerate([self.questioned, *self.known]):
            picture.show_image(images[place] if place < len(images) else QImage())
            picture.setVisible(place < len(images) or not images)

    def _share_room(self) -> None:
        self._pictures.setVisible(not self.results.enlarged)
        self.results.chip.setVisible(self.results.enlarged and self.verdict is not None)
