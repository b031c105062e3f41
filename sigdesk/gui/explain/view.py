"""One picture with its choices, caption and buttons."""

from functools import partial
from pathlib import Path
from typing import override

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.dialogs.base import tell
from sigdesk.gui.explain.canvas import Canvas
from sigdesk.gui.explain.export import FORMATS, export
from sigdesk.gui.explain.figure import KNOWN, Choice, Choices, Figure, Picture
from sigdesk.gui.exports import choose_target
from sigdesk.gui.widgets import STRETCH, Button, column, label, row
from sigdesk.gui.worker import Latest, Worker

_ZOOM_TIP = "Show all of it again (0). The wheel or + and − zoom; a drag or Shift+arrows pan."


class View(QWidget):
    """The figure is composed on `worker`, and only while the view shows.

    Views may share `picks`, so that all of them show the same known signature.
    """

    exported = Signal(Path)

    def __init__(self, title: str, picture: Picture, worker: Worker, picks: dict[str, str]) -> None:
        super().__init__()
        self.title = title
        self.choices: dict[str, Choice] = {}
        self.boxes: dict[str, QComboBox] = {}
        self._picture, self._worker, self._picks = picture, worker, picks
        self._verdict: Verdict | None = None
        self._composed_for: dict[str, str] | None = None
        self._composing = Latest(self)

        self.canvas = Canvas(title, worker)
        self.caption = label(role="small", wrap=True)
        self.caption.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.fit = Button("Fit", self.canvas.fit, role="quiet", tip=_ZOOM_TIP)
        self.fit.setEnabled(False)
        self.export = Button(
            "Export", self._ask_where, icon="export", role="quiet", tip="Save as PNG or SVG"
        )
        self._controls = row(STRETCH, gap=6)
        self._body = row(self.canvas, gap=16)
        footer = row(self.caption, self.fit, self.export, gap=2)
        footer.setStretch(0, 1)
        layout = column(self._controls, self._body, footer, gap=4)
        layout.setStretch(1, 1)
        layout.setContentsMargins(0, 6, 0, 0)
        self.setLayout(layout)

        self.canvas.picked.connect(self._toggle)
        self.canvas.stepped.connect(self._step)
        self.canvas.zoomed.connect(self.fit.setEnabled)
        theme.events.changed.connect(self.redraw)

    @property
    def figure(self) -> Figure | None:
        return self.canvas.figure

    @property
    def ready(self) -> bool:
        """Whether the picture on the screen is the one that was last asked for."""
        return self.canvas.ready and self._composed_for is not None and not self._worker.busy

    def show_verdict(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self._forget_clicks()
        self.canvas.clear()
        self.redraw()

    def pick(self, name: str, option: str) -> None:
        # A clicked zone or bin means something else on another grid or signature.
        self._forget_clicks()
        self._picks[name] = option
        self.redraw()

    def redraw(self) -> None:
        self._composed_for = None
        self._composing.replace()
        if self.isVisible():
            self._compose()

    def save(self, path: Path) -> None:
        if self._verdict and self.figure:
            source = self._verdict.questioned.source
            title = f"{self.title}: {Path(source).name}" if source else self.title
            write = partial(export, path, title, self.figure, self.font(), self.canvas.zooms)
            self._worker.start(
                "Exporting",
                lambda _: write(),
                lambda _: self.exported.emit(path),
                refused=lambda error: tell(self, "The picture was not saved", str(error)),
            )

    @override
    def showEvent(self, event: QShowEvent) -> None:
        before = self._composed_for
        if before is None or before.get(KNOWN) != self._picks.get(KNOWN):
            self._compose()

    def _compose(self) -> None:
        if (verdict := self._verdict) is None:
            return
        picture, choices = self._picture, Choices(self._picks)
        self._composed_for = choices.picks
        job = self._worker.start(
            "Drawing", lambda _: picture(verdict, choices), partial(self._show, choices)
        )
        self._composing.replace(job)

    def _show(self, choices: Choices, figure: Figure) -> None:
        self.choices = {choice.name: choice for choice in choices.asked}
        offered = [each for each in choices.asked if each.listed and len(each.options) > 1]
        for name, box in self.boxes.items():
            box.setVisible(any(choice.name == name for choice in offered))
        for place, choice in enumerate(offered):
            self._offer(choice, place)
        self.caption.setText(figure.caption)
        self.canvas.show_figure(figure)

    def _offer(self, choice: Choice, place: int) -> None:
        if choice.name not in self.boxes:
            box = QComboBox(maxVisibleItems=20)
            box.setAccessibleName(choice.name)
            box.setToolTip(choice.name)
            box.setProperty("role", "compact")
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.setMinimumWidth(80)
            box.setMaximumWidth(280)
            box.textActivated.connect(partial(self.pick, choice.name))
            self.boxes[choice.name] = box
            self._controls.insertWidget(min(place, self._controls.count() - 1), box)
        box = self.boxes[choice.name]
        if tuple(map(box.itemText, range(box.count()))) != choice.options:
            box.clear()
            box.addItems(choice.options)
        box.setCurrentIndex(choice.options.index(choice.current))

    def _toggle(self, name: str, option: str) -> None:
        """A second click on the same thing goes back to the default."""
        self.pick(name, "" if self._picks.get(name) == option else option)

    def _step(self, step: int) -> None:
        for choice in self.choices.values():
            if not choice.listed:
                # A key may repeat before the figure that it asked for is in.
                latest = self._picks.get(choice.name)
                index = choice.options.index(latest if latest in choice.options else choice.current)
                self.pick(choice.name, choice.options[(index + step) % len(choice.options)])

    def _forget_clicks(self) -> None:
        for choice in self.choices.values():
            if not choice.listed:
                self._picks.pop(choice.name, None)

    def _ask_where(self) -> None:
        stem = self.title.lower().replace(" ", "-")
        if target := choose_target(self, "Export the picture", stem, FORMATS):
            self.save(target)
