"""Made-up pieces of signed pages, in which it is known which ink is handwriting.

Every picture here is darkness: 0 for paper, 255 for full ink, at about 150 dpi.
"""

import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import SupportsFloat

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sigdesk.signature import Floats, Pixels

ROWS, COLUMNS = 128, 192

_WORDS = (  # noqa: SIM905
    "Signature Signed Name Date Sincerely Yours truly Regards Manager Director Witness Authorized "
    "Applicant Customer Print here By Title Received Paid Approved Copy of the and to in for that "
    "with this agreement payment shall party between please company will have your which from"
).split()


@dataclass(frozen=True)
class Stock:
    """What patches are made of: signatures at 300 dpi, lines of type, and unsigned real pages."""

    signatures: Sequence[Pixels]
    lines: Sequence[Sequence[Pixels]]
    pages: Sequence[Pixels]


def typeset(font: Path, rng: np.random.Generator) -> list[Pixels]:
    """A few lines of random words in one font, at one size."""
    face = ImageFont.truetype(font, int(np.exp(rng.uniform(np.log(11), np.log(40)))))
    shout = rng.random() < 0.2
    lines = []
    for _ in range(3):
        words = " ".join(_word(rng) for _ in range(rng.integers(1, 7)))
        line = Image.new("L", (2 * COLUMNS, round(1.3 * face.size)))
        ImageDraw.Draw(line).text((0, 0), words.upper() if shout else words, 255, face)
        lines.append(np.asarray(line))
    return lines


