"""What the tabs of the Cases page share: the open case, its bench and the chosen items."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from sigdesk.casework.case import Case, Exhibit, Role
from sigdesk.casework.examination import Bench, Examination, Outcome
from sigdesk.casework.store import Cases
from sigdesk.gui.worker import Latest, Work
from sigdesk.gui.workspace import Workspace
from sigdesk.signature import InputError


class Desk(QObject):
    """`flushing` asks for typed text to be stored, before the case is left or written out."""

    changed = Signal()
    flushing = Signal()
    tab_wanted = Signal(str)

    def __init__(self, workspace: Workspace, cases: Cases, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.cases = workspace, cases
        self._open: tuple[Case, Bench] | None = None
        self._examination: Examination | None = None
        self._labels: dict[Role, str] = {}
        self._examining = Latest(self)
        self.examining = False

    @property
    def is_open(self) -> bool:
        return self._open is not None

    @property
    def case(self) -> Case:
        assert self._open is not None
        return self._open[0]

    @property
    def bench(self) -> Bench:
        assert self._open is not None
        return self._open[1]

    def open(self, case: int | None = None) -> None:
        """Open this case, or else the newest."""
        self.flushing.emit()
        self._examining.replace()
        self._open, self._examination, self._labels, self.examining = None, None, {}, False
        if case := case or next(iter(self.cases.identifiers().values()), None):
            self._open = self.cases.get(case), Bench(self.cases, case)
        self.changed.emit()

    def reload(self) -> None:
        if self.is_open and self.case.id in self.cases.identifiers().values():
            case = self.cases.get(self.case.id)
            if self.cases.db.read_only and self._examination:
                # Such a library stores no results, so they come from memory.
                examined = self._examination.case
                case = replace(case, stored_basis=examined.basis, stored_results=examined.results)
            self._open = case, self.bench
            self.changed.emit()
        else:
            self._open = None
            self.open()

    def change[**P](self, edit: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> bool:
        """Make a small change through `cases`. Returns whether it was made."""
        try:
            edit(*args, **kwargs)
        except InputError as error:
            self.workspace.complain(error)
            return False
        finally:
            self.reload()
        return True

    def run[T](self, label: str, work: Work[T], done: Callable[[T], object]) -> None:
        """Long work that may change the case."""
        self.flushing.emit()
        self.workspace.worker.start(label, work, done, ended=self.reload)

    def chosen(self, role: Role) -> Exhibit | None:
        side = [each for each in self.case.exhibits if each.role is role]
        wanted = (each for each in side if each.label == self._labels.get(role))
        return next(wanted, side[0] if side else None)

    def choose(self, exhibit: Exhibit) -> None:
        if self._labels.get(exhibit.role) != exhibit.label:
            self._labels[exhibit.role] = exhibit.label
            self.changed.emit()

    def examine(self) -> None:
        def done(examination: Examination) -> None:
            self._examination, self.examining = examination, False
            self.reload()

        def stopped() -> None:
            self.examining = False
            self.changed.emit()

        self.flushing.emit()
        worker = self.workspace.worker
        self._examining.replace(worker.start("Examining", self.bench.examine, done, ended=stopped))
        self.examining = True
        self.changed.emit()

    def outcome(self, exhibit: Exhibit) -> Outcome | None:
        """The verdict with its explanations, if one is in memory and nothing has changed since."""
        if self._examination is None or self._examination.case.basis != self.case.basis:
            return None
        return next(
            each for each in self._examination.outcomes if each.piece.label == exhibit.label
        )


class Tab(QWidget):
    """`refresh` runs when the tab comes into view, and on each change while it is in view.

    `roles` names the chosen items that it follows, and it is shown only when the case has them.
    With `picks`, the page offers to choose them.
    """

    roles: tuple[Role, ...] = ()
    picks = True

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def refresh(self) -> None:
        raise NotImplementedError

    def chosen(self, role: Role) -> Exhibit:
        exhibit = self.desk.chosen(role)
        assert exhibit is not None
        return exhibit


class Fetch:
    """Work for a tab, done again only when what it depends on has changed."""

    def __init__(self, desk: Desk, owner: QObject, *, long: bool = False) -> None:
        self._desk, self._job = desk, Latest(owner)
        self._worker = desk.workspace.worker if long else desk.workspace.reader
        self._key: object = None

    def start[T](self, key: object, work: Work[T], done: Callable[[T], object]) -> bool:
        """Returns whether it started, in which case what is on show is out of date."""
        key = self._desk.case.id, key
        if key == self._key:
            return False

        def arrived(result: T) -> None:
            self._key = key
            done(result)

        self._key = key
        self._job.replace(self._worker.start("Working", work, arrived, ended=self.forget))
        return True

    def forget(self) -> None:
        """Work that was cancelled or refused starts again at the next refresh."""
        self._key = None
