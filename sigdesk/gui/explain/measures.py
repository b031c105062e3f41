"""Numbers measured on a scan, each against the known signatures'."""

from collections.abc import Sequence

import numpy as np

from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.colours import faded
from sigdesk.gui.explain.figure import Axis, Panel
from sigdesk.gui.explain.marks import Shapes, box
from sigdesk.scan.measures import Measure

REACH = 4.0
SHARES = (5, 2)  # of the signatures, and of the chart below them


def chart(measures: Sequence[Measure]) -> Panel:
    x, y = Axis(-REACH - 0.3, REACH + 0.3), charts.rows([each.title for each in measures])
    deviations = np.clip([each.deviation for each in measures], -REACH, REACH)
    usual = faded(theme.colours().genuine, 0.25)
    marks = [
        Shapes([box(-1, y.low, 1, y.high)], colour=usual, label="Usual for this signer"),
        charts.questioned_marks(deviations, range(len(measures))),
    ]
    values = [charts.against(each.questioned, each.known) for each in measures]
    title = f"Standard deviations from the known signatures' median, cut off at {REACH:.0f}"
    return Panel(title, x, y, marks, "measures", notes={float(i): v for i, v in enumerate(values)})
