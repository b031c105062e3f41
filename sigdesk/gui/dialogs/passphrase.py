"""Opening a library that may want a passphrase, and choosing a new passphrase."""

from pathlib import Path
from typing import override

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from sigdesk.gui.dialogs.base import Dialog
from sigdesk.gui.widgets import Button, named, sentence
from sigdesk.library import Library, LibraryError, PassphraseError
from sigdesk.library.maintenance import MIN_PASSPHRASE, require_passphrase, restore
from sigdesk.signature import InputError

FILES = "sigdesk libraries (*.sigdesk);;All files (*)"


def secret(name: str) -> QLineEdit:
    return named(QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText=name), name)


class UnlockDialog(Dialog):
    def __init__(self, parent: QWidget | None, path: Path) -> None:
        field = secret("Passphrase")
        super().__init__(
            parent, "Unlock the library", f"{path.name} is encrypted.", field, ok="Unlock"
        )
        self.field = field
        self.library: Library | None = None
        self._path = path

    @override
    def submit(self) -> None:
        self.field.selectAll()
        self.library = Library(self._path, self.field.text())


class NewPassphraseDialog(Dialog):
    def __init__(self, parent: QWidget | None, title: str = "Encrypt the library") -> None:
        fields = secret("New passphrase"), secret("The same again")
        text = (
            f"Choose a passphrase of at least {MIN_PASSPHRASE} characters. If it is lost, nobody"
            " can open the library again. Backups made earlier stay as they are."
        )
        super().__init__(parent, title, text, *fields, ok="Encrypt")
        self.field, self.again = fields

    @override
    def submit(self) -> None:
        require_passphrase(self.field.text())
        if self.field.text() != self.again.text():
            raise InputError("", "the two passphrases differ")


class RecoveryDialog(Dialog):
    """Once accepted, `path` is the library to try next."""

    def __init__(self, path: Path, text: str) -> None:
        title = "The library cannot be opened"
        super().__init__(None, title, text, ok="Open Another…", cancel="Quit")
        self.path = path
        self.restore_button = Button(
            "Restore a Backup…", self._restore, tip="The present file is kept beside it"
        )
        self.buttons.insertWidget(0, self.restore_button)

    @override
    def accept(self) -> None:
        if other := choose_library(self, "Open a library"):
            self.path = other
            super().accept()

    def _restore(self) -> None:
        try:
            backup = choose_library(self, "Restore a backup")
            if source := backup and unlock(self, backup):
                with source:
                    restore(source, self.path)
                super().accept()
        except InputError as error:
            self.problem.say(str(error), "reject")


def unlock(parent: QWidget | None, path: Path, passphrase: str | None = None) -> Library | None:
    """Open a library, asking for the passphrase if need be. None if the user gives up."""
    try:
        return Library(path, passphrase)
    except PassphraseError:
        dialog = UnlockDialog(parent, path)
    dialog.ask()
    return dialog.library


def choose_library(parent: QWidget | None, title: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, filter=FILES)
    return Path(name) if name else None


def open_or_recover(path: Path | None, passphrase: str | None) -> Library | None:
    """At start-up: say why a library does not open, and offer another or a backup."""
    while path:
        try:
            return unlock(None, path, passphrase)
        except LibraryError as error:
            text = f"{path}\n\n{sentence(error.cause)} The file has not been changed."
        dialog = RecoveryDialog(path, text)
        path = dialog.path if dialog.ask() else None
    return None
