"""SVC2004 text: a point count, then `x y milliseconds button [azimuth altitude pressure]`."""

import numpy as np

from sigdesk.formats.limits import Unreadable
from sigdesk.formats.text import counted_table
from sigdesk.formats.traces import build_trace
from sigdesk.signature import Trace

FULL_PRESSURE = 1024


def parse(data: bytes, name: str) -> Trace:
    table, counted = counted_table(data, header_words=1)
    if not counted or table.shape[1] not in (4, 7):
        raise Unreadable("an SVC file has a point count, then rows of 4 or 7 numbers")
    x, y, milliseconds, button, *rest = table.T
    if not np.isin(button, range(8)).all():
        raise Unreadable("the fourth column of an SVC file is the pen's button state, 0 to 7")
    return build_trace(
        x,
        -y,
        # The point with an even button starts a stroke and is already on the paper.
        np.cumsum(button % 2 == 0),
        t=milliseconds / 1000,
        azimuth=rest[0] / 10 if rest else None,
        altitude=rest[1] / 10 if rest else None,
        pressure=rest[2] / FULL_PRESSURE if rest else None,
        source=name,
    )
