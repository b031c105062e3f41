"""Removes a stamp, or anything else that was printed in another colour than the pen's."""

import numpy as np

from sigdesk.formats.handwriting import crop_scale, handwriting
from sigdesk.formats.paper import MARK, bridged, full_ink, grown, marks, paper_tone
from sigdesk.signature import Floats, Pixels

# Two inks differ when their shares of absorbed red, green and blue lie this far apart.
OTHER_COLOUR = 0.13
LEAST_SHARE = 0.04
# The second ink goes only if it looks this little like handwriting, and the first this much.
MOST_HANDWRITTEN, LEAST_HANDWRITTEN = 0.6, 0.25
# An ink that is neither black nor blue counts as this much less handwritten.
ODD_COLOUR = 0.25

_SAMPLES = 3000
_SOLID = 60


def without_stamps(pixels: Pixels, dark: Pixels, dpi: float | None) -> Pixels:
    """The darkness that the pen's ink accounts for; the very same array if there is one ink."""
    if pixels.ndim == 2:
        return dark
    paper = paper_tone(pixels)
    solid = np.flatnonzero(dark > _SOLID)
    if len(solid) < 100:
        return dark
    sample = pixels[np.divmod(solid[:: len(solid) // _SAMPLES + 1], dark.shape[1])]
    if (inks := _two_inks(_absorbed(sample, paper))) is None:
        return dark

    inked = dark > 0
    amounts = _absorbed(pixels[inked], paper) @ np.linalg.pinv(inks)
    amounts = amounts.clip(0) + 1e-6
    shares = amounts / amounts.sum(axis=1, keepdims=True)
    layers = np.zeros((2, *dark.shape), np.uint8)
    layers[:, inked] = dark[inked] * (shares.T > 0.5)
    written = np.array([_handwritten(layer, crop_scale(dark, dpi)) for layer in layers])
    # Black and blue absorb no less red than green, and no less green than blue.
    written -= ODD_COLOUR * (np.diff(inks) > 0.05).any(axis=1)
    pen = int(np.argmax(written))
    if written[1 - pen] > MOST_HANDWRITTEN or written[pen] < LEAST_HANDWRITTEN:
        return dark
    return _mended(dark, layers[pen], layers[1 - pen], _spread(inked, shares[:, pen]))


def _absorbed(pixels: Pixels, paper: Floats) -> Floats:
    return (1 - pixels / paper).clip(1e-3)


def _two_inks(absorbed: Floats) -> Floats | None:
    """The colours of two inks, if the pixels fall in two clusters along their widest spread."""
    hues = absorbed / absorbed.sum(axis=1, keepdims=True)
    centred = hues - hues.mean(axis=0)
    along = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1]
    cut = float(np.mean(np.percentile(along, [2, 98])))
    for _ in range(5):
        first = along > cut
        if not LEAST_SHARE < first.mean() < 1 - LEAST_SHARE:
            return None
        cut = float(along[first].mean() + along[~first].mean()) / 2
    inks = np.array([np.median(hues[side], axis=0) for side in (first, ~first)])
    return inks if np.linalg.norm(inks[0] - inks[1]) > OTHER_COLOUR else None


def _handwritten(layer: Pixels, scale: float) -> float:
    found = marks(layer > MARK)
    # The many letters of a stamp tell more than its one ring, which looks like a loop.
    weights = np.sqrt(found.areas) * (found.areas > 20)
    each = found.sums(handwriting(layer, scale)) / found.areas
    return float(each @ weights / max(weights.sum(), 1))


def _spread(where: np.ndarray, values: Floats) -> Floats:
    picture = np.zeros(where.shape, np.float32)
    picture[where] = values
    return picture


def _mended(dark: Pixels, pen: Pixels, other: Pixels, share: Floats) -> Pixels:
    """The pen's layer, and the pixels of the other where the pen left colour or must have run."""
    strokes = marks(pen > MARK)
    # Compression tints the fringes of the other ink; those flecks are not strokes.
    tinted = strokes.sums(grown(other > MARK, 1)) > 0.9 * strokes.areas
    sure = strokes.mask(~tinted | (strokes.areas > 0.02 * strokes.areas.sum()))
    level = full_ink(pen * sure)
    reach = 3 + max(dark.shape) // 1000
    between = bridged(sure, reach) > 0
    crossed = (grown(sure, 2 * reach) > 0) & (dark * share > 0.45 * level)
    fringe = (grown(sure, 1) > 0) & (other == 0)
    return np.minimum(dark, level) * (between | crossed | fringe)
