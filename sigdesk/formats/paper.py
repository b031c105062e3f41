"""The paper under the ink, and darkness: 0 on paper of any tone, up to 255 on black ink."""

from dataclasses import dataclass

import cv2
import numpy as np

from sigdesk.signature import Floats, Ints, Pixels

type Box = tuple[int, int, int, int]

# Darkness from which a pixel may be ink, and from which it surely belongs to a mark.
FAINTEST_INK = 20
MARK = 40
# Paper whose tone varies by more grey levels than this lies in uneven light.
SHADOW = 24

_COARSE_SIDE = 160
_WIDEST_INK = 7  # coarse pixels


@dataclass(frozen=True, eq=False)
class Marks:
    """The connected pieces of a mask. Piece i has the label i + 1 and row i of each array."""

    labels: Ints
    boxes: Ints
    areas: Ints

    @property
    def widths(self) -> Ints:
        return self.boxes[:, 2] - self.boxes[:, 0]

    @property
    def heights(self) -> Ints:
        return self.boxes[:, 3] - self.boxes[:, 1]

    def sums(self, values: np.ndarray) -> Floats:
        """The sum of a picture's values over each piece."""
        inside = self.labels > 0
        return np.bincount(self.labels[inside] - 1, values[inside], len(self.areas))

    def mask(self, chosen: np.ndarray) -> Pixels:
        """1 on the chosen pieces."""
        return np.r_[False, chosen].view(np.uint8).take(self.labels)


def marks(mask: np.ndarray) -> Marks:
    # OpenCV's own statistics visit every pixel of paper too, which takes twice as long.
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    inked = np.flatnonzero(mask.view(bool))
    owners = labels.ravel()[inked].astype(np.intp) - 1
    low, high = np.full((2, count - 1), mask.size), np.zeros((2, count - 1), np.intp)
    for axis, places in enumerate(np.divmod(inked, mask.shape[1])[::-1]):
        np.minimum.at(low[axis], owners, places)
        np.maximum.at(high[axis], owners, places)
    areas = np.bincount(owners, minlength=count - 1)
    return Marks(np.asarray(labels, np.int32), np.vstack([low, high + 1]).T, areas)


def bounds(mask: np.ndarray) -> Box:
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    return x, y, x + width, y + height


def window(box: Box, margin: int = 0) -> tuple[slice, slice]:
    """The index of a box in a picture, with as much of the margin as the picture has."""
    x0, y0, x1, y1 = box
    return np.s_[max(y0 - margin, 0) : y1 + margin, max(x0 - margin, 0) : x1 + margin]


def grown(picture: np.ndarray, across: int, down: int | None = None) -> Pixels:
    """Dilated by this many pixels to each side."""
    kernel = np.ones((2 * (across if down is None else down) + 1, 2 * across + 1), np.uint8)
    return cv2.dilate(picture.view(np.uint8), kernel)


def runs(ink: Pixels, rows: int, columns: int) -> Pixels:
    """The ink that lies in unbroken level or upright lines of at least this size."""
    kernel = np.ones((rows, columns), np.uint8)
    return cv2.dilate(cv2.erode(ink, kernel, borderValue=0), kernel)


def bridged(mask: Pixels, reach: int) -> Pixels:
    """With the gaps of up to twice `reach` filled."""
    return _closed(mask, 2 * reach + 1)


def scaled(picture: Pixels, scale: float) -> Pixels:
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    return cv2.resize(picture, size, interpolation=how)


def grey(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def paper_tone(pixels: Pixels) -> Floats:
    """The usual value of each channel, which is the paper's as most of a picture is paper."""
    step = _step(pixels)
    sample = pixels[::step, ::step]
    channels = sample.reshape(sample.shape[0] * sample.shape[1], -1)
    return np.sort(channels, axis=0, kind="stable")[len(channels) * 2 // 3].clip(1).astype(float)


def evened(pixels: Pixels) -> Pixels:
    """The picture on white paper if it has shadows, and otherwise the very same array."""
    step = _step(pixels)
    coarse = _closed(grey(np.ascontiguousarray(pixels[::step, ::step])), _WIDEST_INK)
    tones = np.sort(coarse, axis=None, kind="stable")
    if tones[-1 - len(tones) // 50] - tones[len(tones) // 50] <= SHADOW:
        return pixels
    # A closing follows the edge of a hard shadow, and the blur keeps grain from raising it.
    side = step * _WIDEST_INK | 1
    padded = cv2.copyMakeBorder(
        cv2.blur(pixels, (3, 3)), side, side, side, side, cv2.BORDER_REPLICATE
    )
    paper = _closed(padded, side)[side:-side, side:-side]
    even = cv2.divide(pixels, paper, scale=255)
    # No ink can be seen on a black table or border, only noise.
    even[grey(paper) < MARK] = 255
    return even


def darkness(pixels: Pixels) -> Pixels:
    """For a picture in even light."""
    tones = grey(pixels)
    levels = 255 - np.arange(256) * (255 / paper_tone(tones))
    return cv2.LUT(tones, levels.clip(0).round().astype(np.uint8))


def lightened(pixels: Pixels, before: Pixels, after: Pixels) -> Pixels:
    """The picture with its darkness lowered from `before` to `after`, keeping hues."""
    changed = after < before
    share = (after[changed] / before[changed]).reshape(-1, *[1] * (pixels.ndim - 2))
    paper, result = paper_tone(pixels), pixels.copy()
    result[changed] = np.round(paper + (pixels[changed] - paper) * share)
    return result


def full_ink(dark: Pixels) -> int:
    """The darkness of the middle of a usual stroke."""
    counts = cv2.calcHist([dark], [0], None, [256], [0, 256]).ravel()[FAINTEST_INK:]
    # Weighing by darkness lets the strokes, not a mottled paper, set the level.
    weight = np.cumsum(counts * np.arange(FAINTEST_INK, 256) ** 2)
    return FAINTEST_INK + int(np.searchsorted(weight, 0.7 * weight[-1]))


def _step(pixels: Pixels) -> int:
    return max(6, max(pixels.shape) // _COARSE_SIDE)


def _closed(pixels: np.ndarray, side: int) -> Pixels:
    return cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
