"""A signature together with the untouched bytes that it came from."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from sigdesk.signature import InputError, Scan, Signature, Trace

type Recipe = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Item:
    """`signature` is `data` decoded and put through `recipe`. `source` is a file name."""

    data: bytes = field(repr=False)
    source: str
    signature: Signature
    recipe: Recipe = field(default_factory=dict)

    @classmethod
    def decode(cls, data: bytes, source: str, recipe: Recipe | None = None) -> Self:
        from sigdesk import formats

        return cls(data, source, *formats.extract(data, source, recipe or {}))

    @classmethod
    def read(cls, path: Path) -> Self:
        from sigdesk import formats

        data = formats.load(path)
        return cls(data, file_name(path), *formats.extract(data, str(path), {}))

    @classmethod
    def sheet(cls, path: Path) -> list[Self]:
        """An item for each signature on a sheet of specimens."""
        from sigdesk import formats

        data = formats.load(path)
        regions = formats.specimens(data, str(path))
        return [cls(data, file_name(path), each.signature, each.recipe) for each in regions]

    @classmethod
    def capture(cls, signature: Signature, stem: str) -> Self:
        """An item for a signature that never was a file: one that was drawn or generated."""
        from sigdesk import formats

        suffix = ".png" if isinstance(signature, Scan) else ".inkml"
        return cls.decode(formats.encode(signature, suffix), stem + suffix)

    @property
    def sha256(self) -> str:
        return digest(self.data)

    @property
    def device(self) -> str:
        return self.signature.device if isinstance(self.signature, Trace) else ""

    def with_recipe(self, recipe: Recipe) -> Self:
        """The same original under another recipe."""
        return self.decode(self.data, self.source, recipe)


def file_name(path: Path) -> str:
    return path.name.encode(errors="replace").decode()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def require_ink(signature: Signature) -> None:
    """Refuse a blank page or a dot. A trace has been checked by the time it exists."""
    if isinstance(signature, Scan):
        from sigdesk.scan.ink import ink

        ink(signature)


def signature_files(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the signature files in it, by name."""
    from sigdesk.formats import SUFFIXES

    files = []
    for path in paths:
        inside = sorted(p for p in path.glob("[!.]*") if p.suffix.lower() in SUFFIXES)
        if path.is_dir() and not inside:
            raise InputError(path, "this folder holds no signature files")
        files += inside or [path]
    return files
