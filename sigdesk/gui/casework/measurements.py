"""Measurements against the known range, and the known signatures against each other."""

from typing import override

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from sigdesk.casework import measurements
from sigdesk.casework.case import Role
from sigdesk.gui import theme
from sigdesk.gui.casework.desk import Desk, Fetch, Tab
from sigdesk.gui.casework.table import Align, Cell, Column, Index, Row, Table
from sigdesk.gui.widgets import card, column, label
from sigdesk.progress import Progress

type Content = tuple[list[Column], list[Row], str]

_POSITIONS = {"": "", "within": "Within", "above": "▲ Above", "below": "▼ Below"}
_DIAMOND = QPointF(-1, 0), QPointF(0, -1), QPointF(1, 0), QPointF(0, 1)


class _Strip(QStyledItemDelegate):
    """Draws the known values as dots along their range, and the questioned one as a diamond."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[measurements.Measurement] = []

    @override
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        each, colours = self.rows[index.row()], theme.colours()
        if not each.known:
            return
        area, values = QRectF(option.rect).adjusted(12, 0, -12, 0), (each.value, *each.known)
        middle, reach = (min(values) + max(values)) / 2, max(values) - min(values) or 1
        here, *known = (
            area.center() + QPointF((value - middle) / reach * area.width(), 0) for value in values
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.tint(colours.genuine, 0.3), 7, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(min(known, key=QPointF.x), max(known, key=QPointF.x))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.genuine))
        for point in known:
            painter.drawEllipse(point, 3.5, 3.5)
        painter.setBrush(QColor(colours.text))
        painter.drawPolygon([here + arrow * 6 for arrow in _DIAMOND])
        painter.restore()


class _Tabulated(Tab):
    """A table that takes work to fill, above a note on how to read it."""

    def __init__(self, desk: Desk, name: str, *, long: bool) -> None:
        super().__init__(desk)
        self.fetch = Fetch(desk, self, long=long)
        self.table, self.note = Table(name), label(role="muted", wrap=True)
        self.setLayout(column(card(column(self.table, self.note))))

    def show_content(self, content: Content) -> None:
        self.table.fill(*content[:2])
        self.note.setText(content[2])


class Measurements(_Tabulated):
    roles = (Role.QUESTIONED,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Measurements", long=False)
        self._strip = _Strip(self)
        self.table.setItemDelegateForColumn(4, self._strip)

    def refresh(self) -> None:
        bench, exhibit, known = self.desk.bench, self.chosen(Role.QUESTIONED), self.desk.case.known
        columns = [
            Column("Measure", 180),
            Column(exhibit.label, 150),
            Column("Range of the known signatures", 230),
            Column("Position", 100),
            Column(f"◆ {exhibit.label} among ● the known signatures"),
        ]

        def work(progress: Progress) -> tuple[list[measurements.Measurement], str]:
            pieces = bench.piece(exhibit), bench.pieces(known, progress)
            return measurements.measure(*pieces), measurements.caveats(*pieces)

        def show(found: tuple[list[measurements.Measurement], str]) -> None:
            self._strip.rows, caveats = found
            self.show_content((columns, list(map(_row, self._strip.rows)), caveats))

        key = [(each.label, each.content, each.per_mm) for each in (exhibit, *known)]
        if self.fetch.start(key, work, show):
            show(([], "Measuring…"))


def _row(each: measurements.Measurement) -> Row:
    position = Cell(_POSITIONS[each.position], tone="" if each.position == "within" else "refer")
    return each.name, each.text(each.value), each.span, position, ""


class KnownSignatures(_Tabulated):
    roles = (Role.KNOWN,)
    picks = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "The known signatures against each other", long=True)

    def refresh(self) -> None:
        bench, known, profile = (
            self.desk.bench,
            self.desk.case.known,
            self.desk.case.details.profile,
        )

        def work(progress: Progress) -> Content:
            pieces = bench.pieces(known, progress)
            cells = measurements.matrix(pieces, profile, progress)
            rows: list[Row] = [
                (
                    each.title,
                    *(Cell(cell.text, tone=cell.decision, washed=True) for cell in line),
                )
                for each, line in zip(known, cells, strict=True)
            ]
            columns = [Column(each.label, 64, Align.AlignHCenter) for each in known]
            note = f"{measurements.complexity_of(pieces)}\n{measurements.ABOUT_MATRIX}"
            return [Column("The only reference", 220), *columns], rows, note

        key = profile, [(each.label, each.content) for each in known]
        if self.fetch.start(key, work, self.show_content):
            self.show_content(([], [], "Comparing… If you cancel, open this tab again to restart."))
