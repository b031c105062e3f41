"""`sigdesk library`, and how every command finds and opens the library."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from sigdesk.library import Library

PASSPHRASE = "SIGDESK_PASSPHRASE"
NEW_PASSPHRASE = "SIGDESK_NEW_PASSPHRASE"

LibraryOption = Annotated[
    Path | None,
    typer.Option(
        "--library",
        envvar="SIGDESK_LIBRARY",
        metavar="PATH",
        help="The library file. By default it is in your data folder.",
    ),
]

app = typer.Typer(help="Look after the library file.", no_args_is_help=True)


def library_path(path: Path | None) -> Path:
    from sigdesk.library import default_path

    return path or default_path()


def open_library(path: Path | None, *, create: bool = False) -> Library:
    """Open a library, asking for its passphrase if it has one. Use it in a `with` block.

    The default library is always created. A named one is only with `create`, so that a mistyped
    path is an error. A new library is encrypted when SIGDESK_PASSPHRASE is set.
    """
    from sigdesk.library import Library, LibraryError, is_encrypted

    if path and not create and not path.exists():
        raise LibraryError(path, "there is no library here")
    path = library_path(path)
    passphrase = os.environ.get(PASSPHRASE)
    if not passphrase and is_encrypted(path):
        passphrase = ask(path, "Passphrase", PASSPHRASE)
    return Library(path, passphrase)


def ask(path: Path, prompt: str, variable: str, *, twice: bool = False) -> str:
    """A secret from the terminal. Where there is none, the error names `variable`."""
    from sigdesk.library import PassphraseError

    if not sys.stdin.isatty():
        raise PassphraseError(path, f"a passphrase is needed: set {variable}, or use a terminal")
    return typer.prompt(prompt, hide_input=True, confirmation_prompt=twice, err=True)


@app.command()
def encrypt(library: LibraryOption = None) -> None:
    """Put the library under a passphrase, or change the one it has.

    It is asked for, or read from SIGDESK_PASSPHRASE; a new one from SIGDESK_NEW_PASSPHRASE.
    """
    from sigdesk.library import maintenance

    with open_library(library) as opened:
        variable = NEW_PASSPHRASE if opened.db.passphrase else PASSPHRASE
        new = os.environ.get(variable) or ask(opened.path, "New passphrase", variable, twice=True)
        maintenance.encrypt(opened, new)
    print(f"{opened.path} is encrypted. Without the passphrase nobody can open it.")


@app.command()
def backup(
    target: Annotated[Path, typer.Argument(help="The file to write.")],
    library: LibraryOption = None,
) -> None:
    """Write a checked copy of the library, under the same passphrase."""
    from sigdesk.library import maintenance

    with open_library(library) as opened:
        maintenance.backup(opened, target)
    print(f"Backed up to {target}")


@app.command()
def restore(
    backup: Annotated[Path, typer.Argument(help="A file that `library backup` wrote.")],
    library: LibraryOption = None,
) -> None:
    """Replace the library with a backup. The replaced file is kept beside it."""
    from sigdesk.library import maintenance

    with open_library(backup) as source:
        kept = maintenance.restore(source, library_path(library))
    print(f"Restored {library_path(library)}")
    if kept:
        print(f"The library that was there is now {kept}")


@app.command()
def check(
    library: LibraryOption = None,
    head: Annotated[
        str, typer.Option(metavar="HASH", help="A head from an earlier check, which must remain.")
    ] = "",
) -> None:
    """Check the file, its samples' hashes and the audit log."""
    from sigdesk.library import LibraryError, audit, maintenance

    with open_library(library) as opened:
        if problems := maintenance.check(opened, head):
            more = f" (and {len(problems) - 1} more)" if problems[1:] else ""
            raise LibraryError(opened.path, problems[0] + more)
        count, last = audit.head(opened.db)
    print(f"{opened.path} is intact. Audit entries: {count}" + (f", head {last}" if count else ""))


@app.command()
def erase(
    name: Annotated[str, typer.Argument(help="The signer's name or customer number.")],
    library: LibraryOption = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase all that is held about one signer, for good."""
    from sigdesk.library import maintenance

    with open_library(library) as opened:
        person = opened.find(name)
        if not yes:
            typer.confirm(f"Erase {person.name} for good?", abort=True, err=True)
        maintenance.erase(opened, [person.id])
    print("Erased. Backups made before now still hold this signer.")


@app.command()
def purge(library: LibraryOption = None) -> None:
    """Erase for good what was deleted in the app."""
    from sigdesk.library import maintenance

    with open_library(library) as opened:
        maintenance.purge(opened)
    print("Erased everything that had been deleted.")
