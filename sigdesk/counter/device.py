"""What a signing device delivers, what it lacks, and what to do about that."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

LOWEST_RATE = 55  # a 60 Hz device passes, with room for jitter
NARROWEST_PRESSURE = 0.15
_FEWEST = 10
_LONGEST_GAP = 0.25


@dataclass(frozen=True, slots=True)
class Reading:
    """One input event. `stamp` is the device's time and `arrival` the program's, in seconds."""

    tool: str
    name: str
    stamp: float
    arrival: float
    down: bool
    pressure: float = 0
    tilt: tuple[float, float] = (0, 0)


@dataclass(frozen=True)
class Check:
    """`advice` is empty when all is well."""

    subject: str
    value: str
    advice: str = ""


SUBJECTS = ("Device", "Rate", "Pressure", "Tilt", "Hover")


def assess(readings: Sequence[Reading]) -> list[Check]:
    """One check for each of SUBJECTS, or none until something has been drawn."""
    # A pen is often echoed as a mouse, and the hand that holds it touches the screen.
    tools = {reading.tool for reading in readings}
    tool = next((tool for tool in ("pen", "finger") if tool in tools), "mouse")
    own = [reading for reading in readings if reading.tool == tool]
    ink = [reading for reading in own if reading.down]
    if len(ink) < _FEWEST:
        return []
    results = (_device(ink[-1]), _rate(own), _pressure(ink), _tilt(own), _hover(own))
    return [Check(subject, *result) for subject, result in zip(SUBJECTS, results, strict=True)]


def _device(reading: Reading) -> tuple[str, str]:
    if reading.tool == "pen":
        return reading.name or "Pen", ""
    if reading.tool == "finger":
        return "Finger", "A finger works, but people sign more steadily with a pen."
    return "Mouse", (
        "If this is a pen, it is being reported as a mouse. Install the tablet's driver; on"
        " Windows, also turn on Windows Ink in it."
    )


def _rate(readings: Sequence[Reading]) -> tuple[str, str]:
    stamped = len({reading.stamp for reading in readings}) > 1
    gaps = [
        b.stamp - a.stamp if stamped else b.arrival - a.arrival
        for a, b in pairwise(readings)
        if a.down and b.down
    ]
    # A hand at rest sends nothing, which says nothing about the device.
    moving = [gap for gap in gaps if 0 <= gap < _LONGEST_GAP]
    rate = len(moving) / sum(moving) if any(moving) else 0
    advice = (
        "Too slow for a quick hand; 60 a second are needed. Plug the tablet straight into this"
        " computer, not through a remote desktop, and turn off smoothing in its driver."
    )
    return f"{rate:.0f} samples a second", advice if rate < LOWEST_RATE else ""


def _pressure(ink: Sequence[Reading]) -> tuple[str, str]:
    low, high = (pick(reading.pressure for reading in ink) for pick in (min, max))
    if low == high:
        return "None", (
            "Signatures are checked without it. To get it, use a pen with a pressure sensor and"
            " its maker's driver."
        )
    advice = "Press lightly, then firmly. If the range stays narrow, reset the driver's tip feel."
    return f"{low:.0%} to {high:.0%}", advice if high - low < NARROWEST_PRESSURE else ""


def _tilt(readings: Sequence[Reading]) -> tuple[str, str]:
    if len({reading.tilt for reading in readings}) == 1:
        return "None", "Not needed. If the pen has a tilt sensor, turn it on in the driver."
    across, along = readings[-1].tilt
    return f"{across:.0f}° across, {along:.0f}° along", ""


def _hover(readings: Sequence[Reading]) -> tuple[str, str]:
    # The event that ends a stroke is off the surface too, so it takes two in a row.
    if readings[0].tool == "pen" and any(not (a.down or b.down) for a, b in pairwise(readings)):
        return "Reported", ""
    return "None", "Not needed. To test it, move the pen just above the surface."
