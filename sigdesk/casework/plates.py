"""Signatures as pictures to measure on and to lay over each other."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.pen.render import WHITE, Colour, frame, render, tinted
from sigdesk.scan.copies import Superposition, superimpose
from sigdesk.scan.ink import ink
from sigdesk.signature import Floats, Pixels, Scan, Signature, feature

# Told apart by colour-blind readers too, and near black where one is laid over the other.
QUESTIONED_INK: Colour = (240, 110, 0)
KNOWN_INK: Colour = (0, 120, 220)
ANNOTATION = "#c2007a"

_TRACE_SIZE, _TRACE_PEN = 1000, 5.5
_LARGEST = 3000


@dataclass(frozen=True, eq=False)
class Plate:
    """A picture, in which the signature's own point p lies at p * `scale` + `offset`."""

    scan: Scan
    scale: float = 1.0
    offset: tuple[float, float] = (0.0, 0.0)

    def place(self, points: Floats) -> Floats:
        return np.asarray(points) * self.scale + self.offset

    def locate(self, pixels: Floats) -> Floats:
        """The reverse of `place`."""
        return (np.asarray(pixels) - self.offset) / self.scale

    @property
    def box(self) -> Floats:
        """The top left and bottom right corners of the ink, with a small margin."""
        found = ink(self.scan)
        return found.to_scan(np.array([(0, 0), found.mask.shape[::-1]]))


@feature
def plate(signature: Signature) -> Plate:
    if not isinstance(signature, Scan):
        within = frame(signature, _TRACE_SIZE)
        return Plate(render(signature, within, pen_width=_TRACE_PEN), within.scale, within.offset)
    shrink = _LARGEST / max(signature.pixels.shape)
    if shrink >= 1:
        return Plate(signature)
    small = cv2.resize(signature.pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    pixels = np.asarray(small, np.uint8)
    return Plate(Scan(pixels, source=signature.source), shrink, ((shrink - 1) / 2,) * 2)


def aligned(moving: Plate, fixed: Plate) -> Superposition:
    return superimpose(moving.scan, fixed.scan)


def coloured(picture: Plate, colour: Colour) -> Pixels:
    """The picture's ink in one colour on white, as full for a faint pen as for a black one."""
    pixels = picture.scan.pixels
    grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    depth = np.clip(np.quantile(grey[::2, ::2], 0.6) - grey.astype(np.float32), 0, None)
    full = np.quantile(depth[depth >= 0.3 * depth.max()], 0.6) or 1
    cover = np.clip((depth / full - 0.12) / 0.88, 0, 1)
    return tinted((255 * cover).astype(np.uint8), colour, WHITE)


def overlay(questioned: Plate, known: Plate, matrix: Floats) -> Pixels:
    """Both in their colours, in a frame that holds all of both. `matrix` is `aligned`'s."""
    (left, top), (right, bottom) = questioned.box
    corners = np.array([[left, top, 1], [right, top, 1], [left, bottom, 1], [right, bottom, 1]])
    reach = np.vstack([corners @ matrix.T, known.box])
    zoom = min(1.0, _LARGEST / np.ptp(reach, axis=0).max())
    view = np.c_[zoom * np.eye(2), -zoom * reach.min(axis=0)]
    size = tuple(np.ceil(zoom * np.ptp(reach, axis=0)).astype(int).tolist())
    first, second = (
        cv2.warpAffine(coloured(picture, colour), move, size, borderValue=WHITE)
        for picture, colour, move in (
            (questioned, QUESTIONED_INK, view @ np.vstack([matrix, (0, 0, 1)])),
            (known, KNOWN_INK, view),
        )
    )
    return cv2.multiply(first, second, scale=1 / 255)
