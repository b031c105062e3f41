"""What an evaluation found, in tabs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from sigdesk.evaluation import export
from sigdesk.evaluation.results import FORGERIES
from sigdesk.evaluation.study import Evaluation
from sigdesk.evaluation.table import overview
from sigdesk.evaluation.trials import Label, Trial
from sigdesk.fusion.scale import FUSED
from sigdesk.gui.exports import choose_target
from sigdesk.gui.lab.chart import Chart
from sigdesk.gui.lab.charts import Det, Histograms, Roc, Scatter, Tippett
from sigdesk.gui.lab.comparison import Comparison
from sigdesk.gui.lab.focus import Focus
from sigdesk.gui.lab.listings import Errors, Listing, Rates
from sigdesk.gui.lab.parts import Choice, title_of
from sigdesk.gui.widgets import (
    STRETCH,
    Button,
    MenuButton,
    Note,
    column,
    label,
    named,
    row,
    tooltip,
)
from sigdesk.gui.workspace import Workspace

type Tab = Chart | Rates | Errors

TABS: dict[str, Callable[[], Tab]] = {
    "Error rates": Rates,
    "ROC": Roc,
    "DET": Det,
    "Tippett": Tippett,
    "Histograms": Histograms,
    "Expert against expert": Scatter,
    "Worst errors": Errors,
}
_MOST_SKIPPED_LISTED = 20


class Outcome(QWidget):
    """A tab is built when it is first shown, and drawn only while it shows."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.evaluation: Evaluation | None = None
        self.built: dict[str, Tab] = {}
        self.comparison: Comparison | None = None
        self.overview, self.notes = label(wrap=True), Note()
        self.tabs = named(QTabBar(expanding=False), "Results")
        for title in TABS:
            self.tabs.addTab(title)
        self.against = Choice[Label]("Forgeries", {}).widened()
        self.score = Choice[str]("Score", {})
        self.across, self.up = Choice[str]("Score across", {}), Choice[str]("Score up", {})
        self._versus = label("against", "muted")
        self.fit = Button("Fit", self._fit, role="quiet", tip="Show all of it again")
        self.export = MenuButton("Export")
        for title, write in (("Scores", export.write_scores), ("Curves", export.write_curves)):
            self.export.choices.addAction(f"{title} as CSV…", partial(self._export, title, write))
        self._picture = self.export.choices.addAction("This picture…", self._export_picture)
        self._stack = QStackedWidget()
        self.caption = label(role="small", wrap=True)

        heading = row(self.overview, self.export)
        heading.setStretch(0, 1)
        scores = self.score, self.across, self.up
        choices = row(self.against, *scores[:2], self._versus, self.up, STRETCH, self.fit)
        for box in scores:
            box.setMaximumWidth(300)
            choices.setStretchFactor(box, 9)
        layout = column(heading, self.notes, self.tabs, choices, self._stack, self.caption)
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)
        self.tabs.currentChanged.connect(self._draw)
        for choice in (self.against, *scores):
            choice.currentIndexChanged.connect(self._draw)

    def show_evaluation(self, evaluation: Evaluation) -> None:
        self.evaluation, skipped = evaluation, evaluation.skipped
        self.overview.setText(overview(evaluation.figures))
        counts = evaluation.figures["trials"]
        notes = list(evaluation.cohort.notes)
        notes += [f"Skipped: {len(skipped)}, such as {skipped[0]}."] if skipped else []
        self.notes.say(
            " ".join(notes), "refer" if evaluation.cohort.fitted or skipped else "accent"
        )
        self.notes.setToolTip(tooltip("\n".join(skipped[:_MOST_SKIPPED_LISTED])) if skipped else "")
        kinds = [kind for kind in FORGERIES if counts[kind]] or FORGERIES
        self.against.offer({f"{kind.capitalize()} forgeries": kind for kind in kinds})
        names = [FUSED, *evaluation.study.experts]
        # Each list starts one further on, so that the scatter plot opens on two experts.
        for start, box in enumerate((self.score, self.across, self.up)):
            box.offer({title_of(name): name for name in names[start:] + names[:start]})
        self._draw()

    def show_tab(self, title: str) -> Tab:
        self.tabs.setCurrentIndex(list(TABS).index(title))
        return self.built[title]

    def open_trial(self, trial: Trial) -> None:
        if self.evaluation:
            self.comparison = self.comparison or Comparison(self, self._workspace)
            self.comparison.show_trial(trial, self.evaluation.study)

    def _draw(self) -> None:
        if self.evaluation is None:
            return
        title = self.tabs.tabText(self.tabs.currentIndex())
        if title not in self.built:
            self.built[title] = TABS[title]()
            self.built[title].picked.connect(self.open_trial)
            self._stack.addWidget(self.built[title])
        tab = self.built[title]
        self._stack.setCurrentWidget(tab)
        pair = self.across.value, self.up.value
        tab.show_focus(Focus(self.evaluation, self.against.value, self.score.value, pair))
        empty = isinstance(tab, Chart) and not tab.drawn
        self.caption.setText("There are too few signatures for this." if empty else tab.caption)
        self.score.setVisible("score" in tab.uses)
        for part in (self.across, self._versus, self.up):
            part.setVisible("pair" in tab.uses)
        self.fit.setVisible(not isinstance(tab, Listing))
        self._picture.setEnabled(not isinstance(tab, Listing))

    def _fit(self) -> None:
        if isinstance(chart := self._stack.currentWidget(), Chart):
            chart.fit()

    def _export(self, title: str, write: Callable[[Path, Evaluation], None]) -> None:
        evaluation = self.evaluation
        target = choose_target(
            self, f"Export the {title.lower()}", title.lower(), {".csv": "Table"}
        )
        if evaluation and target:
            self._save(target, partial(write, target, evaluation))

    def _export_picture(self) -> None:
        chart, stem = self._stack.currentWidget(), self.tabs.tabText(self.tabs.currentIndex())
        formats = {".png": "Picture", ".svg": "Drawing"}
        target = choose_target(self, "Export the picture", stem.lower().replace(" ", "-"), formats)
        if target and isinstance(chart, Chart):
            self._save(target, chart.snapshot(target))

    def _save(self, target: Path, write: Callable[[], None]) -> None:
        workspace = self._workspace
        workspace.worker.start(
            f"Saving {target.name}",
            lambda _: write(),
            lambda _: workspace.notify(f"Saved {target}"),
        )
