"""What the result would be with other weights or another rule. The verdict is never touched."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import override

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QSlider

from sigdesk.engine.profiles import expert
from sigdesk.engine.verdict import Verdict
from sigdesk.fusion.calibration import as_odds
from sigdesk.fusion.rules import Fusion, Rule
from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.figure import Choices, Figure, Picture, Split
from sigdesk.gui.explain.marks import Dots
from sigdesk.gui.explain.view import View
from sigdesk.gui.verification.evidence import calibration_chart
from sigdesk.gui.widgets import Button, column, label, panel, scrolled, tooltip
from sigdesk.gui.worker import Worker

RULE = "Rule"
_RULES = {Rule.SUM: "Weighted sum", Rule.MAX: "Highest score (max)"}
_STEPS = 100


def picture(
    verdict: Verdict, choices: Choices, weights: Mapping[str, float] | None = None
) -> Figure:
    """`weights` take the place of the fusion's own, for the experts that they name."""
    actual, colours = verdict.scale.fusion, theme.colours()
    rules = {title: rule for rule, title in _RULES.items()}
    rule = choices.one(RULE, rules, list(_RULES).index(actual.rule))
    fusion = replace(actual, weights={**actual.weights, **(weights or {})}, rule=rule)
    imagined = verdict.what_if(fusion)
    heard = any(fusion.weights[name] for name in verdict.contributions)
    here = charts.questioned_marks([imagined.score], [imagined.log10_lr], "What if")

    was = partial(
        Dots, size=13, shape="ring", colour=colours.text, label=f"The verdict: {_outcome(verdict)}"
    )
    outcome = calibration_chart(
        verdict,
        f"What if: {_outcome(imagined)}" if heard else "What if: no expert is left to ask",
        [verdict.score, imagined.score],
        was(np.array([(verdict.score, verdict.log10_lr)])),
        *([here] if heard else []),
    )
    before, after = (np.array(list(each.contributions.values())) for each in (verdict, imagined))
    parts = charts.contributions(
        "Weight and contribution",
        after,
        charts.rows(
            [f"{_short_title(name)}, {_share(fusion, name)}" for name in verdict.contributions]
        ),
        was(np.column_stack([before, range(len(before))])),
        reach=float(abs(before).max()),
    )
    caption = (
        "This is only a what-if and is never stored, and its ratio is rough, as the calibration"
        " holds for the profile's own weights."
    )
    return Figure(caption, Split([parts, outcome], (1, 1), across=True))


def _outcome(verdict: Verdict) -> str:
    return f"{verdict.decision.title()}, {as_odds(verdict.log10_lr)}"


def _share(fusion: Fusion, name: str) -> str:
    return f"{fusion.weights[name] / (sum(fusion.weights.values()) or 1):.0%}"


def _short_title(name: str) -> str:
    """The method in brackets, where an expert's title ends in one."""
    method = expert(name).title.rpartition("(")[2].removesuffix(")")
    return method[0].upper() + method[1:]


class WhatIf(View):
    """Beside the picture, a switch and a slider for each expert."""

    def __init__(self, title: str, picture: Picture, worker: Worker, picks: dict[str, str]) -> None:
        super().__init__(title, picture, worker, picks)
        self.switches: dict[str, QCheckBox] = {}
        self.sliders: dict[str, QSlider] = {}
        self._own: Mapping[str, float] = {}
        self._mixer = scrolled(panel(column()))
        self._mixer.setAccessibleName("Experts and their weights")
        self._mixer.setFixedWidth(270)
        self.reset = Button("Reset", self._restore, icon="undo", role="quiet")
        self._body.insertWidget(0, self._mixer)
        self._controls.addWidget(label("What if: not the verdict", "badge"))
        self._controls.addWidget(self.reset)

    @override
    def show_verdict(self, verdict: Verdict) -> None:
        self._own = {name: verdict.scale.fusion.weights[name] for name in verdict.contributions}
        self.switches, self.sliders = {}, {}
        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(10)
        for place, name in enumerate(self._own):
            about = expert(name)
            switch, slider = QCheckBox(_short_title(name)), QSlider(Qt.Orientation.Horizontal)
            switch.setToolTip(tooltip(f"{about.title}\n{about.about}"))
            switch.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
            slider.setMaximum(_STEPS)
            slider.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)
            slider.setAccessibleName(f"Weight of {about.title}")
            switch.toggled.connect(self._weigh)
            slider.valueChanged.connect(self._weigh)
            grid.addWidget(switch, place, 0)
            grid.addWidget(slider, place, 1)
            grid.setRowStretch(place, 1)
            self.switches[name], self.sliders[name] = switch, slider
        # The rows spread out beside the chart's, which end above the legend.
        grid.setContentsMargins(0, 0, 0, 26)
        mixer = column(label("Experts and weights", "small"), grid, gap=2)
        mixer.setStretch(1, 1)
        self._mixer.setWidget(panel(mixer))
        super().show_verdict(verdict)
        self._restore()

    def _restore(self) -> None:
        for name, slider in self.sliders.items():
            with QSignalBlocker(slider), QSignalBlocker(self.switches[name]):
                self.switches[name].setChecked(True)
                slider.setValue(self._notch(name))
        self._picks.pop(RULE, None)
        self._weigh()

    def _notch(self, name: str) -> int:
        """The heaviest expert starts halfway, so that each can gain weight as well as lose it."""
        return round(self._own[name] / self._step_weight)

    @property
    def _step_weight(self) -> float:
        return 2 * (max(self._own.values()) or 1) / _STEPS

    def _weigh(self) -> None:
        weights = {}
        for name, slider in self.sliders.items():
            slider.setEnabled(self.switches[name].isChecked())
            # An untouched slider stands for the exact weight, not for its nearest notch.
            if not slider.isEnabled() or slider.value() != self._notch(name):
                weights[name] = slider.isEnabled() * slider.value() * self._step_weight
        self._picture = partial(picture, weights=weights)
        self.redraw()
