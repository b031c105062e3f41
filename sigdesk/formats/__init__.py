"""Signatures from files and to files. See docs/formats.md and docs/pages.md."""

from sigdesk.formats.document import Document, is_document, page_count, page_image
from sigdesk.formats.files import (
    PAGE_SUFFIXES,
    SUFFIXES,
    decode,
    encode,
    extract,
    find,
    load,
    read,
    save,
)
from sigdesk.formats.regions import NeedsChoice, Region, find_in, specimens

__all__ = [
    "PAGE_SUFFIXES",
    "SUFFIXES",
    "Document",
    "NeedsChoice",
    "Region",
    "decode",
    "encode",
    "extract",
    "find",
    "find_in",
    "is_document",
    "load",
    "page_count",
    "page_image",
    "read",
    "save",
    "specimens",
]
