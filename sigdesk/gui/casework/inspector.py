"""One item: its picture, where it came from, and what the examiner records about it."""

from typing import override

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QImage
from PySide6.QtWidgets import QWidget

from sigdesk.casework.case import Exhibit, one_line
from sigdesk.gui.capture.page_dialog import PageDialog
from sigdesk.gui.casework.desk import Desk, Fetch
from sigdesk.gui.casework.fields import line_field, titled
from sigdesk.gui.pictures import Picture, preview
from sigdesk.gui.widgets import STRETCH, Button, Line, card, column, label, panel, scrolled
from sigdesk.library import Item
from sigdesk.progress import Progress
from sigdesk.signature import Kind, Scan

WIDTH = 320


class Inspector(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__(accessibleName="Item")
        self._desk, self._fetch = desk, Fetch(desk, self)
        self._shown: tuple[int, Exhibit] | None = None
        self.title, self.picture = Line(role="heading"), Picture("The item")
        self.picture.setFixedHeight(130)
        self.facts, self.steps = label(role="small", wrap=True), label(role="small", wrap=True)
        self.facts.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.fields = {
            "signed": line_field("Date signed", hint="Such as 2019-05-31"),
            "condition": line_field("Condition", hint="Such as original, photocopy or fax"),
        }
        self.prepare = Button("Crop and clean…", self._prepare, icon="crop")
        about = column(self.facts, *map(titled, self.fields.values()), self.steps, STRETCH)
        self._content = panel(
            column(self.title, self.picture, scrolled(panel(about)), self.prepare)
        )
        self.setLayout(column(card(column(self._content))))
        self.setFixedWidth(WIDTH)
        for field in self.fields.values():
            field.editingFinished.connect(self._save)
        desk.flushing.connect(self._save)

    def show_exhibit(self, exhibit: Exhibit | None) -> None:
        shown = (self._desk.case.id, exhibit) if exhibit else None
        self.setVisible(exhibit is not None)
        if shown == self._shown:
            return
        if self._save():
            # Saving has refreshed the page, and this inspector with it.
            return
        self._shown = shown
        if exhibit is None:
            return
        bench, sha256 = self._desk.bench, exhibit.sha256
        self.title.setText(exhibit.title)
        added = f"{exhibit.capture}\nAdded {exhibit.added[:10]}"
        self.facts.setText(f"{added}\nSHA-256\n{sha256[:32]}\n{sha256[32:]}")
        for name, field in self.fields.items():
            field.setText(getattr(exhibit, name))
        self.prepare.setVisible(exhibit.kind is Kind.SCAN)

        def work(_: Progress) -> tuple[QImage, str]:
            signature = bench.piece(exhibit).signature
            picture = preview(signature, 2 * WIDTH)
            steps = signature.steps if isinstance(signature, Scan) else ()
            return picture.image, " ".join((f"{picture.facts}.", *steps))

        if self._fetch.start((exhibit.label, exhibit.content), work, self._illustrate):
            self._illustrate((QImage(), ""))

    @override
    def hideEvent(self, event: QHideEvent) -> None:
        self._save()

    def _illustrate(self, picture: tuple[QImage, str]) -> None:
        self.picture.show_image(picture[0])
        self.steps.setText(picture[1])

    def _save(self) -> bool:
        """Store what was typed. Returns whether there was anything."""
        typed = {name: one_line(f.text()) for name, f in self.fields.items() if f.isModified()}
        for field in self.fields.values():
            field.setModified(False)
        if not (typed and self._shown):
            return False
        case, exhibit = self._shown
        self._desk.change(self._desk.cases.describe, case, exhibit.label, **typed)
        return True

    def _prepare(self) -> None:
        if self._shown is None:
            return
        desk, (case, exhibit) = self._desk, self._shown
        reader = desk.workspace.reader

        def take(items: list[Item]) -> None:
            desk.run("Preparing", lambda _: desk.cases.prepare(case, exhibit.label, items[0]), bool)

        def ask(data: bytes) -> None:
            dialog = PageDialog(self, reader, data, exhibit.source, exhibit.recipe or None)
            dialog.chosen.connect(take)
            dialog.show()

        reader.start("Reading", lambda _: desk.cases.original(case, exhibit), ask)
