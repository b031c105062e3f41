"""What the pages of one window share: the library, the workers, the chosen signer and undo."""

from collections import deque
from collections.abc import Callable
from contextlib import ExitStack

from PySide6.QtCore import QObject, QSettings, Signal

from sigdesk.gui.worker import Worker
from sigdesk.library import Library, LibraryError, Person
from sigdesk.library.enrolments import Enrolments
from sigdesk.signature import InputError

UNDO_DEPTH = 100


def settings() -> QSettings:
    """The remembered layout and choices. Nothing about a signer goes in here."""
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "sigdesk", "sigdesk")


class Workspace(QObject):
    """Owns the library, and closes it.

    `worker` does engine work and shows its progress in the status bar; only its jobs may use
    `enrolments`. `reader` decodes pictures quietly, so that they never queue behind a long job.
    """

    changed = Signal()
    signer_changed = Signal()
    replaced = Signal()
    noticed = Signal(str, str)
    page_wanted = Signal(str)
    library_wanted = Signal(Library)
    practice_wanted = Signal()

    def __init__(self, library: Library, *, scratch: bool = False) -> None:
        super().__init__()
        self.library = library
        self.scratch = scratch
        self.enrolments = Enrolments(library)
        self.worker, self.reader = Worker(self), Worker(self)
        self.signer: Person | None = None
        self.cleanup = ExitStack()
        self._version = library.db.foreign_writes()
        self._undo: deque[tuple[str, Callable[[], object]]] = deque(maxlen=UNDO_DEPTH)
        for worker in (self.worker, self.reader):
            worker.refused.connect(self.complain)

    @property
    def signer_id(self) -> int | None:
        return self.signer.id if self.signer else None

    def close(self) -> None:
        self.worker.close()
        self.reader.close()
        self.library.close()
        self.cleanup.close()

    def choose(self, signer: int | None) -> None:
        """Make this the signer of every page."""
        before = self.signer_id
        try:
            self.signer = None if signer is None else self.library.signer(signer)
        except LibraryError:
            self.signer = None
        if before != self.signer_id:
            self.signer_changed.emit()

    def refresh(self) -> None:
        """Tell the pages that the library's content has changed."""
        self.choose(self.signer_id)
        self.changed.emit()

    def catch_up(self) -> None:
        """Show what other programs have changed. It asks on the reader, as they may hold a lock."""

        def compare(version: int) -> None:
            before, self._version = self._version, version
            if before != version:
                self.refresh()

        self.reader.start("Reading", lambda _: self.library.db.foreign_writes(), compare)

    def notify(self, text: str, kind: str = "info") -> None:
        """Show a short message. `kind` is info, undo (it offers Undo) or problem (it stays)."""
        self.noticed.emit(text, kind)

    def complain(self, error: InputError) -> None:
        self.notify(str(error), "problem")

    def edited(self, text: str, undo: Callable[[], object]) -> None:
        """Announce a change that was made to the library, and how to take it back."""
        self._undo.append((text, undo))
        self.refresh()
        self.notify(text, "undo")

    def undo(self) -> None:
        if not self._undo:
            self.notify("There is nothing to undo")
            return
        text, undo = self._undo.pop()
        undo()
        self.refresh()
        self.notify(f"Undone: {text}")

    def forget(self) -> None:
        """After an erasure: drop what memory still holds of it."""
        self._undo.clear()
        self.enrolments = Enrolments(self.library)
        self.refresh()

    def start_over(self) -> None:
        """After a restore, when an id may mean someone else: have the pages built anew."""
        self.choose(None)
        self.forget()
        self.worker.drop()
        self.reader.drop()
        self.replaced.emit()
