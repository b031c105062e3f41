"""Writing a file whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sigdesk.signature import InputError


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """An owner-only file that takes the place of `path` if the block ends well."""
    if path.exists() and not path.is_file():
        raise InputError(path, "this is not a file")
    try:
        with TemporaryDirectory(prefix=".sigdesk-", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            yield draft
            draft.replace(path)
    except OSError as error:
        raise InputError(path, error.strerror or "it cannot be written") from error
