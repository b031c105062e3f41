"""The capture pane: one signature, opened, dropped, pasted or signed on the spot."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import override

from PySide6.QtCore import QMimeData, QRectF, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from sigdesk.gui.capture import sources
from sigdesk.gui.capture.crop import CropPicture
from sigdesk.gui.capture.pad import Pad
from sigdesk.gui.capture.sources import Loader
from sigdesk.gui.pictures import Preview, preview
from sigdesk.gui.widgets import STRETCH, Button, EmptyState, Line, Note, column, label, row
from sigdesk.gui.worker import Latest, Worker
from sigdesk.library import Item
from sigdesk.progress import Progress
from sigdesk.signature import InputError, Kind, Scan


class CapturePane(QWidget):
    """`changed` comes whenever the signature does."""

    changed = Signal()

    def __init__(self, title: str, reader: Worker) -> None:
        super().__init__(acceptDrops=True, accessibleName=title)
        self.item: Item | None = None
        self._reader = reader
        self._loading = Latest(self)

        self._empty = EmptyState(
            "picture",
            "Drop a signature here",
            "A scan, a photo or a pen file. Or choose Sign, and write with a pen, mouse or finger.",
        )
        self._empty.setProperty("role", "drop")
        self.picture = CropPicture(f"{title} signature")
        self.pad = Pad()
        self._stack = QStackedWidget()
        for surface in (self._empty, self.picture, self.pad):
            self._stack.addWidget(surface)

        quiet = partial(Button, role="quiet")
        self.open_button = quiet("Open", self.open_files, icon="open", tip="Open a file (Ctrl+O)")
        paste = quiet("Paste", self.paste, icon="paste", tip="Paste a picture (Ctrl+V)")
        self.sign_button = quiet("Sign", self.start_signing, icon="pen", tip="Sign on the screen")
        self.sign_button.setCheckable(True)
        self.undo_button = quiet("Undo", self.undo, icon="undo")
        self.clear_button = quiet("Clear", self.clear, icon="close")
        self.caption = Line(role="small")
        self.problem = Note()
        self.tools = row(
            label(title, "heading"), STRETCH, self.open_button, paste, self.sign_button, gap=2
        )
        self.footer = row(self.caption, self.undo_button, self.clear_button, gap=2)
        self.footer.setStretch(0, 1)
        self.setLayout(column(self.tools, self.problem, self._stack, self.footer, gap=6))

        self.pad.changed.connect(self._drawn)
        self.picture.boxed.connect(self._crop)
        self._show(self._empty)

    @property
    def signing(self) -> bool:
        return self._stack.currentWidget() is self.pad

    @property
    def ready(self) -> bool:
        return not self.pad.empty if self.signing else self.item is not None

    @property
    def kind(self) -> Kind | None:
        """What is on show, or is about to be written."""
        return Kind.PEN if self.signing else self.item and self.item.signature.kind

    def take(self) -> Loader:
        """The signature as it is now, for a worker to fetch. Raises InputError for a dot."""
        if item := self.item:
            return lambda: item
        return partial(Item.capture, self.pad.trace(), "signed")

    def load(self, loader: Loader, then: Callable[[], object] | None = None) -> None:
        """`then` runs once it is on show. If it cannot be read, what is on show stays."""

        def work(_: Progress) -> tuple[Item, Preview]:
            item = loader()
            return item, preview(item.signature)

        def done(result: tuple[Item, Preview]) -> None:
            self._loaded(*result)
            if then:
                then()

        job = self._reader.start("Reading", work, done, refused=self.refuse)
        self._loading.replace(job)

    def open_path(self, path: Path) -> None:
        self.load(partial(Item.read, path))

    def open_files(self) -> None:
        if path := sources.choose_file(self):
            self.open_path(path)

    def paste(self) -> None:
        self.receive(QApplication.clipboard().mimeData() or QMimeData())

    def receive(self, mime: QMimeData) -> None:
        match sources.loaders(mime):
            case [loader]:
                self.load(loader)
            case []:
                self.problem.say("The clipboard holds no picture and no file.", "refer")
            case _:
                self.problem.say("One signature at a time here, please.", "refer")

    def refuse(self, error: InputError) -> None:
        self.problem.say(str(error), "reject")

    def start_signing(self) -> None:
        self._loading.replace()
        self._show(self.pad)

    def undo(self) -> None:
        """Take back the last stroke, or the crop."""
        if self.signing:
            self.pad.undo_stroke()
        elif self.item and "crop" in self.item.recipe:
            whole = {step: how for step, how in self.item.recipe.items() if step != "crop"}
            self.load(partial(self.item.with_recipe, whole))

    def clear(self) -> None:
        self._loading.replace()
        self.pad.clear()
        self._show(self.pad if self.signing else self._empty)

    @override
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(sources.offered(event.mimeData()))

    @override
    def dropEvent(self, event: QDropEvent) -> None:
        self.receive(event.mimeData())

    def _loaded(self, item: Item, shown: Preview) -> None:
        on_paper = isinstance(item.signature, Scan)
        self.picture.allow_boxes(on_paper)
        hint = "  ·  drag a box to crop" if on_paper else ""
        self._show(self.picture, item, shown.image)
        self.caption.setText(f"{item.source}  ·  {shown.facts}{hint}")

    def _show(
        self, surface: QWidget, item: Item | None = None, image: QImage | None = None
    ) -> None:
        self.item = item
        self.picture.show_image(image or QImage())
        self._stack.setCurrentWidget(surface)
        self.problem.hide()
        self.sign_button.setChecked(self.signing)
        self.undo_button.setText("Undo stroke" if self.signing else "Undo crop")
        self.undo_button.setVisible(self.signing or bool(item and "crop" in item.recipe))
        self._drawn()

    def _drawn(self) -> None:
        self.caption.setText(self.pad.advice() if self.signing else "")
        self.undo_button.setEnabled(self.ready)
        self.clear_button.setEnabled(self.ready)
        self.changed.emit()

    def _crop(self, box: QRectF) -> None:
        if self.item and isinstance(scan := self.item.signature, Scan):
            rows, columns = scan.pixels.shape[:2]
            left, top, *_ = self.item.recipe.get("crop", (0, 0))
            crop = [
                left + math.floor(box.left() * columns),
                top + math.floor(box.top() * rows),
                left + min(columns, math.ceil(box.right() * columns)),
                top + min(rows, math.ceil(box.bottom() * rows)),
            ]
            self.load(partial(self.item.with_recipe, {**self.item.recipe, "crop": crop}))
