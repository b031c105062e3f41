"""Finding a customer in a few keys. Nobody is listed until something has been typed."""

from typing import override

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from sigdesk.gui.chrome import announce
from sigdesk.gui.widgets import column, label, named
from sigdesk.gui.workspace import Workspace
from sigdesk.library import Person
from sigdesk.library.store import MAX_NAME

SHOWN = 30
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_MOVES: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Finder(QWidget):
    """The keyboard stays in the field: arrows move through the matches, and Enter takes one."""

    picked = Signal(Person)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.people: list[Person] = []
        self.field = QLineEdit(placeholderText="Name or number", maxLength=MAX_NAME)
        self.field.setAccessibleName("Find a customer by name or number")
        self.list = named(QTreeWidget(columnCount=2), "Matching customers")
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setObjectName("matches")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.hint = label(role="muted", wrap=True)
        self.setLayout(column(self.field, self.hint, self.list, gap=10))
        self.setFocusProxy(self.field)
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._fill)
        self.list.itemClicked.connect(self._pick)
        workspace.changed.connect(self._fill)
        self._fill()

    def reset(self) -> None:
        self.field.clear()
        self._fill()

    @override
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() in _MOVES:
            self._move_to(self.list.currentIndex().row() + _MOVES[event.key()])
        elif event.key() not in ENTER:
            return False
        elif not event.isAutoRepeat():
            self._pick()
        return True

    def _fill(self) -> None:
        library, wanted = self._workspace.library, self.field.text().strip()
        # Practice signers are nobody, and nobody would guess their names.
        self.people = library.signers(wanted, SHOWN) if wanted or self._workspace.scratch else []
        self.list.clear()
        for person in self.people:
            QTreeWidgetItem(self.list, [person.name, person.number[:24]])
        self._move_to(0)
        if len(self.people) == SHOWN:
            self.hint.setText(f"The first {SHOWN} matches. Type more to narrow them down.")
        elif self.people:
            self.hint.setText("↑ and ↓ choose. Enter takes the marked customer.")
        else:
            self.hint.setText("Nobody matches." if wanted else "A few letters or digits will do.")

    def _move_to(self, place: int) -> None:
        if item := self.list.topLevelItem(place):
            self.list.setCurrentItem(item)
            announce(self, f"{item.text(0)} {item.text(1)}")

    def _pick(self) -> None:
        if self.people:
            self.picked.emit(self.people[self.list.currentIndex().row()])
