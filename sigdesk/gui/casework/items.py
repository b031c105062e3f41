"""The items of a case: the questioned ones with their results, and the known ones."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import override

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from sigdesk.casework.case import Case, Exhibit, Result, Role
from sigdesk.casework.intake import Intake, add_files
from sigdesk.casework.results import outcome_words
from sigdesk.fusion.calibration import as_odds
from sigdesk.gui.capture import sources
from sigdesk.gui.capture.page_dialog import PageDialog
from sigdesk.gui.casework.desk import Desk, Tab
from sigdesk.gui.casework.inspector import Inspector
from sigdesk.gui.casework.table import Align, Cell, Column, Row, Table
from sigdesk.gui.chrome import splitter
from sigdesk.gui.dialogs.base import confirm
from sigdesk.gui.widgets import (
    GAP,
    Button,
    EmptyState,
    Line,
    Note,
    card,
    column,
    counted,
    label,
    row,
)
from sigdesk.library import Item

_MOST_LISTED = 4
_NAMED = (Column("Item", 62), Column("Source"))
COLUMNS = {
    Role.QUESTIONED: (
        *_NAMED,
        Column("Signed", 90),
        Column("Outcome", 190),
        Column("Likelihood ratio", 116, Align.AlignHCenter),
        Column("Score", 68, Align.AlignHCenter),
        Column("Findings"),
    ),
    Role.KNOWN: (*_NAMED, Column("Signed", 100), Column("Resolution or device", 416)),
}
_HINTS = {
    Role.QUESTIONED: "Add or drop pictures, PDFs, pen files or a whole folder.",
    Role.KNOWN: "Add five or more that are surely the signer's. A sheet of specimens will do.",
}


def _row(case: Case, exhibit: Exhibit) -> Row:
    named = Cell(exhibit.label, exhibit.number), exhibit.source, exhibit.signed
    if exhibit.role is Role.KNOWN:
        return *named, exhibit.capture
    result = case.results.get(exhibit.label, Result())
    said = Cell(outcome_words(result), tone=result.decision) if case.results else None
    ratio = score = Cell("", -math.inf)
    if result.score is not None and result.log10_lr is not None:
        ratio = Cell("" if result.copy_of else as_odds(result.log10_lr), result.log10_lr)
        score = Cell(f"{result.score:+.2f}", result.score)
    return (
        *named,
        said or Cell("Not examined", tone="muted"),
        ratio,
        score,
        Cell(result.notes, tone="muted"),
    )


class Listing(QWidget):
    """The items of one role. Files and folders can be dropped on it."""

    picked = Signal(object)
    reported = Signal(str)

    def __init__(self, desk: Desk, role: Role) -> None:
        super().__init__(acceptDrops=True)
        self._desk, self._role = desk, role
        self.exhibits: Sequence[Exhibit] = ()
        self._shown: object = None
        self.table = Table(f"{role.title()} signatures", sortable=True)
        self.summary = Line(role="small")
        self.add = Button("Add…", self.open_files, icon="add", role="quiet")
        self.remove = Button("Remove", self._remove, icon="delete", role="quiet")
        head = row(label(role.title(), "heading"), self.summary, self.add, self.remove)
        head.setStretch(1, 1)
        self._body = QStackedWidget()
        self._body.addWidget(EmptyState("open", f"No {role} signatures yet", _HINTS[role]))
        self._body.addWidget(self.table)
        self.setLayout(column(card(column(head, self._body, gap=2))))
        only_here = Qt.ShortcutContext.WidgetShortcut
        QShortcut(QKeySequence.StandardKey.Delete, self.table, self._remove, context=only_here)
        self.table.selectionModel().selectionChanged.connect(self._selected)

    @property
    def selection(self) -> list[Exhibit]:
        return [self.exhibits[index] for index in self.table.selected]

    def refresh(self) -> None:
        case, before = self._desk.case, [each.label for each in self.selection]
        self.exhibits = [each for each in case.exhibits if each.role is self._role]
        rows = [_row(case, each) for each in self.exhibits]
        if (case.id, rows) != self._shown:
            self._shown = case.id, rows
            self.table.fill(COLUMNS[self._role], rows)
            for index in [n for n, each in enumerate(self.exhibits) if each.label in before[:1]]:
                self.table.select(index)
        self.summary.setText(counted(len(rows), "signature") if rows else "")
        self._body.setCurrentIndex(bool(rows))
        self.remove.setEnabled(bool(self.table.selected))

    def open_files(self) -> None:
        if paths := sources.choose_files(self):
            self.add_paths(paths)

    def add_paths(self, paths: Sequence[Path]) -> None:
        desk = self._desk
        work = partial(add_files, desk.cases, desk.case.id, self._role, paths)
        desk.run("Adding signatures", work, partial(self._added, desk.case.id))

    @override
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(sources.paths(event.mimeData())))

    @override
    def dropEvent(self, event: QDropEvent) -> None:
        self.add_paths(sources.paths(event.mimeData()))

    def _selected(self) -> None:
        self.remove.setEnabled(bool(selection := self.selection))
        if len(selection) == 1:
            self.picked.emit(selection[0])

    def _added(self, case: int, intake: Intake) -> None:
        refused = [str(error) for error in intake.refused]
        if len(refused) > _MOST_LISTED:
            refused[_MOST_LISTED:] = [f"and {len(refused) - _MOST_LISTED} more"]
        heading = f"{counted(len(intake.refused), 'file')} could not be used:"
        self.reported.emit("\n".join([heading, *refused]) if refused else "")
        if intake.added:
            self._desk.workspace.notify(f"Added {counted(len(intake.added), 'signature')}")
        elif not (refused or intake.undecided):
            self._desk.workspace.notify("The case has these signatures already")
        self._choose_on_pages(case, [path for path, _ in intake.undecided])

    def _choose_on_pages(self, case: int, paths: list[Path]) -> None:
        """Ask about the files that hold several signatures or none, one after another."""
        desk = self._desk

        def take(items: list[Item]) -> None:
            desk.run("Adding signatures", lambda _: desk.cases.add(case, self._role, items), len)

        def ask(file: sources.HasPages) -> None:
            dialog = PageDialog(self, desk.workspace.reader, file.data, file.source, many=True)
            dialog.chosen.connect(take)
            dialog.finished.connect(lambda: self._choose_on_pages(case, paths[1:]))
            dialog.show()

        if paths:
            desk.workspace.reader.start("Reading", lambda _: sources.pages_of(paths[0]), ask)

    def _remove(self) -> None:
        desk, labels = self._desk, [each.label for each in self.selection]
        what = labels[0] if len(labels) == 1 else counted(len(labels), "item")
        text = "Annotations go too, and this cannot be undone. The log keeps the file's hash."
        if labels and confirm(self, f"Remove {what} from the case?", text, "Remove"):
            desk.change(desk.cases.remove, desk.case.id, labels)


class Items(Tab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.listings = {role: Listing(desk, role) for role in (Role.QUESTIONED, Role.KNOWN)}
        self.inspector, self.skipped, self.stale = Inspector(desk), Note(), Note()
        self._role, self._case = Role.QUESTIONED, 0
        shares: dict[QWidget, int] = dict(zip(self.listings.values(), (5, 4), strict=True))
        lists = column(
            self.skipped, self.stale, splitter("case-items", Qt.Orientation.Vertical, shares)
        )
        lists.setStretch(2, 1)
        self.setLayout(row(lists, self.inspector, gap=GAP))
        for listing in self.listings.values():
            listing.picked.connect(self._pick)
            listing.reported.connect(lambda text: self.skipped.say(text, "reject"))
        self.listings[Role.QUESTIONED].table.activated.connect(self._open_result)

    def refresh(self) -> None:
        case = self.desk.case
        if case.id != self._case:
            self._case = case.id
            self.skipped.say("")
        for listing in self.listings.values():
            listing.refresh()
        outdated = bool(case.stored_results and case.questioned and not case.results)
        words = "The items, the profile or the models have changed. Examine the case again."
        self.stale.say(words if outdated and not self.desk.examining else "", "refer")
        self.inspector.show_exhibit(self.desk.chosen(self._role) or next(iter(case.exhibits), None))

    def _pick(self, exhibit: Exhibit) -> None:
        self._role = exhibit.role
        for role, listing in self.listings.items():
            if role is not exhibit.role:
                listing.table.clearSelection()
        self.desk.choose(exhibit)
        self.inspector.show_exhibit(exhibit)

    def _open_result(self) -> None:
        result = self.desk.case.results.get(self.chosen(Role.QUESTIONED).label)
        self.desk.tab_wanted.emit("Overlay" if result and result.copy_of else "Verdict")
