"""Signatures from files and to files. docs/formats.md describes each format."""

from sigdesk.formats.document import Document, is_document, page_count, page_image
from sigdesk.formats.files import PAGE_SUFFIXES, SUFFIXES, decode, encode, load, read

__all__ = [
    "PAGE_SUFFIXES",
    "SUFFIXES",
    "Document",
    "decode",
    "encode",
    "is_document",
    "load",
    "page_count",
    "page_image",
    "read",
]
