"""Which ink is handwriting, according to the network that sigdesk.training.pages trains."""

import cv2
import numpy as np

from sigdesk.formats.paper import FAINTEST_INK, full_ink, scaled
from sigdesk.models import SHIPPED
from sigdesk.signature import Floats, Pixels

# The resolution that the network knows, and the most that it is shown of a picture's longer side.
DPI = 150
LONGEST = 2500

_MULTIPLE = 16
# A page passes in bands, which bounds the memory. Each sees this many rows of its neighbours.
_BAND, _CONTEXT = 384, 32


def handwriting(dark: Pixels, scale: float = 1) -> Floats:
    """The probability at each pixel, meaningful on ink only. `scale` leads to about `DPI`."""
    seen = scaled(dark, min(scale, LONGEST / max(dark.shape)))
    rows, columns = seen.shape
    padded = np.pad(seen, ((0, -rows % _MULTIPLE), (0, -columns % _MULTIPLE)))
    gain = np.float32(1 / full_ink(seen))
    odds = np.zeros(padded.shape, np.float32)
    for top in range(0, rows, _BAND):
        if padded[top : top + _BAND].max() >= FAINTEST_INK:
            start = max(top - _CONTEXT, 0)
            band = np.minimum(padded[start : top + _BAND + _CONTEXT] * gain, 1)
            answer = SHIPPED.run("pages", band[None, None])[0][0, 0]
            odds[top : top + _BAND] = answer[top - start :][:_BAND]
    return cv2.resize(0.5 + 0.5 * np.tanh(odds[:rows, :columns] / 2), dark.shape[::-1])


def crop_scale(dark: Pixels, dpi: float | None) -> float:
    """The `scale` for a picture that a signature about fills. Its size outvotes an odd `dpi`."""
    length = max(dark.shape)
    return min(1, float(np.clip(DPI / dpi * length, 220, 700) if dpi else 380) / length)
