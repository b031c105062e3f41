"""The day's log as a table, with filters and an export."""

from datetime import date
from functools import partial
from typing import Any, cast, override

from PySide6.QtCore import QAbstractTableModel, QDate, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QDateEdit, QLineEdit, QTreeView, QWidget

from sigdesk.counter import log
from sigdesk.fusion.decision import Decision
from sigdesk.gui import theme
from sigdesk.gui.exports import choose_target
from sigdesk.gui.widgets import (
    GAP,
    STRETCH,
    Button,
    card,
    column,
    counted,
    label,
    named,
    row,
    tooltip,
)
from sigdesk.gui.worker import Latest
from sigdesk.gui.workspace import Workspace

type _Index = QModelIndex | QPersistentModelIndex

_WIDTHS = {"Time": 90, "Customer": 230, "Number": 130, "Event": 110, "Decision": 110, "Note": 200}
_DECISION = list(_WIDTHS).index("Decision")
_Role = Qt.ItemDataRole


class _Lines(QAbstractTableModel):
    lines: tuple[log.Line, ...] = ()

    @override
    def rowCount(self, parent: _Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.lines)

    @override
    def columnCount(self, parent: _Index | None = None) -> int:
        return len(_WIDTHS)

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return list(_WIDTHS)[section] if role == _Role.DisplayRole else None

    @override
    def data(self, index: _Index, role: int = 0) -> Any:
        line = self.lines[index.row()]
        if role == _Role.DecorationRole and index.column() == _DECISION and line.decision:
            return theme.icon(line.decision, line.decision)
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        kinds = line.event.title(), line.decision.title()
        text = (f"{line.time:%H:%M:%S}", line.customer, line.number, *kinds, line.note)
        return text[index.column()] if role == _Role.DisplayRole else tooltip(text[index.column()])


class DayLog(QWidget):
    """Newest first, and read afresh each time that it is shown."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._loading = Latest(self)
        self._all: list[log.Line] = []
        self.day = named(QDateEdit(), "Day")
        self.day.setCalendarPopup(True)
        self.day.setDisplayFormat("yyyy-MM-dd")
        self.day.setObjectName("day")
        self.day.setMinimumWidth(132)
        self.only = named(QComboBox(), "Show only")
        self.only.addItem("Everything", "")
        for kind in (*Decision, *log.Event):
            self.only.addItem(kind.title(), kind.value)
        self.search = QLineEdit(placeholderText="Filter by name, number or note")
        self.search.setAccessibleName("Filter the log")
        self.search.setFixedWidth(280)
        self.export = Button("Export as CSV…", self._export, icon="export")
        self.model = _Lines(self)
        table = named(QTreeView(rootIsDecorated=False, uniformRowHeights=True), "Log")
        table.setObjectName("log")
        table.setModel(self.model)
        for place, width in enumerate(_WIDTHS.values()):
            table.setColumnWidth(place, width)
        self.summary = label(role="muted")
        heading = row(label("Log", "title"), STRETCH, self.day, self.only, self.search, self.export)
        self.setLayout(column(heading, card(column(table)), self.summary, gap=GAP))
        self.setFocusProxy(self.search)
        self.day.dateChanged.connect(self._load)
        self.only.currentIndexChanged.connect(self._filter)
        self.search.textChanged.connect(self._filter)

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._loaded([])
        self.day.setDate(QDate.currentDate())
        self._load()

    def _load(self) -> None:
        read = partial(log.of_day, self._workspace.library.db, self._day())
        self._loading.replace(
            self._workspace.reader.start("Reading", lambda _: read(), self._loaded)
        )

    def _loaded(self, lines: list[log.Line]) -> None:
        self._all = lines
        self._filter()

    def _filter(self) -> None:
        lines = log.filtered(self._all, self.only.currentData(), self.search.text())
        self.model.beginResetModel()
        self.model.lines = tuple(reversed(lines))
        self.model.endResetModel()
        self.export.setEnabled(bool(lines))
        signed = [line.decision for line in lines if line.event is log.Event.SIGNATURE]
        tally = ", ".join(f"{signed.count(decision):,} {decision}" for decision in Decision)
        shown = f"{len(lines):,} of {counted(len(self._all), 'line')}  ·  Signatures: {tally}"
        self.summary.setText(shown if self._all else "Nothing was logged on this day.")

    def _day(self) -> date:
        return cast(date, self.day.date().toPython())

    def _export(self) -> None:
        workspace, lines = self._workspace, list(reversed(self.model.lines))
        if target := choose_target(self, "Export", f"counter-{self._day()}", {".csv": "CSV"}):
            workspace.worker.start(
                "Exporting",
                lambda _: log.export(workspace.library.db, lines, target),
                lambda _: workspace.notify(f"Exported to {target}. The file is not encrypted"),
            )
