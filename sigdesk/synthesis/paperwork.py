"""Signatures as they reach an examiner: on ruled forms, under stamps, in contracts and photos.

Sizes are for 300 dpi. Inks mix as they do on paper: each takes its share of the light left.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sigdesk.formats.paper import MARK, Box, bounds, darkness, grey, paper_tone, window
from sigdesk.pen.render import BLACK, WHITE, Colour, tinted
from sigdesk.signature import Pixels, Scan

A4 = (3508, 2480)
STAMP_RED: Colour = (215, 60, 70)

_CLAUSE = (
    "The supplier shall deliver the goods named in the schedule, and the customer shall pay for",
    "them within thirty days. Either party may end this agreement by giving notice in writing.",
    "No change to these terms is valid unless both parties have signed it (see Annex B, 4.2).",
)


def ink_box(scan: Scan) -> Box:
    return bounds(darkness(scan.pixels) > MARK)


def ruled(scan: Scan, depth: float = 0.7, degrees: float = 0, width: int = 3) -> Scan:
    """With a line across the picture, `depth` of the way down the ink."""
    _, top, _, bottom = ink_box(scan)
    cover = np.zeros(scan.pixels.shape[:2], np.uint8)
    row, size = round(top + depth * (bottom - top)), scan.pixels.shape[1::-1]
    cover[row : row + width] = 255
    turn = cv2.getRotationMatrix2D((size[0] / 2, row), degrees, 1)
    turned = cv2.warpAffine(cover, turn, size, borderMode=cv2.BORDER_REPLICATE)
    return _overprinted(scan, np.asarray(turned, np.uint8))


def captioned(
    scan: Scan, text: str = "Signature of the account holder", depth: float = 0.9, size: int = 34
) -> Scan:
    """With a line of print whose capitals start `depth` of the way down the ink."""
    left, top, _, bottom = ink_box(scan)
    cover = Image.new("L", scan.pixels.shape[1::-1])
    _write(cover, (left, round(top + depth * (bottom - top))), text, size)
    return _overprinted(scan, np.asarray(cover))


def stamped(scan: Scan, colour: Colour = STAMP_RED) -> Scan:
    """With a round stamp over the right half of the ink."""
    left, top, right, bottom = ink_box(scan)
    x, y = (left + 2 * right) // 3, (top + bottom) // 2
    cover = Image.new("L", scan.pixels.shape[1::-1])
    for radius in (150, 132):
        ImageDraw.Draw(cover).circle((x, y), radius, outline=255, width=5)
    _write(cover, (x - 112, y - 45), "RECEIVED", 48)
    _write(cover, (x - 88, y + 15), "14 MAR 2026", 30)
    return _overprinted(scan, np.asarray(cover.rotate(12, center=(x, y))), colour)


def photographed(scan: Scan) -> Scan:
    """In warm light that fades to one side, with the edge of a shadow, and without a resolution."""
    rows, columns = scan.pixels.shape[:2]
    y, x = np.ogrid[: 1 : rows * 1j, : 1 : columns * 1j]
    light = ((0.92 - 0.2 * x) * (0.82 - 0.18 * np.tanh(25 * (x + 0.4 * y - 0.7)))).astype("f4")
    pixels = np.atleast_3d(scan.pixels) * light[..., None] * np.array([1, 0.96, 0.88], "f4")
    grain = np.random.default_rng(0).integers(-4, 5, (rows, columns, 1), np.int8)
    return replace(scan, pixels=(pixels + grain).clip(0, 255).astype(np.uint8), dpi=None)


def with_margin(scan: Scan, margin: int) -> Scan:
    paper = paper_tone(scan.pixels).tolist()
    pixels = cv2.copyMakeBorder(
        scan.pixels, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=paper
    )
    return replace(scan, pixels=np.asarray(pixels, np.uint8))


def contract(signatures: Sequence[Scan] = ()) -> tuple[Scan, list[Box]]:
    """A page of print with up to two signatures on their lines, and the box of each."""
    cover = Image.new("L", A4[::-1])
    _write(cover, (240, 220), "Supply agreement", 84)
    for line in range(27):
        _write(cover, (240, 440 + 62 * line + 50 * (line // 3)), _CLAUSE[line % 3], 46)
    for left, party in ((240, "supplier"), (1380, "customer")):
        ImageDraw.Draw(cover).line((left, 3050, left + 860, 3050), 255, 3)
        _write(cover, (left, 3072), f"Signed for the {party}", 36)
    return _signed(cover, list(zip(signatures, ((670, 3080), (1810, 3080)), strict=False)))


def specimen_sheet(signatures: Sequence[Scan]) -> tuple[Scan, list[Box]]:
    """A table of two columns with up to ten signatures, and the box of each."""
    cover = Image.new("L", A4[::-1])
    _write(cover, (200, 200), "Specimen signatures: sign once in each box", 56)
    places = []
    for cell in range(10):
        left, top = 200 + 1040 * (cell % 2), 360 + 580 * (cell // 2)
        ImageDraw.Draw(cover).rectangle((left, top, left + 1042, top + 582), outline=255, width=3)
        _write(cover, (left + 20, top + 20), f"{cell + 1}.", 36)
        places.append((left + 520, top + 520))
    return _signed(cover, list(zip(signatures, places, strict=False)))


def _write(cover: Image.Image, corner: tuple[int, int], text: str, size: int) -> None:
    ImageDraw.Draw(cover).text(corner, text, 255, ImageFont.load_default(size), anchor="lt")


def _overprinted(scan: Scan, cover: Pixels, colour: Colour = BLACK) -> Scan:
    layers = [scan.pixels, tinted(cover, colour, WHITE)]
    if layers[0].ndim != layers[1].ndim:
        layers = [each if each.ndim == 3 else np.dstack([each] * 3) for each in layers]
    mixed = cv2.multiply(layers[0], layers[1], scale=1 / 255)
    return replace(scan, pixels=np.asarray(mixed, np.uint8))


def _signed(
    cover: Image.Image, placed: list[tuple[Scan, tuple[int, int]]]
) -> tuple[Scan, list[Box]]:
    """Each place is the middle of the bottom edge of that signature's ink."""
    page = 255 - np.asarray(cover)
    boxes = []
    for scan, (x, y) in placed:
        ink = darkness(grey(scan.pixels))[window(ink_box(scan))]
        left, top = x - ink.shape[1] // 2, y - len(ink)
        boxes.append(box := (left, top, left + ink.shape[1], y))
        page[window(box)] = cv2.multiply(page[window(box)], 255 - ink, scale=1 / 255)
    return Scan(page, 300.0), boxes
