"""The Library menu."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QProgressBar, QWidget

from sigdesk.gui.dialogs.base import Dialog, confirm, tell
from sigdesk.gui.dialogs.passphrase import NewPassphraseDialog, choose_library, unlock
from sigdesk.gui.exports import choose_target
from sigdesk.gui.widgets import named
from sigdesk.gui.worker import Work
from sigdesk.gui.workspace import Workspace
from sigdesk.library import audit, maintenance
from sigdesk.progress import Progress


class _Waiting(Dialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        bar = named(QProgressBar(maximum=0, textVisible=False), title)
        super().__init__(parent, title, "A large library can take a minute.", bar, cancel="")
        self.ok.hide()

    def reject(self) -> None:
        """The work cannot be left half done, so neither Esc nor the close button ends this."""


def exclusively[T](
    workspace: Workspace, parent: QWidget, title: str, work: Work[T], done: Callable[[T], object]
) -> None:
    """Run work that holds the library, and keep the user out of the window meanwhile."""
    waiting = _Waiting(parent, title)

    def ended() -> None:
        waiting.done(0)
        waiting.deleteLater()

    waiting.show()
    workspace.worker.start(title, work, done, ended=ended)


def open_library(workspace: Workspace, parent: QWidget) -> None:
    if (path := choose_library(parent, "Open a library")) and (library := unlock(parent, path)):
        workspace.library_wanted.emit(library)


def new_library(workspace: Workspace, parent: QWidget) -> None:
    if (path := _new_file(parent, "New library", "library")) and (library := unlock(parent, path)):
        workspace.library_wanted.emit(library)


def encrypt(workspace: Workspace, parent: QWidget) -> None:
    library = workspace.library
    title = "Change the passphrase" if library.db.passphrase else "Encrypt the library"
    dialog = NewPassphraseDialog(parent, title)
    if not dialog.ask():
        return
    passphrase = dialog.field.text()

    def done(_: None) -> None:
        workspace.refresh()
        workspace.notify("The library is encrypted under the new passphrase")

    exclusively(
        workspace, parent, "Encrypting", lambda _: maintenance.encrypt(library, passphrase), done
    )


def backup(workspace: Workspace, parent: QWidget) -> None:
    library = workspace.library
    if target := _new_file(parent, "Back up the library", f"{library.path.stem}-{date.today()}"):
        exclusively(
            workspace,
            parent,
            "Backing up",
            lambda _: maintenance.backup(library, target),
            lambda _: workspace.notify(f"Backed up to {target}"),
        )


def restore(workspace: Workspace, parent: QWidget) -> None:
    library = workspace.library
    path = choose_library(parent, "Restore a backup")
    if not path or not confirm(
        parent,
        "Restore this backup?",
        f"{path.name} will take the place of the library, with the passphrase that it was saved"
        " under, if any. The present library is kept in a file beside it.",
        "Restore",
    ):
        return
    if (source := unlock(parent, path, library.db.passphrase)) is None:
        return

    def work(_: Progress) -> Path | None:
        passphrase = library.db.passphrase
        with source, library.db.held():
            library.close()
            try:
                kept = maintenance.restore(source, library.path)
                passphrase = source.db.passphrase
            finally:
                library.db.connect(passphrase)
        return kept

    def done(kept: Path | None) -> None:
        workspace.start_over()
        workspace.notify(f"Restored. The library that was here before is now {kept}")

    exclusively(workspace, parent, "Restoring", work, done)


def check(workspace: Workspace, parent: QWidget) -> None:
    library = workspace.library

    def done(problems: list[str]) -> None:
        if problems:
            tell(parent, "The library has problems", "\n".join(problems[:10]))
            return
        count, head = audit.head(library.db)
        text = f"The file, every stored signature and the audit log ({count:,} entries) check out."
        tell(
            parent,
            "The library is intact",
            text + (f"\n\nHead of the log:\n{head}" if head else ""),
        )

    exclusively(
        workspace, parent, "Checking", lambda p: maintenance.check(library, progress=p), done
    )


def purge(workspace: Workspace, parent: QWidget) -> None:
    text = (
        "Deleted signers and removed signatures stay in the file so that Undo can bring them back."
        " This erases them for good. Backups made earlier still hold them."
    )

    def done(_: None) -> None:
        workspace.forget()
        workspace.notify("Everything that had been deleted is erased")

    if confirm(parent, "Erase what was deleted?", text, "Erase"):
        exclusively(
            workspace, parent, "Erasing", lambda _: maintenance.purge(workspace.library), done
        )


def _new_file(parent: QWidget, title: str, stem: str) -> Path | None:
    # No file is ever overwritten from here, so the dialog must not offer to.
    formats = {".sigdesk": "sigdesk libraries"}
    return choose_target(parent, title, f"{stem}.sigdesk", formats, replaces=False)


COMMANDS = (
    (("&Open Library…", open_library), ("&New Library…", new_library)),
    (("&Back Up…", backup), ("&Restore a Backup…", restore), ("&Check", check)),
    (("&Encrypt or Change Passphrase…", encrypt), ("Erase &Deleted Items…", purge)),
)
