"""Taking signatures from a page: pick a proposal or draw a box, and clean it."""

from typing import override

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from sigdesk import formats
from sigdesk.gui.capture.cleaner import Cleaner, box_of
from sigdesk.gui.capture.crop import in_pixels
from sigdesk.gui.capture.page_view import PageView
from sigdesk.gui.capture.proposals import Proposals
from sigdesk.gui.capture.sources import is_crop
from sigdesk.gui.pictures import THUMBNAIL, preview
from sigdesk.gui.widgets import (
    GAP,
    STRETCH,
    Button,
    Line,
    Note,
    card,
    column,
    counted,
    label,
    named,
    row,
)
from sigdesk.gui.worker import Latest, Worker
from sigdesk.library.items import Item, Recipe
from sigdesk.progress import Progress, steps
from sigdesk.signature import InputError, Scan

PAGE_PIXELS = 2000
NONE_FOUND = "No signature was found. Drag a box around it."


class PageDialog(QDialog):
    """Call `show`. `chosen` gives a list of Items: one, or with `many` all that are ticked.

    With a `recipe` it opens on that signature. The items keep `data` as it is.
    """

    chosen = Signal(list)

    def __init__(
        self,
        parent: QWidget,
        reader: Worker,
        data: bytes,
        source: str,
        recipe: Recipe | None = None,
        *,
        many: bool = False,
    ) -> None:
        super().__init__(parent, modal=True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Choose the signatures" if many else "Choose and clean the signature")
        self._reader, self._data, self._source, self._many = reader, data, source, many
        self._turning, self._searching, self._taking = Latest(self), Latest(self), Latest(self)
        self._page: Scan | None = None
        self._given, self._searched = recipe, False

        self.proposals, self.view, self.cleaner = Proposals(many=many), PageView(), Cleaner(reader)
        self.status, self.problem = label(role="small", wrap=True), Note()
        self.number = named(QSpinBox(prefix="Page ", minimum=1, maximum=9999), "Page")
        self.number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.number.setObjectName("page-number")
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.number.setKeyboardTracking(False)
        self.ok = Button("", self.take, role="primary")
        self._arrange()

        QShortcut(QKeySequence.StandardKey.Undo, self, self.cleaner.undo)
        reader.aside.progressed.connect(self._advance)
        self.proposals.currentRowChanged.connect(self._show_current)
        self.proposals.itemChanged.connect(self._count)
        self.view.picked.connect(self.proposals.setCurrentRow)
        self.view.boxed.connect(self._boxed)
        self.cleaner.edited.connect(self._edited)
        self.cleaner.rendered.connect(self._illustrate)
        self.number.setValue((recipe or {}).get("page", 0) + 1)
        self.number.valueChanged.connect(self._turn)
        self._count()
        self._turn()

    def take(self) -> None:
        """Decode each recipe as the library will, so that only what can be read again gets out."""
        data, source, wanted = self._data, self._source, list(self.proposals.wanted().items())

        def work(progress: Progress) -> list[Item]:
            items = []
            for index, recipe in steps(wanted, progress, "Reading"):
                try:
                    items.append(Item.decode(data, source, recipe))
                except InputError as error:
                    raise InputError(f"No. {index + 1}", error.cause) from error
            return items

        def done(items: list[Item]) -> None:
            self.accept()
            self.chosen.emit(items)

        self.ok.setEnabled(False)
        job = self._reader.start("Reading", work, done, refused=self._refused, ended=self._count)
        self._taking.replace(job)

    @override
    def done(self, result: int) -> None:
        for job in (self._turning, self._searching, self._taking):
            job.replace()
        super().done(result)

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter after a page number turns the page, and takes no signature.
        if event.key() == Qt.Key.Key_Escape or not self.number.hasFocus():
            super().keyPressEvent(event)

    def _arrange(self) -> None:
        found = card(column(label("Found", "heading"), self.status, self.proposals))
        found.setFixedWidth(264 if self._many else 240)
        turn = row(
            Button("", self.number.stepDown, icon="previous", role="quiet", tip="Previous page"),
            self.number,
            Button("", self.number.stepUp, icon="next", role="quiet", tip="Next page"),
            Line("Drag a box around a signature. Scroll to zoom.", "small"),
            gap=4,
        )
        turn.setStretch(3, 1)
        body = row(found, card(column(turn, self.view)), card(column(self.cleaner)), gap=GAP)
        body.setStretch(1, 5)
        body.setStretch(2, 4)
        kept = label("The original is kept as it is, with a record of each step.", "muted")
        footer = row(kept, STRETCH, Button("Cancel", self.reject), self.ok)
        layout = column(Line(self._source, "title"), body, self.problem, footer, gap=GAP)
        layout.setContentsMargins(18, 12, 18, 16)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.ok.setDefault(True)
        self.proposals.setFocus()
        self.resize((self.screen().availableSize() * 0.92).boundedTo(QSize(1400, 900)))

    def _turn(self) -> None:
        data, source, index = self._data, self._source, self.number.value() - 1

        def work(_: Progress) -> tuple[int, Scan, QImage, bool]:
            with formats.Document(data, source) as document:
                page = document.page(min(index, len(document) - 1))
                return len(document), page, preview(page, PAGE_PIXELS).image, is_crop(page)

        self._page = None
        self.view.show_image(QImage())
        job = self._reader.start("Reading", work, self._turned, refused=self._refused)
        self._turning.replace(job)

    def _turned(self, result: tuple[int, Scan, QImage, bool]) -> None:
        count, self._page, image, lone = result
        self.view.show_image(image)
        self.view.fit()
        self.number.setSuffix(f" of {count}")
        self.number.setMaximum(count)
        if self._on_this_page(self.proposals.currentRow()):
            self._show_current()
        if not self._searched:
            # Without a crop, a recipe for a page leaves the place to the search.
            if self._given is not None and (lone or "crop" in self._given):
                self.proposals.setCurrentRow(self.proposals.add(self._given))
            self._search()
        self._mark()

    def _search(self) -> None:
        data, source, many = self._data, self._source, self._many

        def work(progress: Progress) -> list[tuple[Recipe, QImage]]:
            try:
                regions = (formats.specimens if many else formats.find_in)(data, source, progress)
            except formats.NeedsChoice:
                regions = []
            return [(each.recipe, preview(each.signature, THUMBNAIL).image) for each in regions]

        self._searched = True
        job = self._reader.aside.start(
            "Looking for signatures",
            work,
            self._found,
            refused=self._refused,
            ended=self.status.clear,
        )
        self._searching.replace(job)

    def _advance(self, done: int, total: int, doing: str) -> None:
        self.status.setText(f"{doing}… {done} of {total} pages" if total > 1 else f"{doing}…")

    def _found(self, found: list[tuple[Recipe, QImage]]) -> None:
        listed = [self._place(recipe) for recipe in self.proposals.recipes]
        for recipe, picture in found:
            if self._place(recipe) not in listed:
                self.proposals.add(recipe, picture)
        order = "Untick any that is not this signer's." if self._many else "The most likely first."
        self.status.setText(order if found else NONE_FOUND)
        if self.proposals.currentRow() < 0:
            self.proposals.setCurrentRow(0)
        self._count()
        self._mark()

    def _place(self, recipe: Recipe) -> tuple[int, object]:
        box = box_of(recipe, self._page) if self._page else recipe.get("crop")
        return recipe.get("page", 0), box

    def _on_this_page(self, index: int) -> bool:
        recipes = self.proposals.recipes
        return index >= 0 and recipes[index].get("page", 0) == self.number.value() - 1

    def _show_current(self) -> None:
        index = self.proposals.currentRow()
        recipe = self.proposals.recipes[index]
        self.number.setValue(recipe.get("page", 0) + 1)
        self.cleaner.show_recipe(self._page, recipe)
        self.problem.hide()
        self._count()
        self._mark()

    def _mark(self) -> None:
        boxes = {}
        for index, recipe in enumerate(self.proposals.recipes):
            if self._page and self._on_this_page(index):
                rows, columns = self._page.pixels.shape[:2]
                x0, y0, x1, y1 = box_of(recipe, self._page)
                boxes[index] = QRectF(
                    x0 / columns, y0 / rows, (x1 - x0) / columns, (y1 - y0) / rows
                )
        self.view.mark(boxes, self.proposals.currentRow())

    def _boxed(self, box: QRectF) -> None:
        if self._page:
            recipe = {"page": self.number.value() - 1, "crop": in_pixels(box, self._page)}
            self.proposals.setCurrentRow(self.proposals.add(recipe))

    def _edited(self, recipe: Recipe) -> None:
        self.proposals.recipes[self.proposals.currentRow()] = recipe

    def _illustrate(self, picture: QImage) -> None:
        self.proposals.illustrate(self.proposals.currentRow(), picture)

    def _count(self) -> None:
        count = len(self.proposals.wanted())
        self.ok.setEnabled(count > 0)
        several = f"Add {counted(count, 'signature')}"
        self.ok.setText(several if self._many else "Use this signature")

    def _refused(self, error: InputError) -> None:
        self.problem.say(str(error), "reject")
