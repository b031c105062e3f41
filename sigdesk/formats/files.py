"""Reading one signature from a file of any format, and writing one."""

import re
from importlib import import_module
from os import PathLike
from pathlib import Path, PurePath

import numpy as np

from sigdesk.formats import images, iso19794, topaz
from sigdesk.formats.document import Document, is_document
from sigdesk.formats.limits import MOST_FILE_BYTES, MOST_PEN_BYTES, Unreadable, refusing
from sigdesk.formats.recipe import Plan, Recipe
from sigdesk.formats.regions import Region, find_in, signature_in
from sigdesk.progress import Progress, silent
from sigdesk.signature import InputError, Scan, Signature

# The module that parses each suffix. They are imported on first use, to keep start-up short.
_PEN_FORMATS = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".svc": "svc",
    ".txt": "svc",
    ".hwr": "hwr",
    ".inkml": "inkml",
    ".xml": "inkml",
    ".json": "signature_pad",
    ".sign": "iso19794",
    ".sdi": "iso19794",
    ".sigstring": "topaz",
}
PAGE_SUFFIXES = (*images.SUFFIXES, ".pdf")
SUFFIXES = (*PAGE_SUFFIXES, *_PEN_FORMATS)


def read(path: str | PathLike[str]) -> Signature:
    """The signature in a file; see `decode`."""
    return decode(load(path), str(path))


def find(path: str | PathLike[str], progress: Progress = silent) -> list[Region]:
    """The signatures on the pages of a picture or a PDF, most likely first."""
    return find_in(load(path), str(path), progress)


def load(path: str | PathLike[str]) -> bytes:
    """A file's bytes, within the limit of size."""
    file = Path(path)
    try:
        if (size := file.stat().st_size) > MOST_FILE_BYTES:
            raise InputError(path, _too_large(size, MOST_FILE_BYTES))
        if not file.is_file():
            raise InputError(path, "this is not a file")
        return file.read_bytes()
    except OSError as error:
        raise InputError(path, error.strerror or "it cannot be read") from error


def decode(data: bytes, name: str, recipe: Recipe | None = None) -> Signature:
    """A pen file's trace, a crop made clean, or the one signature on a document's pages.

    The content decides the format, and the suffix of `name` only where the content does not.
    Raises NeedsChoice when pages hold several signatures or none and the recipe has no crop.
    """
    return extract(data, name, recipe or {})[0]


def extract(data: bytes, name: str, recipe: Recipe) -> tuple[Signature, Recipe]:
    """Like `decode`, with the recipe completed by the place where a signature was found."""
    with refusing(name):
        plan = Plan.of(recipe)
    if is_document(data):
        with Document(data, name) as document:
            scan, place = signature_in(document, plan)
        return scan, {**recipe, **place}
    if plan != Plan(clean=plan.clean):
        raise InputError(name, "only a picture can be cropped, erased or thresholded")
    # Wild values overflow on their way to build_trace, which then names them.
    with refusing(name), np.errstate(all="ignore"):
        parser = import_module(f"{__package__}.{_pen_format(data, name)}")
        return parser.parse(data, name), recipe


def encode(signature: Signature, suffix: str) -> bytes:
    """A scan as ".png", or a trace as ".csv" or ".inkml". `decode` gives the same back."""
    suffix = suffix.lower()
    if isinstance(signature, Scan):
        if suffix == ".png":
            return images.write(signature)
        raise InputError(signature.source, f"a scan is saved as .png, not as {suffix}")
    if suffix in (".csv", ".inkml"):
        return import_module(f"{__package__}.{_PEN_FORMATS[suffix]}").write(signature)
    cause = f"a trace is saved as .csv or .inkml, or drawn as .png; not as {suffix}"
    raise InputError(signature.source, cause)


def save(signature: Signature, path: str | PathLike[str], *, overwrite: bool = False) -> None:
    """Write a signature in the format that the path's suffix names; see `encode`."""
    data = encode(signature, Path(path).suffix)
    try:
        with Path(path).open("wb" if overwrite else "xb") as file:
            file.write(data)
    except FileExistsError as error:
        raise InputError(path, "this file exists already, and was left as it is") from error
    except OSError as error:
        raise InputError(path, error.strerror or "it cannot be written") from error


def _too_large(size: int, limit: int) -> str:
    return f"the file has {size / 2**20:,.0f} MB; the limit for its kind is {limit // 2**20} MB"


def _pen_format(data: bytes, name: str) -> str:
    suffix = PurePath(name).suffix.lower()
    start = data[:1024].removeprefix(b"\xef\xbb\xbf").lstrip()
    if not start:
        raise Unreadable("the file is empty")
    if suffix in PAGE_SUFFIXES:
        raise Unreadable(f"it is damaged, or not the {suffix} file that its name says")
    if len(data) > MOST_PEN_BYTES:
        raise Unreadable(_too_large(len(data), MOST_PEN_BYTES))
    if iso19794.holds_record(data):
        return "iso19794"
    if topaz.is_sigstring(start):
        return "topaz"
    if suffix == ".txt" or suffix not in _PEN_FORMATS:
        if by_start := {b"<": "inkml", b"[": "signature_pad"}.get(start[:1]):
            return by_start
        if {b"x", b"y"} <= set(re.split(rb"\W+", start.lower())):
            return "delimited"
    if suffix not in _PEN_FORMATS:
        raise Unreadable("this is not a picture, a PDF or a pen file that sigdesk reads")
    return _PEN_FORMATS[suffix]
