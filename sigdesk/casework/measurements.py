"""What an examiner would measure by hand, set against the range of the known signatures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import SupportsFloat

import cv2
import numpy as np

from sigdesk.casework.copies import superimposes
from sigdesk.casework.examination import Piece
from sigdesk.engine.complexity import complexity
from sigdesk.engine.references import as_ink
from sigdesk.engine.signer import enroll
from sigdesk.pen.motion import motion
from sigdesk.progress import Progress, silent, steps
from sigdesk.scan.centreline import centreline, smoothed
from sigdesk.scan.ink import ink
from sigdesk.signature import HOVER, Floats, InputError, Scan, Signature, Trace, feature

type _Reading[S] = Callable[[S], SupportsFloat | None]

ABOUT_MATRIX = (
    "Each figure is the log₁₀ likelihood ratio of its column's signature, with its row's as the "
    "only reference. One that is negative against all the others may not belong among them."
)
_UPRIGHT = np.radians(55)
_SHORTEST_PATH = 16


@dataclass(frozen=True)
class Measurement:
    """`known` has the values of those known signatures that can be compared on this measure."""

    name: str
    unit: str
    digits: int
    value: float
    known: tuple[float, ...]

    def text(self, *values: float) -> str:
        """One value or a range of two, with the unit."""
        numbers = (f"{value:z,.{self.digits}f}" for value in values)
        gap = "" if self.unit in ("", "°", "%") else " "
        return " to ".join(dict.fromkeys(numbers)) + gap + self.unit

    @property
    def span(self) -> str:
        return self.text(min(self.known), max(self.known)) if self.known else "not comparable"

    @property
    def position(self) -> str:
        """Within, above or below the known range as it is printed; empty without a range."""
        if len(self.known) < 2:
            return ""
        value, low, high = (
            round(each, self.digits) for each in (self.value, min(self.known), max(self.known))
        )
        return "below" if value < low else "above" if value > high else "within"


@dataclass(frozen=True)
class _Measure:
    """`read` gives None where it does not apply. A `length` is in the signature's own units."""

    name: str
    unit: str
    digits: int
    read: _Reading[Signature]
    length: bool = False
    per_device: bool = False


@feature
def _extent(signature: Signature) -> Floats:
    """Width and height along the centre of the line, so that a thicker pen adds nothing."""
    if isinstance(signature, Trace):
        return np.ptp(np.c_[signature.x, signature.y][signature.down], axis=0)
    return np.ptp(centreline(signature).points, axis=0) / ink(signature).scale


@feature
def _slant(signature: Signature) -> float | None:
    """The mean lean of the upright parts of the line, in degrees; positive to the right."""
    paths = [path for path in centreline(as_ink(signature)).paths if len(path) > _SHORTEST_PATH]
    if not paths:
        return None
    across, down = np.concatenate([np.diff(smoothed(path, 4), axis=0) for path in paths]).T
    lean = np.arctan2(-across * np.sign(down), np.abs(down))
    weights = np.hypot(across, down) * (np.abs(lean) < _UPRIGHT) * (down != 0)
    return float(np.degrees(weights @ lean / weights.sum())) if weights.any() else None


def _proportion(signature: Signature) -> float | None:
    width, height = _extent(signature)
    return width / height if height else None


def _marks(signature: Signature) -> float | None:
    """Pen lifts cannot be counted on paper, but pieces of ink that do not touch can."""
    if not isinstance(signature, Scan):
        return None
    return cv2.connectedComponents(ink(signature).mask.view(np.uint8))[0] - 1


def _by_pen(read: _Reading[Trace]) -> _Reading[Signature]:
    return lambda signature: read(signature) if isinstance(signature, Trace) else None


def _speeds(trace: Trace) -> Floats:
    pen = motion(trace)
    return np.abs(pen.velocity[pen.stroke != HOVER]) * pen.size


def _pressure(trace: Trace) -> SupportsFloat | None:
    return None if trace.pressure is None else 100 * trace.pressure[trace.down].mean()


