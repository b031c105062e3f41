"""Measurements against the known range, and the known signatures against each other."""

from sigdesk.casework import measurements
from sigdesk.casework.case import Role
from sigdesk.gui.casework.desk import Desk, Fetch, Tab
from sigdesk.gui.casework.table import Align, Cell, Column, Row, Table
from sigdesk.gui.widgets import card, column, label
from sigdesk.progress import Progress

type Content = tuple[list[Column], list[Row], str]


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

    def refresh(self) -> None:
        bench, exhibit, known = self.desk.bench, self.chosen(Role.QUESTIONED), self.desk.case.known

        def work(progress: Progress) -> Content:
            piece, references = bench.piece(exhibit), bench.pieces(known, progress)
            rows: list[Row] = [
                (
                    each.name,
                    each.text(each.value),
                    each.span,
                    Cell(
                        _POSITIONS[each.position], tone="" if each.position == "within" else "refer"
                    ),
                    str(len(each.known)),
                )
                for each in measurements.measure(piece, references)
            ]
            columns = [
                Column("Measure", 200),
                Column(exhibit.label, 170),
                Column("Range of the known signatures", 260),
                Column("Position", 130),
                Column("Known signatures compared"),
            ]
            return columns, rows, measurements.caveats(piece, references)

        key = [(each.label, each.content, each.per_mm) for each in (exhibit, *known)]
        if self.fetch.start(key, work, self.show_content):
            self.show_content(([], [], "Measuring…"))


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
                    f"{each.label}  {each.source}",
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


_POSITIONS = {"": "", "within": "Within", "above": "▲ Above", "below": "▼ Below"}
