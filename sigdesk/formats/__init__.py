"""Signatures from files and to files. docs/formats.md describes each format."""

from sigdesk.formats.files import SUFFIXES, decode, encode, read

__all__ = ["SUFFIXES", "decode", "encode", "read"]
