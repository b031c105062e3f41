"""The list of places in a document that may hold a signature."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from sigdesk.gui.pictures import draw_paper, draw_picture, fitted
from sigdesk.library.items import Recipe

_TILE = QSize(112, 54)


class Proposals(QListWidget):
    """`recipes` has one entry for each row. With `many`, the rows are ticked."""

    def __init__(self, *, many: bool) -> None:
        super().__init__()
        self.setObjectName("proposals")
        self.setAccessibleName("Signatures found")
        self.setIconSize(_TILE)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recipes: list[Recipe] = []
        self._many = many

    def add(self, recipe: Recipe, picture: QImage | None = None) -> int:
        """Returns the new row."""
        row = len(self.recipes)
        self.recipes.append(recipe)
        item = QListWidgetItem(f"No. {row + 1}\nPage {recipe.get('page', 0) + 1}")
        if self._many:
            item.setCheckState(Qt.CheckState.Checked)
        self.addItem(item)
        self.illustrate(row, picture or QImage())
        return row

    def illustrate(self, row: int, picture: QImage) -> None:
        ratio, area = self.devicePixelRatioF(), QRectF(0, 0, _TILE.width(), _TILE.height())
        tile = QPixmap(_TILE * ratio)
        tile.setDevicePixelRatio(ratio)
        tile.fill(Qt.GlobalColor.transparent)
        with QPainter(tile) as painter:
            draw_paper(painter, area)
            if not picture.isNull():
                draw_picture(painter, picture, fitted(picture, area.adjusted(4, 4, -4, -4)))
        icon = QIcon(tile)
        # Or Qt would tint the evidence.
        icon.addPixmap(tile, QIcon.Mode.Selected)
        self.item(row).setIcon(icon)

    def wanted(self) -> dict[int, Recipe]:
        """The ticked ones, or the current one, by row."""
        return {
            row: recipe
            for row, recipe in enumerate(self.recipes)
            if self.item(row).checkState() == Qt.CheckState.Checked
            or (not self._many and row == self.currentRow())
        }
