"""PDF pages as pictures."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice

import pypdfium2 as pdfium
from pypdfium2 import raw

from sigdesk.formats.images import plainest, trusted_dpi
from sigdesk.formats.limits import MOST_PIXELS, MOST_SIDE, Unreadable
from sigdesk.signature import Scan

DPI = 300
POINTS_PER_INCH = 72
# A page-filling picture with fewer pixels a side than this is a backdrop, not a scan of the page.
SMALLEST_SCAN = 1000
# PDFium keeps the pictures of every page that it has drawn until the document is closed.
_PAGES_PER_OPENING = 8

# PDFium is not thread-safe, even across documents. Every object is also closed under this lock,
# as the garbage collector would do that on any thread.
_LOCK = threading.RLock()


@contextmanager
def _pdfium() -> Iterator[None]:
    with _LOCK:
        try:
            yield
        except pdfium.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_PASSWORD:
                raise Unreadable("the PDF needs a password; save a copy without one") from error
            raise Unreadable("the PDF is damaged or cut short") from error


class Pdf:
    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name, self._drawn = data, name, 0
        with _pdfium():
            self._document = _opened(data)
            self.count = len(self._document)

    def close(self) -> None:
        with _LOCK:
            self._document.close()

    def is_only_type(self, index: int) -> bool:
        """Whether the page is nothing but text in fonts, so that no ink can be on it."""
        with _pdfium(), closing(self._document[index]) as page:
            kinds = (each.type for each in page.get_objects())
            typed = all(kind == raw.FPDF_PAGEOBJ_TEXT for kind in kinds)
            return typed and not raw.FPDFPage_GetAnnotCount(page)

    def page(self, index: int) -> Scan:
        """A scanned page in its own pixels, any other at 300 dpi; less if that is too large."""
        self._drawn += 1
        if self._drawn % _PAGES_PER_OPENING == 0:
            with _pdfium():
                self._document.close()
                self._document = _opened(self._data)
        with _pdfium(), closing(self._document[index]) as page:
            width, height = page.get_size()
            if not min(width, height) >= 1:
                raise Unreadable(f"page {index + 1} of the PDF has no size")
            scale = min(
                _scan_scale(page) or DPI / POINTS_PER_INCH,
                math.sqrt(MOST_PIXELS / 2 / (width * height)),
                MOST_SIDE / max(width, height),
            )
            # The size in pixels is rounded up, which must not add a row to an exact fit.
            # PDFium's own bitmap is allocated with the GIL released, unlike one from ctypes.
            maker = pdfium.PdfBitmap.new_foreign
            drawn = page.render(scale * (1 - 1e-6), rev_byteorder=True, bitmap_maker=maker)
            drawn.warn_on_close = False  # safe, as the pixels are copied first
            with closing(drawn) as bitmap:
                pixels = plainest(bitmap.to_numpy()[..., :3]).copy()
        return Scan(pixels, trusted_dpi(round(scale * POINTS_PER_INCH, 1)), source=self._name)


def _opened(data: bytes) -> pdfium.PdfDocument:
    document = pdfium.PdfDocument(data)
    # Signatures are often the appearance of a form field.
    document.init_forms()
    return document


def _scan_scale(page: pdfium.PdfPage) -> float | None:
    """Pixels per point of the picture that fills the page, if there is one."""
    width, height = page.get_size()
    for picture in islice(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=1), 4):
        left, bottom, right, top = picture.get_bounds()
        pixels = max(picture.get_px_size())
        alone = raw.FPDFPage_CountObjects(page) == 1 and not raw.FPDFPage_GetAnnotCount(page)
        fills = (right - left) * (top - bottom) > 0.9 * width * height
        if fills and pixels and (alone or pixels >= SMALLEST_SCAN):
            return pixels / max(right - left, top - bottom)
    return None
