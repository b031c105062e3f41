"""Finding a signer: a searchable list, and a button that drops one down."""

from typing import override

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
    QWidgetAction,
)

from sigdesk.gui import theme
from sigdesk.gui.widgets import MenuButton, column, counted, draw_lines, label, named
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Person

SHOWN = 200
_PERSON = Qt.ItemDataRole.UserRole


def about(person: Person) -> str:
    """The line under a signer's name."""
    counts = [
        f"{n} {how}" for n, how in ((person.scans, "on paper"), (person.traces, "by pen")) if n
    ]
    identity = "Synthetic" if person.synthetic else person.number
    return "  ·  ".join(filter(None, (identity, ", ".join(counts) or "No signatures yet")))


class _Row(QStyledItemDelegate):
    @override
    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return QSize(120, 2 * option.fontMetrics.height() + 16)

    @override
    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        colours, person, state = theme.colours(), index.data(_PERSON), QStyle.StateFlag
        area = QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (state.State_Selected | state.State_MouseOver | state.State_HasFocus):
            fill = colours.selected if option.state & state.State_Selected else colours.hover
            painter.setPen(QColor(colours.accent if option.state & state.State_HasFocus else fill))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(area, 7, 7)
        draw_lines(painter, area.adjusted(10, 6, -8, 0), person.name, about(person))
        painter.restore()


class SignerList(QWidget):
    """Type to search, arrows to move, Enter to take the best match. Sets the workspace's signer."""

    picked = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.field = QLineEdit(placeholderText="Search by name or number", clearButtonEnabled=True)
        self.field.setAccessibleName("Search signers")
        self.list = named(QListWidget(), "Signers")
        self.list.setUniformItemSizes(True)
        self.list.setMouseTracking(True)
        self.list.setItemDelegate(_Row(self.list))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.summary = label(role="small")
        self.setLayout(column(self.field, self.list, self.summary))
        self.setFocusProxy(self.field)
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._fill)
        self.list.itemSelectionChanged.connect(self._selected)
        self.list.itemClicked.connect(self.picked)
        self.list.itemActivated.connect(self.picked)
        workspace.changed.connect(self._fill)
        workspace.signer_changed.connect(self._mark)
        self._fill()

    def people(self) -> list[Person]:
        return [self.list.item(row).data(_PERSON) for row in range(self.list.count())]

    def search(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    @override
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                return QApplication.sendEvent(self.list, event)
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                if self.list.count():
                    self.list.setCurrentRow(max(0, self.list.currentRow()))
                    self._selected()
                    self.picked.emit()
                return True
        return False

    def _fill(self) -> None:
        library, wanted = self._workspace.library, self.field.text()
        people, total = library.signers(wanted, SHOWN), library.count()
        self.list.blockSignals(True)
        self.list.clear()
        for person in people:
            item = QListWidgetItem(f"{person.name}, {about(person)}", self.list)
            item.setData(_PERSON, person)
        self.list.blockSignals(False)
        self._mark()
        if len(people) == total:
            self.summary.setText(counted(total, "signer"))
        else:
            self.summary.setText(f"{len(people)} of {total:,} shown" if people else "No match")

    def _mark(self) -> None:
        ids, chosen = [person.id for person in self.people()], self._workspace.signer
        self.list.blockSignals(True)
        self.list.setCurrentRow(ids.index(chosen.id) if chosen and chosen.id in ids else -1)
        self.list.blockSignals(False)

    def _selected(self) -> None:
        for item in self.list.selectedItems():
            self._workspace.choose(item.data(_PERSON).id)


class SignerPicker(MenuButton):
    """Shows the workspace's signer, and opens a SignerList."""

    WIDTH = 260

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Signer", tip="Whose signature should it be? (Ctrl+F)")
        self._workspace = workspace
        self.setFixedWidth(self.WIDTH)
        self.signers = SignerList(workspace)
        self.signers.setFixedSize(self.WIDTH + 40, 360)
        self.signers.setContentsMargins(5, 5, 5, 5)
        menu = self.choices
        action = QWidgetAction(menu)
        action.setDefaultWidget(self.signers)
        menu.addAction(action)
        menu.aboutToShow.connect(self.signers.search)
        self.signers.picked.connect(menu.close)
        workspace.changed.connect(self._name)
        workspace.signer_changed.connect(self._name)
        self._name()

    def _name(self) -> None:
        name = self._workspace.signer.name if self._workspace.signer else "Choose a signer"
        fits = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, self.WIDTH - 44)
        self.setText(fits.replace("&", "&&"))
        self.setAccessibleName(f"Signer: {name}")
