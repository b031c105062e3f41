"""Pen signatures replayed, each above its raw samples."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from sigdesk.casework.case import Exhibit, Role
from sigdesk.casework.examination import Piece
from sigdesk.gui.casework.desk import Desk, Fetch, Tab
from sigdesk.gui.casework.table import Align, Column, Row, Table
from sigdesk.gui.chrome import splitter
from sigdesk.gui.replay import Replay
from sigdesk.gui.widgets import GAP, EmptyState, Line, card, column, row
from sigdesk.signature import HOVER, Kind, Trace

_CHANNELS = {
    "t": ("Time (s)", ".3f"),
    "x": ("x", ".7g"),
    "y": ("y", ".7g"),
    "pressure": ("Pressure", ".3f"),
    "azimuth": ("Azimuth", ".1f"),
    "altitude": ("Altitude", ".1f"),
}


class Recording(QWidget):
    """The table follows the replay, and choosing a sample moves the replay to it."""

    def __init__(self, desk: Desk, role: Role) -> None:
        super().__init__()
        self._desk, self._fetch = desk, Fetch(desk, self)
        self.title, self.replay = Line(role="heading"), Replay()
        self.samples = Table(f"Samples of the {role} signature")
        self._body = QStackedWidget()
        self._body.addWidget(
            EmptyState("picture", "This is a scan", "Only a pen recording can be replayed.")
        )
        parts: dict[QWidget, int] = {self.replay: 3, self.samples: 2}
        self._body.addWidget(splitter("case-pen", Qt.Orientation.Vertical, parts))
        self.setLayout(column(card(column(self.title, self._body))))
        self.replay.slider.valueChanged.connect(self._follow)
        self.samples.clicked.connect(lambda index: self.replay.seek(index.row()))

    def show_exhibit(self, exhibit: Exhibit) -> None:
        bench = self._desk.bench
        self.title.setText(exhibit.title)
        self._body.setCurrentIndex(exhibit.kind is Kind.PEN)
        if self._fetch.start(exhibit.content, lambda _: bench.piece(exhibit), self._show):
            self.samples.fill((), ())
            self.replay.set_trace(None)

    def _show(self, piece: Piece) -> None:
        if not isinstance(trace := piece.signature, Trace):
            return
        channels = [
            (title, values, style)
            for name, (title, style) in _CHANNELS.items()
            if (values := getattr(trace, name)) is not None
        ]

        def sample(index: int) -> Row:
            stroke = "hover" if trace.stroke[index] == HOVER else str(trace.stroke[index] + 1)
            return str(index + 1), stroke, *(f"{v[index]:{style}}" for _, v, style in channels)

        titles = "No.", "Stroke", *(title for title, *_ in channels)
        self.replay.set_trace(trace)
        self.samples.fill_lazily(
            [Column(t, 0, Align.AlignRight) for t in titles], len(trace.x), sample
        )

    def _follow(self) -> None:
        # Scrolling at every frame would only blur the numbers, and cost more than the replay.
        if (
            not self.replay.playing
            and 0 < self.replay.stage.shown <= self.samples.model().rowCount()
        ):
            self.samples.selectRow(self.replay.stage.shown - 1)


class Pen(Tab):
    roles = (Role.QUESTIONED, Role.KNOWN)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.recordings = {role: Recording(desk, role) for role in self.roles}
        self.setLayout(row(*self.recordings.values(), gap=GAP))

    def refresh(self) -> None:
        for role, recording in self.recordings.items():
            recording.show_exhibit(self.chosen(role))
