"""Which parser gets which file."""

from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath

from sigdesk.formats import delimited, hwr, images, svc
from sigdesk.formats.limits import Unreadable
from sigdesk.signature import InputError, Scan, Signature

_PEN = {".txt": svc.parse, ".svc": svc.parse, ".hwr": hwr.parse, ".csv": delimited.parse}
SUFFIXES = (*images.SUFFIXES, *_PEN)


def read(path: str | PathLike[str]) -> Signature:
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(path, error.strerror or "it cannot be read") from error
    return decode(data, str(path))


def decode(data: bytes, name: str) -> Signature:
    try:
        if not data:
            raise Unreadable("the file is empty")
        if images.format_of(data):
            image = images.open_image(data)
            scan = images.frame(image, 0, name)
            return replace(scan, steps=images.written_steps(image, scan) or ())
        if parse := _PEN.get(PurePath(name).suffix.lower()):
            return parse(data, name)
        raise Unreadable("this is not a picture or a pen file that sigdesk reads")
    except Unreadable as error:
        raise InputError(name, str(error)) from error


def encode(signature: Signature, suffix: str) -> bytes:
    return images.write(signature) if isinstance(signature, Scan) else delimited.write(signature)
