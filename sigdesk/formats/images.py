"""Picture files, made upright, square-pixelled and dark on light."""

import io
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps, PngImagePlugin

from sigdesk.formats.limits import MOST_PAGES, MOST_PIXELS, MOST_SIDE, Unreadable
from sigdesk.signature import Pixels, Scan

SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".bmp", ".webp")
# Cameras and screens write these whatever the size of the paper.
PLACEHOLDER_DPI = (72, 96)
PLAUSIBLE_DPI = (50, 10_000)

_MAGIC = {
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    b"II+\0": "TIFF",
    b"MM\0+": "TIFF",
    b"RIFF": "WEBP",
    b"BM": "BMP",
}
_BAND = 640  # rows
_LARGE = 2**24  # bytes
_ORIENTATION = 0x0112
_STEPS = "sigdesk steps"


def format_of(data: bytes) -> str | None:
    """Pillow's name for the picture format that these bytes start as."""
    return next((name for magic, name in _MAGIC.items() if data.startswith(magic)), None)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise Unreadable(f"the picture has more than {MOST_PIXELS:,} pixels") from error
    except Unreadable:
        raise
    # Pillow's decoders answer damage with a dozen kinds of exception.
    except Exception as error:
        raise Unreadable("the picture is damaged or cut short") from error


class Picture:
    """An opened picture file. Only a TIFF has pages: other formats' frames are previews."""

    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name = data, name
        with _decoding():
            self._image = self._open()
            self.count = _tiff_pages(self._image) if self._image.format == "TIFF" else 1

    def _open(self) -> Image.Image:
        return Image.open(io.BytesIO(self._data), formats=[format_of(self._data) or "PNG"])

    def close(self) -> None:
        self._image.close()

    def page(self, index: int) -> Scan:
        with _decoding():
            self._image.seek(index)
            scan = Scan(*_upright(self._image), source=self._name)
        scan = replace(scan, steps=self._steps(scan))
        if self.count == 1 and scan.pixels.size > _LARGE:
            self._image = self._open()  # which lets go of Pillow's copy of the pixels
        return scan

    def _steps(self, scan: Scan) -> tuple[str, ...]:
        """The steps that `write` stored; none if it is another's file or was edited since."""
        try:
            checksum, *steps = json.loads(self._image.info[_STEPS])
        except KeyError, ValueError, TypeError, RecursionError:
            return ()
        return tuple(map(str, steps)) if checksum == _checksum(scan) else ()


def trusted_dpi(dpi: float) -> float | None:
    plausible = PLAUSIBLE_DPI[0] <= dpi <= PLAUSIBLE_DPI[1]
    return dpi if plausible and dpi not in PLACEHOLDER_DPI else None


def plainest(pixels: Pixels) -> Pixels:
    """Grey if there is no colour, so that the way a picture was stored leaves no mark."""
    if pixels.ndim == 2:
        return pixels
    red, green, blue = np.moveaxis(pixels, 2, 0)
    return red.copy() if np.array_equal(red, green) and np.array_equal(red, blue) else pixels


def write(scan: Scan) -> bytes:
    """A PNG that carries the scan's steps, so that reading it does not clean it a second time."""
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt(_STEPS, json.dumps([_checksum(scan), *scan.steps]))
    out = io.BytesIO()
    dpi = scan.dpi and (scan.dpi, scan.dpi)
    Image.fromarray(scan.pixels).save(out, "PNG", pnginfo=notes, dpi=dpi, compress_level=3)
    return out.getvalue()


def _tiff_pages(image: Image.Image) -> int:
    """Counted no further than one past the limit."""
    for count in range(1, MOST_PAGES + 1):
        try:
            image.seek(count)
        except EOFError:
            return count
    return MOST_PAGES + 1


def _upright(image: Image.Image) -> tuple[Pixels, float | None]:
    _check_size(*image.size)
    across, down = _resolution(image)
    # Asking a PNG for EXIF that it lacks costs as much as decoding a small one.
    may_turn = image.format != "PNG" or "exif" in image.info
    turn = image.getexif().get(_ORIENTATION, 1) if may_turn else 1
    if turn in (5, 6, 7, 8):
        across, down = down, across
    pixels = _tones(image if turn == 1 else ImageOps.exif_transpose(image))
    dpi = max(across, down)
    # A fine fax (204 x 196) is left in its own pixels: no hand repeats a shape that closely.
    if min(across, down) < 0.95 * dpi:
        size = round(pixels.shape[1] * dpi / across), round(pixels.shape[0] * dpi / down)
        _check_size(*size)
        pixels = np.asarray(Image.fromarray(pixels).resize(size, Image.Resampling.BILINEAR))
    return pixels, trusted_dpi(dpi)


def _checksum(scan: Scan) -> int:
    return zlib.crc32(plainest(scan.pixels).tobytes())


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS or max(width, height) > MOST_SIDE:
        raise Unreadable(
            f"the picture is {width:,} x {height:,} pixels; "
            f"the limit is {MOST_PIXELS:,} in all and {MOST_SIDE:,} a side"
        )


def _resolution(image: Image.Image) -> tuple[float, float]:
    across, down = (round(float(dpi), 1) for dpi in image.info.get("dpi", (1, 1)))
    # A fax can be twice as fine across as down; anything far beyond that is a broken tag.
    return (across, down) if 0 < across <= 5 * down <= 25 * across < np.inf else (1, 1)


def _tones(image: Image.Image) -> Pixels:
    if image.mode.startswith("I") or image.mode == "F":
        return _from_deep(image)
    if image.has_transparency_data:
        return plainest(_on_white(image.convert("RGBA")))
    mode = "L" if image.mode in ("1", "L") else "RGB"
    if image.height <= _BAND:
        return plainest(np.asarray(image if image.mode == mode else image.convert(mode)))
    # All at once, Pillow would hold three more copies of a large page.
    pixels = np.empty((image.height, image.width, 3)[: 2 + (mode == "RGB")], np.uint8)
    for top in range(0, image.height, _BAND):
        band = image.crop((0, top, image.width, min(top + _BAND, image.height)))
        pixels[top : top + _BAND] = np.asarray(band.convert(mode))
    return plainest(pixels)


def _from_deep(image: Image.Image) -> Pixels:
    values = np.asarray(image)
    peak = np.nanmax(values)
    if image.mode == "F":
        return np.nan_to_num(values * (255 if peak <= 1 else 1)).clip(0, 255).round().astype("u1")
    # Scanners also put 8, 12 or 32 bits in these modes, and paper is always in the upper range.
    shift = next(bits - 8 for bits in (8, 12, 16, 32) if peak < 2**bits)
    pixels = (values.clip(0) >> shift).astype(np.uint8)
    if (clear := image.info.get("transparency")) is not None:
        pixels[values == clear] = 255
    return pixels


def _on_white(image: Image.Image) -> Pixels:
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    if paper.convert("L").getextrema()[0] == 255:
        # White ink on nothing, as dark themes export it: the opacity is the signature.
        opacity = np.asarray(image.getchannel("A"))
        if opacity.mean() < 128:
            return 255 - opacity
    return np.asarray(paper)
