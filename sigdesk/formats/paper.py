"""The paper under the ink: its tone at each place, and how much darker than it a pixel is."""

import cv2
import numpy as np

from sigdesk.signature import Pixels

FAINTEST_INK = 24

_COARSE_SIDE = 160
_WIDEST_INK = np.ones((7, 7), np.uint8)


def grey(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def coarse_paper(pixels: Pixels) -> Pixels:
    """A small picture of the bare paper, shadows included, in the channels of `pixels`."""
    step = max(6, max(pixels.shape) // _COARSE_SIDE)
    return cv2.morphologyEx(pixels[::step, ::step], cv2.MORPH_CLOSE, _WIDEST_INK)


def paper(pixels: Pixels) -> Pixels:
    """The picture as it would be without ink."""
    return cv2.resize(coarse_paper(pixels), pixels.shape[1::-1])


def whitened(pixels: Pixels) -> Pixels:
    """The picture as it would be on white paper in even light."""
    if coarse_paper(pixels).min() == 255:
        return pixels
    return cv2.divide(cv2.max(pixels, 1), cv2.max(paper(pixels), 1), scale=255)


def darkness(pixels: Pixels) -> Pixels:
    """0 on paper, whatever its tone, to 255 on black ink."""
    return cv2.bitwise_not(whitened(grey(pixels)))


def full_ink(dark: Pixels) -> int:
    """The darkness of the middle of a usual stroke."""
    counts = np.bincount(dark[::3, ::2].ravel(), minlength=256)[FAINTEST_INK:]
    # Weighing by darkness lets the strokes, not a mottled paper, set the level.
    weight = np.cumsum(counts * np.arange(FAINTEST_INK, 256) ** 2)
    return FAINTEST_INK + int(np.searchsorted(weight, 0.7 * weight[-1]))
