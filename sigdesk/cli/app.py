"""`sigdesk` with no command: the app."""

import os

from sigdesk.cli.library import PASSPHRASE, LibraryOption, library_path


def command(library: LibraryOption = None) -> None:
    """Open the app."""
    from sigdesk.gui.application import run

    run(library_path(library), os.environ.get(PASSPHRASE))
