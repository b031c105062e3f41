"""Signatures from a file dialog, a drop or the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from sigdesk.formats import SUFFIXES, Document, is_document, load
from sigdesk.formats.layout import is_page
from sigdesk.library import Item
from sigdesk.signature import InputError, Scan

# Reading and decoding are left to whoever calls it, which is a worker.
type Loader = Callable[[], Item]


class HasPages(InputError):
    """A loader met pages, from which the user chooses. `data` is the whole file."""

    def __init__(self, source: str, data: bytes) -> None:
        super().__init__(source, "it has pages to choose from")
        self.data = data


def pages_of(path: Path) -> HasPages:
    return HasPages(path.name.encode(errors="replace").decode(), load(path))


def read(path: Path) -> Item:
    """The signature that a file is. Raises HasPages for a page, even one with one signature."""
    file = pages_of(path)
    return _decode(file.data, file.source)


def is_crop(picture: Scan) -> bool:
    """Whether the picture is one signature, and no page."""
    return bool(picture.steps) or not is_page(picture)


def file_filter() -> str:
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
        return [partial(read, path) for path in files]
    return [partial(_pasted, QImage(mime.imageData()))] if mime.hasImage() else []


def _pasted(image: QImage) -> Item:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return _decode(bytes(buffer.data().data()), "pasted.png")


def _decode(data: bytes, source: str) -> Item:
    if is_document(data):
        with Document(data, source) as document:
            if len(document) > 1 or not is_crop(document.page(0)):
                raise HasPages(source, data)
    return Item.decode(data, source)
