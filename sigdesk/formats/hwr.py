"""SigComp text at 200 Hz: `x y pressure`, in 2009 with a header, azimuth and altitude."""

import numpy as np

from sigdesk.formats.limits import Unreadable
from sigdesk.formats.text import counted_table
from sigdesk.formats.traces import build_trace, contact
from sigdesk.signature import Floats, Trace

RATE = 200
FULL_PRESSURE = 1024
PEN_DOWN = 100


def parse(data: bytes, name: str) -> Trace:
    table, _ = counted_table(data, header_words=2)
    if table.shape[1] not in (3, 5):
        raise Unreadable(f"an HWR file has rows of 3 or 5 numbers, not {table.shape[1]}")
    t = np.arange(len(table)) / RATE
    # The tablet reports its origin while the pen is out of range.
    in_range = table[:, :2].any(axis=1) | (table[:, 2] > 0)
    x, y, third, *tilt = table[in_range].T
    return build_trace(
        x,
        -y,
        contact(third > 0),
        t=t[in_range],
        pressure=None if _is_pen_state(third) else third / FULL_PRESSURE,
        azimuth=tilt[0] / 10 if tilt else None,
        altitude=tilt[1] / 10 if tilt else None,
        source=name,
    )


def _is_pen_state(column: Floats) -> bool:
    """The 2013 files ramp from 0 to 100 and stay there, which no hand's pressure does."""
    touching = column[column > 0]
    return bool(
        len(touching) and touching.max() == PEN_DOWN and np.mean(touching == PEN_DOWN) > 0.1
    )
