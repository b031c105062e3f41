"""An evaluation's error rates and worst errors, as tables."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from sigdesk.evaluation.results import worst_errors
from sigdesk.evaluation.table import decisions, number, rates_table
from sigdesk.evaluation.trials import Label, Trial
from sigdesk.gui.lab.focus import Focus, class_title
from sigdesk.gui.lab.parts import title_of
from sigdesk.gui.widgets import GAP

MOST_ERRORS = 50


class Listing(QTableWidget):
    """Read-only rows. `uses` names the choices that it follows."""

    caption = ""
    uses: tuple[str, ...] = ()
    picked = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)

    def fill(self, header: Sequence[str], rows: Sequence[Sequence[str]], words: int) -> None:
        """The first `words` columns hold text, and the rest numbers."""
        self.clear()
        self.setColumnCount(len(header))
        self.setRowCount(len(rows))
        for place, texts in enumerate(zip(header, *rows, strict=True)):
            side = Qt.AlignmentFlag.AlignLeft if place < words else Qt.AlignmentFlag.AlignRight
            title, *cells = items = [QTableWidgetItem(text) for text in texts]
            for item in items:
                item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
            self.setHorizontalHeaderItem(place, title)
            for line, cell in enumerate(cells):
                self.setItem(line, place, cell)
        self.resizeColumnsToContents()
        for place in range(len(header)):
            self.setColumnWidth(place, self.columnWidth(place) + GAP)
        self.horizontalHeader().setSectionResizeMode(words - 1, QHeaderView.ResizeMode.Stretch)


class Rates(Listing):
    def __init__(self) -> None:
        super().__init__("Error rates")

    def show_focus(self, focus: Focus) -> None:
        figures = focus.evaluation.figures
        table = rates_table(figures, focus.against)
        self.fill(table.header, [[title_of(name), *cells] for name, *cells in table.rows], 1)
        for place in range(self.columnCount()):
            if fused := self.item(0, place):
                font = fused.font()
                font.setBold(True)
                fused.setFont(font)
        self.caption = (
            "In percent; lower is better. EER is the rate at which as many forgeries pass (FAR) as "
            "genuine signatures fail (FRR), and DER is the lowest mean of the two. "
            + decisions(figures)
        )


class Errors(Listing):
    uses = ("score",)

    def __init__(self) -> None:
        super().__init__("Worst errors")
        self.trials: list[Trial] = []
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._open)
        self.activated.connect(self._open)

    def show_focus(self, focus: Focus) -> None:
        wrong = worst_errors(focus.evaluation.trials, focus.score, focus.against)
        self.trials = wrong[:MOST_ERRORS]
        rows = [
            [
                class_title(trial)
                + (", rejected" if trial.label is Label.GENUINE else ", accepted"),
                trial.writer.name,
                trial.questioned.name,
                number(trial.scores[focus.score]),
            ]
            for trial in self.trials
        ]
        self.fill(["Error", "Writer", "Questioned", title_of(focus.score)], rows, 3)
        self.caption = (
            f"On the wrong side of the equal error threshold: {len(wrong):,}. The farthest come "
            f"first, {MOST_ERRORS} at most. Click one to open it."
            if wrong
            else "No signature lies on the wrong side of the equal error threshold."
        )

    def _open(self, index: QModelIndex) -> None:
        self.picked.emit(self.trials[index.row()])
