"""Input fields. Each has an accessible name, which is also its title."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QLayout, QLineEdit, QWidget

from sigdesk.casework.case import LONGEST_LINE
from sigdesk.gui.widgets import column, label


class Picker(QComboBox):
    """As wide as `letters`, however long a file's name is."""

    def __init__(self, name: str, letters: int, titles: Sequence[str] = ()) -> None:
        super().__init__(minimumContentsLength=letters, maxVisibleItems=20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self._titles: Sequence[str] = ()
        self.offer(titles, 0)

    def offer(self, titles: Sequence[str], current: int) -> None:
        if titles != self._titles:
            self._titles = titles
            self.clear()
            self.addItems(titles)
        self.setCurrentIndex(current)


def line_field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    field = QLineEdit(text, maxLength=LONGEST_LINE, placeholderText=hint)
    field.setAccessibleName(name)
    return field


def titled(field: QWidget) -> QLayout:
    return column(label(field.accessibleName(), "muted"), field, gap=3)
