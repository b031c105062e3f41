"""Set up an evaluation, run it, and explore what it found."""

from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from sigdesk.evaluation.study import Evaluation, evaluate
from sigdesk.gui.chrome import announce
from sigdesk.gui.lab.options import Options
from sigdesk.gui.lab.parts import FORM_WIDTH, own_worker
from sigdesk.gui.widgets import (
    GAP,
    Button,
    EmptyState,
    card,
    column,
    named,
    row,
    scrolled,
    sentence,
)
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace
from sigdesk.progress import Progress
from sigdesk.signature import InputError

if TYPE_CHECKING:
    from sigdesk.gui.lab.outcome import Outcome


class Evaluating(QWidget):
    """The run has a thread of its own, so the other pages stay usable."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        # Entered first, so that it is removed only after the worker has stopped.
        scratch = workspace.cleanup.enter_context(TemporaryDirectory(prefix="sigdesk-"))
        self.worker = own_worker(workspace)
        self._running = Latest(self)
        self.outcome: Outcome | None = None
        self.options = Options(workspace, Path(scratch))
        self.run_button = Button("Run", self._run_or_cancel, role="primary")
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setFixedWidth(260)
        self.waiting = EmptyState("lab", "", "", self._bar)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.waiting)
        setup = card(column(scrolled(self.options), self.run_button))
        setup.setFixedWidth(FORM_WIDTH)
        self.setLayout(row(setup, card(column(self._stack)), gap=GAP))
        self.worker.progressed.connect(self._advance)
        self._rest()

    def run(self) -> None:
        source, study = self.options.source(), self.options.study()

        def work(progress: Progress) -> Evaluation:
            evaluation = evaluate(source.open(progress=progress), study, progress, threads=True)
            import_module("sigdesk.gui.lab.outcome")  # pyqtgraph would hold up the event loop
            return evaluation

        self.run_button.setText("Cancel")
        self.options.setEnabled(False)
        self._bar.show()
        self._advance(0, 0, "Starting")
        self._stack.setCurrentWidget(self.waiting)
        job = self.worker.start(
            "Starting", work, self._show, refused=self._refuse, ended=self._rest
        )
        self._running.replace(job)

    def _run_or_cancel(self) -> None:
        (self.worker.cancel if self.worker.busy else self.run)()

    def _advance(self, done: int, total: int, doing: str) -> None:
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        count = f"{done} of {total}. " if total else ""
        self.waiting.say(f"{doing}…", f"{count}The other pages stay usable meanwhile.", "lab")

    def _rest(self) -> None:
        """After a cancel, this brings back the results from before."""
        self.run_button.setText("Run")
        self.options.setEnabled(True)
        self._bar.hide()
        hint = "Choose a corpus, experts and a protocol, and then Run."
        self.waiting.say("How often are the experts wrong?", hint, "lab")
        self._stack.setCurrentWidget(self.outcome or self.waiting)

    def _refuse(self, error: InputError) -> None:
        cause = str(error) if error.source else sentence(error)
        self.waiting.say("This cannot be evaluated", cause, "warning")
        self._stack.setCurrentWidget(self.waiting)
        announce(self, cause)

    def _show(self, evaluation: Evaluation) -> None:
        from sigdesk.gui.lab.outcome import Outcome

        if self.outcome is None:
            self.outcome = Outcome(self._workspace)
            self._stack.addWidget(self.outcome)
        self.outcome.show_evaluation(evaluation)
        self._stack.setCurrentWidget(self.outcome)
        announce(self, "The evaluation is done")
