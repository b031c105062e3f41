"""Changes to a signature that an expert should, or should not, notice.

Each gives a new signature of the same kind, and the same one on every call.
"""

from dataclasses import replace

import cv2
import numpy as np

from sigdesk.formats.traces import build_trace
from sigdesk.pen.render import Colour, render, tinted
from sigdesk.signature import HOVER, Floats, Ints, Pixels, Scan, Signature, Trace
from sigdesk.synthesis.motor import wander

FELT_TIP_BLUE: Colour = (30, 70, 175)
CREAM: Colour = (248, 240, 216)
# At full strength a tremor's usual swing is this share of the signature's length.
FULL_TREMOR = 0.006
TREMOR_HERTZ = 9
_USUAL_RATE = 100


def rotate[S: (Scan, Trace)](signature: S, degrees: float) -> S:
    """Turn anticlockwise. A scan grows so that no ink is lost."""
    if isinstance(signature, Trace):
        points = signature.x + 1j * signature.y
        centre = points.mean()
        points = centre + (points - centre) * np.exp(-1j * np.radians(degrees))
        return _moved(signature, points.real, points.imag)
    size = np.array(signature.pixels.shape[1::-1])
    turn = cv2.getRotationMatrix2D(((size - 1) / 2).tolist(), degrees, 1)
    grown = np.ceil(np.abs(turn[:, :2]) @ size - 1e-6).astype(int)
    turn[:, 2] += (grown - size) / 2
    paper = _paper(signature.pixels)
    pixels = cv2.warpAffine(signature.pixels, turn, grown.tolist(), borderValue=paper)
    return replace(signature, pixels=np.asarray(pixels, np.uint8))


def scale[S: (Scan, Trace)](signature: S, factor: float) -> S:
    """Write larger or smaller. The resolution stays, so the size in millimetres changes."""
    if isinstance(signature, Trace):
        return _moved(signature, signature.x * factor, signature.y * factor)
    how = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    pixels = cv2.resize(signature.pixels, None, fx=factor, fy=factor, interpolation=how)
    return replace(signature, pixels=np.asarray(pixels, np.uint8))


def add_tremor[S: (Scan, Trace)](signature: S, strength: float) -> S:
    """Shake the hand: 0 is steady, 0.3 a forger's care and 1 a marked tremor."""
    rng = np.random.default_rng(0)
    if isinstance(signature, Trace):
        t = _times(signature)
        swing = strength * FULL_TREMOR * max(np.ptp(signature.x), np.ptp(signature.y))
        fine = np.arange(0, t[-1] + 0.01, 1 / (16 * TREMOR_HERTZ))
        x, y = (swing * np.interp(t, fine, wander(rng, len(fine), 8)) for _ in "xy")
        return _moved(signature, signature.x + x, signature.y + y)
    rows, columns = signature.pixels.shape[:2]
    length = max(rows, columns)
    knots = rng.normal(size=(2 + 45 * rows // length, 2 + 45 * columns // length, 2))
    shift = cv2.resize(knots.astype(np.float32), (columns, rows), interpolation=cv2.INTER_CUBIC)
    shift *= 0.6 * strength * FULL_TREMOR * length
    y, x = np.indices((rows, columns), np.float32)
    pixels = cv2.remap(
        signature.pixels,
        x + shift[..., 0],
        y + shift[..., 1],
        cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return replace(signature, pixels=np.asarray(pixels, np.uint8))


def change_pen(
    signature: Signature, width: float = 2.0, ink: Colour = FELT_TIP_BLUE, paper: Colour = CREAM
) -> Scan:
    """The same strokes in another ink on another paper, `width` times as thick.

    A trace has no ink of its own, so it comes back as a scan.
    """
    scan = render(signature) if isinstance(signature, Trace) else signature
    grey = scan.pixels if scan.pixels.ndim == 2 else cv2.cvtColor(scan.pixels, cv2.COLOR_RGB2GRAY)
    # Thresholded at twice the size, so that widths can change by less than a pixel.
    fine = cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    _, mask = cv2.threshold(fine, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    inside = cv2.distanceTransform(mask, cv2.DIST_L2, 5)
    ridge = (inside > 0) & (inside >= cv2.dilate(inside, np.ones((3, 3))) - 0.4)
    growth = (width - 1) * (np.median(inside[ridge]) if ridge.any() else 0)
    depth = np.where(mask, inside - 0.5, 0.5 - cv2.distanceTransform(255 - mask, cv2.DIST_L2, 5))
    cover = np.clip(depth + growth + 0.5, ridge, 1) * 255
    cover = cv2.resize(cover.astype(np.uint8), grey.shape[::-1], interpolation=cv2.INTER_AREA)
    return replace(scan, pixels=tinted(cover, ink, paper))


def slow_down(trace: Trace, factor: float) -> Trace:
    """Take `factor` times as long over the same path. An untimed trace stays as it is."""
    return replace(trace, t=None if trace.t is None else trace.t * factor)


def change_device(
    trace: Trace,
    *,
    rate: float | None = None,
    pressure: bool = True,
    hover: bool = True,
    tilt: bool = True,
) -> Trace:
    """The same movement as recorded at `rate` samples a second, without the channels set False."""
    t = _times(trace)
    runs = np.split(np.arange(len(t)), np.flatnonzero(np.diff(trace.stroke)) + 1)
    runs = [run for run in runs if hover or trace.stroke[run[0]] != HOVER]
    times = [_ticks(t[run], rate) for run in runs]
    stroke: Ints = np.repeat([trace.stroke[run[0]] for run in runs], [len(each) for each in times])
    at = np.concatenate(times)

    def sampled(values: Floats | None, kept: bool) -> Floats | None:
        return np.interp(at, t, values) if kept and values is not None else None

    return build_trace(
        np.interp(at, t, trace.x),
        np.interp(at, t, trace.y),
        stroke,
        t=None if trace.t is None else at,
        pressure=sampled(trace.pressure, pressure),
        azimuth=sampled(trace.azimuth, tilt),
        altitude=sampled(trace.altitude, tilt),
        units_per_mm=trace.units_per_mm,
        source=trace.source,
        device=trace.device,
    )


def _moved[T: Trace](trace: T, x: Floats, y: Floats) -> T:
    return replace(trace, x=x, y=y)


def _ticks(t: Floats, rate: float | None) -> Floats:
    return t if rate is None else np.linspace(t[0], t[-1], round((t[-1] - t[0]) * rate) + 1)


def _times(trace: Trace) -> Floats:
    return np.arange(len(trace.x)) / _USUAL_RATE if trace.t is None else trace.t


def _paper(pixels: Pixels) -> list[float]:
    return np.atleast_1d(np.median(pixels[::4, ::4], axis=(0, 1))).tolist()
