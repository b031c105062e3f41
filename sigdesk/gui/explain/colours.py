"""Colours for data. Each ramp darkens or lightens all along, so it reads without colour vision."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QColor

from sigdesk.gui import theme
from sigdesk.signature import Floats, Ints

SHADES = 32

# Signatures lie on white paper in both themes, so what is drawn on them has one set of colours.
FAINT_INK = "#cccccf"
KNOWN_INK = theme.SERIES[4]
GUIDE = theme.SERIES[0]
ALERT = theme.SERIES[5]

AMOUNT = ("#440154", "#3b528b", "#21918c", "#5ec962", "#c2df23")  # viridis, short of its yellow
HEAT = ("#a6c3e6", "#e39b30", "#d1491f", "#6d0f3c")
WASH = ("#ffffff", "#fee8b6", "#fdb863", "#e8703a")  # pale enough to lie under ink


@dataclass(frozen=True)
class Ramp:
    """Values from `low` to `high` as colours. `ends` words those two for the legend."""

    title: str
    stops: tuple[str, ...]
    low: float
    high: float
    ends: tuple[str, str]

    def steps(self, values: Floats) -> Ints:
        """Each value's index into `shades`. One beyond an end gets that end's."""
        share = (values - self.low) / (self.high - self.low or 1)
        return np.rint(share.clip(0, 1) * (SHADES - 1)).astype(np.uint8)

    @property
    def shades(self) -> list[QColor]:
        places = np.linspace(0, len(self.stops) - 1, SHADES)
        channels = np.array([list(bytes.fromhex(stop[1:])) for stop in self.stops]).T
        blends = [np.interp(places, range(len(self.stops)), channel) for channel in channels]
        return [QColor(*rgb) for rgb in np.rint(blends).astype(int).T.tolist()]


@dataclass(frozen=True, eq=False)
class Graded:
    """A colour for each item of a mark."""

    ramp: Ramp
    values: Floats


type Paint = str | Graded


def by_colour(paint: Paint, count: int) -> Iterator[tuple[QColor, Ints]]:
    """Each colour with the indices of its items, the highest values last and so on top."""
    if isinstance(paint, str):
        yield QColor(paint), np.arange(count)
        return
    steps, shades = paint.ramp.steps(paint.values), paint.ramp.shades
    for step in np.unique(steps):
        yield shades[step], np.flatnonzero(steps == step)


def faded(colour: str, opacity: float) -> str:
    return theme.tint(colour, opacity).name(QColor.NameFormat.HexArgb)


def deviation_ramp(stops: tuple[str, ...] = HEAT, most: int = 3) -> Ramp:
    """For distances measured in the signer's own variation, where 1 is usual."""
    return Ramp("Difference", stops, 1, most, ("usual", f"{most} × usual"))
