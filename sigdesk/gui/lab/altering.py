"""The exercise of sliders: change one thing about a signature, and see which experts mind."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QCheckBox, QSlider, QWidget

from sigdesk.engine.signer import Signer
from sigdesk.engine.verdict import Verdict
from sigdesk.gui.lab.classroom import Opinions, enrolled, signer_choice, unseen_signature
from sigdesk.gui.lab.parts import FORM_WIDTH, Choice, form, own_worker, profile_choice
from sigdesk.gui.pictures import Picture, Preview, preview
from sigdesk.gui.widgets import (
    GAP,
    STRETCH,
    Button,
    card,
    column,
    label,
    named,
    panel,
    row,
    sentence,
)
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace
from sigdesk.signature import Floats, InputError, Kind, Signature, Trace
from sigdesk.synthesis import alter

_USUAL_PIXELS = 560  # of the unchanged signature's longer side in the picture
_ROOM = 1.5  # the picture is at least so many times its size, or a change of size would not show


@dataclass(frozen=True)
class Change:
    """A slider's range and resting place, how its value reads, and what it does."""

    least: int
    rest: int
    most: int
    reading: str
    apply: Callable[[Any, int], Signature]
    only: Kind | None = None


CHANGES = {
    "Rotate": Change(-45, 0, 45, "{}°", alter.rotate),
    "Size": Change(50, 100, 200, "{}%", lambda s, percent: alter.scale(s, percent / 100)),
    "Time taken": Change(
        50, 100, 400, "{}%", lambda s, percent: alter.slow_down(s, percent / 100), Kind.PEN
    ),
    "Tremor": Change(0, 0, 100, "{}%", lambda s, percent: alter.add_tremor(s, percent / 100)),
    "Pen's width": Change(
        50, 100, 300, "{}%", lambda s, percent: alter.change_pen(s, percent / 100), Kind.SCAN
    ),
}


@dataclass(frozen=True)
class Subject:
    """The signature before any change, and who judges it."""

    signer: int
    kind: Kind
    forged: bool
    profile: str


@dataclass(frozen=True)
class Result:
    signer: Signer
    verdict: Verdict
    unchanged: Verdict
    shown: Preview


def judge(subject: Subject, values: Mapping[str, int], plain_tablet: bool) -> Result:
    before = _unchanged(subject)
    signature = before.questioned
    for name, change in CHANGES.items():
        if change.only in (None, subject.kind) and values[name] != change.rest:
            signature = change.apply(signature, values[name])
    if plain_tablet and isinstance(signature, Trace):
        signature = alter.change_device(signature, rate=60, pressure=False, hover=False, tilt=False)
    signer = enrolled(subject.signer, subject.kind, subject.profile)
    return Result(signer, signer.verify(signature), before, _to_scale(signature, before.questioned))


@lru_cache(1)
def _unchanged(subject: Subject) -> Verdict:
    signature = unseen_signature(subject.signer, subject.kind, subject.forged)
    return enrolled(subject.signer, subject.kind, subject.profile).verify(signature)


def _to_scale(signature: Signature, original: Signature) -> Preview:
    pixels = _USUAL_PIXELS / _extent(original).max()
    longest = round(pixels * _extent(signature).max())
    shown = preview(signature, longest)
    size = shown.image.size().scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio)
    room = QSize(*map(round, _ROOM * pixels * _extent(original)))
    sheet = QImage(room.expandedTo(size), QImage.Format.Format_RGB32)
    sheet.fill(shown.image.pixelColor(0, 0))
    place = QRectF(0, 0, size.width(), size.height())
    place.moveCenter(QRectF(sheet.rect()).center())
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(place, shown.image)
    return Preview(sheet, shown.facts)


def _extent(signature: Signature) -> Floats:
    if isinstance(signature, Trace):
        return np.ptp([signature.x[signature.down], signature.y[signature.down]], axis=1)
    return np.array(signature.pixels.shape[1::-1], float)


class Altering(QWidget):
    """While one setting is being judged, a moving slider queues nothing: its latest comes next."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.worker = own_worker(workspace)
        self._judging = Latest(self)
        self._stale = False
        self.signer, self.profile = signer_choice(), profile_choice()
        self.kind = Choice("Signed", {"By pen, on a tablet": Kind.PEN, "On paper": Kind.SCAN})
        self.forged = Choice("Start from", {"A genuine one": False, "A skilled forgery": True})
        self.plain_tablet = QCheckBox("A plainer tablet: 60 Hz, no pressure")
        self.sliders: dict[str, QSlider] = {}
        self._rows = {name: self._slider(name, change) for name, change in CHANGES.items()}
        self.reset = Button("Put all back", self._reset, icon="undo", role="quiet")
        self.picture, self.facts = Picture("The changed signature"), label(role="small")
        self.opinions = Opinions("The changed signature", workspace)
        self.opinions.wait("Studying the known signatures…")

        choices = form([self.signer, self.kind, self.forged, self.profile])
        changes = [*self._rows.values(), self.plain_tablet]
        controls = card(column(choices, *changes, row(self.reset, STRETCH), STRETCH, gap=GAP))
        controls.setFixedWidth(FORM_WIDTH)
        shown = column(card(column(self.picture, self.facts)), card(column(self.opinions)), gap=GAP)
        shown.setStretch(0, 4)
        shown.setStretch(1, 5)
        self.setLayout(row(controls, shown, gap=GAP))
        for choice in (self.signer, self.kind, self.forged, self.profile):
            choice.currentIndexChanged.connect(self._changed)
        self.plain_tablet.toggled.connect(self._changed)
        self._changed()

    def _slider(self, name: str, change: Change) -> QWidget:
        slider = self.sliders[name] = named(QSlider(Qt.Orientation.Horizontal), name)
        slider.setRange(change.least, change.most)
        slider.setValue(change.rest)
        reading = label(change.reading.format(change.rest), "muted")
        slider.valueChanged.connect(lambda value: reading.setText(change.reading.format(value)))
        slider.valueChanged.connect(self._changed)
        return panel(column(row(label(name), STRETCH, reading), slider, gap=2))

    def _reset(self) -> None:
        self.plain_tablet.setChecked(False)
        for name, slider in self.sliders.items():
            slider.setValue(CHANGES[name].rest)

    def _changed(self) -> None:
        kind = self.kind.value
        for name, change in CHANGES.items():
            self._rows[name].setVisible(change.only in (None, kind))
        self.plain_tablet.setVisible(kind is Kind.PEN)
        self._stale = self.worker.busy
        if self._stale:
            return
        subject = Subject(self.signer.value, kind, self.forged.value, self.profile.value)
        values = {name: slider.value() for name, slider in self.sliders.items()}
        work = partial(judge, subject, values, self.plain_tablet.isChecked())
        job = self.worker.start("Judging", lambda _: work(), self._show, refused=self._refuse)
        self._judging.replace(job)

    def _show(self, result: Result) -> None:
        self.picture.show_image(result.shown.image)
        self.facts.setText(result.shown.facts)
        remark = " ".join(result.verdict.remarks[:1]) or result.verdict.strength
        self.opinions.show_verdict(result.signer, result.verdict, remark, result.unchanged)
        if self._stale:
            self._changed()

    def _refuse(self, error: InputError) -> None:
        self.opinions.wait("This cannot be judged", sentence(error.cause), "warning")
        if self._stale:
            self._changed()