def patch(stock: Stock, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """A patch with darkness from 0 to 1, and where in it the handwriting lies."""
    hand = _handwriting(stock, rng) if rng.random() < 0.85 else np.zeros((ROWS, COLUMNS), np.uint8)
    printed = np.zeros_like(hand)
    source = rng.random()
    if source < 0.35 and stock.pages:
        printed = _real_page(stock, rng)
    elif source < 0.88:
        printed = _paragraph(stock, rng)
    _furnish(printed, stock, rng)

    tones = np.where(rng.random(2) < 0.5, 1, rng.uniform(0.3, 1, 2)).astype(np.float32) / 255
    blur = rng.uniform(0.2, 0.8)
    written, other = (cv2.GaussianBlur(layer, (5, 5), blur) for layer in (hand, printed))
    if rng.random() < 0.45:
        darkness = _photocopied(np.maximum(written, other), rng)
    else:
        darkness = 1 - (1 - written * tones[0]) * (1 - other * tones[1])
        darkness += rng.uniform(0, 0.03) * rng.standard_normal(hand.shape, np.float32)
    return darkness.clip(0, 1), (written > np.minimum(other, 70)).astype(np.float32)


def _word(rng: np.random.Generator) -> str:
    kind = rng.random()
    if kind < 0.6:
        return _one(_WORDS, rng) + rng.choice(["", "", "", ",", ".", ":"])
    if kind < 0.68:
        return "._-x*"[rng.integers(5)] * int(rng.integers(3, 20))
    letters = string.ascii_lowercase if kind < 0.88 else string.digits + "./-()$&"
    return "".join(rng.choice(list(letters), rng.integers(1, 9))).capitalize()


def _one[T](items: Sequence[T], rng: np.random.Generator) -> T:
    return items[int(rng.integers(len(items)))]


def _placed(
    picture: Pixels, centre: Iterable[SupportsFloat], degrees: float, scale: float
) -> Pixels:
    """A patch whose middle shows `centre` of the picture."""
    x, y = map(float, centre)
    move = cv2.getRotationMatrix2D((x, y), degrees, scale)
    move[:, 2] += (COLUMNS / 2 - x, ROWS / 2 - y)
    return cv2.warpAffine(picture, move, (COLUMNS, ROWS))


def _handwriting(stock: Stock, rng: np.random.Generator) -> Pixels:
    ink = _one(stock.signatures, rng)
    pen = rng.random()
    if pen < 0.35:
        ink = cv2.dilate(ink, np.ones((rng.integers(2, 7),) * 2, np.uint8))
    elif pen < 0.48:
        ink = cv2.erode(ink, np.ones((2, 2), np.uint8))
    scale = np.exp(rng.uniform(np.log(0.25), np.log(0.9)))
    stretch = rng.uniform(0.75, 1.3) if rng.random() < 0.75 else rng.uniform(1.3, 2.5)
    ink = cv2.resize(ink, None, fx=scale, fy=scale * stretch, interpolation=cv2.INTER_AREA)
    centre = rng.uniform(0.15, 0.85, 2) * ink.shape[::-1] + rng.normal(0, 15, 2)
    return _placed(ink, centre, rng.normal(0, 6) + 90 * (rng.random() < 0.08), 1)


def _real_page(stock: Stock, rng: np.random.Generator) -> Pixels:
    page = _one(stock.pages, rng)
    for _ in range(4):
        piece = _placed(page, rng.random(2) * page.shape[::-1], 0, rng.uniform(0.8, 1.4))
        if piece.mean() > 4:
            break
    if rng.random() < 0.5:
        # A signature mostly has a gap in the text to itself.
        top = rng.integers(0, ROWS // 2)
        piece[top : top + rng.integers(40, 90)] = 0
    return piece


def _paragraph(stock: Stock, rng: np.random.Generator) -> Pixels:
    lines = _one(stock.lines, rng)
    height = len(lines[0])
    sheet = np.zeros((2 * ROWS, 2 * COLUMNS), np.uint8)
    filled = rng.choice([0.15, 0.3, 0.5, 1])
    for top in range(0, 2 * ROWS - height, int(height * rng.uniform(0.9, 1.6))):
        if rng.random() < filled:
            sheet[top : top + height] |= _one(lines, rng)
    degrees = rng.choice([0, rng.normal(0, 1.5), rng.normal(0, 15), 90], p=[0.5, 0.38, 0.08, 0.04])
    return _placed(sheet, (rng.integers(40, 180), ROWS + rng.integers(-40, 40)), degrees, 1)


def _furnish(printed: Pixels, stock: Stock, rng: np.random.Generator) -> None:
    """Add the other things on pages: rules, boxes, stamps, punch holes, logos and dirt."""

    def point() -> tuple[int, int]:
        return int(rng.integers(-40, COLUMNS + 40)), int(rng.integers(0, ROWS))

    weight = int(rng.choice([1, 1, 1, 2, 3]))
    if rng.random() < 0.3:
        (x, y), skew = point(), int(rng.normal(0, 3))
        cv2.line(printed, (x - 400, y - skew), (x + 150, y + skew), 255, weight)
    if rng.random() < 0.08:
        period, y = rng.integers(4, 14), int(rng.integers(ROWS))
        printed[y : y + weight + 1, np.arange(COLUMNS) % period < rng.integers(2, period - 1)] = 255
    if rng.random() < 0.15:
        (x, y), (far, deep) = point(), rng.choice([-300, -150, 25, 150, 300], 2).tolist()
        cv2.rectangle(printed, (x, y), (x + far, y + deep), 255, weight)
    if rng.random() < 0.15:
        centre, radius = point(), int(rng.integers(45, 120))
        for ring in (radius, radius - int(rng.integers(4, 30))):
            cv2.circle(printed, centre, ring, 255, weight + int(rng.integers(2)), cv2.LINE_AA)
        line = _one(stock.lines, rng)[0]
        printed |= _placed(line, rng.uniform(0, 60, 2), rng.normal(0, 25), rng.uniform(1, 1.5))
    if rng.random() < 0.06:
        cv2.circle(printed, point(), int(rng.integers(6, 25)), 255, cv2.FILLED)
    if rng.random() < 0.06:
        line = _one(stock.lines, rng)[0]
        printed |= _placed(line, (rng.uniform(10, 60), 10), 0, rng.uniform(1.5, 3))
    if rng.random() < 0.1:
        specks = rng.random((ROWS // 2, COLUMNS // 2)) < 10 ** rng.uniform(-3, -0.7)
        printed |= cv2.resize(specks.astype(np.uint8) * 255, (COLUMNS, ROWS))


def _photocopied(darkness: Pixels, rng: np.random.Generator) -> Floats:
    """Two levels with ragged edges, as a fax or an office scanner leaves them."""
    ragged = darkness + rng.uniform(0, 22) * rng.standard_normal(darkness.shape, np.float32)
    level = rng.uniform(70, 150)
    return np.clip((ragged - level) / rng.choice([1, 80]) + 0.5, 0, 1).astype(np.float32)
