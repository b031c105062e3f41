"""The questioned signature beside a known one, with linked zoom and the measuring tools."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QWidget

from sigdesk.casework.case import Annotation, Exhibit, Role, Tool
from sigdesk.casework.plates import plate
from sigdesk.gui.casework.desk import Desk, Fetch, Tab
from sigdesk.gui.casework.dialogs import NoteDialog, ResolutionDialog
from sigdesk.gui.casework.measuring import MeasuringViewer
from sigdesk.gui.casework.table import Column, Table
from sigdesk.gui.casework.viewer import Layer, zoom_buttons
from sigdesk.gui.widgets import GAP, Button, Line, card, column, label, row, set_tone

TOOLS = {
    "Move": (None, "Drag to move, and scroll to zoom."),
    "Ruler": (Tool.RULER, "Drag from one end to the other."),
    "Protractor": (Tool.ANGLE, "Click on one arm, on the vertex, and on the other arm."),
    "Note": (Tool.NOTE, "Click where the note belongs."),
}
_COLUMNS = (Column("No.", 48), Column("Kind", 70), Column("Reading", 100), Column("Note"))


class Side(QWidget):
    """One item with its annotations."""

    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__()
        self._desk, self._fetch = desk, Fetch(desk, self)
        self.viewer = MeasuringViewer(name)
        self.title, self.capture = Line(role="heading"), label(role="small")
        self.resolution = Button("Set resolution…", self._set_resolution, role="quiet")
        self.annotations = Table(f"Annotations on the {name.lower()}")
        self.annotations.setFixedHeight(92)
        self.edit = Button("", self._reword, icon="pen", role="quiet", tip="Edit the note")
        self.delete = Button("", self._delete, icon="delete", role="quiet", tip="Delete")
        head = row(self.title, self.capture, self.resolution)
        head.setStretch(0, 1)
        listing = row(self.annotations, column(self.edit, self.delete, None, gap=2), gap=2)
        body = column(head, self.viewer, listing, gap=6)
        body.setStretch(1, 1)
        self.setLayout(column(card(body)))
        only_here = Qt.ShortcutContext.WidgetShortcut
        QShortcut(
            QKeySequence.StandardKey.Delete, self.annotations, self._delete, context=only_here
        )
        self.viewer.drawn.connect(self._add)
        self.annotations.doubleClicked.connect(self._reword)
        self.annotations.selectionModel().selectionChanged.connect(self._enable)

    def show_exhibit(self, exhibit: Exhibit) -> None:
        self._exhibit = self.viewer.exhibit = exhibit
        bench, scale = self._desk.bench, (exhibit.per_mm, exhibit.unit)
        if self._fetch.start(
            (exhibit.label, exhibit.content),
            lambda _: Layer.of(plate(bench.piece(exhibit).signature)),
            self.viewer.show_layer,
        ):
            self.viewer.show_layer(None)
            self.viewer.camera.look()
        self.title.setText(exhibit.title)
        unknown = "Resolution unknown: no millimetres"
        self.capture.setText(exhibit.resolution if exhibit.per_mm else unknown)
        set_tone(self.capture, "" if exhibit.per_mm else "refer")
        rows = [
            (str(number), each.tool.title(), each.reading(*scale), each.text)
            for number, each in enumerate(exhibit.annotations, 1)
        ]
        self.annotations.fill(_COLUMNS, rows)
        self._enable()
        self.viewer.update()

    def _enable(self) -> None:
        for button in (self.edit, self.delete):
            button.setEnabled(bool(self.annotations.selected))

    def _describe(self, **changes: object) -> bool:
        desk = self._desk
        return desk.change(desk.cases.describe, desk.case.id, self._exhibit.label, **changes)

    def _add(self, annotation: Annotation) -> None:
        if annotation.tool is Tool.NOTE:
            if not (text := NoteDialog(self).answer()):
                return
            annotation = replace(annotation, text=text)
        desk = self._desk
        if desk.change(desk.cases.annotate, desk.case.id, self._exhibit, [annotation]):
            self.annotations.select(len(self._exhibit.annotations) - 1)

    def _reword(self) -> None:
        annotations = list(self._exhibit.annotations)
        for index in self.annotations.selected[:1]:
            if (text := NoteDialog(self, annotations[index].text).answer()) is not None:
                annotations[index] = replace(annotations[index], text=text)
                self._describe(annotations=tuple(annotations))

    def _delete(self) -> None:
        desk, before, gone = self._desk, self._exhibit, self.annotations.selected
        kept = tuple(each for n, each in enumerate(before.annotations) if n not in gone)
        if gone and self._describe(annotations=kept):
            deleted = [before.annotations[n] for n in gone]
            undo = partial(desk.change, desk.cases.annotate, desk.case.id, before, deleted)
            desk.workspace.edited(f"Deleted an annotation from {before.label}", undo)

    def _set_resolution(self) -> None:
        dialog = ResolutionDialog(self, self._exhibit)
        if dialog.ask():
            self._describe(set_scale=dialog.per_mm)


class SideBySide(Tab):
    roles = (Role.QUESTIONED, Role.KNOWN)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.sides = {role: Side(desk, f"{role.title()} signature") for role in self.roles}
        self._viewers = first, second = [side.viewer for side in self.sides.values()]
        self.hint = Line(role="small")
        self.tools = {name: Button(name, partial(self._use, name), role="quiet") for name in TOOLS}
        group = QButtonGroup(self)
        for button in self.tools.values():
            button.setCheckable(True)
            group.addButton(button)
        self.linked, self.true_size = QCheckBox("Link zoom"), QCheckBox("Same scale")
        for box in (self.linked, self.true_size):
            box.setChecked(True)
        self.true_size.setToolTip("Show a millimetre equally long in both. Needs both resolutions")
        zoom = zoom_buttons(first.camera, second.camera)
        bar = row(*self.tools.values(), self.hint, self.true_size, self.linked, *zoom, gap=6)
        bar.setStretch(len(TOOLS), 1)
        self.setLayout(column(bar, row(*self.sides.values(), gap=GAP)))
        first.camera.moved.connect(lambda: self._follow(first, second))
        second.camera.moved.connect(lambda: self._follow(second, first))
        self.linked.toggled.connect(lambda: self._follow(first, second))
        self.true_size.toggled.connect(self._rescale)
        self.tools["Move"].click()
        self._rescale()

    def refresh(self) -> None:
        for role, side in self.sides.items():
            side.show_exhibit(self.chosen(role))
        self.true_size.setEnabled(all(self.chosen(role).per_mm for role in self.roles))

    def _use(self, name: str) -> None:
        tool, hint = TOOLS[name]
        self.hint.setText(f"  {hint}")
        for viewer in self._viewers:
            viewer.use(tool)

    def _follow(self, leader: MeasuringViewer, other: MeasuringViewer) -> None:
        if self.linked.isChecked():
            other.camera.zoom, other.camera.pan = leader.camera.zoom, leader.camera.pan
            other.update()

    def _rescale(self) -> None:
        for viewer, other in (self._viewers, self._viewers[::-1]):
            viewer.same_scale_as = other if self.true_size.isChecked() else None
            viewer.update()
