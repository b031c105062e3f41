"""Signatures from a file dialog, a drop or the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from sigdesk.library import Item

# Reading and decoding are left to whoever calls it, which is a worker.
type Loader = Callable[[], Item]


def file_filter() -> str:
    from sigdesk.formats import SUFFIXES

    return f"Signatures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"


def choose_file(parent: QWidget) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, "Open a signature", filter=file_filter())
    return Path(name) if name else None


def choose_files(parent: QWidget) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, "Add signatures", filter=file_filter())
    return [Path(name) for name in names]


def paths(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


def offered(mime: QMimeData) -> bool:
    return mime.hasImage() or bool(paths(mime))


def loaders(mime: QMimeData) -> list[Loader]:
    """Files come before a picture, because their bytes are the originals."""
    if files := paths(mime):
        return [partial(Item.read, path) for path in files]
    return [partial(_pasted, QImage(mime.imageData()))] if mime.hasImage() else []


def _pasted(image: QImage) -> Item:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return Item.decode(bytes(buffer.data().data()), "pasted.png")
