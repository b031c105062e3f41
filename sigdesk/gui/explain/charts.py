"""The parts that several charts share: rows, bars, densities and time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from sigdesk.gui import theme
from sigdesk.gui.explain.figure import Axis, Panel, Spot
from sigdesk.gui.explain.layout import signed
from sigdesk.gui.explain.marks import Dots, Lines, Mark, Shapes, box
from sigdesk.signature import Floats

TIME = "time"


def rows(titles: Sequence[str], *, labelled: bool = True) -> Axis:
    """Row i lies at y = i, the first at the top."""
    ticks = {float(i): title for i, title in enumerate(titles)} if labelled else {}
    return Axis(len(titles) - 0.5, -0.5, ticks)


def row_spots(x: Axis, tips: Sequence[str]) -> list[Spot]:
    return [Spot(box(x.low, i - 0.5, x.high, i + 0.5), tip) for i, tip in enumerate(tips)]


def row_bars(lengths: Floats) -> list[Floats]:
    # A few rows in a tall panel would otherwise give blocks, not bars.
    reach = min(0.03 * len(lengths), 0.35)
    return [box(0, i - reach, end, i + reach) for i, end in enumerate(lengths)]


def columns(heights: ArrayLike, width: float, shift: float = 0) -> list[Floats]:
    """Column i stands at x = i + `shift`."""
    left, right = shift - width / 2, shift + width / 2
    return [box(i + left, 0, i + right, top) for i, top in enumerate(np.asarray(heights))]


def hill(x: Floats, density: Floats, base: float, height: float) -> Floats:
    """A polygon under a density whose peak is `height` above `base`, in a chart of rows."""
    outline = np.column_stack([x, base - height * density / density.max()])
    return np.vstack([(x[0], base), outline, (x[-1], base)])


def questioned_marks(x: ArrayLike, y: ArrayLike, label: str = "Questioned") -> Dots:
    points = np.column_stack([np.asarray(x), np.asarray(y)])
    return Dots(points, 16, "diamond", colour=theme.colours().text, label=label)


def _upright(x: float, y: Axis) -> Lines:
    return Lines(np.array([[(x, y.low), (x, y.high)]]), 1, colour=theme.colours().disabled)


def contributions(title: str, parts: Floats, y: Axis, *beside: Mark, reach: float = 0) -> Panel:
    """A bar for each row: to the right for the signer's own hand, to the left against it."""
    colours, bars = theme.colours(), row_bars(parts)
    reach = 1.1 * max(reach, float(abs(parts).max()), 0.1)
    marks = [
        _upright(0, y),
        Shapes([bars[i] for i in np.flatnonzero(parts > 0)], colour=colours.genuine),
        Shapes([bars[i] for i in np.flatnonzero(parts < 0)], colour=colours.forged),
        *beside,
    ]
    notes = {float(i): signed(f"{part:+z.2f}") for i, part in enumerate(parts)}
    return Panel(title, Axis(-reach, reach, {}), y, marks, "contributions", notes=notes)


def seconds(*times: Floats, title: str = "") -> Axis:
    return Axis(0, max(float(t[-1]) for t in times), title=title, unit=" s")


def padded(*values: ArrayLike) -> Axis:
    """An axis for all of the values, with a little room at each end."""
    every = np.concatenate([np.ravel(each) for each in values])
    room = 0.08 * (float(np.ptp(every)) or 1)
    return Axis(float(every.min()) - room, float(every.max()) + room)


def figures(value: float) -> str:
    """Three significant figures, and no exponent for what is merely large."""
    return signed(f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}")


def against(value: float, known: Floats) -> str:
    """A measurement beside the range of the known signatures'."""
    span = " to ".join(dict.fromkeys(map(figures, (float(known.min()), float(known.max())))))
    return f"{figures(value)}  (known: {span})"
