"""The capture pane: one signature, opened, dropped, pasted or signed on the spot."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import override

from PySide6.QtCore import QMimeData, QRectF, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from sigdesk.gui.capture import sources
from sigdesk.gui.capture.crop import CropPicture, in_pixels
from sigdesk.gui.capture.pad import Pad
from sigdesk.gui.capture.page_dialog import PageDialog
from sigdesk.gui.capture.sources import HasPages, Loader
from sigdesk.gui.pictures import Preview, preview
from sigdesk.gui.widgets import STRETCH, Button, EmptyState, Line, Note, column, label, row, tooltip
from sigdesk.gui.worker import Latest, Worker
from sigdesk.library.items import Item, Recipe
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
        self._earlier: list[Item] = []

        self._empty = EmptyState(
            "picture",
            "Drop a signature here",
            "A scan, a photo, a PDF or a pen file. Or choose Sign and write it on the screen.",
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
        self.clean_button = quiet(
            "Clean up", self.clean_up, icon="eraser", tip="Choose another, erase or set a threshold"
        )
        self.undo_button = quiet("Undo", self.undo, icon="undo")
        self.clear_button = quiet("Clear", self.clear, icon="close")
        self.caption = Line(role="small")
        self.problem = Note()
        self.tools = row(
            label(title, "heading"), STRETCH, self.open_button, paste, self.sign_button, gap=2
        )
        self.footer = row(
            self.caption, self.clean_button, self.undo_button, self.clear_button, gap=2
        )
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
        if self.item:
            return self.item.signature.kind
        return Kind.PEN if self.signing else None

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
        self.load(partial(sources.read, path))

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
        if isinstance(error, HasPages):
            self._choose(error.data, error.source)
        else:
            self.problem.say(str(error), "reject")

    def clean_up(self) -> None:
        if item := self.item:
            self._choose(item.data, item.source, item.recipe)

    def start_signing(self) -> None:
        self._loading.replace()
        self._show(self.pad)

    def undo(self) -> None:
        """Take back the last stroke, or the last crop or cleaning."""
        if self.signing:
            self.pad.undo_stroke()
        elif self._earlier:
            item = self._earlier[-1]
            self.load(lambda: item)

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

    def _choose(self, data: bytes, source: str, recipe: Recipe | None = None) -> None:
        dialog = PageDialog(self, self._reader, data, source, recipe)
        dialog.chosen.connect(lambda items: self.load(lambda: items[0]))
        dialog.show()

    def _loaded(self, item: Item, shown: Preview) -> None:
        if item in self._earlier:
            del self._earlier[self._earlier.index(item) :]
        elif self.item and self.item.data is item.data:
            self._earlier.append(self.item)
        else:
            self._earlier.clear()
        on_paper = isinstance(item.signature, Scan)
        self.picture.allow_boxes(on_paper)
        self.picture.setToolTip("Drag a box to crop" if on_paper else "")
        self._show(self.picture, item, shown.image)
        self.caption.setText(f"{item.source}  ·  {shown.facts}")
        steps = item.signature.steps if isinstance(item.signature, Scan) else ()
        self.caption.setToolTip(tooltip("\n".join((self.caption.text(), *steps))))

    def _show(
        self, surface: QWidget, item: Item | None = None, image: QImage | None = None
    ) -> None:
        self.item = item
        if item is None:
            self._earlier.clear()
        self.picture.show_image(image or QImage())
        self._stack.setCurrentWidget(surface)
        self.problem.hide()
        self.sign_button.setChecked(self.signing)
        self.undo_button.setText("Undo stroke" if self.signing else "Undo")
        self.undo_button.setVisible(self.signing or bool(self._earlier))
        self.clean_button.setVisible(self.kind == Kind.SCAN)
        self._drawn()

    def _drawn(self) -> None:
        advice = self.pad.advice() if self.signing else ""
        self.caption.setText(advice)
        self.caption.setToolTip(advice)
        self.undo_button.setEnabled(self.ready)
        self.clear_button.setEnabled(self.ready)
        self.changed.emit()

    def _crop(self, box: QRectF) -> None:
        if self.item and isinstance(scan := self.item.signature, Scan):
            left, top, *_ = self.item.recipe.get("crop", (0, 0))
            crop = in_pixels(box, scan, left, top)
            self.load(partial(self.item.with_recipe, {**self.item.recipe, "crop": crop}))
