"""A read-only table that asks only for the rows in view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, override

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from sigdesk.gui import theme
from sigdesk.gui.widgets import tooltip

type Index = QModelIndex | QPersistentModelIndex
Data = Qt.ItemDataRole
Align = Qt.AlignmentFlag
_ROOT = QModelIndex()
_ROW_HEIGHT = 28


@dataclass(frozen=True)
class Cell:
    """`order` sorts it before its text does. `tone` names one of the theme's colours."""

    text: str
    order: float = 0.0
    tone: str = ""
    washed: bool = False


@dataclass(frozen=True)
class Column:
    """With no `width`, it shares what the others leave."""

    title: str
    width: int = 0
    align: Align = Align.AlignLeft


type Row = Sequence[Cell | str]


class _Model(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.order: Sequence[int] = ()
        self.row: Callable[[int], Row] = lambda _: ()

    def cell(self, row: int, column: int) -> Cell:
        found = self.row(row)[column]
        return Cell(found) if isinstance(found, str) else found

    @override
    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.order)

    @override
    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        if role == Data.TextAlignmentRole:
            return self.columns[section].align | Align.AlignVCenter
        return self.columns[section].title if role == Data.DisplayRole else None

    @override
    def data(self, index: Index, role: int = 0) -> Any:
        if role == Data.TextAlignmentRole:
            return self.columns[index.column()].align | Align.AlignVCenter
        if role not in _ASKED:
            return None
        cell = self.cell(self.order[index.row()], index.column())
        if role == Data.DisplayRole:
            return cell.text
        if role == Data.ToolTipRole:
            return tooltip(cell.text) if len(cell.text) > 14 else None
        if not cell.tone:
            return None
        colour = getattr(theme.colours(), cell.tone)
        if role == Data.ForegroundRole:
            return QColor(colour)
        return theme.tint(colour, 0.14) if cell.washed else None

    @override
    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if not 0 <= column < len(self.columns):
            return
        self.layoutAboutToBeChanged.emit()
        held = {index: self.order[index.row()] for index in self.persistentIndexList()}
        cells = {row: self.cell(row, column) for row in sorted(self.order)}
        self.order = sorted(
            cells,
            key=lambda row: (cells[row].order, cells[row].text.casefold()),
            reverse=order == Qt.SortOrder.DescendingOrder,
        )
        for index, row in held.items():
            self.changePersistentIndex(index, self.index(self.order.index(row), index.column()))
        self.layoutChanged.emit()


_ASKED = frozenset(
    int(role)
    for role in (Data.DisplayRole, Data.ToolTipRole, Data.ForegroundRole, Data.BackgroundRole)
)


class Table(QTableView):
    """Rows are named by their place in what was given, however the table is sorted."""

    def __init__(self, name: str, *, sortable: bool = False) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName(name)
        self.setProperty("role", "listing")
        self._model = _Model(self)
        self.setModel(self._model)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(48)
        self.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(sortable)

    def fill(self, columns: Sequence[Column], rows: Sequence[Row]) -> None:
        self.fill_lazily(columns, len(rows), rows.__getitem__)

    def fill_lazily(self, columns: Sequence[Column], count: int, row: Callable[[int], Row]) -> None:
        model, header = self._model, self.horizontalHeader()
        model.beginResetModel()
        resize = columns != model.columns
        model.columns, model.order, model.row = columns, range(count), row
        model.endResetModel()
        if self.isSortingEnabled():
            model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        for place, column in enumerate(columns if resize else ()):
            mode = QHeaderView.ResizeMode
            header.setSectionResizeMode(place, mode.Interactive if column.width else mode.Stretch)
            header.resizeSection(place, column.width)

    @property
    def selected(self) -> list[int]:
        return sorted(self._model.order[i.row()] for i in self.selectionModel().selectedRows())

    def select(self, row: int) -> None:
        self.selectRow(self._model.order.index(row))

    def texts(self, column: int) -> list[str]:
        """A column as it is shown."""
        return [self._model.cell(row, column).text for row in self._model.order]
