"""The pages of a picture or a PDF, each decoded only when it is asked for."""

from types import TracebackType
from typing import TYPE_CHECKING, Self

from sigdesk.formats import images
from sigdesk.formats.limits import MOST_PAGES, Unreadable, refusing
from sigdesk.signature import Scan

if TYPE_CHECKING:
    from sigdesk.formats.pdf import Pdf


def is_document(data: bytes) -> bool:
    """Whether these bytes start as a picture or a PDF, and so have pages."""
    return bool(images.format_of(data)) or b"%PDF-" in data[:1024]


class Document:
    """Use it in a `with` block, on one thread at a time."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._pages: images.Picture | Pdf
        with refusing(name):
            if not is_document(data):
                raise Unreadable("this is not a picture or a PDF" if data else "the file is empty")
            if images.format_of(data):
                self._pages = images.Picture(data, name)
            else:
                from sigdesk.formats import pdf

                self._pages = pdf.Pdf(data, name)
            if len(self) > MOST_PAGES:
                self._pages.close()
                raise Unreadable(f"it has more than {MOST_PAGES:,} pages")

    def __len__(self) -> int:
        return self._pages.count

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, where: TracebackType | None
    ) -> None:
        self._pages.close()

    def page(self, index: int) -> Scan:
        """The page as it is, upright and with square pixels. Pages count from 0."""
        with refusing(self.name):
            if not 0 <= index < len(self):
                raise Unreadable(f"there is no page {index + 1}; it has {len(self)}")
            return self._pages.page(index)

    def may_hold_ink(self, index: int) -> bool:
        with refusing(self.name):
            return isinstance(self._pages, images.Picture) or not self._pages.is_only_type(index)


def page_count(data: bytes, name: str) -> int:
    with Document(data, name) as document:
        return len(document)


def page_image(data: bytes, name: str, page: int = 0) -> Scan:
    """One page, or a lone picture, before any cleaning. For many pages use `Document`."""
    with Document(data, name) as document:
        return document.page(page)
