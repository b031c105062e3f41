"""The exercise "try to forge it": see a signature, imitate it, and see which expert catches you."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from sigdesk.engine.profiles import expert
from sigdesk.engine.references import as_ink
from sigdesk.engine.signer import Signer
from sigdesk.engine.verdict import Verdict
from sigdesk.gui.capture.pad import Pad
from sigdesk.gui.chrome import announce
from sigdesk.gui.lab.classroom import Opinions, enrolled, leanings, signer_choice, unseen_signature
from sigdesk.gui.lab.parts import Choice, own_worker, profile_choice
from sigdesk.gui.pictures import Picture, Preview, preview
from sigdesk.gui.replay import Replay
from sigdesk.gui.widgets import GAP, STRETCH, Button, Line, card, column, label, row, sentence
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace
from sigdesk.progress import Progress
from sigdesk.signature import InputError, Kind, Signature, Trace


def catchers(verdict: Verdict) -> str:
    """Which experts lean towards a forgery, the firmest first."""
    leaning = leanings(verdict)
    against = sorted((name for name in leaning if leaning[name] < 0), key=leaning.__getitem__)
    if not against:
        return "No expert caught you."
    return (
        f"Caught by {len(against)} of {len(leaning)}, most firmly by “{expert(against[0]).title}”. "
        + " ".join(verdict.remarks[:1])
    )


class Forging(QWidget):
    """An attempt is judged twice: as a tablet records it, and as it would look on paper."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.worker = own_worker(workspace)
        self._loading, self._judging = Latest(self), Latest(self)
        self.signer, self.profile = signer_choice().widened(), profile_choice()
        self.watch = Choice("What you see", {"The ink only": False, "Being written": True})
        self.picture, self.replay = Picture("The signature to imitate"), Replay()
        self._model = QStackedWidget()
        self._model.addWidget(self.picture)
        self._model.addWidget(self.replay)
        self.pad = Pad("Imitate it here")
        self._advice = Line(role="small")
        self.clear = Button("Clear", self.pad.clear, icon="delete", role="quiet")
        self.judge_button = Button("Judge it", self.judge, icon="verify", role="primary")
        self.movement = Opinions("As a tablet records it", workspace)
        self.ink = Opinions("As it looks on paper", workspace)
        self._arrange()

        self.signer.currentIndexChanged.connect(self._load)
        self.profile.currentIndexChanged.connect(self.judge)
        self.watch.currentIndexChanged.connect(self._show_model)
        self.pad.changed.connect(self._prompt)
        self._load()

    def judge(self) -> None:
        if self.pad.empty:
            return
        try:
            attempt = self.pad.trace("Your attempt")
        except InputError as error:
            self._refuse(error)
            return
        number, profile = self.signer.value, self.profile.value

        def work(progress: Progress) -> tuple[Signer, list[Verdict]]:
            signer = enrolled(number, Kind.PEN, profile)
            forms = attempt, as_ink(attempt)
            return signer, [signer.verify(each, progress=progress) for each in forms]

        for side in (self.movement, self.ink):
            side.wait("Comparing…")
        self._judging.replace(self.worker.start("Judging", work, self._show, refused=self._refuse))

    def _arrange(self) -> None:
        looking = row(label("The signature", "heading"), STRETCH, self.signer, self.watch.widened())
        trying = row(
            label("Your forgery", "heading"), STRETCH, self.clear, self.profile, self.judge_button
        )
        layout = column(gap=GAP)
        for halves in (
            (column(looking, self._model), column(trying, self.pad, self._advice, gap=6)),
            (column(self.movement), column(self.ink)),
        ):
            line = row(*map(card, halves), gap=GAP)
            line.setStretch(0, 1)
            line.setStretch(1, 1)
            layout.addLayout(line, 1)
        self.setLayout(layout)

    def _load(self) -> None:
        self.pad.clear()
        self._loading.replace(
            self.worker.start("Signing", partial(_model, self.signer.value), self._loaded)
        )

    def _loaded(self, model: tuple[Signature, Preview]) -> None:
        trace, shown = model
        self.picture.show_image(shown.image)
        self.replay.set_trace(trace if isinstance(trace, Trace) else None)
        self._show_model()

    def _show_model(self) -> None:
        self._model.setCurrentWidget(self.replay if self.watch.value else self.picture)
        if self.watch.value:
            self.replay.play()

    def _prompt(self) -> None:
        self._judging.replace()
        for button in (self.judge_button, self.clear):
            button.setEnabled(not self.pad.empty)
        self._advice.setText(self.pad.advice())
        self.movement.wait("Who will catch you?", "These experts see speed, rhythm and order.")
        self.ink.wait("Who will catch you?", "These experts see only the finished ink.")

    def _refuse(self, error: InputError) -> None:
        for side in (self.movement, self.ink):
            side.wait("This cannot be judged", sentence(error.cause), "warning")

    def _show(self, judged: tuple[Signer, list[Verdict]]) -> None:
        signer, verdicts = judged
        for side, verdict in zip((self.movement, self.ink), verdicts, strict=True):
            side.show_verdict(signer, verdict, catchers(verdict))
        announce(self, " ".join(map(catchers, verdicts)))


def _model(number: int, _: Progress) -> tuple[Signature, Preview]:
    trace = unseen_signature(number, Kind.PEN, False)
    return trace, preview(trace)
