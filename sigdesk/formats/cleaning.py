"""Takes everything that the signer did not write off a picture, and says what it took."""

import numpy as np

from sigdesk.formats.paper import MARK, Box, bounds, darkness, evened, lightened, window
from sigdesk.formats.printing import without_print
from sigdesk.formats.rules import without_rules
from sigdesk.formats.stamps import without_stamps
from sigdesk.signature import Pixels

SHADOWS = "Evened out shadows and made the paper white."
STAMPS = "Removed a stamp or print in another colour."
RULES = "Removed ruled lines."
PRINT = "Removed printed text."

_MARGIN = 12


def cleaned(pixels: Pixels, dpi: float | None, box: Box) -> tuple[Pixels, list[str]]:
    """The part of a picture in `box`, and a sentence for each kind of change to it.

    The picture around the box helps to recognise lines and words that the box cuts. A clean
    signature comes back as it is.
    """
    kept = window(box)
    even = evened(pixels)
    steps = [] if even is pixels else [SHADOWS]
    before = darkness(even)
    ink = window(extent := bounds(before > MARK), _MARGIN)
    if extent[2] == 0:
        return even[kept], steps

    dark = before

    def note(step: str, part: tuple[slice, slice], old: Pixels, new: Pixels) -> None:
        nonlocal dark
        if new is not old:
            previous, dark = dark, dark.copy()
            dark[part] = new
            if not np.array_equal(previous[kept], dark[kept]):
                steps.append(step)

    note(STAMPS, ink, part := dark[ink], without_stamps(even[ink], part, dpi))
    note(RULES, np.s_[:, :], ruled := dark, without_rules(dark, extent))
    note(PRINT, ink, part := dark[ink], without_print(part, ruled[ink], dpi))
    return (even if dark is before else lightened(even, before, dark))[kept], steps
