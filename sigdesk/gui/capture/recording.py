"""The samples of a signature that is being written. Knows no Qt."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from sigdesk.formats.traces import build_trace, tilt_angles
from sigdesk.signature import HOVER, InputError, Trace

# A pen that is left lying on the tablet reports for ever.
MOST_HOVER = 1000


class Tool(StrEnum):
    PEN = "pen"
    MOUSE = "mouse"
    FINGER = "finger"


@dataclass(frozen=True, slots=True)
class Point:
    """`stamp` is the device's time and `arrival` the program's, both in seconds."""

    x: float
    y: float
    stamp: float
    arrival: float
    pressure: float | None = None
    tilt: tuple[float, float] = (0, 0)


@dataclass
class Stroke:
    """The hover that led to a stroke, and its ink."""

    approach: list[Point]
    ink: list[Point]


class Recording:
    """One tool writes the whole signature: a mix would have false jumps in pressure and pace."""

    def __init__(self) -> None:
        self.tool: Tool | None = None
        self.device = ""
        self.strokes: list[Stroke] = []
        self.down = False
        self._hover: list[Point] = []
        self._resume: Point | None = None
        self._skipped = (0.0, 0.0)

    def touch(self, point: Point, *, rejoin: bool = False) -> None:
        """Add ink. With `rejoin` it continues the last stroke, although that was lifted."""
        if self._resume:
            # The time that a mistake took is no part of the signature.
            self._skipped = point.stamp - self._resume.stamp, point.arrival - self._resume.arrival
            self._resume = None
        if not (self.down or rejoin):
            self.strokes.append(Stroke(self._hover, []))
        self.strokes[-1].ink.append(self._spliced(point))
        self._hover, self.down = [], True

    def lift(self) -> None:
        self.down = False

    def hover(self, point: Point) -> None:
        """Hover counts only between strokes."""
        if self.strokes and not self._resume and len(self._hover) < MOST_HOVER:
            self._hover.append(self._spliced(point))

    def undo(self) -> None:
        """Take back the last stroke. The next one starts at the moment at which that one did."""
        if self.strokes:
            undone = self.strokes.pop()
            self._hover, self._resume, self.down = undone.approach, undone.ink[0], False

    def has_pressure(self) -> bool:
        return len({point.pressure for stroke in self.strokes for point in stroke.ink}) > 1

    def trace(self, source: str = "") -> Trace:
        """Raises InputError when there is too little ink to be a signature."""
        if not self.strokes:
            raise InputError(source, "nothing has been signed yet")
        points = [point for stroke in self.strokes for point in (*stroke.approach, *stroke.ink)]
        labels = [
            label
            for number, stroke in enumerate(self.strokes)
            for label in [HOVER] * len(stroke.approach) + [number] * len(stroke.ink)
        ]
        stamps = [point.stamp for point in points]
        # Some Wayland compositors stamp every event 0.
        times = stamps if len(set(stamps)) > 1 else [point.arrival for point in points]
        azimuth, altitude = tilt_angles(*np.transpose([point.tilt for point in points]))
        return build_trace(
            [point.x for point in points],
            [point.y for point in points],
            labels,
            t=times,
            pressure=[point.pressure or 0 for point in points],
            azimuth=azimuth,
            altitude=altitude,
            source=source,
            device=self.device,
        )

    def _spliced(self, point: Point) -> Point:
        stamp, arrival = self._skipped
        return replace(point, stamp=point.stamp - stamp, arrival=point.arrival - arrival)