_MEASURES = (
    _Measure("Width", "{}", 1, lambda signature: _extent(signature)[0], length=True),
    _Measure("Height", "{}", 1, lambda signature: _extent(signature)[1], length=True),
    _Measure("Width to height", "", 2, _proportion),
    _Measure("Slant to the right", "°", 0, _slant),
    _Measure("Separate marks", "", 0, _marks),
    _Measure("Strokes", "", 0, _by_pen(lambda trace: len(trace.strokes()))),
    _Measure("Duration", "s", 2, _by_pen(lambda trace: np.ptp(motion(trace).t))),
    _Measure("Mean speed", "{}/s", 0, _by_pen(lambda trace: _speeds(trace).mean()), length=True),
    _Measure("Peak speed", "{}/s", 0, _by_pen(lambda trace: _speeds(trace).max()), length=True),
    _Measure("Mean pressure", "%", 0, _by_pen(_pressure), per_device=True),
    _Measure("Complexity", "half turns", 0, lambda signature: complexity(signature).turns),
)


def measure(questioned: Piece, known: Sequence[Piece]) -> list[Measurement]:
    """Every measure that the questioned signature allows.

    Lengths are in millimetres and leave out the knowns that have no scale. If the questioned one
    has none, they stay in its own units, and only knowns in the same state are set against it.
    """
    found = []
    for each in _MEASURES:
        if (value := _read(each, questioned)) is not None:
            values = (_read(each, piece) for piece in known if _alike(each, questioned, piece))
            unit = each.unit.format("mm" if questioned.exhibit.per_mm else questioned.exhibit.unit)
            digits = 0 if each.length and not questioned.exhibit.per_mm else each.digits
            usable = tuple(other for other in values if other is not None)
            found.append(Measurement(each.name, unit, digits, value, usable))
    return found


def caveats(questioned: Piece, known: Sequence[Piece]) -> str:
    """How to read `measure`'s result."""
    notes = []
    if questioned.exhibit.per_mm is None:
        notes.append(
            f"The resolution of {questioned.label} is unknown, so lengths are not in millimetres, "
            "and they compare only if all items were captured at one resolution."
        )
    elif unscaled := [piece.label for piece in known if piece.exhibit.per_mm is None]:
        notes.append(f"Lengths leave out {', '.join(unscaled)}: the resolution is unknown.")
    if len(known) > 1:
        notes.append(
            f"By chance alone, a genuine signature falls outside the range of {len(known)} known "
            f"ones on up to {200 / (len(known) + 1):.0f}% of measures."
        )
    return " ".join(notes)


def complexity_of(known: Sequence[Piece]) -> str:
    """How much there is to imitate in the signer's signature, as a sentence."""
    each = sorted((complexity(piece.signature) for piece in known), key=lambda c: c.turns)
    middle = each[len(each) // 2]
    warning = " So simple a signature is easy to imitate." if middle.too_simple else ""
    return (
        f"The signature's complexity is {middle.level}: its line makes about {middle.turns:.0f} "
        f"half turns.{warning}"
    )


@dataclass(frozen=True)
class Cell:
    """One known signature judged against another alone. A copy has no ratio."""

    log10_lr: float | None = None
    decision: str = ""
    copy: bool = False

    @property
    def text(self) -> str:
        if self.log10_lr is None:
            return "copy" if self.copy else "–"
        return f"{self.log10_lr:+z.1f}"


def matrix(known: Sequence[Piece], profile: str, progress: Progress = silent) -> list[list[Cell]]:
    """In each row, one signature as the only reference, and every other one judged by it."""
    rows = []
    for reference in steps(known, progress, "Comparing the known signatures"):
        signer, row = enroll([reference.signature], profile), []
        for piece in known:
            if piece is reference or superimposes(piece.signature, reference.signature):
                row.append(Cell(copy=piece is not reference))
                continue
            try:
                verdict = signer.verify(piece.signature)
            except InputError:
                row.append(Cell())
            else:
                row.append(Cell(verdict.log10_lr, verdict.decision.value))
        rows.append(row)
    return rows


def _read(each: _Measure, piece: Piece) -> float | None:
    try:
        value = each.read(piece.signature)
    except InputError:  # such as a trace without timing
        return None
    return None if value is None else float(value) / ((each.length and piece.exhibit.per_mm) or 1)


def _alike(each: _Measure, questioned: Piece, known: Piece) -> bool:
    first, second = questioned.exhibit, known.exhibit
    same_capture = (first.kind, first.device) == (second.kind, second.device)
    if each.length:
        return bool(second.per_mm) if first.per_mm else same_capture and not second.per_mm
    return same_capture or not each.per_device
