"""The form that sets up an evaluation: the options of `sigdesk evaluate`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from sigdesk.engine import profiles
from sigdesk.engine.signer import MOST_REFERENCES
from sigdesk.evaluation.choices import MOST_FOLDS, Joining, Normalisation
from sigdesk.evaluation.cohort import Source, kind_of
from sigdesk.evaluation.corpus import open_corpus
from sigdesk.evaluation.study import Study, offered_experts
from sigdesk.evaluation.trials import Protocol
from sigdesk.fusion.scale import Comparison
from sigdesk.gui.dialogs.base import Dialog
from sigdesk.gui.lab.parts import Choice, form, profile_choice
from sigdesk.gui.widgets import STRETCH, Button, column, named, tooltip
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace
from sigdesk.signature import InputError, Kind

_RULES = {
    "As in a verdict": None,
    "Sum": Joining.SUM,
    "Max": Joining.MAX,
    "Coarse weights": Joining.COARSE,
    "Precise weights": Joining.PRECISE,
    "Per-signer weights": Joining.PER_SIGNER,
}
_NORMALISATIONS = {
    "No": Normalisation.NONE,
    "By own references": Normalisation.TARGET,
    "By other writers": Normalisation.IMPOSTOR,
    "By both": Normalisation.BOTH,
}


class Options(QWidget):
    """`scratch` is where the files of practice signers go."""

    def __init__(self, workspace: Workspace, scratch: Path) -> None:
        super().__init__()
        self._workspace = workspace
        self._opening = Latest(self)
        self._corpora = {
            "Practice signers, on paper": (Source(scratch, Kind.SCAN), Comparison.SCAN),
            "Practice signers, by pen": (Source(scratch, Kind.PEN), Comparison.PEN),
        }
        self.chosen_experts: tuple[str, ...] = ()
        self.corpus = Choice("Corpus", self._corpora)
        self.browse = Button("Open a corpus folder…", self._browse, icon="open")
        self.writers = _number("Writers", 0, 9999, "All", "Only the first so many")
        self.unseen = QCheckBox("Only writers new to the models")
        self.profile = profile_choice()
        self.experts = named(Button("", self._choose_experts, role="picker"), "Experts")
        self.rule = Choice("Fusion", _RULES)
        self.rule.setToolTip("Weights are fitted on other writers than those whom they score")
        self.normalisation = Choice("Normalise", _NORMALISATIONS)
        self.references = _number("References", 1, MOST_REFERENCES, "", "Known signatures a writer")
        self.references.setValue(Protocol.references)
        self.draw = _number("Which ones", -1, 9999, "The first", "Or a seeded random choice")
        self.draw.setPrefix("Random, seed ")
        self.folds = _number("Folds", 1, MOST_FOLDS, "None", "Repeat with other references")
        self.questioned = _number("Questioned", 0, 999, "All", "At most so many of each class")
        self.random = QCheckBox("Random forgeries too")
        self.random.setChecked(True)
        self.as_shape = QCheckBox("Compare pen traces as ink")
        fields = form(
            (self.corpus, self.browse, self.writers, self.unseen),
            (self.profile, self.experts, self.rule, self.normalisation),
            (self.references, self.draw, self.folds, self.questioned, self.random, self.as_shape),
        )
        self.setLayout(column(fields, STRETCH))
        self.corpus.currentIndexChanged.connect(self._start_from_profile)
        self.profile.currentIndexChanged.connect(self._start_from_profile)
        self.as_shape.toggled.connect(self._start_from_profile)
        self.normalisation.currentIndexChanged.connect(self._settle_rule)
        self.rule.currentIndexChanged.connect(self._settle_rule)
        self._start_from_profile()

    def source(self) -> Source:
        most = self.writers.value() or None
        return replace(self.corpus.value[0], unseen=self.unseen.isChecked(), most_writers=most)

    def study(self) -> Study:
        protocol = Protocol(
            self.references.value(),
            self.draw.value() if self.draw.value() >= 0 else None,
            self.random.isChecked(),
            self.questioned.value() or None,
            self.as_shape.isChecked(),
        )
        return Study(
            self.profile.value,
            self.chosen_experts,
            protocol,
            self.rule.value,
            self.normalisation.value,
            self.folds.value() if self.folds.value() > 1 else 0,
        )

    def open_folder(self, folder: Path) -> None:
        """Add it to the corpora and choose it, once a file has shown which experts apply."""

        def opened(comparison: Comparison) -> None:
            entry = self._corpora[folder.name or str(folder)] = Source(folder), comparison
            self.corpus.offer(self._corpora)
            self.corpus.choose(entry)

        reader = self._workspace.reader
        job = reader.start("Opening the corpus", lambda _: kind_of(open_corpus(folder)), opened)
        self._opening.replace(job)

    def set_experts(self, names: Sequence[str]) -> None:
        self.chosen_experts = tuple(names)
        count = "Those of the profile" if self._usual() else f"{len(names)} chosen"
        self.experts.setText(f"{count}…")
        self.experts.setToolTip(tooltip("\n".join(profiles.expert(name).title for name in names)))
        self._settle_rule()

    @property
    def _comparison(self) -> Comparison:
        return Comparison.SHAPE if self.as_shape.isChecked() else self.corpus.value[1]

    def _profile_experts(self) -> tuple[str, ...]:
        return profiles.profile(self.profile.value).experts(self._comparison)

    def _usual(self) -> bool:
        return set(self.chosen_experts) == set(self._profile_experts())

    def _start_from_profile(self) -> None:
        source, comparison = self.corpus.value
        self.as_shape.setEnabled(comparison is Comparison.PEN)
        if comparison is not Comparison.PEN:
            self.as_shape.setChecked(False)
        self.corpus.setToolTip("" if source.practice else tooltip(str(source.folder)))
        self.set_experts(self._profile_experts())

    def _settle_rule(self) -> None:
        """A verdict's weights exist only for the profile's own experts and their own scores."""
        shipped = self._usual() and self.normalisation.value is Normalisation.NONE
        if self.rule.value is None and not shipped:
            self.rule.choose(Joining.SUM)

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Open a corpus folder"):
            self.open_folder(Path(folder))

    def _choose_experts(self) -> None:
        dialog = ExpertsDialog(self, self._comparison, self.chosen_experts)
        if dialog.ask():
            self.set_experts(dialog.chosen())


class ExpertsDialog(Dialog):
    def __init__(self, parent: QWidget, comparison: Comparison, chosen: Sequence[str]) -> None:
        self.list = named(QListWidget(), "Experts")
        self.list.setSpacing(2)
        self.list.setMinimumSize(520, 340)
        offered = offered_experts(comparison)
        self._names = sorted(offered, key=lambda name: name not in chosen)
        for name in self._names:
            item = QListWidgetItem(offered[name].title, self.list)
            item.setToolTip(tooltip(f"{name}: {offered[name].about}"))
            item.setCheckState(Qt.CheckState.Checked if name in chosen else Qt.CheckState.Unchecked)
        super().__init__(parent, "Experts", "Each is measured alone, and all are fused.", self.list)

    def chosen(self) -> list[str]:
        states = (self.list.item(place).checkState() for place in range(self.list.count()))
        pairs = zip(self._names, states, strict=True)
        return [name for name, state in pairs if state == Qt.CheckState.Checked]

    def submit(self) -> None:
        if not self.chosen():
            raise InputError("", "choose at least one expert")


def _number(name: str, least: int, most: int, at_least: str, tip: str) -> QSpinBox:
    """`at_least` is shown in place of the lowest value."""
    box = named(QSpinBox(), name)
    box.setToolTip(tip)
    box.setSpecialValueText(at_least)
    box.setRange(least, most)
    box.setValue(least)
    return box
